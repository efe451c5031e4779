"""Who leads the season, from the points of its nights."""

import heapq
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Literal, NamedTuple

RankBy = Literal["total", "mean"]

# A member, their place, their points and their knock-outs: a row as the database gives it.
Line = tuple[int, int | None, int, int]
# The same, with the night's index where the member stood.
_Played = tuple[int, int | None, int, int]
_PLACE, _POINTS, _KNOCKOUTS = itemgetter(1), itemgetter(2), itemgetter(3)


class Score(NamedTuple):
    place: int | None
    points: int
    dropped: bool


@dataclass(frozen=True)
class Standing:
    member: int
    rank: int | None
    """None until they have played enough nights to qualify."""
    points: int
    """Of their best nights."""
    total: int
    nights: int
    wins: int
    knockouts: int
    movement: int | None
    """Ranks gained on the last night, or None for someone who had no rank before it."""
    played: Sequence[_Played]
    counted: Sequence[_Played]

    def scores(self, nights: range) -> dict[int, Score]:
        """For those of these nights that they played. A page needs only a few."""
        counted = {played[0] for played in self.counted}
        return {
            night: Score(place, points, night not in counted)
            for night, place, points, _knockouts in self.played
            if night in nights
        }


class _Merit(NamedTuple):
    """Sorts the best first."""

    is_unqualified: bool
    minus_points: int
    places: list[float]


def standings(
    nights: Sequence[Sequence[Line]],
    best: int | None = None,
    least_nights: int = 0,
    adjustments: Mapping[int, int] | None = None,
) -> list[Standing]:
    """The table after these nights, which come oldest first. `adjustments` come after `best`."""
    extra = defaultdict(int, adjustments or {})
    records: dict[int, list[_Played]] = defaultdict(list, {member: [] for member in extra})
    for index, lines in enumerate(nights):
        for member, place, points, knockouts in lines:
            records[member].append((index, place, points, knockouts))

    def merits(count: int) -> dict[int, _Merit]:
        """After `count` nights, which is all of them or all but the last."""
        found = {}
        for member, record in records.items():
            played = record[:-1] if record and record[-1][0] >= count else record
            if played or extra[member]:
                points = sum(map(_POINTS, _counted(played, count, best))) + extra[member]
                found[member] = _Merit(len(played) < least_nights, -points, _places(played))
        return found

    now = merits(len(nights))
    before = _ranks(merits(len(nights) - 1)) if len(nights) > 1 else {}
    return [
        Standing(
            member=member,
            rank=rank,
            points=-now[member].minus_points,
            total=sum(map(_POINTS, records[member])) + extra[member],
            nights=len(records[member]),
            wins=now[member].places.count(1),
            knockouts=sum(map(_KNOCKOUTS, records[member])),
            movement=earlier - rank if rank and (earlier := before.get(member)) else None,
            played=records[member],
            counted=_counted(records[member], len(nights), best),
        )
        for member, rank in _ranks(now).items()
    ]


def race(
    nights: Sequence[Sequence[Line]], members: Iterable[int], best: int | None = None
) -> dict[int, list[int]]:
    """These members' points after each night.

    >>> race([[(7, 1, 5, 0)], [], [(7, 2, 3, 0)], [(7, 1, 9, 0)]], [7], best=2)
    {7: [5, 5, 8, 14]}
    """
    by_night = [{line[0]: line[2] for line in lines} for lines in nights]
    return {m: _running([points.get(m, 0) for points in by_night], best) for m in members}


def _running(scores: Iterable[int], best: int | None) -> list[int]:
    counted: list[int] = []
    totals = [0]
    for points in scores:
        heapq.heappush(counted, points)
        dropped = heapq.heappop(counted) if best and len(counted) > best else 0
        totals.append(totals[-1] + points - dropped)
    return totals[1:]


def _counted(record: Sequence[_Played], nights: int, best: int | None) -> Sequence[_Played]:
    """A missed night is a 0, so it is counted before a night with less than that."""
    if not best or best >= nights:
        return record
    ordered = sorted(record, key=_POINTS, reverse=True)
    not_negative = bisect_right(ordered, 0, key=lambda played: -played[2])
    missed = nights - len(record)
    return ordered[: max(min(best, not_negative), best - missed)]


def _places(record: Sequence[_Played]) -> list[float]:
    """Compared as lists, these put more wins first, then more seconds, and so on."""
    return [*sorted(filter(None, map(_PLACE, record))), math.inf]


def _ranks(merits: Mapping[int, _Merit]) -> dict[int, int | None]:
    """Each member's rank, best first."""
    ranks: dict[int, int | None] = {}
    rank, previous = 0, None
    for position, member in enumerate(sorted(merits, key=lambda m: (merits[m], m)), start=1):
        if merits[member] != previous:
            rank, previous = position, merits[member]
        ranks[member] = None if merits[member].is_unqualified else rank
    return ranks
