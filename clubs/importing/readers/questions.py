"""What a file leaves open, and its nights once the secretary has answered."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from hashlib import sha256
from typing import Any, Literal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs.importing.readers import unknown_names
from clubs.importing.readers.figures import LAST_PLACE
from clubs.importing.readers.found import Finding, FoundNight, Note
from clubs.rules.nights import Result
from clubs.rules.points import UNIT, from_units

Kind = Literal["date", "dates", "grid", "unknown_names"]


@dataclass(frozen=True)
class Question:
    file: str
    kind: Kind
    names: str = ""
    """Of a formula. One answer holds for every file that has them."""


# A date; "day_first" or "month_first"; "places" or "points"; "season" or "zero".
Answers = Mapping[Question, Any]


def questions(nights: Iterable[FoundNight]) -> dict[Question, FoundNight]:
    """Each with the first night that raises it."""
    asked: dict[Question, FoundNight] = {}
    for night in nights:
        is_open: dict[Kind, bool] = {
            "grid": night.is_in_doubt,
            "dates": night.month_first_date not in (None, night.date),
            "date": night.date is None,
        }
        for kind in (kind for kind in is_open if is_open[kind]):
            asked.setdefault(Question(night.file, kind), night)
        if night.unknown_names:
            asked.setdefault(Question("", "unknown_names", unknown_names.listed(night)), night)
    return asked


def settle(nights: Sequence[FoundNight], answers: Answers, today: date) -> Iterator[Finding]:
    """Every night has a date, places and an identity. A file with an open question is left out."""
    files = defaultdict(list)
    for night in nights:
        files[night.file].append(night)
    for file, own in files.items():
        own_answers = {asked.kind: answers.get(asked) for asked in questions(own)}
        try:
            yield from _settled(file, own, own_answers, today)
        except Problem as problem:
            yield Note(file, problem, is_left_out=True)


def _settled(
    file: str, nights: list[FoundNight], answers: Mapping[Kind, Any], today: date
) -> list[Finding]:
    remarks = []
    nights = [unknown_names.answered(night, answers.get("unknown_names")) for night in nights]
    if "dates" in answers:
        if not answers["dates"]:
            raise Problem("dates", _("Its dates read two ways. Say whether the day comes first."))
        if answers["dates"] == "month_first":
            nights = [replace(night, date=night.month_first_date) for night in nights]
    if "grid" in answers:
        if not answers["grid"]:
            raise Problem("grid", _("Say whether its figures are places or points."))
        if answers["grid"] == "places":
            nights = [night for night in map(_as_places, nights) if night.people]
    if "date" in answers and not answers["date"]:
        if any(not night.date and not night.name for night in nights):
            raise Problem("date", _("It has no date. Say when the night was played."))
        remarks.append(_("Its nights have names and no dates, so they are dated today."))
    if any(map(_lacks_places, nights)):
        remarks.append(_("It has no places, so they follow from the points."))
    nights = [_with_places(night) if _lacks_places(night) else night for night in nights]
    return [
        *(Note(file, Problem("remark", text)) for text in remarks),
        *(_dated(night, answers.get("date") or today) for night in nights),
    ]


def _as_places(found: FoundNight) -> FoundNight:
    results = [result for result in found.night.results if result.brought]
    for result in results:
        if (units := result.brought or 0) % UNIT or not 0 < units <= LAST_PLACE * UNIT:
            text = _("%(name)s has %(figure)s, which is not a place.")
            name = found.people[result.member].name
            raise Problem("not_a_place", text, name=name, figure=from_units(units))
    placed = tuple(Result(at, (one.brought or 0) // UNIT) for at, one in enumerate(results))
    people = tuple(found.people[result.member] for result in results)
    return replace(
        found, people=people, night=replace(found.night, results=placed, keeps_points=False)
    )


def _lacks_places(found: FoundNight) -> bool:
    return not any(result.place for result in found.night.results)


def _with_places(found: FoundNight) -> FoundNight:
    points = sorted(result.brought or 0 for result in found.night.results)
    results = tuple(
        replace(result, place=len(points) - bisect_right(points, result.brought or 0) + 1)
        for result in found.night.results
    )
    return replace(found, night=replace(found.night, results=results, keeps_points=True))


def _dated(found: FoundNight, otherwise: date) -> FoundNight:
    """A night that only has a name is the same one, whatever date it is given."""
    day = found.date or otherwise
    places = sorted(
        (same_name_key(found.people[result.member].name), result.place or 0)
        for result in found.night.results
    )
    facts = (str(found.date or ("" if found.name else day)), same_name_key(found.name), places)
    identity = found.identity or f"sheet:{sha256(ascii(facts).encode()).hexdigest()[:32]}"
    return replace(found, date=day, identity=identity)
