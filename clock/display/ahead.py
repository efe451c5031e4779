"""What is still to come by a snapshot, which is nothing past the stop. countdown.js is its twin."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import Any

from blindup.common.instants import MINUTE_MS


@dataclass(frozen=True)
class Ahead:
    snapshot: Mapping[str, Any]

    @property
    def stop(self) -> int | None:
        """None too for a stop that belongs to another night."""
        stop, at = self.snapshot["stop"], self.snapshot["planned_end"]
        return at if stop and self.snapshot["server_time"] < at + stop["stands_ms"] else None

    @property
    def has_stopped(self) -> bool:
        return self.stop is not None and self.stop <= self.snapshot["server_time"]

    @property
    def row(self) -> int:
        """The last hands are played at the blinds of the stop, even if it came in a break."""
        return int(self.snapshot["stop"]["row"] if self.has_stopped else self.snapshot["row"])

    @cached_property
    def rows(self) -> list[dict[str, Any]]:
        """This row and those that begin before the stop, each with the instant that it `ends`."""
        game, listed = self.snapshot, []
        rows = game["rows"][self.row :]
        first_end = game["server_time"] + game["forecast"]["wait_ms"] + game["remaining_ms"]
        ends = accumulate((row["minutes"] * MINUTE_MS for row in rows[1:]), initial=first_end)
        for row, end in zip(rows, ends, strict=True):
            listed.append({**row, "ends": min(end, self.stop or end)})
            if self.stop and end >= self.stop:
                break
        return listed
