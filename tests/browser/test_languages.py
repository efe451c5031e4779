"""Longer words still fit, the voice follows the page, and a change of language loses no typing."""

import pytest
from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.pages import SMALL_PHONE, assert_no_sideways_scroll
from tests.support.screens import (
    expect_link,
    expect_spoken,
    level,
    open_screen,
    press,
    shown,
    wait_for,
)
from tests.support.site import PAGES

LEVEL_TWO = {
    "fr": "Niveau 2. Petite blinde 8000, grosse blinde 16000.",
    "de": "Level 2: Die Blinds betragen 8000 und 16000 Chips.",
    "es": "Nivel 2. Ciega pequeña, 8000. Ciega grande, 16000.",
}
# The device has a voice for each language, and English is its default.
OFFER_VOICES = """() => {
  speechSynthesis.getVoices = () => ["en-GB", "fr-FR", "de-DE", "es-ES"].map(
    (lang, index) => ({ lang, localService: true, default: index === 0 }));
  window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
  speechSynthesis.speak = ({ text, voice }) => text && spoken.push(`${voice.lang}: ${text}`);
}"""


@pytest.mark.parametrize("language", LEVEL_TWO)
def test_every_page_fits_a_small_phone(site, device, language):
    page = device(SMALL_PHONE, locale=language)
    for everyday, *_others in PAGES.values():
        site.open(page, everyday)
        assert page.evaluate("document.documentElement.lang") == language, page.url
        assert_no_sideways_scroll(page)


@pytest.mark.parametrize(("language", "words"), LEVEL_TWO.items(), ids=list(LEVEL_TWO))
def test_a_new_level_is_spoken_in_the_pages_language(server, device, language, words):
    game = server.new_game(
        rows=[level(7900), level(8000), level(8100)], rebuys="none", addon_chips=0
    )
    game.do("resume")
    tv = open_screen(device(locale=language), game, "tv")
    tv.evaluate(OFFER_VOICES)
    tv.locator(".tap").click()
    game.do("next")
    expect_spoken(tv, f"{language}-{language.upper()}: {words}")


def test_spanish_groups_four_digits_as_the_server_does(server, device):
    game = server.new_game(rows=[level(800), level(900)])
    expect(shown(open_screen(device(locale="es"), game), "blinds")).to_have_text("800 / 1.600")


def test_prices_are_offered_as_the_language_writes_them(server, device):
    game = server.new_game(rebuy_price="7.50", addon_price="15")
    admin = open_screen(device(locale="fr"), game, "admin")
    admin.locator('[data-open="settings"]').click()
    expect(admin.locator("#set-rebuy_price")).to_have_value("7,50")
    expect(admin.locator("#set-addon_price")).to_have_value("15")


def change_language(page, name):
    page.wait_for_load_state()
    page.locator("#language").click()
    press(page, name)


def test_the_start_page_keeps_all_but_the_admin_code(server, device):
    page = device()
    page.goto(f"{server.url}/start/?players=3")
    page.get_by_label("Admin code").fill("secret7")
    page.get_by_text("Players’ names", exact=True).first.click()
    page.get_by_label("One name on each line").fill("Ann\nBo\nCy")
    page.locator("#language").click()
    assert "secret7" not in page.evaluate("JSON.stringify(sessionStorage)")
    press(page, "Deutsch")
    expect(page.locator("#names-read li")).to_have_text(["Ann", "Bo", "Cy"])
    expect(page.locator("#id_names")).to_be_visible()
    page.goto(page.url)
    expect(page.locator("#id_names")).to_be_empty()


def test_a_clubs_forms_keep_their_ticks_and_their_added_rows(server, device):
    club, page = RemoteClub(server), device()
    club.play(["Ann", "Bo", "Cy"])
    club.sign_in(page)
    page.goto(f"{club.url}tonight")
    page.get_by_label("Bo", exact=True).check()
    change_language(page, "Français")
    expect(page.locator(".ticks label:has(:checked)")).to_have_text(["Bo"])
    expect(page.locator("#ticked")).to_contain_text("1")

    page.goto(f"{club.url}nights/new")
    page.locator('[name="row1-name"]').fill("Ann")
    page.locator('[name="more"]').click()
    page.locator('[name="row12-name"]').fill("Zed")
    change_language(page, "English")
    expect(page.get_by_label("Name 12", exact=True)).to_have_value("Zed")
    expect(page.get_by_label("Name 1", exact=True)).to_have_value("Ann")
    assert len(club.season()["nights"]) == 1


def test_levels_too_long_for_an_address_are_not_left_without_a_question(site, device):
    page, questions = device(), []
    page.goto(f"{site.long_game.url}/again")
    press(page, "Start with the same levels")
    page.get_by_label("Admin code").fill("secret7")
    page.wait_for_load_state()
    page.on("dialog", lambda question: (questions.append(question.type), question.dismiss()))
    page.locator("#language").click(no_wait_after=True)
    wait_for(page, lambda: questions, "it asks")
    press(page, "Create the game")
    expect_link(page, "live")
    assert questions == ["beforeunload"]
