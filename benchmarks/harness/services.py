"""PostgreSQL, Redis and the proxy, each on a free loopback port with a folder of its own."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Self

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 120


class NotInstalled(Exception):
    pass


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def program(name: str) -> str:
    # Debian keeps PostgreSQL's programs off the path.
    folders = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    if found := shutil.which(name, path=os.pathsep.join([*folders, *os.get_exec_path()])):
        return found
    raise NotInstalled(f"{name} is not installed")


class Service:
    stop_signal = signal.SIGTERM

    def __init__(self) -> None:
        self.port = free_port()
        self._folder = tempfile.TemporaryDirectory(prefix="blindup-service-")
        self.folder = Path(self._folder.name)
        self.options: dict[str, Any] = {"cwd": self.folder}

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._folder.cleanup()

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text(errors="replace")

    def command(self) -> list[str]:
        raise NotImplementedError

    def is_ready(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def start(self) -> None:
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(self.command(), stdout=log, stderr=log, **self.options)
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"{type(self).__name__} did not start:\n{self.log}")
            time.sleep(0.05)

    def stop(self) -> None:
        self.process.send_signal(self.stop_signal)
        self.process.wait()


class PostgreSQL(Service):
    # SIGTERM would wait for every client to leave.
    stop_signal = signal.SIGINT

    def __init__(self) -> None:
        super().__init__()
        self._databases = 0
        self._address = ["--host=127.0.0.1", f"--port={self.port}", "--username=blindup"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # It refuses to run as root.
            shutil.chown(self.folder, "nobody")
            self.options["user"] = "nobody"
        settings = ["--username=blindup", "--auth=trust", "--encoding=UTF8", "--no-locale"]
        self._run("initdb", "--pgdata=data", "--no-sync", *settings).check_returncode()

    def command(self) -> list[str]:
        return [program("postgres"), "-D", "data", "-h", "127.0.0.1", f"-p{self.port}", "-k", ""]

    def is_ready(self) -> bool:
        return self._run("pg_isready", *self._address).returncode == 0

    def new_database(self) -> str:
        """Its DATABASE_URL."""
        self._databases += 1
        self._run("createdb", *self._address, f"games{self._databases}").check_returncode()
        return f"postgres://blindup@127.0.0.1:{self.port}/games{self._databases}"

    def _run(self, name: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run([program(name), *arguments], capture_output=True, **self.options)


class Redis(Service):
    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def command(self) -> list[str]:
        return [program("redis-server"), "--bind", "127.0.0.1", f"--port {self.port}", "--save", ""]


class Proxy(Service):
    """Caddy with deploy/Caddyfile. It signs its own certificate, and asks nobody for anything."""

    stop_signal = signal.SIGINT
    OPTIONS = (
        "default_bind 127.0.0.1",
        "local_certs",
        "skip_install_trust",
        "ocsp_stapling off",
        "grace_period 1s",
    )

    def __init__(self) -> None:
        super().__init__()
        self.url = f"https://127.0.0.1:{self.port}"
        self.url_as_typed = self.url
        self.plain_port = free_port()
        self.authority = self.folder / "caddy/pki/authorities/local/root.crt"
        self.upstreams: list[int] = []

    def command(self) -> list[str]:
        return [program("caddy"), "run", "--config", str(ROOT / "deploy/Caddyfile")]

    def is_ready(self) -> bool:
        return "certificate obtained" in self.log and super().is_ready()

    def start(self) -> None:
        ports = [f"https_port {self.port}", f"http_port {self.plain_port}"]
        self.options["env"] = {
            **dict.fromkeys(["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(self.folder)),
            "BLINDUP_URL": self.url_as_typed,
            "BLINDUP_UPSTREAMS": " ".join(f"127.0.0.1:{port}" for port in self.upstreams),
            "CADDY_OPTIONS": "\n".join([*self.OPTIONS, *ports]),
        }
        super().start()
