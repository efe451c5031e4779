"""B has a page open, A changes something, and then B saves."""

import pytest

from clock.models import Game
from clock.tv import storing
from clubs.models import Club, Member, Night, Season
from tests.clubs.secretary import errors_of, fields_of


@pytest.fixture
def left_open(secretary):
    def open_page(url):
        fields = fields_of(secretary.browser.get(url))
        return lambda **typed: secretary.browser.post(url, fields | typed)

    return open_page


@pytest.mark.parametrize("was_public", [True, False])
def test_renaming_the_club_leaves_who_sees_money(secretary, left_open, was_public):
    Club.objects.update(money_is_public=was_public)
    save = left_open(secretary.url("settings"))
    secretary.submit("settings", money_is_public="off" if was_public else "on", currency="GBP")
    assert save(name="Fridays").status_code == 302
    stored = Club.objects.values_list("name", "currency", "money_is_public").get()
    assert stored == ("Fridays", "GBP", not was_public)


def test_what_both_changed_is_asked_about_once(secretary, left_open):
    save = left_open(secretary.url("settings"))
    secretary.submit("settings", name="Mondays", currency="GBP")
    page = save(name="Fridays")
    assert "“Mondays”" in errors_of(page)["name"][0]
    assert Club.objects.get().name == "Mondays"
    secretary.post("settings", **fields_of(page))
    assert Club.objects.values_list("name", "currency").get() == ("Fridays", "GBP")


def test_two_who_make_the_same_change_do_not_clash(secretary, left_open):
    save = left_open(secretary.url("scoring", secretary.season_id))
    secretary.change_season(turning_up=2.5)
    assert save(turning_up="2,5").status_code == 302


@pytest.mark.parametrize("language", ["en", "de"])
def test_renaming_a_season_leaves_its_scoring(secretary, left_open, language):
    secretary.type_in("Ann", "Bo")
    secretary.change_season(knockout=1.125, best=1500)
    save = left_open(secretary.url("scoring", secretary.season_id))
    secretary.change_season(formula="10 / r\n+ 1", turning_up=0.5)
    before = Season.objects.values().get()
    secretary.browser.cookies["django_language"] = language
    assert save(name="Summer").status_code == 302
    assert Season.objects.values().get() == before | {"name": "Summer"}


def test_a_formula_is_not_dropped_because_another_chose_a_table(secretary, left_open):
    secretary.change_season(formula="7")
    save = left_open(secretary.url("scoring", secretary.season_id))
    secretary.change_season(table=[3, 2])
    page = save(formula="8")
    assert "“A table”" in errors_of(page)["method"][0]
    secretary.post("scoring", secretary.season_id, **fields_of(page))
    assert Season.objects.values_list("method", "formula").get() == ("formula", "8")


@pytest.mark.parametrize(
    ("typed", "spellings"),
    [({"retired": "on"}, ["Anni"]), ({"spellings": "Nan"}, ["Anni", "Nan"])],
)
def test_a_merged_spelling_stays(secretary, left_open, typed, spellings):
    secretary.post("new-members", names="Ann\nAnni")
    ann, anni = secretary.member("Ann"), secretary.member("Anni")
    save = left_open(secretary.url("edit-member", ann))
    secretary.browser.post(secretary.url("merge", anni) + f"?into={ann}")
    assert save(**typed).status_code == 302
    assert Member.objects.get().spellings == spellings


def test_two_corrections_of_one_night_both_hold(secretary, left_open):
    night, autumn = secretary.type_in("Ann", "Bo"), secretary.new_season("Autumn")
    save = left_open(secretary.url("edit-night", night))
    secretary.submit("edit-night", night, season=autumn, **{"row1-prize": "30"})
    secretary.submit("edit-member", secretary.member("Bo"), name="Bob")
    assert save(name="Final", **{"row2-prize": "10"}).status_code == 302
    stored = Night.objects.get()
    assert (stored.name, stored.season_id) == ("Final", autumn)
    assert dict(stored.results.values_list("member__name", "prize")) == {"Ann": 30, "Bob": 10}


def test_renaming_a_night_leaves_results_that_have_changed_places(secretary, left_open):
    night = secretary.type_in("Ann", "Bo")
    save = left_open(secretary.url("edit-night", night))
    secretary.submit("edit-night", night, **{"row1-name": "Cy", "row3-name": "Ann"})
    assert save(name="Final").status_code == 302
    assert (Night.objects.get().name, secretary.points()) == ("Final", {"Cy": 3, "Bo": 2, "Ann": 1})


def test_renaming_a_night_whose_game_has_ended_meanwhile_lets_it_follow_on(secretary, left_open):
    game = secretary.start()
    save = left_open(secretary.url("edit-night", game.night_id))
    game.knock_out("Ann", "Bo", "Cy")
    assert save(name="Final").status_code == 302
    assert (Night.objects.get().edited, secretary.points()["Di"]) == (False, 4)


def test_the_tvs_page_changes_only_what_was_changed_on_it(secretary):
    game = secretary.start()
    browser, url = game.sign_in(secretary.browser), f"/g/{game.code}/admin/screen"
    shown = fields_of(browser.get(url))
    usual = storing.screen_of(Game.objects.get())["panels"]
    theirs = {"theme": "light", "rules": "No phones", "panels": ["seats"]}
    browser.post(url, theirs)
    old = {"panels": ["", *usual], "initial-panels": usual, "accent": "#ff0000"}
    assert browser.post(url, shown | old).status_code == 302
    screen = storing.screen_of(Game.objects.get())
    assert screen.items() >= (theirs | {"accent": "#ff0000"}).items()
    assert list(errors_of(browser.post(url, shown | old | {"rules": "Be nice"}))) == ["rules"]
