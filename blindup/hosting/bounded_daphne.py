"""Daphne with bounds on what it buffers, in either direction, and a cheap broadcast.

These reach into Twisted and Autobahn. Their tests show if an upgrade moves them.
"""

# Twisted names in camel case, and has few annotations.
# ruff: noqa: N802, N815
# mypy: allow-untyped-calls, allow-subclassing-any

import sys
from collections import Counter
from functools import lru_cache, partial
from inspect import signature
from io import BytesIO
from pathlib import Path
from tempfile import gettempdir
from typing import IO, Any
from urllib.parse import unquote
from weakref import WeakKeyDictionary

from autobahn.websocket.protocol import PreparedMessage
from daphne.http_protocol import WebRequest
from daphne.server import Server, twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from twisted.internet.abstract import FileDescriptor
from twisted.web.http import HTTPChannel, Request

from blindup.hosting import bodies, disk, rates
from blindup.hosting.bodies import MEGABYTE
from blindup.hosting.many_sockets import watch_in_batches
from blindup.hosting.proxy import as_the_visitor
from blindup.hosting.view_limits import is_vouched_for

LARGEST_MESSAGE = 1_024
LARGEST_BACKLOG = MEGABYTE
# Calculators keep their whole form in the address.
LARGEST_HEADERS = 64 * 1024
# The bodies past the usual size that are arriving, waiting or being read. They are in the
# temporary folder, which on some systems is memory.
MOST_UNDER_WAY = 256 * MEGABYTE
MOST_FROM_ONE_ADDRESS = MOST_UNDER_WAY // 2
_LINGER_SECONDS = 30

# Who pays for each, and what has really come: or announcing a body would take up room.
_under_way: WeakKeyDictionary[IO[bytes], tuple[str, int]] = WeakKeyDictionary()


def unfit_library() -> str | None:
    """One that lacks what is used here, and would leave every answer empty."""
    has_buffers = {"dataBuffer", "offset", "_tempDataLen"} <= set(dir(FileDescriptor()))
    if not (has_buffers and "parsePOSTFormSubmission" in signature(Request).parameters):
        return "Twisted"
    return None if hasattr(PreparedMessage(b"", True, False, True), "payloadHybi") else "Autobahn"


def make_server(application: Any, endpoint: str) -> Any:
    def use_own_protocols() -> None:
        server.http_factory.protocol = _HttpConnection
        server.ws_factory.protocol = _WebSocket

    if sys.platform == "win32":
        watch_in_batches(twisted_loop)
    server = _Server(
        application,
        endpoints=[endpoint],
        websocket_max_message_size=LARGEST_MESSAGE,
        websocket_max_frame_size=LARGEST_MESSAGE,
        # Long enough to work through a hall that reconnects all at once.
        websocket_handshake_timeout=20,
        ready_callable=use_own_protocols,
    )
    return server


class _Server(Server):
    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        return super().create_application(protocol, scope | getattr(protocol, "for_the_scope", {}))


