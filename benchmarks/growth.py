"""Time and peak memory at ten times the size. Work that is in proportion grows ten times."""

import os
import tracemalloc
import uuid
from collections.abc import Callable, Iterator
from tempfile import TemporaryDirectory
from timeit import repeat
from typing import Any

import django
from django.core.management import call_command

from benchmarks.harness.product import QUICK_HASHING, names
from benchmarks.harness.table import Line, show
from benchmarks.late_game import night
from blindup.common.instants import HOUR_MS
from clock.game.commands import read_command
from clock.game.rights import HOST
from clock.now import now
from structure.planning.plan import make_plan
from structure.planning.rows import Level
from structure.planning.settings import Settings

_USUAL = {"players": 200, "levels": 50, "commands": 500}

Job = Callable[[], object]


def _jobs(players: int, levels: int, commands: int) -> dict[str, Job]:
    # These import models, so they wait until Django has its scratch database.
    from clock.live import snapshots
    from clock.storage import state_cache, writer
    from clock.storage.game_files import loading, saving

    def do(kind: str, **fields: object) -> Any:
        command = read_command({"id": uuid.uuid4().hex, "type": kind, **fields})
        return writer.execute(game, command, HOST)

    def first_read() -> object:
        state_cache.memory.clear()
        return writer.find(game.code)

    rows = [Level(small=100 * step, big=200 * step, minutes=2) for step in range(1, levels + 1)]
    plan = make_plan(Settings(starts_at=now(), ends_at=now() + 20 * HOUR_MS, players=players), rows)
    game = writer.create(plan, admin_code="river7", names=names(players))
    for kind, fields in night(players, commands):
        game = do(kind, **fields)
    played = game
    return {
        "save and load": lambda: loading.read_game(saving.write_game(played)),
        "first read in a process": first_read,
        "a command": lambda: snapshots.snapshot_of(do("rebuy", player=1, force=True)),
    }


def _cost(job: Job) -> tuple[float, int]:
    seconds = min(repeat(job, number=1, repeat=5))
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return seconds, peak


def _costs(**sizes: int) -> dict[str, tuple[float, int]]:
    return {name: _cost(job) for name, job in _jobs(**_USUAL | sizes).items()}


def lines() -> Iterator[Line]:
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(QUICK_HASHING, BLINDUP_DATA_DIR=folder)
        django.setup()
        call_command("migrate", verbosity=0)
        usual = _costs()
        for what, size in _USUAL.items():
            growth = {
                name: (seconds / usual[name][0], peak / usual[name][1])
                for name, (seconds, peak) in _costs(**{what: 10 * size}).items()
            }
            yield Line(
                f"time and memory at {10 * size:,} {what}, as multiples of those at {size}",
                "; ".join(
                    f"{name} {time:.1f} and {peak:.1f}" for name, (time, peak) in growth.items()
                ),
                "about 10 at most",
                max(map(max, growth.values())) <= 12,
            )


if __name__ == "__main__":
    show(lines())
