"""What 1.1.0 stored keeps its points until the secretary changes something."""

import json

import pytest

from clubs.files.loading import load_club
from clubs.files.writing import write_club
from clubs.models import Night, Result
from clubs.rules.points import UNIT

LATER = [
    "(n - r + 1)^1",
    "inLeague * (n - r + 1)",
    '(assign("a", n - r); a + 1)',
    "Points = n - r + 1",
    "=n - r + 1",
    "[n - r] + 1",
    "floor(n - r + 1, 1)",
    "int(n - r + 1)",
    "max(0; n - r + 1)",
]


def points_in(club):
    results = Result.objects.filter(night__club=club).order_by("place")
    return [result.points / UNIT for result in results]


def stored_by_an_earlier_release(secretary, formula):
    night = secretary.type_in("Ann", "Bo")
    fault = {"text": "“^” cannot stand here.", "values": {}}
    Night.objects.update(formula=formula, keeps_points=True, fault=fault)
    Result.objects.update(points=0)
    return night


@pytest.mark.parametrize("formula", LATER)
def test_a_formula_that_could_not_be_read_gives_nothing_until_it_is_let(secretary, formula):
    night = stored_by_an_earlier_release(secretary, formula)
    assert "Score it now" in secretary.get("night", night).text
    old_file = json.loads(write_club(secretary.club.pk)) | {"format_version": 1}
    assert points_in(load_club(json.dumps(old_file).encode())[0]) == [0, 0]
    secretary.change_season(turning_up=1)
    secretary.submit("edit-night", night, name="Renamed")
    assert points_in(secretary.club) == [0, 0]

    secretary.post("count-night", night, score="")
    assert "Score it now" not in secretary.get("night", night).text
    assert points_in(secretary.club) == [2, 1]
    assert points_in(load_club(write_club(secretary.club.pk))[0]) == [2, 1]


@pytest.mark.parametrize(
    ("formula", "points"),
    [
        ('assign("buyins", 10); n', 10),
        ('assign("n", 10); buyins', 10),
        ('assign("entries", 10); entries / buyins', 5),
        ('if(0, assign("entries", 10)); entries + 1', 1),
    ],
)
def test_a_name_that_a_formula_assigns_means_what_it_did(secretary, formula, points):
    secretary.type_in("Ann", "Bo")
    secretary.change_season(method="formula", formula=formula)
    assert secretary.points() == {"Ann": points, "Bo": points}


def test_a_game_that_is_ended_again_keeps_its_bounties_in_the_buy_in(secretary):
    secretary.change_season(method="formula", formula="buyinCost")
    game = secretary.start(["Ann", "Bo"], buy_in=20, bounty=5).knock_out("Bo")
    Night.objects.update(figures=None)
    game.do("undo")
    game.do("finish")
    assert secretary.points() == {"Ann": 20, "Bo": 20}
