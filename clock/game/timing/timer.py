"""The clock: banked time plus the instant it has run since. Nothing is written as time passes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from blindup.common.instants import HOUR_MS, MINUTE_MS
from blindup.common.ranges import Count, Instant, between
from structure.planning.rows import Row, planned_rows

# A stopped game whose end time is this long past is being taken up on another day.
ADJOURNED_MS = 6 * HOUR_MS
LONGEST_ROW_MS = 24 * HOUR_MS


@dataclass(frozen=True, slots=True)
class Position:
    row: Count
    remaining_ms: Annotated[int, between(1, LONGEST_ROW_MS)]


@dataclass(frozen=True, slots=True)
class Timer:
    banked: Position
    running_since: Instant | None = None

    @property
    def is_running(self) -> bool:
        return self.running_since is not None

    def position(self, rows: Sequence[Row], now: int) -> Position:
        if self.running_since is None:
            return self.banked
        # Another process may have started the timer by a clock that is slightly ahead.
        return count_down(rows, self.banked, max(0, now - self.running_since))

    def resumed(self, now: int) -> "Timer":
        return self if self.is_running else Timer(self.banked, now)

    def set_to(self, position: Position, now: int) -> "Timer":
        return Timer(position, now if self.is_running else None)


def start_of(rows: Sequence[Row], row: int) -> Position:
    return Position(row, rows[row].minutes * MINUTE_MS)


def count_down(rows: Sequence[Row], start: Position, elapsed_ms: int) -> Position:
    """Where the clock stands after running for a while. The browser has a twin of this."""
    row, remaining = start.row, start.remaining_ms - elapsed_ms
    while remaining <= 0 and row < len(rows) - 1:
        row += 1
        remaining += rows[row].minutes * MINUTE_MS
    if remaining <= 0:
        length = rows[row].minutes * MINUTE_MS
        remaining = length - (-remaining % length)
    return Position(row, remaining)


def no_further_than(kind: str, rows: Sequence[Row], start: Position, end: Position) -> Position:
    """From one position towards another, but only up to the first row of that kind."""
    row = next((row for row in range(start.row, end.row + 1) if rows[row].kind == kind), None)
    if row is None:
        return end
    return start if row == start.row else start_of(rows, row)


def time_until_rows_end(rows: Sequence[Row], position: Position, row_count: int) -> int:
    """Milliseconds of clock from here to the end of the first `row_count` rows."""
    coming = rows[position.row + 1 : row_count]
    return position.remaining_ms + sum(row.minutes for row in coming) * MINUTE_MS


def end_for_today(end: int, rows: Sequence[Row], timer: Timer, now: int) -> int:
    """That end, unless it belongs to another night. Then it is when the rows would run out."""
    if timer.is_running or now - end < ADJOURNED_MS:
        return end
    return now + time_until_rows_end(rows, timer.banked, len(planned_rows(rows)))
