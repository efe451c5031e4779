"""Where a sheet differs: from the nights that it corrects, and from its own totals."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from typing import Any

from clubs.importing.readers.found import FoundNight
from clubs.models import Night
from clubs.rules.points import UNIT, from_units

# What a sheet may say of a result, and its label.
_COMPARED = {name: name for name in ("place", "prize", "bounties", "knockouts", "rebuys", "addons")}
_COMPARED |= {"brought": "points", "adjustment": "bonus", "buyin_cost": "buy_in"}
_COMPARED |= {"rebuy_cost": "rebuy_cost"}
_GOES_WITH = {"prize": "bounties", "rebuys": "rebuy_cost"}
_OF_A_PLACE = ("prize", "brought")
_IN_UNITS = ("brought", "adjustment", "knockouts")

Value = Decimal | int | date | str | None
# The columns of each result, by its player's name.
Results = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Change:
    name: str
    """The player's, or empty for the night itself."""
    field: str
    before: Value
    after: Value


@dataclass(frozen=True)
class Difference:
    name: str
    sheet: int
    ours: int
    file: str = ""


def completed(
    found: FoundNight, names: Sequence[str], stored: Night, before: Results
) -> FoundNight:
    """What the sheet has no column for stays: with its place if that earned it, else its player."""
    night, holders = found.night, {one["place"]: one for one in before.values()}
    pairs = list(zip(names, night.results, strict=True))
    # Its places were taken for points last time.
    was_misread = all(
        before.get(name, {}).get("brought") == (one.place or 0) * UNIT for name, one in pairs
    )
    said = {"place", *found.columns} - {"points"}
    said |= {"points", "bonus"} if night.keeps_points or was_misread else set()
    said |= {other for label, other in _GOES_WITH.items() if label in said}
    unsaid = [column for column, label in _COMPARED.items() if label not in said]
    results = []
    for name, result in pairs:
        own = before.get(name, {})
        holder = own if own.get("place") == result.place else holders.get(result.place, {})
        sources = {column: holder if column in _OF_A_PLACE else own for column in unsaid}
        results.append(replace(result, **{key: one[key] for key, one in sources.items() if one}))
    return found.changed(
        results=tuple(results),
        players=night.players or stored.players,
        buy_in=night.buy_in if "buy_in" in said else stored.buy_in,
        keeps_points=night.keeps_points or any(one.brought for one in results),
    )


def changes(stored: Night, row: Night, before: Results, after: Results) -> Iterator[Change]:
    for name, label in (("date", "date"), ("name", "name"), ("players", "field")):
        if getattr(row, name) != getattr(stored, name):
            yield Change("", label, getattr(stored, name), getattr(row, name))
    for name in {**after, **before}:
        for column in _COMPARED if name in before and name in after else ["place"]:
            old, new = (side.get(name, {}).get(column) for side in (before, after))
            if (old or 0) != (new or 0):
                if column in _IN_UNITS:
                    old, new = from_units(old or 0), from_units(new or 0)
                yield Change(name, _COMPARED[column], old, new)


def differences(
    totals: Sequence[tuple[str, int]],
    scores: Mapping[str, list[int]],
    bonuses: Mapping[str, int],
    best: int | None,
) -> Iterator[Difference]:
    """A total that stands in several rows may be each one's, or a running one."""
    given = defaultdict(list)
    for name, total in totals:
        given[name].append(total)
    for name, own in given.items():
        nights = sorted(scores.get(name, []), reverse=True)
        ours = [sum(counted) + bonuses.get(name, 0) for counted in (nights[:best], nights)]
        # Cells with two decimals may each have been rounded.
        slack = (len(nights) + 1) * UNIT // 200 if any(one % (UNIT // 10) for one in nights) else 0
        if all(abs(one - total) > slack for one in ours for total in (sum(own), max(own))):
            sheet = min(sum(own), max(own), key=lambda total: abs(total - ours[0]))
            yield Difference(name, sheet, ours[0])
