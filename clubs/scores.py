"""Stored nights as the rules see them, and the points that the rules give back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from typing import Protocol

from django.db import connection

from blindup.common import formats
from blindup.common.problems import Problem
from clubs.models import Night, Result, Season
from clubs.rules import nights as rules
from clubs.rules.scoring import Scoring, score_night

_COPIED = [one.name for one in fields(rules.Result) if one.name not in ("member", "adjustment")]


class StoredResult(Protocol):
    """A `Result`, or a row with its fields."""

    @property
    def id(self) -> int: ...
    @property
    def member_id(self) -> int | None: ...
    @property
    def points(self) -> int: ...


def scoring_of(season: Season) -> Scoring:
    return Scoring(
        method=season.method,
        formula=season.formula,
        table=tuple(season.table),
        rest=season.rest,
        turning_up=season.turning_up,
        knockout=season.knockout,
    )


def as_rules(
    night: Night, results: Sequence[StoredResult], added: Mapping[int, int]
) -> rules.Night:
    """`added` is the night's adjustments, by member."""
    return rules.Night(
        results=tuple(
            rules.Result(
                member=result.member_id or 0,
                adjustment=added.get(result.member_id or 0, 0),
                **{name: getattr(result, name) for name in _COPIED},
            )
            for result in results
        ),
        buy_in=night.buy_in,
        pot=night.pot,
        paid_places=night.paid_places,
        players=night.players,
        formula=night.formula,
        keeps_points=night.keeps_points,
        weight=night.weight,
    )


def adjustments_of(night: Night) -> dict[int, int]:
    added: dict[int, int] = defaultdict(int)
    for member, points in night.adjustments.values_list("member", "points"):
        added[member] += points
    return added


def rescore(nights: Iterable[Night]) -> None:
    """Call it in the change that alters a night, its results or its season's scoring."""
    for night in nights:
        # No game can be written on SQLite meanwhile, and models would take most of the time.
        results = list(night.results.values_list("id", "member_id", "points", *_COPIED, named=True))
        played = as_rules(night, results, adjustments_of(night))
        scored = score_night(played, scoring_of(night.season))
        _store_points(results, scored.points)
        if (fault := fault_as_json(scored.fault)) != night.fault:
            night.fault = fault
            night.save(update_fields=["fault"])


def explain_fault(night: Night) -> str:
    return formats.explain(_from_json(night.fault)) if night.fault else ""


def _store_points(results: Sequence[StoredResult], points: Sequence[int]) -> None:
    pairs = zip(results, points, strict=True)
    changed = [(scored, result.id) for result, scored in pairs if result.points != scored]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {Result._meta.db_table} SET points = %s WHERE id = %s", changed)


def fault_as_json(value: object) -> object:
    if isinstance(value, Problem):
        values = {name: fault_as_json(inner) for name, inner in value.values.items()}
        return {"text": value.text, "values": values}
    return value if value is None or isinstance(value, int) else str(value)


def _from_json(fault: Mapping[str, object]) -> Problem:
    stored = fault["values"] if isinstance(fault["values"], dict) else {}
    values = {
        name: _from_json(one) if isinstance(one, dict) else one for name, one in stored.items()
    }
    return Problem("fault", str(fault["text"]), **values)
