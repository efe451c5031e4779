"""A room that counts its chips changes a game many times a second. Screens hear of it once."""

from copy import copy
from math import ceil
from time import monotonic

from blindup.common.instants import SECOND_MS
from clock.models import Game

# A little over a second, so that no two updates reach a screen less than a second apart.
REST_SECONDS = 1.1


class Pacing:
    """Lets a change beside the log through at once, and then none until it has rested."""

    def __init__(self) -> None:
        self._shown: Game | None = None
        self._rests_until = 0.0
        self._is_holding = False

    @property
    def wait_ms(self) -> int | None:
        """How long until a change that is held back may be shown."""
        left = max(0, ceil((self._rests_until - monotonic()) * SECOND_MS))
        return left if self._is_holding else None

    def let_through(self, game: Game) -> Game:
        """The game to show: its log is always current, but its side data may be held back."""
        shown, self._is_holding = self._shown, False
        if shown and shown.side_version != game.side_version:
            if monotonic() < self._rests_until and not _is_urgent(shown, game):
                game, self._is_holding = copy(game), True
                game.side_version, game.side_json = shown.side_version, shown.side_json
            else:
                self._rests_until = monotonic() + REST_SECONDS
        self._shown = game
        return game


def _is_urgent(shown: Game, game: Game) -> bool:
    """A message or a countdown for the TV goes at once, unless the leaders changed too."""
    old, new = shown.side, game.side
    return bool(old["screen"] != new["screen"] and old["leaders"] == new["leaders"])
