"""What moves with a player, and what with a place, when a night is put right."""

from itertools import permutations

import pytest

from clubs.models import Adjustment, Night, Result
from clubs.rules.points import UNIT
from tests.clubs.secretary import errors_of, fields_of

NAMES = ("Ann", "Bo", "Cy")


def figures():
    results = Result.objects.order_by("place", "pk")
    return [(str(one.member), one.prize, one.knockouts / UNIT, one.spent) for one in results]


@pytest.fixture
def night(secretary):
    typed = {"row1-prize": 70, "row2-prize": 30, "row1-knockouts": 2, "row2-extras": 5}
    return secretary.type_in(*NAMES, **typed)


@pytest.mark.parametrize("order", list(permutations(NAMES)))
@pytest.mark.parametrize("column", ["place", "name"])
def test_prizes_and_brought_points_go_with_places_and_the_rest_with_players(
    secretary, night, column, order
):
    Night.objects.update(keeps_points=True)
    for place, points in enumerate((25, 18, 0), start=1):
        Result.objects.filter(place=place).update(brought=points * UNIT)
    cells = order if column == "name" else [order.index(name) + 1 for name in NAMES]
    typed = {f"row{row}-{column}": cell for row, cell in enumerate(cells, start=1)}
    secretary.submit("edit-night", night, **typed)
    own = {"Ann": (2, 0), "Bo": (0, 5), "Cy": (0, 0)}
    prizes = zip(order, (70, 30, 0), strict=True)
    assert figures() == [(name, prize, *own[name]) for name, prize in prizes]
    assert secretary.points() == dict(zip(order, (25, 18, 0), strict=True))


def test_a_prize_that_is_typed_with_the_swap_stands(secretary, night):
    secretary.submit("edit-night", night, **{"row1-place": 2, "row2-place": 1, "row2-prize": 80})
    assert figures()[:2] == [("Bo", 80, 0, 5), ("Ann", 30, 2, 0)]


def test_a_forgotten_winner_takes_the_first_prize_and_none_is_paid_twice(secretary, night):
    places = {"row1-place": 2, "row2-place": 3, "row3-place": 4, "row4-place": 1}
    secretary.submit("edit-night", night, **places, **{"row4-name": "Di"})
    assert [row[:2] for row in figures()] == [("Di", 70), ("Ann", 30), ("Bo", 0), ("Cy", 0)]


def test_a_place_beyond_the_field_is_questioned(secretary, night):
    page = secretary.submit("edit-night", night, **{"row3-place": 33})
    assert errors_of(page)
    assert "If 33 played" in page.text
    assert secretary.points()["Ann"] == 3
    secretary.post("edit-night", night, **fields_of(page) | {"players": 33})
    assert secretary.points()["Ann"] == 33
    assert errors_of(secretary.submit("new-night", **{"row1-name": "Ann", "row1-place": 11}))


def adjust(secretary, night, name):
    line = {"member": secretary.member(name), "points": 10, "reason": "Dealt"}
    secretary.submit("adjustments", secretary.season_id, query=f"?night={night}", **line)


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ({"row1-name": "Bo", "row2-name": "Ann"}, {"Bo": 13, "Ann": 2, "Cy": 1}),
        ({"row2-name": "Bob"}, {"Bob": 12, "Ann": 3, "Cy": 1}),
        ({"row2-name": ""}, {"Ann": 2, "Cy": 1}),
        ({"row2-name": "Cy", "row3-name": ""}, {"Ann": 2, "Cy": 1}),
    ],
)
def test_an_adjustment_follows_its_player_or_goes_with_them(secretary, night, typed, points):
    adjust(secretary, night, "Bo")
    secretary.submit("edit-night", night, **typed)
    assert (secretary.points(), secretary.names()) == (points, sorted(points))
    assert Adjustment.objects.count() == len(points) - 2


def test_an_adjustment_follows_a_player_who_is_renamed_in_the_game(secretary):
    game = secretary.start(["Ann", "Slip"]).knock_out("Slip")
    adjust(secretary, game.night_id, "Slip")
    game.do("rename", player="Slip", name="Bo")
    assert (secretary.points(), secretary.names()) == ({"Bo": 11, "Ann": 2}, ["Ann", "Bo"])


def test_a_deleted_night_does_not_block_a_merge_and_comes_back_with_its_field(secretary, night):
    secretary.post("delete-night", night)
    secretary.submit("merge", secretary.member("Cy"), query=f"?into={secretary.member('Bo')}")
    secretary.post("restore-night", night)
    assert (secretary.points(), secretary.names()) == ({"Ann": 3, "Bo": 2}, ["Ann", "Bo"])


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Smith, John", ["Smith, John"]),
        ("1. Smith, John\r\n2. Ann", ["Ann", "Smith, John"]),
        ('"Smith, John"', ["Smith, John"]),
        ("Ann, Bo, Cy", ["Ann", "Bo", "Cy"]),
        ("Ann; Bo", ["Ann", "Bo"]),
        ("Smith, John; Li, Bo", ["Li, Bo", "Smith, John"]),
        ("Smith, John, Jr.\nSmith, John (2)", ["Smith, John (2)", "Smith, John, Jr."]),
        ("1 Smith, John\n2 Ann", ["Ann", "Smith, John"]),
    ],
)
def test_a_surname_first_is_one_member(secretary, typed, names):
    secretary.post("new-members", names=typed)
    assert secretary.names() == names


@pytest.mark.parametrize("typed", ["Ann, Bo", "Newcomer, ann", "Cy, Di, Ed\nFay, Gus"])
def test_a_comma_that_may_part_two_people_is_asked_about(secretary, typed):
    secretary.post("new-members", names="Ann\nBo")
    assert "one person or two" in secretary.post("new-members", names=typed).text
    assert (
        "one person or two"
        in errors_of(secretary.submit("tonight", newcomers=typed))["newcomers"][0]
    )
    assert secretary.names() == ["Ann", "Bo"]


def test_quotes_answer_that_it_is_one_person_for_good(secretary):
    secretary.post("new-members", names='John\n"Smith, John"')
    assert secretary.submit("tonight", newcomers="Smith, John\nJohn").status_code == 302
    assert secretary.names() == ["John", "Smith, John"]


def test_a_row_left_empty_adds_no_player_in_silence(secretary):
    page = secretary.submit("new-night", **{"row1-name": "Ann", "row3-name": "Bo"})
    assert "If 3 played" in str(errors_of(page))
