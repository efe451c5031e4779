"""The players' own accounts, worked out once for a state however many phones ask."""

from threading import Lock

from cachetools import LRUCache

from clock.game.state import State
from clock.models import Game
from clock.phones.rules.accounts import (
    OwnAccount,
    only_the_clock_differs,
    own_accounts,
    shared_terms,
)
from clock.storage.state_cache import CACHE_SIZE

_Known = tuple[State, dict[int, OwnAccount]]

_latest: LRUCache[str, _Known] = LRUCache(CACHE_SIZE, lambda known: len(known[1]))
_lock = Lock()


def accounts_of(game: Game, state: State) -> dict[int, OwnAccount]:
    with _lock:
        known = _latest.get(game.code)
    if known and only_the_clock_differs(known[0], state):
        return known[1]
    accounts = own_accounts(state)
    with _lock:
        _latest[game.code] = state, accounts
    return accounts


def changed_since(game: Game, before: State) -> set[int]:
    """The ids of the players who would see something new."""
    if shared_terms(before) != shared_terms(game.state):
        return {player.id for player in game.state.listed}
    old, new = accounts_of(game, before), accounts_of(game, game.state)
    queueing = {one.id for one in {*before.waiting} ^ {*game.state.waiting}}
    return queueing | {player for player, account in new.items() if old.get(player) != account}
