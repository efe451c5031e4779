"""Daphne, set up for a room full of phones."""

import asyncio
import errno
import gc
import json
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any

# Daphne's own backlog of 50 turns viewers away when a whole room reconnects.
_BACKLOG = 4_096
# Each viewer is an open file. The last figure is the most that older macOS allows.
_OPEN_FILE_LIMITS = (65_536, 24_576, 10_240)
_LOOPBACK_WITHIN = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_PATIENCE_SECONDS = 10


class CannotStart(Exception):
    """Something that the user can put right, in one line."""


class PortInUse(CannotStart):
    def __init__(self, interface: str, port: int) -> None:
        super().__init__(
            f"Port {port} is in use. Stop what is using it, or choose another with --port."
        )
        self.interface, self.port = interface, port

    def version_there(self) -> str | None:
        """Of the Blind Up that has the port, if it is one."""
        host = _LOOPBACK_WITHIN.get(self.interface, self.interface)
        with (
            suppress(OSError, HTTPException, ValueError, LookupError, TypeError),
            closing(HTTPConnection(host, self.port, timeout=_PATIENCE_SECONDS)) as connection,
        ):
            connection.request("GET", "/api/openapi.json")
            about = json.load(connection.getresponse())["info"]
            return str(about["version"]) if about["title"] == "Blind Up" else None
        return None


def free_interface(host: str, port: int) -> str:
    """The address that this host stands for, once it is seen that the port is free on it."""
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
    except (OSError, UnicodeError) as error:
        raise CannotStart(f"The host {host!r} is not a known name or address.") from error
    # Where a name has both kinds of address, IPv4 sorts first.
    family, *_, address = min(found, key=lambda entry: entry[0])
    interface = str(address[0])
    try:
        _try_binding(family, interface, port)
        if interface in _LOOPBACK_WITHIN:
            # macOS and Windows let another program keep localhost, where the browser will look.
            _try_binding(family, _LOOPBACK_WITHIN[interface], port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise PortInUse(interface, port) from error
        raise CannotStart(_explain(error, host, port)) from error
    return interface


@contextmanager
def loading() -> Iterator[None]:
    """What is loaded stays for good, so the collector need not look through it, now or later.

    Its looks would be a fifth of the start, and afterwards would pause every viewer.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def serve(interface: str, port: int, *, when_ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM. Django must be set up."""
    # Daphne comes first: it chooses Twisted's reactor as it is imported.
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import twisted_loop
    from django.urls import get_resolver
    from twisted.internet import reactor

    from blindup.asgi import application
    from blindup.hosting import owner
    from blindup.hosting.bounded_daphne import make_server, unfit_library
    from clock.live import background
    from clock.storage import clock_steps

    if library := unfit_library():
        raise CannotStart(f"This version of {library} does not fit. Install Blind Up again.")
    # A hosted site's processes are on several machines, whose clocks are kept right.
    if owner.exists():
        clock_steps.start_watching()
    raise_open_file_limit()
    [endpoint] = build_endpoint_description_strings(host=interface, port=port)

    async def with_interface(scope: dict[str, Any], receive: Any, send: Any) -> None:
        # A connection knows its own address only, and Share must know which others will work.
        await application({**scope, "interface": interface}, receive, send)

    server = make_server(with_interface, f"{endpoint}:backlog={_BACKLOG}")
    # Daphne has no lifespan events, so this is how work starts at boot.
    loop: Any = reactor
    loop.callLater(0, background.start)
    loop.callLater(0, when_ready)
    # This loads every view, which the first request would otherwise do while a room waits.
    with loading():
        get_resolver().reverse_dict  # noqa: B018
    with _sqlite_kept_open():
        server.run()
    if server.abort_start:
        raise CannotStart(f"Could not listen on port {port}.")
    twisted_loop.run_until_complete(_cancel_other_tasks())


def raise_open_file_limit() -> None:
    """At the usual limit of 1,024, Daphne refuses viewers and logs nothing."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _OPEN_FILE_LIMITS:
        allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if soft == resource.RLIM_INFINITY or allowed <= soft:
            return
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            return


@contextmanager
def _sqlite_kept_open() -> Iterator[None]:
    """When its last connection closes, as after each request, SQLite rewrites its files."""
    from django.db import connections

    with closing(connections.create_connection("default")) as idle:
        if idle.vendor == "sqlite":
            idle.introspection.table_names()
        yield


def _try_binding(family: socket.AddressFamily, interface: str, port: int) -> None:
    with socket.socket(family) as probe:
        # As Twisted does, so that a restart need not wait. On Windows it would share the port.
        if sys.platform != "win32":
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((interface, port))


def _explain(error: OSError, host: str, port: int) -> str:
    if isinstance(error, PermissionError):
        return f"You are not allowed to use port {port}. Choose another with --port."
    return f"Cannot listen on {host} ({error.strerror}). Choose another address with --host."


async def _cancel_other_tasks() -> None:
    """Otherwise Python complains, as it exits, of each task that is still waiting."""
    if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=2)
