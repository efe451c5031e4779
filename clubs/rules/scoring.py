"""The points of a night."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from operator import add
from typing import Literal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.rules.formulas.first_language import is_in_first_language
from clubs.rules.formulas.parsing import LONGEST_FORMULA, compile_formula
from clubs.rules.formulas.variables import Player, Values, unrecorded
from clubs.rules.nights import Night, Result
from clubs.rules.points import MOST_POINTS, UNIT, to_units

FORMULAS = {
    "beaten": "n - r + 1",
    "square_root": "round(10 * sqrt(n) / sqrt(r)) - 9",
    "logarithm": "round(10 * ln(n + 1) / r)",
    # Where a night does not say what a player spent, it was the buy-in.
    "neau": 'assign("b", entryPrice); sqrt(n * if(b, b * b / if(tc, tc, b), 1)) / (r + 1)',
}
# Characters of formula run. Ten who tie can have any formula, and a hundred one of 400 characters.
MOST_WORK_FOR_A_PLAYER = 10 * LONGEST_FORMULA
# For one night.
MOST_WORK = 4_000 * LONGEST_FORMULA

# The code of the fault that keeps a stored night at no points until its secretary agrees.
NOW_READABLE = "now_readable"

Ties = Literal["mean", "higher"]
Guests = Literal["counted", "skipped"]
Doubling = Literal["all", "place"]

PointsAt = Callable[[Result, range], float]


@dataclass(frozen=True)
class Scoring:
    """A season's way of scoring. Points are in the units of `clubs.rules.points`."""

    method: str = "beaten"
    formula: str = ""
    table: tuple[int, ...] = ()
    rest: int = 0
    turning_up: int = 0
    knockout: int = 0
    ties: Ties = "mean"
    guests: Guests = "counted"
    doubling: Doubling = "all"


@dataclass(frozen=True)
class Scored:
    points: tuple[int, ...]
    """In the order of the night's results."""
    fault: Problem | None = None


def score_night(night: Night, scoring: Scoring) -> Scored:
    """Everyone's points. Where the formula fails, the night has a fault and only adjustments."""
    skips = scoring.guests == "skipped" and not night.keeps_points
    if not (skips and any(result.is_guest for result in night.results)):
        return _score_everyone(night, scoring)
    members = _score_everyone(night.without_guests(), scoring)
    points = iter(members.points)
    return Scored(tuple(0 if r.is_guest else next(points) for r in night.results), members.fault)


def _score_everyone(night: Night, scoring: Scoring) -> Scored:
    fault, nothing = None, [0] * len(night.results)
    try:
        earned = _brought(night) if night.keeps_points else _for_places(night, scoring)
        extras = nothing if night.keeps_points else _extras(night, scoring)
        _in_range(max(map(abs, map(add, earned, extras)), default=0) / UNIT)
    except Problem as problem:
        earned, extras, fault = nothing, nothing, problem
    times = night.weight if scoring.doubling == "all" else min(night.weight, 1)
    rows = zip(earned, extras, night.results, strict=True)
    points = ((units + r.adjustment) * night.weight + extra * times for units, extra, r in rows)
    return Scored(tuple(points), fault)


def points_by_place(scoring: Scoring, players: int) -> Scored:
    """The points of each place in a field of this size, with no rebuys and no knock-outs.

    >>> [units // UNIT for units in points_by_place(Scoring("square_root"), 4).points]
    [11, 5, 3, 1]
    """
    buy_in = Decimal(20)
    results = tuple(Result(place, place, buyin_cost=buy_in) for place in range(1, players + 1))
    return score_night(Night(results, buy_in, pot=buy_in * players), scoring)


def _in_range(points: float) -> float:
    if abs(points) > MOST_POINTS:
        text = _("A player would get more than %(most)s points.")
        raise Problem("overflow", text, most=MOST_POINTS)
    return points


def _brought(night: Night) -> list[int]:
    points_at = _by_formula(night.formula or "0", night)
    if night.formula and night.figures is None and not is_in_first_language(night.formula):
        text = _("It could not be read when the night was brought in, but can be now.")
        raise Problem(NOW_READABLE, text)
    return [
        to_units(points_at(result, _span(result, 1, night.players))) + (result.brought or 0)
        for result in night.results
    ]


def _for_places(night: Night, scoring: Scoring) -> list[int]:
    if scoring.method == "table":
        points_at = _by_table(scoring)
    else:
        points_at = _by_formula(FORMULAS.get(scoring.method, scoring.formula), night)
    tied = Counter(result.place for result in night.results)
    players, shares = night.field_size, scoring.ties == "mean"
    return [
        to_units(points_at(result, _span(result, tied[result.place] if shares else 1, players)))
        for result in night.results
    ]


def _extras(night: Night, scoring: Scoring) -> list[int]:
    return [
        scoring.turning_up + to_units(Decimal(scoring.knockout * result.knockouts) / UNIT**2)
        for result in night.results
    ]


def _span(result: Result, tied: int, players: int | None) -> range:
    """The places that a tie takes up, which never run past the last."""
    if result.place is None:
        return range(0)
    first = min(result.place, players - tied + 1) if tied > 1 and players else result.place
    return range(first, first + tied)


def _by_table(scoring: Scoring) -> PointsAt:
    def mean(_result: Result, places: range) -> float:
        listed = scoring.table[places.start - 1 : places.stop - 1] if places else ()
        others = scoring.rest * (len(places) - len(listed))
        return (sum(listed) + others) / (len(places) * UNIT) if places else scoring.rest / UNIT

    return mean


def _by_formula(text: str, night: Night) -> PointsAt:
    formula = compile_formula(text)
    if night.keeps_points and (lacking := formula.names & unrecorded(night.figures)):
        raise Problem("unrecorded", _("This night does not record %(name)s."), name=min(lacking))
    values = Values(night, formula.names)
    work_left = min(MOST_WORK, MOST_WORK_FOR_A_PLAYER * len(night.results))
    first_at: dict[range, Player] = {}

    @cache
    def mean_for(player: Player, places: range) -> float:
        nonlocal work_left
        first = first_at.setdefault(places, player)
        if formula.adds_up and len(places) > 1 and player != first:
            # These two differ by as much at every place, so the tie's places are run only once.
            ahead = mean_for(player, places[:1]) - mean_for(first, places[:1])
            return mean_for(first, places) + ahead
        if (work_left := work_left - len(places) * formula.length) < 0:
            raise Problem("too_much_work", _("Too many players are tied for this formula."))
        scopes = (values.scope(player, place) for place in places)
        return sum(_in_range(formula.run(scope)) for scope in scopes) / (len(places) or 1)

    def mean(result: Result, places: range) -> float:
        return mean_for(values.of_the_player(result), places)

    return mean
