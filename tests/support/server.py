"""A real Blind Up process on loopback."""

import json
import multiprocessing
import os
import socket
import time
import urllib.error
import urllib.request
import uuid
from pathlib import Path

from blindup.common.stored_keys import stored_key
from tests.support import serve

ROOT = Path(__file__).parents[2]
ADMIN_CODE = "river7"
NO_REAL_WAKE_LOCK = {"WAKEPY_FAKE_SUCCESS": "yes"}

# Where the system can fork, each server starts as a copy of a process that has done the imports.
processes = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
processes.set_forkserver_preload(serve.SLOW_IMPORTS)

direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, seconds=60):
    """Wait for another process. The limit only ends a test that has already failed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"gave up waiting until {what}"
        time.sleep(0.02)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Server:
    def __init__(self, data_dir, **environment):
        self.data_dir = Path(data_dir)
        self.port = free_port()
        self.environment = {"BLINDUP_RATE_LIMITS": "off", **NO_REAL_WAKE_LOCK, **environment}
        self.seconds_ahead = 0
        self.log_path = self.data_dir / f"server-{self.port}.log"
        self.local_url = f"http://127.0.0.1:{self.port}"
        # Browsers trust localhost, which would hide what guests on plain http go without.
        self.url = f"http://clock.test:{self.port}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def log(self):
        return self.log_path.read_text(encoding="utf-8", errors="replace")

    @property
    def owner_key(self):
        return stored_key(self.data_dir / "owner-key")

    def launch(self):
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("BLINDUP_", "DJANGO_", "DATABASE_URL", "REDIS_URL"))
        }
        arguments = ["--no-browser", "--host", "127.0.0.1", "--port", str(self.port)]
        arguments += ["--data-dir", str(self.data_dir)]
        environment = {**inherited, **self.environment}
        self._moves, their_end = processes.Pipe()
        self.log_path.touch()
        self.process = processes.Process(
            target=serve.run,
            args=(arguments, environment, self.log_path, self.seconds_ahead, their_end),
            daemon=True,
        )
        with their_end:
            self.process.start()

    def wait_until_ready(self):
        def ready():
            assert self.process.is_alive(), self.log
            return is_listening(self.port) and self.request("/words.js")[0]

        wait_until(ready, "the server answers")

    def start(self):
        self.launch()
        self.wait_until_ready()

    def kill(self):
        self.process.kill()
        self.process.join()
        self._moves.close()

    def stop(self):
        """As Ctrl-C does."""
        self.process.terminate()
        self.process.join()
        self._moves.close()

    def move_time(self, seconds, how="pass"):
        """With "step", no time goes by, and only the system's clock is set."""
        self.seconds_ahead += seconds
        self._moves.send((seconds, how))
        wait_until(self._moves.poll, "the time has moved")
        self._moves.recv()

    def request(self, path, body=None, token=None):
        """The status and the answer, parsed if it is JSON."""
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.local_url + path, data, headers)
        try:
            response = direct.open(request, timeout=60)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            is_json = response.headers.get_content_type() == "application/json"
            return response.status, json.load(response) if is_json else response.read()

    def new_game(self, **plan):
        status, created = self.request("/api/games", {"admin_code": ADMIN_CODE, **plan})
        assert status == 201, created
        return RemoteGame(self, created["code"], created["token"])


class RemoteGame:
    """A game, driven through the JSON interface."""

    def __init__(self, server, code, token):
        self.server, self.code, self.token = server, code, token
        self.url = f"{server.url}/g/{code}"

    def send(self, kind, **fields):
        command = {"id": uuid.uuid4().hex, "type": kind, **fields}
        return self.server.request(f"/api/games/{self.code}/commands", command, self.token)

    def do(self, kind, **fields):
        status, answer = self.send(kind, **fields)
        assert status == 200, answer
        return answer

    def snapshot(self):
        return self.server.request(f"/api/games/{self.code}")[1]
