"""What a server does by itself for as long as it runs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import connection

from blindup.hosting import health, owner
from clubs.files.copies import forget_old_copies
from clubs.files.recovery import catch_up
from computer import awake, copies

COPY_EVERY_SECONDS = 600
LOOK_FOR_GAMES_EVERY_SECONDS = 20

_outages = logging.getLogger("blindup.outages")


@contextmanager
def running() -> Iterator[None]:
    _attempt(catch_up)
    chores = {copies.keep_up: COPY_EVERY_SECONDS, forget_old_copies: COPY_EVERY_SECONDS}
    if owner.exists():
        chores[awake.Keeper().look] = LOOK_FOR_GAMES_EVERY_SECONDS
    stopping = Event()
    # Each keeps to one thread, since the lock on sleep belongs to the thread that took it.
    for chore, seconds in chores.items():
        Thread(target=_repeat, args=[chore, seconds, stopping], daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        _attempt(copies.keep_up)


def _repeat(chore: Callable[[], None], seconds: float, stopping: Event) -> None:
    _attempt(chore)
    while not stopping.wait(seconds):
        _attempt(chore)


def _attempt(chore: Callable[[], None]) -> None:
    """Games go on, whatever becomes of it."""
    try:
        chore()
    except Exception as error:
        health.note(error)
        _outages.warning("A periodic task failed, and will run again: %r", error)
    finally:
        connection.close()
