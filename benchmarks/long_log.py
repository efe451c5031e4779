"""Undo in a game that was loaded from a file of 20,000 events."""

import json
from collections.abc import Iterator
from random import Random
from statistics import median
from typing import Any

from benchmarks.harness.product import Admin, App, names
from benchmarks.harness.table import Line, show
from clock.game.commands import read_command
from clock.game.decisions import decide
from clock.game.rights import HOST
from clock.storage import encoding

EVENTS = 20_000
ROUNDS = 20


def _long_file(admin: Admin) -> bytes:
    """Rebuys by 20 players in turn, with a correction of the clock after each."""
    document = json.loads(admin.page(admin.new_game(names=names(20)), "admin/file"))
    state = encoding.from_file(encoding.STATE, document["opening"])
    for number in range(EVENTS // 2):
        rebuy = {"type": "rebuy", "player": number % 20 + 1, "force": True}
        for fields in (rebuy, {"type": "adjust", "seconds": (-1) ** number}):
            command: Any = read_command({"id": "1", **fields})
            event = decide(state, command, document["saved_at"], Random(0), HOST)
            state = event.apply(state)
            document["log"].append(json.loads(encoding.dump_event(event)))
    return json.dumps(document, separators=(",", ":")).encode()


def lines() -> Iterator[Line]:
    with App() as app:
        admin = Admin(app)
        file = _long_file(admin)
        undone, played = admin.load(file), admin.load(file)
        undos, rebuys = zip(
            *(
                (
                    admin.milliseconds(undone, "undo"),
                    admin.milliseconds(played, "rebuy", player=1, force=True),
                )
                for _ in range(ROUNDS)
            ),
            strict=True,
        )
    undo, rebuy = median(undos), median(rebuys)
    yield Line(
        "undo in a loaded game of 20,000 events, beside a rebuy there",
        f"{undo:.1f} ms against {rebuy:.1f} ms: {undo / rebuy:.1f} times as long;"
        f" the first took {undos[0]:.0f} ms",
        "3 times at most",
        undo <= 3 * rebuy,
    )


if __name__ == "__main__":
    show(lines())
