"""What a file leaves open, and its nights once the secretary has answered."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from hashlib import sha256
from typing import Any, Literal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs.importing.readers import unknown_names
from clubs.importing.readers.dates import NO_YEAR, years_in
from clubs.importing.readers.figures import LAST_PLACE
from clubs.importing.readers.found import Finding, FoundNight, Note, Sums
from clubs.importing.readers.years import with_seasons, with_years
from clubs.rules.points import UNIT, from_units

Kind = Literal["date", "dates", "grid", "year", "rebuy_cost", "unknown_names"]


@dataclass(frozen=True)
class Question:
    file: str
    kind: Kind
    names: str = ""
    """Of a formula. One answer holds for every file that has them."""


# A date; "day_first" or "month_first"; "places" or "points"; a year; an amount; "season" or "zero".
Answers = Mapping[Question, Any]


def questions(nights: Sequence[FoundNight]) -> dict[Question, FoundNight]:
    """Each with the first night that raises it."""
    asked: dict[Question, FoundNight] = {}
    with_a_year = {night.file for night in nights if night.date and night.date.year != NO_YEAR}
    for night in nights:
        has_year = not night.date or night.file in with_a_year or years_in(night.title)
        is_open: dict[Kind, object] = {
            "grid": night.is_in_doubt,
            "dates": night.month_first_date not in (None, night.date),
            "date": not night.date and not night.name,
            "year": not has_year,
            "rebuy_cost": night.book and any(one.rebuys for one in night.night.results),
        }
        for kind in (kind for kind in is_open if is_open[kind]):
            asked.setdefault(Question(night.file, kind), night)
        if night.unknown_names:
            asked.setdefault(Question("", "unknown_names", unknown_names.listed(night)), night)
    return asked


def settle(
    nights: Iterable[FoundNight], sums: Iterable[Sums], answers: Answers, today: date
) -> Iterator[Finding]:
    """Every night has places and an identity. A file with an open question is left out."""
    files, sums_of = defaultdict(list), {one.file: one for one in sums}
    for night in nights:
        files[night.file].append(night)
    for file, own in files.items():
        given = {"date": answers.get(Question(file, "date"))}
        given |= {asked.kind: answers.get(asked) for asked in questions(own)}
        own_sums = sums_of.pop(file, None)
        try:
            yield from _settled(file, own, given, today)
        except Problem as problem:
            yield Note(file, problem, is_left_out=True)
            continue
        if own_sums and given.get("grid") == "places":
            yield _without_sums_of_places(own_sums, own)
        elif own_sums:
            yield own_sums
    yield from sums_of.values()


def _settled(
    file: str, nights: list[FoundNight], answers: Mapping[str, Any], today: date
) -> list[Finding]:
    for kind, text in (
        ("dates", _("Its dates read two ways. Say whether the day comes first.")),
        ("grid", _("Say whether its figures are places or points.")),
        ("year", _("Its dates have no year. Say in which year they begin.")),
    ):
        if kind in answers and not answers[kind]:
            raise Problem(kind, text)
    if not answers["date"] and any(not night.date and not night.name for night in nights):
        raise Problem("date", _("It has no date. Say when the night was played."))
    nights = [unknown_names.answered(night, answers.get("unknown_names")) for night in nights]
    if answers.get("dates") == "month_first":
        nights = [replace(night, date=night.month_first_date) for night in nights]
    if answers.get("grid") == "places":
        nights = [_as_places(night) if night.is_in_doubt else night for night in nights]
        if not (nights := [night for night in nights if night.people]):
            raise Problem("no_results", _("No places or points were found."))
    if "rebuy_cost" in answers:
        nights = [_with_rebuys(night, answers["rebuy_cost"]) for night in nights]
    nights = with_years(nights, answers.get("year"), today)
    for_names = None if any(night.date for night in nights) else answers["date"]
    nights = [_dated(one, for_names if one.name else answers["date"]) for one in nights]
    text = _("It has no places, so they follow from the points.")
    remarks = [Note(file, Problem("remark", text))] if any(map(_lacks_places, nights)) else []
    return [*remarks, *(_identified(_with_places(night)) for night in with_seasons(nights))]


def _as_places(found: FoundNight) -> FoundNight:
    results = [result for result in found.night.results if result.brought]
    for result in results:
        if (units := result.brought or 0) % UNIT or not 0 < units <= LAST_PLACE * UNIT:
            text = _("%(name)s has %(figure)s, which is not a place.")
            name = found.people[result.member].name
            raise Problem("not_a_place", text, name=name, figure=from_units(units))
    placed = tuple(
        replace(one, member=at, place=(one.brought or 0) // UNIT, brought=None)
        for at, one in enumerate(results)
    )
    people = tuple(found.people[result.member] for result in results)
    return replace(found, people=people).changed(results=placed, keeps_points=False)


def _without_sums_of_places(sums: Sums, nights: list[FoundNight]) -> Sums:
    """Such a total says nothing about points."""
    added = Counter[str]()
    for night in nights:
        added.update(night.points)
    return replace(sums, totals=[one for one in sums.totals if added[one[0]] != one[1]])


def _with_rebuys(found: FoundNight, cost: Decimal | None) -> FoundNight:
    each = found.night.buy_in if cost is None else cost
    results = tuple(replace(one, rebuy_cost=one.rebuys * each) for one in found.night.results)
    return found.changed(results=results)


def _lacks_places(found: FoundNight) -> bool:
    return not any(result.place for result in found.night.results)


def _with_places(found: FoundNight) -> FoundNight:
    """From the points if it has none. Ties that are numbered 1, 2, 2, 3 become 1, 2, 2, 4."""
    results = found.night.results
    if _lacks_places(found):
        points = sorted(result.brought or 0 for result in results)
        places = [len(points) - bisect_right(points, one.brought or 0) + 1 for one in results]
        placed = (replace(one, place=place) for one, place in zip(results, places, strict=True))
        return found.changed(results=tuple(placed), keeps_points=True)
    counts = Counter(one.place for one in results if one.place)
    if not found.book or len(counts) == len(results):
        return found
    moved: dict[int | None, int] = {}
    free = 1
    for place in sorted(counts):
        moved[place] = max(place, free)
        free = moved[place] + counts[place]
    return found.changed(results=tuple(replace(one, place=moved.get(one.place)) for one in results))


def _dated(found: FoundNight, given: date | None) -> FoundNight:
    return found if found.date else replace(found, date=given, is_undated=bool(found.name))


def _identified(found: FoundNight) -> FoundNight:
    """A night that only has a name is the same one, whatever date it is given."""
    places = sorted(
        (same_name_key(found.people[result.member].name), result.place or 0)
        for result in found.night.results
    )
    facts = ("" if found.is_undated else str(found.date), same_name_key(found.name), places)
    digest = sha256(ascii(facts).encode()).hexdigest()[:32]
    return replace(found, identity=found.identity or f"sheet:{digest}")
