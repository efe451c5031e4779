"""The real `blindup` command, with a clock that a test moves through a pipe."""

import os
import threading
import time
from contextlib import nullcontext, suppress

import time_machine
from django.conf import settings
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from blindup import startup
from blindup.cli import main

# Two thirds of a start go on importing these, and none of them reads the settings.
SLOW_IMPORTS = [
    __name__,
    "clock.game.decisions",
    "clock.game.public_view",
    "clubs.importing.readers.uploads",
    "clubs.rules.scoring",
    "daphne.http_protocol",
    "daphne.ws_protocol",
    "django.core.management.commands.migrate",
    "structure.sheets.reader",
    "twisted.internet.asyncioreactor",
    "twisted.internet.endpoints",
]


def run(arguments, environment, log_path, seconds_ahead, moves):
    with log_path.open("ab") as log:
        os.dup2(log.fileno(), 1)
        os.dup2(log.fileno(), 2)
    assert not settings.configured
    os.environ.clear()
    os.environ.update(environment)
    PBKDF2PasswordHasher.iterations = 1  # The real hash is slow on purpose.
    traveller = time_machine.travel(time.time() + seconds_ahead).start()
    time.time()  # Travelled time starts to tick when it is first read.
    real_serve = startup.serve

    def serve(*args, **kwargs):
        threading.Thread(target=follow, args=(moves, traveller), daemon=True).start()
        real_serve(*args, **kwargs)

    startup.serve = serve
    main(arguments)


def follow(moves, traveller):
    """A move is seconds, then "pass" if they go by, or "step" if only the system's clock is set."""
    from clock.storage import clock_steps

    real_steady_ms, passed_ms = clock_steps.steady_ms, 0
    clock_steps.steady_ms = lambda: real_steady_ms() + passed_ms
    with suppress(EOFError, ConnectionError):
        while True:
            seconds, how = moves.recv()
            # The watch must see both clocks move, or neither.
            with getattr(clock_steps._watch, "_lock", nullcontext()):
                traveller.shift(seconds)
                passed_ms += round(seconds * 1_000) if how == "pass" else 0
            moves.send("moved")
    os._exit(0)  # The tests have gone.
