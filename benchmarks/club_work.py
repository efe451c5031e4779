"""How long a game's command waits behind each kind of work on a club of 20,000 results."""

import json
import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta
from http.client import HTTPConnection
from itertools import cycle
from typing import Any
from urllib.parse import urlencode

from benchmarks.harness.product import QUICK_HASHING, Admin, App, Game, form, names
from benchmarks.harness.table import Line, show

MEMBERS = 500
# Nights, their players, and whether they all tie. Many small nights take the longest to store.
NIGHTS = ((4_750, 4, False), (20, 50, True))
# With Ann and Anne, as many members as a club can have.
LARGEST_GAME = 1_998
FORMULA = "nh" + "+r-n" * 999
BOUND_MS = 1_000
BETWEEN_COMMANDS_SECONDS = 0.02
SLOWEST_WORK_SECONDS = 600


class _Secretary:
    """Of one club at a time, through its JSON interface and its pages."""

    def __init__(self, app: App) -> None:
        self._port, self._key, self._cookies = app.port, "", {"csrftoken": "a" * 32}

    def ask(self, method: str, path: str, body: Any = None, headers: Any = None) -> bytes:
        sent = {
            "Authorization": f"Bearer {self._key}",
            "Cookie": "; ".join(map("=".join, self._cookies.items())),
            "X-CSRFToken": self._cookies["csrftoken"],
        }
        with closing(HTTPConnection("127.0.0.1", self._port, SLOWEST_WORK_SECONDS)) as connection:
            connection.request(method, path, body, sent | (headers or {}))
            response = connection.getresponse()
            content = response.read()
        if response.status >= 400:
            raise RuntimeError(f"{path} answered {response.status}: {content[:2_000]!r}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            name, _, value = cookie.partition(";")[0].partition("=")
            self._cookies[name] = value
        return content

    def json(self, method: str, path: str, **body: object) -> Any:
        return json.loads(self.ask(method, path, json.dumps(body) if body else None))

    def upload(self, path: str, file: bytes) -> Any:
        return json.loads(self.ask("POST", path, *form(file=file)))

    def post(self, page: str, **fields: object) -> None:
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        self.ask("POST", f"/c/{self.code}/{page}", urlencode(fields), kind)

    def take_over(self, club: dict[str, str]) -> None:
        self.code, self._key, self.api = club["code"], club["token"], f"/api/clubs/{club['code']}"
        self.post("sign-in", key=self._key)


def _history() -> bytes:
    """The last two members never meet, so they can be merged."""
    chance, rows = random.Random(0), ["Season,Date,Player,Place,Knock-outs"]
    nights = [(players, is_tie) for count, players, is_tie in NIGHTS for _night in range(count)]
    for night, (players, is_tie) in enumerate(nights):
        day = date(2010, 1, 1) + timedelta(days=night)
        playing = [*chance.sample(names(MEMBERS - 2), players - 1), ("Ann", "Anne")[night % 2]]
        for place, name in enumerate(playing, start=1):
            rows.append(f"Ever,{day},{name},{1 if is_tie else place},{players - place}")
    return "\n".join(rows).encode()


def _works(app: App) -> Iterator[tuple[str, Callable[[], object]]]:
    """What stands between two of them is not timed."""
    one, history = _Secretary(app), _history()
    one.take_over(one.json("POST", "/api/clubs", name="Club"))
    yield "importing them", lambda: one.upload(f"{one.api}/imports", history)
    file = one.ask("GET", f"{one.api}/file")
    imported = json.loads(file)["imports"][0]["id"]
    yield "taking the import back", lambda: one.ask("DELETE", f"{one.api}/imports/{imported}")
    yield "loading the club's file", lambda: one.take_over(one.upload("/api/saved-clubs", file))
    yield "downloading it", lambda: one.ask("GET", f"{one.api}/file")

    club = one.json("GET", one.api)
    member = {member["name"]: member["id"] for member in club["members"]}
    season = f"seasons/{club['seasons'][0]['id']}"
    merge = f"members/{member['Anne']}/merge?into={member['Ann']}"
    yield "merging two members", lambda: one.post(merge)
    earliest = one.json("GET", f"{one.api}/copies")["copies"][-1]["id"]
    yield "going back to a copy", lambda: one.ask("POST", f"{one.api}/copies/{earliest}")
    yield "erasing a member", lambda: one.post(f"members/{member['Ann']}/erase")
    yield "deleting the season", lambda: one.post(f"{season}/delete")
    one.post(f"{season}/restore")
    yield (
        "scoring them by a formula of 4,000 characters",
        lambda: one.post(f"{season}/scoring", name="Ever", method="formula", formula=FORMULA),
    )

    started: dict[str, str] = {}
    plan = {"club": one.code, "names": names(LARGEST_GAME)}
    yield (
        f"starting a game of {LARGEST_GAME:,} under that formula",
        lambda: started.update(one.json("POST", "/api/games", **plan)),
    )
    game, host = Game(started["code"], started["token"]), Admin(app)
    for first in range(1, LARGEST_GAME - 10, 10):
        host.do(game, "eliminate", players=list(range(first, first + 10)), force=True)
    yield "ending it", lambda: host.do(game, "finish", force=True)
    yield "deleting the club", lambda: one.post("delete", name="Club")


def _with_its_copy(work: Callable[[], object]) -> None:
    """Commands go on for another second, while the club's copy is written."""
    work()
    time.sleep(1)


def lines() -> Iterator[Line]:
    with App(**QUICK_HASHING) as app, ThreadPoolExecutor(1) as secretary:
        for name, work in _works(app):
            admin = Admin(app)
            game, kinds = admin.new_game(players=8), cycle(("resume", "pause"))
            waits, working = [], secretary.submit(_with_its_copy, work)
            while not working.done():
                waits.append(admin.milliseconds(game, next(kinds)))
                time.sleep(BETWEEN_COMMANDS_SECONDS)
            working.result()
            yield Line(
                f"a command's longest wait, at 20,000 results, behind {name}",
                f"{max(waits):,.0f} ms",
                "a second at most",
                max(waits) <= BOUND_MS,
            )


if __name__ == "__main__":
    show(lines())
