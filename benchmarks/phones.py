"""A full room counts its chips at a break, while the host goes on recording."""

import json
import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from itertools import pairwise
from multiprocessing import get_context
from multiprocessing.connection import Connection
from statistics import median, quantiles
from typing import Any

from benchmarks.harness.crowd import Crowd
from benchmarks.harness.product import Admin, App, Game, names
from benchmarks.harness.services import PATIENCE_SECONDS
from benchmarks.harness.table import Line, show

PLAYERS = 200
SECONDS = 10


def _post(port: int, path: str, body: object, token: str = "") -> Any:
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("POST", path, json.dumps(body), {"Authorization": f"Bearer {token}"})
        response = connection.getresponse()
        if response.status >= 300:
            raise RuntimeError(f"The server answered {response.status}: {response.read()!r}")
        return json.load(response)


def _be_the_room(port: int, game: Game, pipe: Connection) -> None:
    """Each player holds a socket open. On the word, each sends a count larger than the last."""
    path = f"/api/games/{game.code}"
    # The last player has no phone, and is the one whom the host knocks out.
    tokens = [_post(port, f"{path}/claims", {"player": n + 1})["token"] for n in range(PLAYERS)]
    chance = random.Random(1)
    moments = sorted(chance.uniform(0, SECONDS) for _ in tokens)

    def count(index: int) -> float:
        time.sleep(max(0, started + moments[index] - time.monotonic()))
        _post(port, f"{path}/stacks", {"chips": 100 * (index + 1)}, tokens[index])
        return time.monotonic() - started - moments[index]

    with Crowd() as crowd, ThreadPoolExecutor(PLAYERS) as phones:
        crowd.join([(port, game.socket_path)] * PLAYERS)
        pipe.send("ready")
        while not pipe.poll():
            crowd.listen(0.1)
        started = time.monotonic()
        waits = phones.map(count, range(PLAYERS))
        crowd.listen(SECONDS + 2)
        slowest = max(waits)
        crowd.wait_until(lambda viewer: viewer.game["leaders"][0]["chips"] == 100 * PLAYERS)
        pipe.send((slowest, [_updates_of_leaders(viewer.texts) for viewer in crowd.viewers]))


def _updates_of_leaders(texts: list[str]) -> list[int]:
    return [told["server_time"] for told in map(json.loads, texts[1:]) if "leaders" in told]


def _knock_outs_ms(admin: Admin, game: Game) -> list[float]:
    """For as long as the counting lasts, each undone again."""
    times, end = [], time.monotonic() + SECONDS
    while time.monotonic() < end:
        times.append(admin.milliseconds(game, "eliminate", player=PLAYERS + 1))
        time.sleep(0.1)
        admin.do(game, "undo")
        time.sleep(0.1)
    return times


def lines() -> Iterator[Line]:
    processes = get_context("spawn")
    pipe, rooms_end = processes.Pipe()
    with App() as app:
        admin = Admin(app)
        game = admin.new_game(names=names(PLAYERS + 1), phones="trust")
        admin.do(game, "draw_seats")
        admin.do(game, "resume")
        room = processes.Process(target=_be_the_room, args=(app.port, game, rooms_end), daemon=True)
        room.start()
        rooms_end.close()
        pipe.recv()
        idle = _knock_outs_ms(admin, game)
        pipe.send("count")
        busy = _knock_outs_ms(admin, game)
        slowest, updates = pipe.recv()
        room.join()
    ratio = median(busy) / median(idle)
    yield Line(
        "a knock-out while 200 players count their chips within 10 s, beside one just before",
        f"{median(busy):.1f} ms against {median(idle):.1f} ms: {ratio:.1f} times as long;"
        f" nine in ten within {quantiles(busy, n=10)[-1]:.0f} ms",
        "5 times at most",
        ratio <= 5,
    )
    gap = min(later - earlier for times in updates for earlier, later in pairwise(times))
    yield Line(
        "the updates of the leaders that each of their 200 phones gets",
        f"{max(map(len, updates))} at most, and {gap:,} ms apart or more;"
        f" the slowest count was answered in {slowest * 1_000:.0f} ms",
        "one a second at most",
        gap >= 1_000,
    )


if __name__ == "__main__":
    show(lines())
