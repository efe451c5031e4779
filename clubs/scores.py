"""Stored nights as the rules see them, and the points that the rules give back."""

import json
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Protocol
from uuid import UUID

from django.db import transaction

from blindup.common import formats
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.bulk import update_column
from clubs.changes import changing, work_first
from clubs.models import Adjustment, Night, Result, Season
from clubs.rules import nights as rules
from clubs.rules.scoring import NOW_READABLE, Scoring, score_night

# In characters of formula run. It is about a twentieth of a second.
MOST_WORK_IN_A_CHANGE = 500_000
_WORK_OF_A_RESULT = 150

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
    stored: dict[str, Any] = {one.name: getattr(season, one.name) for one in fields(Scoring)}
    stored["table"] = tuple(season.table)
    return Scoring(**stored)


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
        figures=night.figures,
    )


def adjustments_of(night: Night) -> dict[int, int]:
    return _adjustments([night])[night.pk]


@dataclass
class Changes:
    """The points and faults that differ from the stored ones."""

    points: list[tuple[int, int]] = field(default_factory=list)
    """A result's id, and its points."""
    faults: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    """A fault as JSON, and the nights that have it."""

    def store(self) -> None:
        update_column(Result, "points", self.points)
        for fault, nights in self.faults.items():
            Night.objects.filter(pk__in=nights).update(fault=json.loads(fault))


def work_out(nights: Sequence[Night]) -> Changes:
    """By each one's season as it stands in memory. It writes nothing, so it needs no lock."""
    results, added, changes = defaultdict(list), _adjustments(nights), Changes()
    columns = ("id", "night_id", "member_id", "points", *_COPIED)
    stored = Result.objects.filter(night__in=nights).with_is_guest()
    for row in stored.values_list(*columns, named=True):
        results[row.night_id].append(row)
    for night in nights:
        rows = results[night.pk]
        scored = score_night(as_rules(night, rows, added[night.pk]), scoring_of(night.season))
        pairs = zip(rows, scored.points, strict=True)
        changes.points += [(row.id, points) for row, points in pairs if row.points != points]
        if (fault := fault_as_json(scored.fault)) != night.fault:
            night.fault = fault
            changes.faults[json.dumps(fault)].append(night.pk)
    return changes


def rescore(nights: Sequence[Night]) -> None:
    """Call it in the change that alters a night or its results.

    What would keep games waiting, such as a vast field under a vast formula, is scored just after.
    """
    length = max((len(night.formula) + len(night.season.formula) for night in nights), default=0)
    results = Result.objects.filter(night__in=nights).count()
    if results * (length + _WORK_OF_A_RESULT) <= MOST_WORK_IN_A_CHANGE:
        work_out(nights).store()
        return
    waiting = Night.objects.filter(pk__in=[night.pk for night in nights])
    text = _("It has not been scored yet. If this stays, edit the night and save it.")
    waiting.update(fault=fault_as_json(Problem("unscored", text)))
    club = nights[0].club

    def attempt(revision: UUID) -> None:
        changes = work_out(list(waiting.select_related("season")))
        with changing(club, since=revision):
            changes.store()

    transaction.on_commit(lambda: work_first(club, attempt), robust=True)


def now_readable(night: Night) -> Problem | None:
    """What to say of a night that has no points only because 1.1.0 could not read its formula."""
    if not (night.fault and night.keeps_points):
        return None
    bare = rules.Night((), formula=night.formula, keeps_points=True, figures=night.figures)
    fault = score_night(bare, Scoring()).fault
    return fault if fault and fault.code == NOW_READABLE else None


def let_formula_count(night: Night) -> None:
    """Call it inside `changing`."""
    if now_readable(night):
        night.figures = {}
        night.save(update_fields=["figures"])
        rescore([night])


def explain_fault(night: Night) -> str:
    if news := now_readable(night):
        return formats.explain(news)
    return formats.explain(_from_json(night.fault)) if night.fault else ""


def _adjustments(nights: Sequence[Night]) -> dict[int, dict[int, int]]:
    """By night, and then by member."""
    added: dict[int, dict[int, int]] = defaultdict(Counter)
    made = Adjustment.objects.filter(night__in=nights)
    for night, member, points in made.values_list("night", "member", "points"):
        added[night][member] += points
    return added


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