class _HttpConnection(HTTPChannel):
    """Hands on a request that it cannot take without its body, for Django to refuse at once."""

    MAX_LENGTH = totalHeadersSize = LARGEST_HEADERS
    length: Any
    requestFactory: Any
    transport: Any
    _path: Any
    _is_discarding = False
    # The request that is arriving, as far as its headers tell. Only a large body needs it.
    _head: ASGIRequest | None = None

    def connectionMade(self) -> None:
        super().connectionMade()
        # Twisted would parse each form itself, on the event loop, for nobody.
        self.requestFactory = partial(WebRequest, parsePOSTFormSubmission=False)

    def allHeadersReceived(self) -> None:
        self._head, self.requests[-1].for_the_scope = None, {}
        if self.length and not self._can_take(self.length):
            self.requests[-1].requestHeaders.removeHeader("Expect")
            self.length, self._is_discarding = 0, True
        super().allHeadersReceived()

    def rawDataReceived(self, data: bytes) -> None:
        if self._is_discarding:
            return
        super().rawDataReceived(data)
        if self._transferDecoder and not self._can_hold(self.requests[-1].content):
            self._is_discarding = True
            self.allContentReceived()

    def allContentReceived(self) -> None:
        request = self.requests[-1]
        if self.length is None:
            request.requestHeaders.setRawHeaders("Content-Length", [str(request.content.tell())])
        if self._is_discarding:
            request.content.close()
            request.content = BytesIO()
            request.setHeader("Connection", "close")
            self.persistent = False
        elif not isinstance(request.content, BytesIO):
            # Daphne would read all of Twisted's temporary file into its queue.
            request.content.seek(0)
            request.for_the_scope[bodies.SPOOLED], request.content = request.content, BytesIO()
        super().allContentReceived()

    def loseConnection(self) -> None:
        if self._is_discarding:
            # Hanging up on a browser that is still sending would hide the answer from it.
            self.callLater(_LINGER_SECONDS, self.transport.abortConnection)
        else:
            super().loseConnection()

    def _can_take(self, length: int) -> bool:
        if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return True
        if length > bodies.longest_body(self._headers_only()):
            return False
        # Django copies each file out of the body.
        if disk.is_nearly_full(Path(gettempdir()), after=2 * length):
            self.requests[-1].for_the_scope[bodies.DROPPED] = bodies.NO_ROOM
            return False
        return True

    def _can_hold(self, body: IO[bytes]) -> bool:
        if (length := body.tell()) <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            return True
        if self.length is None and not self._can_take(length):
            return False
        if is_vouched_for(head := self._headers_only()):
            return True
        payer = rates.payer_at(head.META["REMOTE_ADDR"])
        _under_way[body] = payer, length
        sizes = Counter[str]()
        for file, (whose, size) in _under_way.items():
            sizes[whose] += 0 if file.closed else size
        if sizes.total() > MOST_UNDER_WAY or sizes[payer] > MOST_FROM_ONE_ADDRESS:
            self.requests[-1].for_the_scope[bodies.DROPPED] = bodies.TOO_MANY
            return False
        return True

    def _headers_only(self) -> ASGIRequest:
        if self._head is None:
            headers = self.requests[-1].requestHeaders.getAllRawHeaders()
            scope = {
                "type": "http",
                "method": "POST",
                "client": (self.transport.getPeer().host, 0),
                "path": unquote(self._path.partition(b"?")[0]),
                "headers": [(name.lower(), value) for name, values in headers for value in values],
            }
            self._head = ASGIRequest(as_the_visitor(scope), BytesIO())
        return self._head


class _WebSocket(WebSocketProtocol):
    def connectionMade(self) -> None:
        # Lets go of the HTTP request that this connection began as.
        self.transport.unregisterProducer()
        super().connectionMade()

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        # Not `sendMessage`, which holds our messages to the limit that is meant for a viewer's.
        if self.state == self.STATE_OPEN:
            self.sendData(_frame(content))

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        transport = self.transport
        backlog = len(transport.dataBuffer) - transport.offset + transport._tempDataLen
        if backlog > LARGEST_BACKLOG:
            # A viewer who reads again will reconnect, and be sent only the present.
            self.dropConnection(abort=True)
        elif backlog or not transport.connected:
            transport.write(data)
        else:
            # `write` would first wait a turn of the loop, at two more system calls a viewer.
            sent = transport.writeSomeData(data)
            if sent != len(data):
                transport.write(data[sent:] if isinstance(sent, int) else data)


@lru_cache(maxsize=1)
def _frame(content: str | bytes) -> bytes:
    """A broadcast sends one text to each viewer in turn, so it is framed once."""
    payload = content.encode() if isinstance(content, str) else content
    message = PreparedMessage(
        payload, isBinary=isinstance(content, bytes), applyMask=False, doNotCompress=True
    )
    return message.payloadHybi
