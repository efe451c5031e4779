"""Keeping a laptop from going to sleep by itself while a game is being played on it."""

import logging
from contextlib import ExitStack

from django.conf import settings
from django.utils import timezone
from wakepy import keep

from blindup.common.instants import HOUR_MS, to_datetime
from clock.models import Game
from clock.now import now
from clock.storage.encoding import FORMAT_VERSION

# A game with no command for this long was left without being ended.
FORGOTTEN_MS = 12 * HOUR_MS

_outages = logging.getLogger("blindup.outages")


class Keeper:
    def __init__(self) -> None:
        self._held = ExitStack()
        self.is_holding = False

    def look(self) -> None:
        is_wanted = is_a_game_on()
        if is_wanted and not self.is_holding:
            self._held.enter_context(keep.running(on_fail=_say_that_it_may_sleep))
        elif not is_wanted:
            self._held.close()
        self.is_holding = is_wanted


def is_a_game_on() -> bool:
    """A paused one counts: the room is at dinner, and their phones still ask."""
    since = now() - FORGOTTEN_MS
    # Each command puts the expiry off, so this leaves out most games without reading them.
    soonest = max(timezone.now(), to_datetime(since) + settings.KEEP_GAMES_FOR)
    games = Game.objects.filter(
        expires_at__gt=soonest, version__gt=0, format_version=FORMAT_VERSION
    )
    return any(
        game.state.started_at is not None
        and game.state.finished_at is None
        and game.log.latest("version").event.at > since
        for game in games.defer("opening_json").order_by("-pk")
    )


def _say_that_it_may_sleep(result: object) -> None:
    _outages.warning("This computer cannot be kept awake. Switch its sleep off while you play.")
