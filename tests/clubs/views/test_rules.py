"""A season's own rules, and guests."""

import re
from io import BytesIO

import pytest
from django.urls import reverse
from openpyxl import load_workbook

from clock.models import Game
from clubs import scores
from clubs.files.loading import load_club
from clubs.files.writing import write_club
from clubs.games.live import live_standings
from clubs.models import Night, Result
from clubs.rules.points import UNIT
from tests.clubs.secretary import fields_of, post_json

RULES = {
    "rank_by": "mean",
    "ties": "higher",
    "missed": -1,
    "guests": "skipped",
    "doubling": "place",
}


def make_guest(secretary, name, guest=True):
    path = f"{secretary.api}/members/{secretary.member(name)}"
    return post_json(path, {"guest": guest}, secretary.key, "patch")


def guests(secretary):
    members = secretary.browser.get(secretary.api).json()["members"]
    return [member["name"] for member in members if member["guest"]]


def test_the_rules_reach_json_the_file_and_the_next_season(secretary):
    usual = {
        "rank_by": "total",
        "ties": "mean",
        "missed": 0,
        "guests": "counted",
        "doubling": "all",
    }
    assert secretary.season().items() >= usual.items()
    secretary.type_in("Gus", "Ann", "Bo")
    make_guest(secretary, "Gus")
    secretary.submit("scoring", secretary.season_id, **RULES)
    season = secretary.change_season(best=3).json()
    assert season.items() >= RULES.items()
    assert fields_of(secretary.get("new-season")).items() >= (RULES | {"missed": "-1"}).items()
    copy, _key = load_club(write_club(secretary.club.pk))
    loaded = secretary.browser.get(f"/api/clubs/{copy.code}/seasons/{copy.seasons.get().pk}").json()
    assert loaded.items() >= (RULES | {"standings": season["standings"]}).items()


@pytest.mark.parametrize("rule", RULES)
def test_a_rule_that_is_not_known_is_refused(secretary, rule):
    assert list(secretary.change_season(**{rule: "median"}).json()["errors"]) == [rule]


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({}, {"Ann": 14, "Bo": 5, "Cy": 5}),
        ({"ties": "higher"}, {"Ann": 14, "Bo": 6, "Cy": 6}),
        ({"doubling": "place"}, {"Ann": 11, "Bo": 4, "Cy": 4}),
        ({"missed": 0.5}, {"Ann": 14, "Bo": 5.5, "Cy": 5.5}),
        ({"rank_by": "mean"}, {"Ann": 7, "Bo": 5, "Cy": 5}),
    ],
)
def test_each_rule_changes_what_it_names(secretary, rules, expected):
    secretary.type_in("Ann", "Bo", "Cy", weight=2, **{"row3-place": 2, "row1-knockouts": 2})
    secretary.type_in("Ann")
    secretary.change_season(turning_up=1, knockout=1)
    secretary.change_season(**rules)
    assert secretary.points() == expected


@pytest.mark.parametrize("most_work", [scores.MOST_WORK_IN_A_CHANGE, 0])
def test_a_guest_is_paid_and_in_no_table(
    secretary, monkeypatch, most_work, django_capture_on_commit_callbacks
):
    secretary.type_in("Gus", "Ann", "Hal", "Bo", **{"row1-prize": 50})
    assert make_guest(secretary, "Gus").json()["guest"] is True
    assert secretary.points() == {"Ann": 3, "Hal": 2, "Bo": 1}
    assert "Gus" not in secretary.get("all-time").text
    season = secretary.change_season(guests="skipped", table=[10, 6, 3, 1]).json()
    assert season["nights"][0]["results"][0].items() >= {"name": "Gus", "won": "50.00"}.items()
    assert (season["standings"][0]["wins"], secretary.points()["Bo"]) == (1, 3)
    monkeypatch.setattr(scores, "MOST_WORK_IN_A_CHANGE", most_work)
    with django_capture_on_commit_callbacks(execute=True):
        secretary.submit("edit-member", secretary.member("Hal"), guest="on")
    assert secretary.points() == {"Ann": 10, "Bo": 6}
    with django_capture_on_commit_callbacks(execute=True):
        make_guest(secretary, "Gus", guest=False)
    assert secretary.points() == {"Gus": 10, "Ann": 6, "Bo": 3}


def test_only_the_secretary_makes_a_guest(secretary):
    secretary.type_in("Ann")
    path = f"{secretary.api}/members/{secretary.member('Ann')}"
    assert post_json(path, {"guest": True}, method="patch").status_code == 401
    assert make_guest(secretary, "Ann", guest="perhaps").status_code == 400


