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
        def loop() -> None:
            wait = after
            while not stopping.wait(wait):
                _attempt(chore)
                wait = seconds

        # One thread for each chore: only the thread that keeps the computer awake can let it sleep.
        Thread(target=loop, daemon=True).start()

    repeat(copies.keep_up, COPY_EVERY_SECONDS)
    # It waits, as the purge of games does, in case the computer started with the wrong date.
    repeat(copies.forget_the_old, COPY_EVERY_SECONDS, after=GRACE_SECONDS)
    if owner.exists():
        repeat(awake.Keeper().look, LOOK_FOR_GAMES_EVERY_SECONDS)
    try:
        yield
    finally:
        stopping.set()
        _attempt(copies.keep_up)


def _attempt(chore: Callable[[], None]) -> None:
    """Games go on, whatever becomes of it."""
    try:
        chore()
    except Exception as error:
        health.note(error)
        _outages.warning("A periodic task failed, and will run again: %r", error)
    finally:
        connection.close()
