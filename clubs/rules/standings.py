"""Who leads the season, from the points of its nights."""

import heapq
import math
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Literal, NamedTuple

from clubs.rules.points import from_units, to_units

RankBy = Literal["total", "mean"]

# A member, their place, their points and their knock-outs: a row as the database gives it.
Line = tuple[int, int | None, int, int]
# The same, with the night's index where the member stood.
_Played = tuple[int, int | None, int, int]
_NIGHT, _PLACE, _POINTS, _KNOCKOUTS = map(itemgetter, range(4))


@dataclass(frozen=True)
class Ranking:
    """A season's way from its nights' points to its table."""

    best: int | None = None
    least_nights: int = 0
    rank_by: RankBy = "total"
    missed: int = 0

    @property
    def scores_the_missed(self) -> bool:
        """Whether a missed night is a score. In a mean it is none, unless it has points."""
        return self.rank_by == "total" or bool(self.missed)

    def points(self, total: int, scores: int) -> int:
        """From the sum of so many scores."""
        if self.rank_by == "total" or not scores:
            return total
        return to_units(from_units(total) / scores)


class Score(NamedTuple):
    place: int | None
    points: int
    dropped: bool
    is_missed: bool = False


class _Counted(NamedTuple):
    played: Sequence[_Played]
    missed: int
    """How many of the nights that they missed."""


@dataclass(frozen=True)
class Standing:
    member: int
    rank: int | None
    """None until they have played enough nights to qualify."""
    points: int
    """The sum or the mean of their best nights."""
    total: int
    nights: int
    wins: int
    knockouts: int
    movement: int | None
    """Ranks gained on the last night, or None for someone who had no rank before it."""
    played: Sequence[_Played]
    counted: _Counted
    for_missing: int

    def scores(self, nights: range) -> dict[int, Score]:
        """For those of these nights that they played or get points for. A page needs only a few."""
        counted = {played[0] for played in self.counted.played}
        found = {
            night: Score(place, points, night not in counted)
            for night, place, points, _knockouts in self.played
            if night in nights
        }
        for night in set(nights) - found.keys() if self.for_missing else ():
            missed_before = night - bisect_right(self.played, night, key=_NIGHT)
            found[night] = Score(None, self.for_missing, missed_before >= self.counted.missed, True)
        return found


class _Merit(NamedTuple):
    """Sorts the best first."""

    is_unqualified: bool
    minus_points: int
    places: list[float]


def standings(
    nights: Sequence[Sequence[Line]],
    ranking: Ranking,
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
                points = _points(_counted(played, count, ranking), ranking) + extra[member]
                is_unqualified = len(played) < ranking.least_nights
                found[member] = _Merit(is_unqualified, -points, _places(played))
        return found

    now = merits(len(nights))
    before = _ranks(merits(len(nights) - 1)) if len(nights) > 1 else {}
    return [
        Standing(
            member=member,
            rank=rank,
            points=-now[member].minus_points,
            total=sum(map(_POINTS, records[member]))
            + (len(nights) - len(records[member])) * ranking.missed
            + extra[member],
            nights=len(records[member]),
            wins=now[member].places.count(1),
            knockouts=sum(map(_KNOCKOUTS, records[member])),
            movement=earlier - rank if rank and (earlier := before.get(member)) else None,
            played=records[member],
            counted=_counted(records[member], len(nights), ranking),
            for_missing=ranking.missed,
        )
        for member, rank in _ranks(now).items()
    ]


def race(
    nights: Sequence[Sequence[Line]], members: Iterable[int], ranking: Ranking
) -> dict[int, list[int]]:
    """These members' points after each night.

    >>> race([[(7, 1, 5, 0)], [], [(7, 2, 3, 0)], [(7, 1, 9, 0)]], [7], Ranking(best=2))
    {7: [5, 5, 8, 14]}
    """
    by_night = [{line[0]: line[2] for line in lines} for lines in nights]
    return {m: _running([points.get(m) for points in by_night], ranking) for m in members}


def _running(scores: Iterable[int | None], ranking: Ranking) -> list[int]:
    counted: list[int] = []
    total, after_each = 0, []
    for points in scores:
        if points is not None or ranking.scores_the_missed:
            heapq.heappush(counted, score := ranking.missed if points is None else points)
            total += score
        if ranking.best and len(counted) > ranking.best:
            total -= heapq.heappop(counted)
        after_each.append(ranking.points(total, len(counted)))
    return after_each


def _counted(record: Sequence[_Played], nights: int, ranking: Ranking) -> _Counted:
    """A missed night is counted before a night with fewer points than it has."""
    best, missed = ranking.best, nights - len(record) if ranking.scores_the_missed else 0
    if not best or best >= len(record) + missed:
        return _Counted(record, missed)
    ordered = sorted(record, key=_POINTS, reverse=True)
    no_worse = bisect_right(ordered, -ranking.missed, key=lambda played: -played[2])
    played = max(min(best, no_worse), best - missed)
    return _Counted(ordered[:played], best - played)


def _points(counted: _Counted, ranking: Ranking) -> int:
    total = sum(map(_POINTS, counted.played)) + counted.missed * ranking.missed
    return ranking.points(total, len(counted.played) + counted.missed)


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
