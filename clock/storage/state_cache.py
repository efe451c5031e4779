"""The state of a game at a version, folded from the nearest one that is at hand.

The log only grows, so the state at a version never changes: it can be kept by any process, and read
with no transaction while others write. A restore begins another history, under another key.
"""

from contextlib import suppress
from threading import Lock
from typing import Any, Protocol

from cachetools import LRUCache

from clock.game.events import fold
from clock.game.state import State
from clock.storage import encoding

VERSIONS_KEPT = 4
# In players and rows, which take up to a kilobyte each.
CACHE_SIZE = 50_000
_FACTS_TO_A_PLAYER = 3


class Stored(Protocol):
    """What folding needs of a game. The model stands above this module, and asks it for states."""

    @property
    def pk(self) -> Any: ...
    @property
    def code(self) -> str: ...
    @property
    def version(self) -> int: ...
    @property
    def restored_at(self) -> int: ...
    @property
    def opening_json(self) -> str: ...
    @property
    def log(self) -> Any: ...
    @property
    def checkpoints(self) -> Any: ...


class _Memory:
    """The last few states of the games used most lately. They share most of their parts."""

    def __init__(self) -> None:
        self._games: LRUCache[tuple[object, ...], dict[int, State]] = LRUCache(
            CACHE_SIZE, lambda states: size_of(next(reversed(states.values())))
        )
        self._lock = Lock()

    def recall(self, game: Stored) -> dict[int, State]:
        with self._lock:
            return self._games.get(_key(game)) or {}

    def keep(self, game: Stored, version: int, state: State) -> None:
        key = _key(game)
        with self._lock:
            others = (one for one in (self._games.get(key) or {}).items() if one[0] != version)
            known = [*others, (version, state)]
            self._games[key] = dict(known[-VERSIONS_KEPT:])

    def clear(self) -> None:
        with self._lock:
            self._games.clear()


def _key(game: Stored) -> tuple[object, ...]:
    return game.pk, game.code, game.restored_at


memory = _Memory()


def size_of(state: State) -> int:
    """Capped, since a cache refuses an item that is larger than itself."""
    ledger = state.ledger
    size = len(ledger.people) + len(state.rows) + len(ledger.facts) // _FACTS_TO_A_PLAYER
    return min(CACHE_SIZE, size)


def current(game: Stored) -> State:
    if (state := memory.recall(game).get(game.version)) is None:
        state = folded(game, game.version)
        memory.keep(game, game.version, state)
    return state


def folded(game: Stored, version: int) -> State:
    latest_start = version
    while True:
        start, state = _nearest(game, latest_start)
        since = game.log.filter(version__gt=start, version__lte=version).order_by("version")
        entries = list(since.values_list("version", "undoes", "event_json"))
        undone = {undoes for _, undoes, _ in entries if undoes}
        if not undone or min(undone) > start:
            # A run of undos folds from the same state each time, which is slow to parse.
            memory.keep(game, start, state)
            # The later states go on from these. A changed file may give none: see `undoing`.
            with suppress(*encoding.FAULTS):
                state.books  # noqa: B018
            events = (encoding.load_event(text) for at, _, text in entries if at not in undone)
            return fold(state, events)
        # That state holds an action that was later undone.
        latest_start = min(undone) - 1


def _nearest(game: Stored, version: int) -> tuple[int, State]:
    known = memory.recall(game)
    at_hand = max((one for one in known if one <= version), default=-1)
    # Folding a few events is quicker than parsing a large state.
    if at_hand < 0 or version - at_hand > VERSIONS_KEPT:
        later = game.checkpoints.filter(version__gt=at_hand, version__lte=version)
        if checkpoint := later.order_by("-version").first():
            return checkpoint.version, encoding.load_state(checkpoint.state_json)
    if at_hand >= 0:
        return at_hand, known[at_hand]
    return 0, encoding.load_state(game.opening_json)
