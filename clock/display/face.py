"""What a screen shows before its scripts start, or where they cannot run."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from decimal import Decimal
from functools import cached_property
from typing import Any

from blindup.common import formats
from blindup.common.instants import MINUTE_MS, SECOND_MS, time_of_day, to_datetime
from clock.display.ahead import Ahead
from clock.display.money_words import MoneyWords

_WARNING_MS = 30 * SECOND_MS
_SAME_NIGHT_MS = 12 * 60 * MINUTE_MS
_ROWS_LISTED = 8

_Row = Mapping[str, Any]


def time_left(milliseconds: int) -> str:
    """Rounded up, so that a level opens on its full length and never shows 00:00.

    >>> time_left(1), time_left(900_000), time_left(3_599_001)
    ('00:01', '15:00', '1:00:00')
    """
    minutes, seconds = divmod(-(-milliseconds // SECOND_MS), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes:02}:{seconds:02}"


def is_pale(colour: str) -> bool:
    """Whether white edge spots would not show on a chip of this colour."""
    return min(bytes.fromhex(colour.removeprefix("#"))) > 0xB0


@dataclass(frozen=True)
class Face:
    """A snapshot, read for templates. Only a script knows the device's zone, so this has one."""

    snapshot: Mapping[str, Any]
    zone: tzinfo

    @cached_property
    def ahead(self) -> Ahead:
        return Ahead(self.snapshot)

    @property
    def row(self) -> _Row:
        return self._rows_left[0]

    @property
    def level(self) -> _Row:
        """The level being played, or during a break the one that follows it."""
        rows: list[_Row] = self.snapshot["rows"][self.ahead.row :]
        return next(row for row in rows if row["kind"] == "level")

    @property
    def next_level(self) -> _Row | None:
        return next((row for row in self._rows_left[1:] if row["kind"] == "level"), None)

    @property
    def coming_rows(self) -> list[dict[str, Any]]:
        """This row and the next few, each with the time of day at which it ends."""
        rows = self._rows_left[:_ROWS_LISTED]
        return [{**row, "ends": self._time_of_day(row["ends"])} for row in rows]

    @property
    def planned_levels(self) -> int:
        rows = self.snapshot["rows"][: self.ahead.row + len(self._rows_left)]
        return sum(row["kind"] == "level" and not row["overtime"] for row in rows)

    @property
    def is_contested(self) -> bool:
        deal = self.snapshot["deal"]
        is_all_dealt = deal and not Decimal(deal["left_to_play_for"])
        return self.snapshot["counters"]["players_left"] > 1 and not is_all_dealt

    @property
    def is_bubble(self) -> bool:
        game, closed_from = self.snapshot, self.snapshot["closed_from_row"]
        is_closed = closed_from is not None and self.ahead.row >= closed_from
        return is_closed and game["status"] in ("running", "paused") and game["to_money"] == 1

    @property
    def waits_for_hand(self) -> bool:
        return bool(self.snapshot["hand"]) and self.row["kind"] == "level"

    @property
    def time_left(self) -> str:
        return time_left(self.snapshot["remaining_ms"])

    @property
    def is_closing(self) -> bool:
        running = self.snapshot["status"] == "running" and not self.ahead.has_stopped
        return bool(
            running and not self.waits_for_hand and self.snapshot["remaining_ms"] <= _WARNING_MS
        )

    @property
    def until_break(self) -> str:
        if self.row["kind"] == "break" or self.snapshot["status"] == "finished":
            return ""
        wait = self.snapshot["remaining_ms"]
        for row in self._rows_left[1:]:
            if row["kind"] == "break":
                return formats.duration(-(-wait // MINUTE_MS))
            wait += row["minutes"] * MINUTE_MS
        return ""

    @property
    def is_break_next(self) -> bool:
        return any(row["kind"] == "break" for row in self._rows_left[1:2])

    @property
    def planned_end(self) -> str:
        return self._dated(self.snapshot["planned_end"])

    @property
    def likely_end(self) -> str:
        return self._dated(self.snapshot["forecast"]["likely"] + self._wait)

    @property
    def finished_at(self) -> str:
        finished_at = self.snapshot["finished_at"]
        return self._dated(finished_at) if finished_at else ""

    @property
    def depth(self) -> int:
        """The average stack in big blinds."""
        return int(self.snapshot["counters"]["average_stack"] / self.level["big"] + 0.5)

    @property
    def pool(self) -> str:
        return self._money.amount(self.snapshot["counters"]["prize_pool"])

    @property
    def is_free(self) -> bool:
        return not Decimal(self.snapshot["counters"]["prize_pool"])

    @property
    def causes(self) -> list[tuple[str, str]]:
        return self._money.causes()

    @property
    def prices(self) -> str:
        return self._money.prices()

    @property
    def prizes(self) -> list[str]:
        return [self._money.prize(amount) for amount in self.snapshot["prizes"]]

    @property
    def prize_lines(self) -> list[tuple[str, str]]:
        return self._money.prize_lines()

    @property
    def results(self) -> list[dict[str, Any]]:
        return self._money.results()

    @property
    def chips(self) -> list[dict[str, Any]]:
        ups = self.snapshot["colour_ups"]
        off = {up["value"] for up in ups if up["row"] < self.ahead.row}
        return [
            {**chip, "off": chip["value"] in off, "is_pale": is_pale(chip["colour"])}
            for chip in self.snapshot["chips"]
        ]

    @property
    def _rows_left(self) -> Sequence[_Row]:
        return self.ahead.rows

    @property
    def _wait(self) -> int:
        return int(self.snapshot["forecast"]["wait_ms"])

    @property
    def _money(self) -> MoneyWords:
        return MoneyWords(self.snapshot)

    def _dated(self, instant: int) -> str:
        """A time of day, with its day where that is not tonight."""
        if abs(instant - self.snapshot["server_time"]) <= _SAME_NIGHT_MS:
            return self._time_of_day(instant)
        day = formats.day(to_datetime(instant, self.zone).date(), "MMMEd")
        return f"{self._time_of_day(instant)} ({day})"

    def _time_of_day(self, instant: int) -> str:
        return time_of_day(instant, self.zone)
