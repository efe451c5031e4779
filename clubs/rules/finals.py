"""Who plays a season's final, and with how many chips."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from clubs.rules.points import from_units
from clubs.rules.standings import Standing
from payouts.rules.charges import MOST_CHIPS


@dataclass(frozen=True, kw_only=True)
class Final:
    # None takes everyone who has played enough.
    top: int | None = None
    least_nights: int = 0
    base: int
    per_point: int = 0
    per_win: int = 0
    # For each rank above the last qualifier.
    per_rank: int = 0

    def stack(self, points: int, wins: int, ranks_above: int) -> int:
        """Points below nothing take no chips away.

        >>> Final(base=10_000, per_point=100, per_win=2_000).stack(420_000, 1, 0)
        16200
        """
        for_points = round(self.per_point * from_units(max(points, 0)))
        earned = for_points + self.per_win * wins + self.per_rank * max(ranks_above, 0)
        return min(self.base + earned, MOST_CHIPS)


def stacks(
    final: Final, table: Sequence[Standing], gone: Collection[int], absent: Collection[int] = ()
) -> dict[int, int]:
    """By member, best first. Those who are `gone` never qualify.

    The next in line replace the `absent`, which changes nobody else's stack.
    """
    in_line = [
        one
        for one in table
        if one.rank and one.nights >= final.least_nights and one.member not in gone
    ]
    last = _last_rank(in_line, final.top)
    coming = [one for one in in_line if one.member not in absent]
    reach = _last_rank(coming, final.top)
    return {
        one.member: final.stack(one.points, one.wins, last - one.rank)
        for one in coming
        if one.rank and one.rank <= reach
    }


def _last_rank(in_line: Sequence[Standing], top: int | None) -> int:
    """Everyone who shares it is in, so a tie at the line makes the final larger."""
    return max((one.rank or 0 for one in in_line[:top]), default=0)
