"""The game as every screen sees it. docs/reference/snapshot.md lists the keys.

What only an event changes is built and encoded once for each state, and shared by sockets, polls
and pages. The time is stamped on each answer.
"""

from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache
from pydantic_core import to_json

from blindup.common.instants import to_instant
from clock.game.cash.counters import count
from clock.game.public_view import Json, steady_view, timed_view
from clock.game.state import State
from clock.models import Game
from clock.now import now
from clock.storage.state_cache import CACHE_SIZE, size_of
from clock.tv.settings import as_of


def as_json(value: object) -> bytes:
    """Compact, and safe inside a page's script element."""
    return to_json(value).replace(b"<", b"\\u003c")


class _Steady:
    def __init__(self, state: State) -> None:
        self.state, self.counters = state, count(state)
        self.view = steady_view(state, self.counters)
        # An object left open, for the stamp to close.
        self.opening = as_json(self.view)[:-1] + b","


_latest: LRUCache[str, _Steady] = LRUCache(CACHE_SIZE, lambda steady: size_of(steady.state))
# Those who ask together wait for one build.
_building = Lock()


def _steady_of(game: Game) -> _Steady:
    state = game.state
    with _building:
        steady = _latest.get(game.code)
        # By the state itself and not its version, which a preview shares with the real one.
        if steady is None or steady.state is not state:
            steady = _latest[game.code] = _Steady(state)
        return steady


@dataclass(frozen=True, slots=True)
class Stamped:
    """A snapshot at one instant, in each form that it is sent in."""

    _steady: _Steady
    _stamp: Json

    def as_dict(self) -> Json:
        """Its values are shared, so leave them as they are."""
        return {**self._stamp, **self._steady.view}

    def as_bytes(self) -> bytes:
        return self._steady.opening + as_json(self._stamp)[1:]


def stamped(game: Game) -> Stamped:
    steady, side, at = _steady_of(game), game.side, now()
    side["screen"] = as_of(side["screen"], at)
    heading = {
        "code": game.code,
        "name": game.name,
        "version": game.version,
        "side_version": game.side_version,
        "restored_at": game.restored_at,
        "expires_at": to_instant(game.expires_at),
    }
    return Stamped(steady, {**heading, **side, **timed_view(steady.state, steady.counters, at)})


def snapshot_of(game: Game) -> Json:
    return stamped(game).as_dict()
