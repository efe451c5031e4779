"""A stretch of network on loopback, between a browser and a server: it delays, and it counts."""

import asyncio
import re
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Thread
from typing import Self

_REQUEST = re.compile(rb"(?:GET|HEAD|POST) (\S+) HTTP/1\.1\r\n")


class Relay:
    def __init__(self, server_port: int, round_trip_seconds: float = 0) -> None:
        self.server_port = server_port
        self.asked: list[str] = []
        self.received = 0
        self._round_trip = round_trip_seconds
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port: int = self._listener.getsockname()[1]
        self._is_over = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._run)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._is_over.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        with closing(await asyncio.start_server(self._connect, sock=self._listener)):
            await self._is_over.wait()

    async def _connect(self, browser: asyncio.StreamReader, back: asyncio.StreamWriter) -> None:
        is_socket = False

        def note_request(data: bytes) -> None:
            nonlocal is_socket
            if request := _REQUEST.match(data):
                self.asked.append(request[1].decode())
                is_socket = request[1].startswith(b"/ws/")

        def note_answer(data: bytes) -> None:
            self.received += 0 if is_socket else len(data)

        with closing(back), suppress(OSError, asyncio.CancelledError):
            await asyncio.sleep(self._round_trip)  # TCP's handshake.
            server, on = await asyncio.open_connection("127.0.0.1", self.server_port)
            with closing(on):
                await asyncio.gather(
                    self._carry(browser, on, note_request), self._carry(server, back, note_answer)
                )

    async def _carry(
        self, source: asyncio.StreamReader, to: asyncio.StreamWriter, note: Callable[[bytes], None]
    ) -> None:
        while data := await source.read(2**20):
            note(data)
            self._loop.call_later(self._round_trip / 2, to.write, data)
        await asyncio.sleep(self._round_trip / 2)
        to.close()
