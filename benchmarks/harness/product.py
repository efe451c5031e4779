"""The `blindup` command, and an admin who drives it through the JSON interface."""

import json
import os
import sys
import time
import uuid
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from threading import Event, Thread
from typing import Any

import psutil

from benchmarks.harness.services import PATIENCE_SECONDS, ROOT, PostgreSQL, Redis, Service

QUICK_HASHING = {"DJANGO_SETTINGS_MODULE": "benchmarks.harness.quick_settings"}


@dataclass(frozen=True, slots=True)
class Game:
    code: str
    token: str
    # Ids that have not been knocked out yet.
    players: Iterator[int] = field(default_factory=lambda: count(1))

    @property
    def socket_path(self) -> str:
        return f"/ws/games/{self.code}?v=2"


def names(players: int) -> list[str]:
    return [f"Player {number}" for number in range(players)]


class App(Service):
    root = ROOT

    def __init__(self, module: str = "blindup", **environment: str) -> None:
        super().__init__()
        self._module = module
        own = ("BLINDUP_", "DJANGO_", "DATABASE_URL", "REDIS_URL")
        inherited = {name: text for name, text in os.environ.items() if not name.startswith(own)}
        fixed = {"BLINDUP_DATA_DIR": str(self.folder), "BLINDUP_RATE_LIMITS": "off"}
        self.options = {"cwd": self.root, "env": inherited | fixed | environment}

    def command(self) -> list[str]:
        flags = ["--host=127.0.0.1", f"--port={self.port}", "--no-browser"]
        return [sys.executable, "-m", self._module, *flags]

    @property
    def memory_kb(self) -> float:
        return float(psutil.Process(self.process.pid).memory_info().rss / 1_024)

    @property
    def readers_kb(self) -> float:
        """The memory of the processes in which it is reading files."""
        total = 0
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                # For an instant, a new process shows its parent's command and memory.
                total += child.memory_info().rss if "-P" in child.cmdline() else 0
        return total / 1_024

    @property
    def cpu_seconds(self) -> float:
        """With those of the readers that have ended."""
        return float(sum(psutil.Process(self.process.pid).cpu_times()[:4]))

    @contextmanager
    def peak_memory_kb(self) -> Iterator[list[float]]:
        """Its one item is the most that has been seen, looking every few milliseconds."""
        peak, is_over = [self.memory_kb], Event()

        def look() -> None:
            while not is_over.wait(0.002):
                peak[0] = max(peak[0], self.memory_kb + self.readers_kb)

        Thread(target=look).start()
        try:
            yield peak
        finally:
            is_over.set()


class OtherCheckout(App):
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()
        super().__init__(PYTHONPATH=str(self.root))

    def command(self) -> list[str]:
        """With its own Python, since its dependencies may differ."""
        return [str(self.root / ".venv/bin/python"), *super().command()[1:]]


@contextmanager
def hosted() -> Iterator[dict[str, str]]:
    """The variables of a site whose PostgreSQL and Redis are running."""
    with PostgreSQL() as postgresql, Redis() as redis:
        yield {
            "DATABASE_URL": postgresql.new_database(),
            "REDIS_URL": redis.url,
            "BLINDUP_SECRET_KEY": uuid.uuid4().hex,
        }


def form(**fields: bytes) -> tuple[bytes, dict[str, str]]:
    """A multipart body and its headers. What is not an admin code goes as a file."""
    parts = (
        f'--cut\r\nContent-Disposition: form-data; name="{name}"'.encode()
        + (b"" if name == "admin_code" else b'; filename="a"')
        + b"\r\n\r\n%b\r\n" % content
        for name, content in fields.items()
    )
    return b"".join(parts) + b"--cut--\r\n", {"Content-Type": "multipart/form-data; boundary=cut"}


class Admin:
    def __init__(self, app: App) -> None:
        self._connection = HTTPConnection("127.0.0.1", app.port, timeout=PATIENCE_SECONDS)

    def new_game(self, club_key: str = "", /, **plan: object) -> Game:
        self._post("/api/games", {"admin_code": "river7", **plan}, club_key)
        created = self.answer()
        return Game(created["code"], created["token"])

    def load(self, file: bytes) -> Game:
        self._connection.request("POST", "/api/saved-games", *form(file=file, admin_code=b"river7"))
        created = self.answer()
        return Game(created["code"], created["token"])

    def load_club(self, file: bytes) -> Any:
        self._connection.request("POST", "/api/saved-clubs", *form(file=file))
        return self.answer()

    def status_of(self, path: str, body: bytes, headers: dict[str, str]) -> int:
        self._connection.request("POST", path, body, headers)
        with closing(self._connection.getresponse()) as response:
            response.read()
        return response.status

    def send(self, game: Game, kind: str, **fields: object) -> None:
        """Returns at once. Read the answer before sending more."""
        command = {"id": uuid.uuid4().hex, "type": kind, **fields}
        self._post(f"/api/games/{game.code}/commands", command, game.token)

    def answer(self) -> Any:
        return json.loads(self._read())

    def do(self, game: Game, kind: str, **fields: object) -> Any:
        self.send(game, kind, **fields)
        return self.answer()

    def milliseconds(self, game: Game, kind: str, **fields: object) -> float:
        started = time.perf_counter()
        self.send(game, kind, **fields)
        self._read()
        return (time.perf_counter() - started) * 1_000

    def get(self, game: Game, path: str) -> Any:
        headers = {"Authorization": f"Bearer {game.token}"}
        self._connection.request("GET", f"/api/games/{game.code}/{path}", headers=headers)
        return self.answer()

    def page(self, game: Game, path: str) -> bytes:
        cookie = f"admin_{game.code}={game.token}"
        self._connection.request("GET", f"/g/{game.code}/{path}", headers={"Cookie": cookie})
        return self._read()

    def _post(self, path: str, body: object, token: str = "") -> None:
        self._connection.request(
            "POST", path, json.dumps(body), {"Authorization": f"Bearer {token}"}
        )

    def _read(self) -> bytes:
        with closing(self._connection.getresponse()) as response:
            content = response.read()
        if response.status >= 300:
            raise RuntimeError(f"The server answered {response.status}: {content!r}")
        return content
