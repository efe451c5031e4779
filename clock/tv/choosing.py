"""Which of the games that a TV follows it shows. Times are instants."""

from collections.abc import Iterable
from dataclasses import dataclass

from blindup.common.instants import HOUR_MS, MINUTE_MS

# A game is on from this long before its planned start, until it has been left alone for as long.
ON_FOR = 12 * HOUR_MS
PODIUM_FOR = 10 * MINUTE_MS


@dataclass(frozen=True, slots=True)
class Showing:
    code: str
    made_at: int
    planned_start: int
    last_used: int
    started_at: int | None = None
    finished_at: int | None = None

    @property
    def due_at(self) -> int:
        """When it began to want a TV."""
        if self.started_at is None:
            return max(self.made_at, self.planned_start - ON_FOR)
        return max(self.made_at, self.started_at)

    @property
    def is_in_play(self) -> bool:
        return self.started_at is not None and self.finished_at is None

    def is_on(self, now: int) -> bool:
        waited_for = self.planned_start if self.started_at is None else 0
        return self.due_at <= now < max(self.last_used, waited_for) + ON_FOR


def choose(shown: Showing | None, since: int, followed: Iterable[Showing], now: int) -> str:
    """The code of the game to show, or "". `shown` came on at `since`, perhaps by a host's choice.

    A game in play keeps the TV. Any other gives way to one that has become due since then.
    """
    if shown and not (shown.is_on(now) or now < since + ON_FOR):
        shown = None
    rivals = [
        one
        for one in followed
        if one.is_on(now)
        and one.finished_at is None
        and (shown is None or _gives_way(shown, since, one, now))
    ]
    best = max(rivals, key=lambda one: (one.is_in_play, one.due_at), default=shown)
    return best.code if best else ""


def _gives_way(shown: Showing, since: int, rival: Showing, now: int) -> bool:
    if shown.finished_at is None:
        return not shown.is_in_play and rival.due_at > since
    podium_since = max(shown.finished_at, since)
    if now < podium_since + PODIUM_FOR:
        return rival.due_at > podium_since
    return rival.due_at > since or rival.is_in_play
