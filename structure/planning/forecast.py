"""When the game is likely to be over.

docs/reference/forecast.md has the method and how well it does.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import sqrt

from blindup.common.instants import MINUTE_MS
from structure.planning.rows import Level, Row

_SEATS = 9
# The pace is half way up when the chips in play pay for this many orbits.
_MIDWAY_ORBITS = 15
# Big pots knock players out even when the blinds cost nothing.
_DEEP_PACE = 0.04

_ROUGH_ABOVE_PLAYERS = 30
_CLOSING_BIG_BLINDS = 20


@dataclass(frozen=True, slots=True)
class Forecast:
    """The 10th, 50th and 90th percentiles of the finish, in clock milliseconds from now."""

    early: int
    likely: int
    late: int
    rough: bool


@dataclass(frozen=True, slots=True)
class Fit:
    """What `python -m benchmarks.forecast` learns from real tournaments."""

    # Minutes at full pace for each unit of `field_size`.
    minutes: float
    # The ends of the range, on the scale of cube roots, where waiting times are near to normal.
    early: float
    late: float


FITTED = Fit(minutes=18.4, early=-0.289, late=0.353)


@dataclass(frozen=True, slots=True)
class Course:
    """The coming rows: each one's pace, and the minute and progress at which it starts."""

    paces: Sequence[float]
    starts: Sequence[float]
    progress: Sequence[float]

    @classmethod
    def of(cls, minutes: Sequence[float], paces: Sequence[float]) -> "Course":
        """The last row has no end, so its length is not used."""
        gains = (length * pace for length, pace in zip(minutes[:-1], paces, strict=False))
        return cls(
            paces=(*paces[:-1], max(paces[-1], _DEEP_PACE)),
            starts=tuple(accumulate(minutes[:-1], initial=0.0)),
            progress=tuple(accumulate(gains, initial=0.0)),
        )

    def progress_by(self, minute: float) -> float:
        row = bisect_right(self.starts, minute) - 1
        return self.progress[row] + (minute - self.starts[row]) * self.paces[row]

    def minute_of(self, progress: float) -> float:
        """When this much progress, which must be more than none, has been made."""
        row = bisect_left(self.progress, progress) - 1
        return self.starts[row] + (progress - self.progress[row]) / self.paces[row]


def forecast_finish(
    rows: Sequence[Row],
    *,
    row: int,
    remaining_ms: int,
    players_left: int,
    chips_in_play: int,
    purchases_close_row: int | None = None,
    chips_expected: int = 0,
    fit: Fit = FITTED,
) -> Forecast:
    """`chips_expected` are still to be bought, and count through row `purchases_close_row`."""
    if players_left < 2:
        return Forecast(0, 0, 0, rough=False)
    still_open = purchases_close_row is not None and row <= purchases_close_row
    chips = max(1, chips_in_play + (max(0, chips_expected) if still_open else 0))
    coming = rows[min(row, len(rows) - 1) :]
    minutes = [max(0, remaining_ms) / MINUTE_MS, *(later.minutes for later in coming[1:])]
    course = Course.of(minutes, [pace_of(each, chips) for each in coming])

    size = field_size(players_left)
    needed = fit.minutes * size
    closing = _closing_row(coming, chips)
    if closing is not None:
        # Past the middle of that level, and further into it the more players there are.
        to_spare = coming[closing].minutes / (2 + size / 2)
        by_rule = course.starts[closing] + minutes[closing] - to_spare
        latest = max(by_rule, _hurried(course, minutes, closing).minute_of(needed))
        needed = min(needed, course.progress_by(latest))

    early, likely, late = (
        round(course.minute_of(stretched(needed, spread, size)) * MINUTE_MS)
        for spread in (fit.early, 0, fit.late)
    )
    return Forecast(early, likely, late, rough=players_left > _ROUGH_ABOVE_PLAYERS)


def pace_of(row: Row, chips: int) -> float:
    """From 0 in a break to nearly 1 when the blinds swallow the stacks."""
    if not isinstance(row, Level):
        return 0.0
    antes = row.ante if row.ante_kind == "big_blind" else row.ante * _SEATS
    # Squared, because stacks wander: twice as deep lasts four times as long.
    pressure = (_MIDWAY_ORBITS * (row.small + row.big + antes) / chips) ** 2
    return _DEEP_PACE + (1 - _DEEP_PACE) * pressure / (1 + pressure)


def field_size(players: int) -> float:
    """How much play a field holds. It levels off, since all the tables play at once.

    >>> [round(field_size(players), 1) for players in (1, 2, 8, 30, 2000)]
    [0.0, 0.6, 1.6, 2.3, 3.4]
    """
    return 4 * (1 - 1 / sqrt(sqrt(players)))


def stretched(progress: float, spread: float, size: float) -> float:
    """The progress that a game needs when it lies this far from the likely one."""
    return progress * (1 + spread / sqrt(size)) ** 3


def _closing_row(rows: Sequence[Row], chips: int) -> int | None:
    """The level in which the directors' rule of thumb ends a game of any size."""
    for index, row in enumerate(rows):
        if isinstance(row, Level) and row.big * _CLOSING_BIG_BLINDS >= chips:
            return index
    return None


def _hurried(course: Course, minutes: Sequence[float], closing: int) -> Course:
    """The course with the closing level's blinds from now on. No rule of thumb can beat it."""
    least = course.paces[closing]
    return Course.of(minutes, [max(pace, least) if pace else 0.0 for pace in course.paces])
