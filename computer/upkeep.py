"""What a server does by itself for as long as it runs."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event, Thread

from django.db import connection

from blindup.hosting import health, owner
from clock.storage.expiry import GRACE_SECONDS
from clubs.files.recovery import catch_up
from computer import awake, copies

COPY_EVERY_SECONDS = 600
LOOK_FOR_GAMES_EVERY_SECONDS = 20

_outages = logging.getLogger("blindup.outages")


@contextmanager
def running() -> Iterator[None]:
    _attempt(catch_up)
    stopping = Event()

    def repeat(chore: Callable[[], None], seconds: float, *, after: float = 0) -> None:
        # Each keeps to one thread, since the lock on sleep belongs to the thread that took it.
        Thread(target=_repeat, args=[chore, seconds, after, stopping], daemon=True).start()

    repeat(copies.keep_up, COPY_EVERY_SECONDS)
    # As with games, a start with the wrong date loses nothing.
    repeat(copies.forget_the_old, COPY_EVERY_SECONDS, after=GRACE_SECONDS)
    if owner.exists():
        repeat(awake.Keeper().look, LOOK_FOR_GAMES_EVERY_SECONDS)
    try:
        yield
    finally:
        stopping.set()
        _attempt(copies.keep_up)


def _repeat(chore: Callable[[], None], seconds: float, wait: float, stopping: Event) -> None:
    while not stopping.wait(wait):
        _attempt(chore)
        wait = seconds


def _attempt(chore: Callable[[], None]) -> None:
    """Games go on, whatever becomes of it."""
    try:
        chore()
    except Exception as error:
        health.note(error)
        _outages.warning("A periodic task failed, and will run again: %r", error)
    finally:
        connection.close()
