"""Longer words still fit, and the voice follows the page."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import SMALL_PHONE, assert_no_sideways_scroll
from tests.support.screens import expect_spoken, level, open_screen, shown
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
    admin.locator('.top [data-open="settings"]').click()
    expect(admin.locator("#set-rebuy_price")).to_have_value("7,50")
    expect(admin.locator("#set-addon_price")).to_have_value("15")
