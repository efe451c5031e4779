"""From a game of an earlier format to today's. Stored games and files take the same steps."""

from typing import Any

from clock.game.events import Event
from clock.game.state import State
from clock.storage.encoding import EVENT, STATE, Reader
from clock.storage.upgrades import to_2, to_3


def upgraded(opening: Any, log: list[Any], version: int, read: Reader) -> tuple[State, list[Event]]:
    """From parsed JSON. Each record of the log gives one event."""
    if version < 2:
        log = list(map(to_2.event, log))
    if version < 3:
        return to_3.game(opening, log, read)
    return read(STATE, opening), [read(EVENT, record) for record in log]
