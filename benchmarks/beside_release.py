"""Commands and pages, side by side with a checkout of a release whose path is the argument."""

import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.harness.product import Admin, App, Game, OtherCheckout, names
from benchmarks.harness.table import Line, show

# No dearer than the release, but for the noise between two runs.
MOST_TIMES = 1.2

Work = Callable[[Admin, Game], object]


def _side_by_side(
    apps: list[App], players: int, out: int, work: Work, rounds: int
) -> list[list[float]]:
    """The median time and the mean processor time of each server, in ms. They take turns."""
    admins = [Admin(app) for app in apps]
    games = [admin.new_game(names=names(players)) for admin in admins]
    for admin, game in zip(admins, games, strict=True):
        admin.do(game, "resume")
        for last in range(players, players - out, -10):
            admin.do(game, "eliminate", players=[*range(last - 9, last + 1)])
        work(admin, game)
    times: list[list[float]] = [[] for _ in apps]
    before = [app.cpu_seconds for app in apps]
    for _ in range(rounds):
        for admin, game, taken in zip(admins, games, times, strict=True):
            started = time.perf_counter()
            work(admin, game)
            taken.append((time.perf_counter() - started) * 1_000)
    used = [(app.cpu_seconds - was) * 1_000 / rounds for app, was in zip(apps, before, strict=True)]
    return [list(map(median, times)), used]


def _compared(ours: float, theirs: float) -> str:
    return f"{ours:,.1f} ms against {theirs:,.1f} ms: {ours / theirs:.2f} times"


def _knock_out(admin: Admin, game: Game) -> None:
    admin.milliseconds(game, "eliminate", player=next(game.players))


def lines(release: Path) -> Iterator[Line]:
    with App() as ours, OtherCheckout(release) as theirs:
        times, used = _side_by_side([ours, theirs], 200, 10, _knock_out, 150)
        yield Line(
            "a knock-out among 200 names, beside the release",
            f"{_compared(*times)}; of the processor, {_compared(*used)}",
            f"{MOST_TIMES} times at most",
            used[0] <= MOST_TIMES * used[1],
        )
        for page, path in {"cash": "admin/cash", "results": "results"}.items():
            open_page = partial(Admin.page, path=path)
            _times, used = _side_by_side([ours, theirs], 2_000, 1_500, open_page, 6)
            yield Line(
                f"the processor's time for the {page} page of 2,000 names, beside the release",
                _compared(*used),
                f"{MOST_TIMES} times at most",
                used[0] <= MOST_TIMES * used[1],
            )


if __name__ == "__main__":
    show(lines(Path(sys.argv[1])))
