"""Keeping games where they were when a laptop's clock is set.

A step shows as a difference between the system's clock and a steady one that counts sleep.
"""

import logging
import sys
import time
from threading import Lock

from django.db import DatabaseError, transaction

from blindup.common.instants import HOUR_MS, SECOND_MS, to_datetime, to_instant
from clock.game.events.timing import ClockStepped
from clock.models import Game
from clock.now import now
from clock.storage import encoding, expiry, writer

outages = logging.getLogger("blindup.outages")

# Less than this is the two clocks drifting, as they do over a sleep.
LEAST_STEP_MS = 10 * SECOND_MS
# A game used this long before the server started is still tonight's.
_NIGHT_MS = 12 * HOUR_MS


def steady_ms() -> int:
    if sys.platform == "win32":
        seconds = time.monotonic()
    else:  # Linux's monotonic clock stops during sleep, and that of macOS does not.
        seconds = time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))
    return round(seconds * SECOND_MS)


class Watch:
    def __init__(self) -> None:
        self._started = steady_ms()
        self._difference = now() - self._started
        self._lock = Lock()

    def follow(self) -> None:
        """Those who ask meanwhile wait here, so none of them meets a game that has yet to move."""
        with self._lock:
            steady, at = steady_ms(), now()
            was = steady + self._difference
            if abs(at - was) >= LEAST_STEP_MS:
                used_since = was - max(_NIGHT_MS, steady - self._started)
                _move_games(ClockStepped(at=at, was=was), used_since)
            self._difference = at - steady


_watch: Watch | None = None


def start_watching() -> None:
    global _watch
    _watch = Watch()


def follow(**kwargs: object) -> None:
    """Comes before each reading of a game's time. It does nothing unless the server watches."""
    try:
        if _watch:
            _watch.follow()
    except DatabaseError as error:
        outages.warning("The clock was set, and the games have yet to follow: %r", error)


@transaction.atomic
def _move_games(step: ClockStepped, used_since: int) -> None:
    """Move only the games that were last used by the old clock."""
    games = Game.objects.filter(
        expires_at__gt=to_datetime(step.was), format_version=encoding.FORMAT_VERSION
    )
    for game in list(games.defer("opening_json")):
        latest = game.log.order_by("version").last()
        last_used = latest.event.at if latest else to_instant(game.created_at)
        if used_since <= last_used <= step.was + LEAST_STEP_MS:
            _move(game, step)


def _move(game: Game, step: ClockStepped) -> None:
    state = game.state
    # A plan for a later night keeps its time of day, unless the step has left it in the past.
    if state.started_at is not None or step.was < state.planned_end(step.was) < step.at:
        writer.record(game, step)
    else:
        Game.objects.filter(pk=game.pk).update(expires_at=expiry.renewed(game))
        writer.touch(game)
