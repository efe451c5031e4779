"""Which threads answer a request, so that a command never waits behind a room of readers."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext, suppress
from typing import IO, Any
from weakref import WeakValueDictionary

from asgiref.sync import sync_to_async
from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler, get_script_prefix
from django.http import HttpRequest, HttpResponseBase
from django.urls import set_script_prefix

from blindup.hosting import bodies, health, rates
from blindup.hosting.limits import CALCULATIONS_AT_ONCE
from blindup.hosting.view_limits import limits_at

READERS_AT_ONCE = 2
URGENT_AT_ONCE = 8
# Each may take hundreds of megabytes. An address has one at a time, so it holds up no other.
UPLOADS_AT_ONCE = 2
# Larger ones than this, which no photo or game's file is, go one at a time.
BULKY_BYTES = 12 * bodies.MEGABYTE
# Threads share one core, so readers give way to a command. Past this, they go on beside it.
GIVE_WAY_SECONDS = 0.03


class _Lane:
    """A few threads, which keep their SQLite connections, and a queue for them on the loop."""

    def __init__(self, name: str, width: int) -> None:
        self.threads = ThreadPoolExecutor(width, name)
        self.places = asyncio.Semaphore(width)


class OneThreadHandler(ASGIHandler):
    """Runs a request's signals, middleware and view in one visit to a thread of its lane.

    Every view here is sync. Django's own handler starts a thread for each request, and goes back
    to the event loop around each step, each time behind whatever the viewers are being sent.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._urgent = _Lane("urgent", URGENT_AT_ONCE)
        self._calculations = _Lane("calculation", CALCULATIONS_AT_ONCE)
        self._readers = _Lane("reader", READERS_AT_ONCE)
        self._uploads = _Lane("upload", UPLOADS_AT_ONCE)
        self._uploaders: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._bulky = asyncio.Lock()
        self._commands: set[asyncio.Task[Any]] = set()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        with (
            suppress(RequestAborted),
            await self.read_body(receive) as received,
            scope.get(bodies.SPOOLED, received) as body,
        ):
            set_script_prefix(get_script_prefix(scope))
            request, response = self.create_request(scope, body)
            if request is not None:
                response = await self._unless_abandoned(request, body, receive)
            assert response is not None
            await self.send_response(response, send)
            if response.streaming:
                await sync_to_async(response.close, thread_sensitive=False)()

    async def _unless_abandoned(
        self, request: HttpRequest, body: IO[bytes], receive: Any
    ) -> HttpResponseBase:
        """A phone that has given up must not keep its place in the queue."""
        lane, turn = self._lane_of(request), asyncio.Lock()
        if bodies.is_upload(request, body):
            payer = rates.payer_at(request.META.get("REMOTE_ADDR", ""))
            lane, turn = self._uploads, self._uploaders.setdefault(payer, turn)
        is_bulky = lane is self._uploads and bodies.length_of(request) > BULKY_BYTES
        leaving = asyncio.ensure_future(receive())
        try:
            async with turn, self._bulky if is_bulky else nullcontext(), lane.places:
                if lane is self._readers and self._commands:
                    await asyncio.wait(self._commands, timeout=GIVE_WAY_SECONDS)
                if leaving.done():
                    raise RequestAborted
                if lane is self._urgent and request.method == "POST":
                    self._note_command()
                respond = sync_to_async(
                    self._respond, thread_sensitive=False, executor=lane.threads
                )
                return await respond(request)
        finally:
            leaving.cancel()

    def _lane_of(self, request: HttpRequest) -> _Lane:
        limits, only_reads = limits_at(request.path_info), request.method in ("GET", "HEAD")
        if limits.urgent or request.path_info == health.PATH:
            return self._urgent
        if only_reads or limits.crowd:
            return self._calculations if limits.costly else self._readers
        return self._urgent if limits.code_gate else self._calculations

    def _note_command(self) -> None:
        if task := asyncio.current_task():
            self._commands.add(task)
            task.add_done_callback(self._commands.discard)

    def _respond(self, request: Any) -> HttpResponseBase:
        signals.request_started.send(type(self), scope=request.scope)
        response = self.get_response(request)
        # Either way the database's connection goes back to its pool, from the thread that took it.
        if response.streaming:
            signals.request_finished.send(type(self))
        else:
            response.close()
        return response
