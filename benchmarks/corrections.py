"""Correcting the first bust of a night of 2,000, beside a command at the end of that night."""

from collections.abc import Iterator
from statistics import median

from benchmarks.harness.product import Admin, App, names
from benchmarks.harness.table import Line, show

PLAYERS = 2_000
LEFT = 100
ROUNDS = 20
MOST_TIMES = 10


def lines() -> Iterator[Line]:
    with App() as app:
        admin = Admin(app)
        game = admin.new_game(names=names(PLAYERS), bounty=5, bounty_kind="progressive")
        admin.do(game, "resume")
        # Each winner is the next to go out, so the first bounty reaches every later one.
        for loser in range(PLAYERS, LEFT, -1):
            if loser % 2:
                admin.milliseconds(game, "rebuy", player=loser, by=1)
            admin.milliseconds(game, "eliminate", player=loser, by=loser - 1)
        first = next(
            one["id"] for one in admin.get(game, "facts")["facts"] if one["kind"] == "bust"
        )
        rounds = [
            (
                admin.milliseconds(game, "amend", fact=first, by=PLAYERS - 2 + turn % 2),
                admin.milliseconds(game, "eliminate", player=LEFT - turn, by=1),
            )
            for turn in range(ROUNDS)
        ]
    correction, command = map(median, zip(*rounds, strict=True))
    yield Line(
        "correcting the first bust of a night of 2,000, beside a knock-out at its end",
        f"{correction:.1f} ms against {command:.1f} ms: {correction / command:.1f} times as long",
        f"{MOST_TIMES} times at most",
        correction <= MOST_TIMES * command,
    )


if __name__ == "__main__":
    show(lines())