def test_the_tick_at_the_door_makes_a_guest_until_the_secretary_says_otherwise(secretary):
    game = secretary.start(["Ann", "Bo"])
    game.do("enter", name="Gus", guest=True)
    game.do("set_entry", player="Bo", guest=True)
    game.knock_out("Bo", "Ann")
    assert (guests(secretary), secretary.points()) == (["Bo", "Gus"], {"Ann": 2})
    make_guest(secretary, "Gus", guest=False)
    game.do("set_entry", player="Bo", guest=False)
    assert secretary.points() == {"Gus": 3, "Ann": 2, "Bo": 1}


def test_a_tick_at_the_door_takes_no_regular_out_of_the_tables(secretary):
    secretary.type_in("Tom", "Ann")
    for _week in range(2):
        game = secretary.start(["Ann", "Tom"])
        game.do("set_entry", player="Tom", guest=True)
        game.knock_out("Ann")
    assert (guests(secretary), secretary.points()) == (["Tom (2)"], {"Ann": 3, "Tom": 2})
    game.do("set_entry", player="Tom", guest=False)
    assert secretary.points() == {"Tom": 4, "Ann": 3}


def test_live_standings_skip_the_guests_who_are_in_and_those_who_are_out(secretary):
    secretary.change_season(guests="skipped", table=[10, 6, 3, 1])
    game = secretary.start(["Ann", "Bo", "Cy"])
    for name in "Gus", "Hal":
        game.do("enter", name=name, guest=True)
    game.knock_out("Cy", "Hal")
    rows = live_standings(Game.objects.get(code=game.code)).rows
    assert [(row.name, row.points, row.next_place_worth) for row in rows] == [
        ("Ann", 6 * UNIT, 4 * UNIT),
        ("Bo", 6 * UNIT, 4 * UNIT),
        ("Cy", 3 * UNIT, None),
    ]


@pytest.mark.parametrize("way", ["page", "json"])
def test_all_nights_with_places_are_scored_the_seasons_way_in_one_step(secretary, way):
    for names in ("Ann", "Bo"), ("Ann", "Bo"), ("Cy",):
        secretary.type_in(*names)
    Night.objects.update(keeps_points=True)
    Result.objects.update(brought=50 * UNIT)
    Result.objects.filter(member__name="Cy").update(place=None)
    secretary.change_season(turning_up=1)
    assert secretary.points() == {"Ann": 100, "Bo": 100, "Cy": 50}
    assert "2 nights keep" in secretary.get("scoring", secretary.season_id).text
    if way == "page":
        secretary.submit("scoring", secretary.season_id, score_all="on")
    else:
        secretary.change_season(score_all=True)
    assert secretary.points() == {"Cy": 50, "Ann": 6, "Bo": 4}
    assert "score_all" not in secretary.get("scoring", secretary.season_id).text


def test_points_have_the_same_decimals_down_a_column_and_at_most_two(secretary):
    secretary.change_season(formula="switch(r, 1, 9 / 8, 2, 0.5, 1)")
    night = secretary.type_in("Ann", "Bo", "Cy")
    for page in secretary.get("club"), secretary.get("all-time"), secretary.get("night", night):
        assert set(re.findall(r">\+?(\d+\.\d+)<", page.text)) == {"1.13", "0.50", "1.00"}
    secretary.type_in("Cy")
    assert ">1.00<" in secretary.get("member", secretary.member("Cy")).text
    download = secretary.get("download", secretary.season_id, format="xlsx")
    column = load_workbook(BytesIO(download.content)).active["C"][1:]
    assert {cell.number_format for cell in column} == {"0.00"}


def test_a_players_sheet_says_who_is_a_guest_of_the_club(secretary):
    secretary.type_in("Gus", "Hal", "Ann")
    make_guest(secretary, "Gus")
    make_guest(secretary, "Hal")
    game = secretary.start(["Ann", "Gus"])
    game.do("enter", name="hal")
    game.do("enter", name="Ida", guest=True)

    def ticks():
        page = game.sign_in(secretary.browser).get(reverse("clock:floor", args=[game.code]))
        return [one["is_guest"] for one in page.context["books"]["accounts"].values()]

    assert ticks() == [False, True, True, True]
    make_guest(secretary, "Gus", guest=False)
    assert ticks() == [False, False, True, True]


def test_a_formula_that_asks_who_is_a_guest_is_scored_again(secretary):
    secretary.change_season(method="formula", formula="nm - leagueRank + 1")
    secretary.type_in("Ann", "Gus", "Bo")
    make_guest(secretary, "Gus")
    assert secretary.points() == {"Ann": 2, "Bo": 1}
