from dataclasses import replace
from decimal import Decimal

import pytest

from clubs.rules.formulas.parsing import LONGEST_FORMULA, compile_formula
from clubs.rules.nights import Night, Result
from clubs.rules.points import UNIT, as_number
from clubs.rules.scoring import Scoring, points_by_place, score_night


def night_of(*places, **details):
    return Night(tuple(Result(member, place) for member, place in enumerate(places)), **details)


def points(night, scoring=None):
    scored = score_night(night, scoring or Scoring())
    assert scored.fault is None
    return list(map(as_number, scored.points))


@pytest.mark.parametrize(
    ("scoring", "expected"),
    [
        (Scoring(), [4, 3, 2, 1]),
        (Scoring("square_root"), [11, 5, 3, 1]),
        (Scoring("logarithm"), [16, 8, 5, 4]),
        (Scoring("neau"), [4.4721, 2.9814, 2.2361, 1.7889]),
        (Scoring("table", table=(10 * UNIT, 6 * UNIT), rest=UNIT), [10, 6, 1, 1]),
        (Scoring("formula", "pot / r", turning_up=UNIT), [81, 41, 27.6667, 21]),
    ],
)
def test_each_way_of_scoring(scoring, expected):
    assert list(map(as_number, points_by_place(scoring, 4).points)) == expected


def test_dr_neau_takes_points_for_rebuys_and_copes_with_a_free_game():
    ten = Decimal(10)
    results = (Result(1, 1, buyin_cost=ten, rebuy_cost=3 * ten), Result(2, 2))
    assert points(Night(results, buy_in=ten), Scoring("neau")) == [1.118, 1.4907]
    assert points(night_of(1, 2, 3, 4), Scoring("neau"))[0] == 1


def test_a_shared_knock_out_earns_its_share():
    night = Night((Result(1, 1, knockouts=25_000), Result(2, 2)))
    assert points(night, Scoring(knockout=3 * UNIT)) == [9.5, 1]


def test_tied_players_get_the_mean_of_the_places_that_they_span():
    table = Scoring("table", table=(10 * UNIT, 6 * UNIT), rest=UNIT)
    assert points(night_of(1, 2, 2, 4)) == [4, 2.5, 2.5, 1]
    assert points(night_of(1, 2, 2, 4), table) == [10, 3.5, 3.5, 1]
    assert points(night_of(1, 4, 4, 4)) == [4, 2, 2, 2]
    assert points(night_of(2, 2, 3), Scoring(ties="higher")) == [2, 2, 1]


def test_a_night_keeps_the_formula_and_points_that_came_with_it_until_scored_again():
    results = (Result(1, 1, brought=UNIT), Result(2, 1), Result(3, 3))
    night = Night(results, formula="30 / r", keeps_points=True)
    assert points(night, Scoring(turning_up=UNIT)) == [31, 30, 10]
    assert points(replace(night, keeps_points=False)) == [2.5, 2.5, 1]


def test_the_field_counts_players_who_have_no_result():
    assert points(night_of(1, 5)) == [5, 1]
    assert points(night_of(1, 2, None, players=9)) == [9, 8, 0]


def test_a_night_counts_double_or_not_at_all_with_its_adjustments():
    results = (Result(1, 1, adjustment=-UNIT), Result(2, 2))
    assert points(Night(results, weight=2)) == [2, 2]
    assert points(Night(results, weight=0)) == [0, 0]


@pytest.mark.parametrize(
    ("name", "value"),
    {
        "n": 2, "pp": 50, "tnr": 2, "tna": 1, "totalBuyinsAmount": 20, "totalRebuysAmount": 16,
        "totalAddOnsAmount": 5, "mr": 1, "defaultBuyinFee": 10, "position": 2, "nh": 1, "nr": 2,
        "na": 1, "bc": 10, "rc": 16, "ac": 5, "tc": 31, "pw": 50, "bw": 3, "tw": 53, "t": 22,
        "placed": 1, "ro": 7,
    }.items(),
)  # fmt: skip
def test_a_variable_has_its_value(name, value):
    winner = Result(1, 1, UNIT, 2, 1, *map(Decimal, (10, 16, 5, 50, 3)), round_out=7)
    night = Night((winner, Result(2, 2, buyin_cost=Decimal(10))), buy_in=Decimal(10))
    assert points(night, Scoring("formula", name))[0] == value


@pytest.mark.parametrize(
    ("formula", "code"),
    [("1 / (n - r)", "division_by_zero"), ("1e300", "overflow"), ("chips", "unknown_name")],
)
def test_a_formula_that_fails_marks_the_night_and_leaves_its_adjustments(formula, code):
    night = Night((Result(1, 1, adjustment=UNIT), Result(2, 2)))
    scored = score_night(night, Scoring("formula", formula))
    assert (scored.points, scored.fault.code) == ((UNIT, 0), code)


def test_the_work_of_a_vast_tie_is_bounded():
    night = Night(tuple(Result(member, 1, knockouts=member) for member in range(2000)))
    assert score_night(night, Scoring("formula", "nh * r" + " " * 99)).fault.code == "too_much_work"
    assert points(night)[0] == 1000.5


def tie_of(players):
    return Night(
        tuple(Result(one, 1, knockouts=one * UNIT, rebuys=one % 3) for one in range(players))
    )


@pytest.mark.parametrize(
    "formula",
    [
        "nh",
        "sqrt(n / r) + 2 * nh - (nr - if(r = 1, 5))",
        "nh / r + 1",
        "r + (1 - nh * position)",
        "if(r < 3, nr) + nh",
        'assign("x", r); x * nh + 1',
        "-(r + nh)",
    ],
)
def test_a_tied_player_gets_the_mean_of_what_they_would_get_at_each_place(formula):
    night, scoring = tie_of(7), Scoring("formula", formula)
    for result, scored in zip(night.results, points(night, scoring), strict=True):
        alone = [Night((replace(result, place=place),), players=7) for place in range(1, 8)]
        assert scored == pytest.approx(sum(points(one, scoring)[0] for one in alone) / 7, abs=1e-4)


@pytest.mark.parametrize(
    ("text", "most_runs", "fault"), [("r + nh", 2, None), ("r * nh", 10, "too_much_work")]
)
@pytest.mark.parametrize("players", [50, 200])
def test_a_tie_costs_no_more_than_its_size(monkeypatch, players, text, most_runs, fault):
    formula, runs = compile_formula(text.ljust(LONGEST_FORMULA)), []
    counted = replace(formula, run=lambda scope: runs.append(1) or formula.run(scope))
    monkeypatch.setattr("clubs.rules.scoring.compile_formula", lambda _text: counted)
    scored = score_night(tie_of(players), Scoring("formula", text))
    assert (scored.fault and scored.fault.code) == fault
    assert len(runs) <= most_runs * players


def test_ten_who_go_out_in_one_hand_are_scored_by_any_formula():
    assert points(tie_of(10), Scoring("formula", "r * nh".ljust(LONGEST_FORMULA)))[2] == 11


def test_the_league_is_those_who_are_no_guests():
    night = Night(tuple(Result(place, place, is_guest=place == 2) for place in range(1, 5)))
    scoring = Scoring("formula", "100 * nm + 10 * inLeague + leagueRank")
    assert list(points(night, scoring)) == [311, 300, 312, 313]


def test_a_nights_own_formula_does_not_guess_what_was_never_recorded():
    night = Night((Result(1, 1),), formula="5 + playingTime", keeps_points=True)
    assert str(score_night(night, Scoring()).fault) == "This night does not record playingTime."
