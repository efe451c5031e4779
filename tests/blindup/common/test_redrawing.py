"""A form that is posted with `typed`, as after a change of language, is only drawn again."""

import lxml.html
import pytest
from django.test import Client
from django.urls import reverse

from blindup.common.models import Receipt
from clock.models import Game
from tests.clubs.secretary import Host, Secretary, errors_of, fields_of, post_json


@pytest.fixture
def secretary(db):
    return Secretary()


def redraw(browser, url, shown, **typed):
    return browser.post(url, shown | typed | {"typed": " ".join(typed)})


def test_the_start_page_starts_nothing_and_forgets_the_admin_code(db):
    browser = Client(enforce_csrf_checks=True)
    shown = fields_of(browser.get("/start/"))
    page = redraw(browser, "/start/", shown, name="Friday", admin_code="secret7")
    assert (page.status_code, fields_of(page)["name"]) == (200, "Friday")
    assert "secret7" not in page.text
    assert not Game.objects.exists()
    assert not Receipt.objects.exists()
    assert browser.post("/start/", fields_of(page) | {"admin_code": "secret7"}).status_code == 302


def test_another_site_cannot_fill_in_a_form(db):
    assert redraw(Client(enforce_csrf_checks=True), "/start/", {}, name="x").status_code == 403


def test_a_key_neither_signs_in_nor_comes_back(secretary):
    page = redraw(Client(), secretary.url("sign-in"), {}, key=secretary.key)
    assert page.status_code == 200
    assert secretary.key not in page.text


def test_a_button_that_comes_along_does_nothing(secretary):
    night = secretary.type_in("Ann", "Bo")
    assert redraw(secretary.browser, secretary.url("delete-night", night), {}).status_code == 405
    page = redraw(secretary.browser, "/structure/edit/", {"row-0-kind": "break"}, do="save")
    assert page.status_code == 200


def test_typing_is_saved_and_what_was_left_alone_comes_afresh(secretary):
    url, shown = secretary.url("settings"), fields_of(secretary.get("settings"))
    secretary.submit("settings", currency="GBP")
    again = fields_of(redraw(secretary.browser, url, shown, name="Friday Club"))
    assert (again["name"], again["currency"]) == ("Friday Club", "GBP")
    assert fields_of(secretary.get("settings"))["name"] == "Thursday Club"
    secretary.browser.post(url, again)
    secretary.club.refresh_from_db()
    assert (secretary.club.name, secretary.club.currency) == ("Friday Club", "GBP")


def test_a_clash_is_still_seen(secretary):
    url, shown = secretary.url("settings"), fields_of(secretary.get("settings"))
    secretary.submit("settings", name="Monday Club")
    again = fields_of(redraw(secretary.browser, url, shown, name="Friday Club"))
    assert "Monday Club" in str(errors_of(secretary.browser.post(url, again)))


def test_a_tick_that_was_taken_off_stays_off(secretary):
    secretary.submit("settings", money_is_public="on")
    shown = fields_of(secretary.get("settings"))
    del shown["money_is_public"]
    page = secretary.post("settings", **shown, typed="money_is_public")
    assert "money_is_public" not in fields_of(page)


def test_a_games_editor_shows_the_typed_rows_and_saves_none(secretary):
    game = secretary.start()
    browser, url = game.sign_in(Client()), reverse("clock:levels", args=[game.code])
    before = fields_of(browser.get(url))
    page = redraw(browser, url, before | {"do": "save"}, **{"row-1-minutes": "77"})
    assert fields_of(page)["row-1-minutes"] == "77"
    assert fields_of(browser.get(url))["row-1-minutes"] == before["row-1-minutes"]


def test_a_list_comes_back_with_all_that_was_shown_and_is_saved_without_a_clash(secretary):
    game = secretary.start()
    browser, url = game.sign_in(Client()), reverse("clock:screen", args=[game.code])

    def guard_in(page):
        values = lxml.html.fromstring(page.text).xpath("//*[@name='initial-panels']/@value")
        return {"initial-panels": values}

    shown = guard_in(browser.get(url))
    again = guard_in(redraw(browser, url, shown, panels=["prizes"]))
    assert browser.post(url, again | {"panels": ["prizes"]}).status_code == 302
    assert again == shown


def test_each_club_that_a_game_could_join_keeps_its_own_season(secretary):
    other = Secretary("Monday Club")
    secretary.browser.post(other.url("sign-in"), {"key": other.key})
    game = Host(post_json("/api/games", {"names": ["Ann", "Bo"], "admin_code": "secret7"}))
    browser, url = game.sign_in(secretary.browser), reverse("clubs:add-game", args=[game.code])
    shown, to_be_made = fields_of(browser.get(url)), {f"season-{other.code}": "0"}
    again = fields_of(redraw(browser, url, shown, **to_be_made))
    assert again[f"season-{secretary.code}"] == str(secretary.season_id)
    browser.post(url, again | {"club": other.code})
    assert other.club.nights.get().season_id != other.season_id
