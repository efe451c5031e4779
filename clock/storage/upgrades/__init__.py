"""From a game of an earlier format to today's. Stored games and files take the same steps."""

import sys
from typing import Any

from clock.storage.encoding import EVENT, STATE, Reader
from clock.storage.upgrades import to_2, to_3
from clock.storage.upgrades.to_3 import Upgraded


def upgraded(
    opening: Any, log: list[Any], version: int, read: Reader, most_facts: int = sys.maxsize
) -> Upgraded:
    """From parsed JSON. One old total can stand for any number of facts, hence `most_facts`."""
    if version < 2:
        log = list(map(to_2.event, log))
    if version < 3:
        return to_3.game(opening, log, read, most_facts)
    return Upgraded(read(STATE, opening), [read(EVENT, record) for record in log], {})
