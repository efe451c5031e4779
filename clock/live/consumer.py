"""The websocket of a screen. It only listens: commands go over HTTP."""

import json
from contextlib import suppress
from math import isfinite
from typing import Any
from urllib.parse import parse_qs, urlsplit

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.urls import re_path

from blindup.common.problems import Problem
from blindup.hosting.rates import Exhausted, payer_at
from clock.access import unknown_codes
from clock.game.codes import read_game_code
from clock.live.feed import encode
from clock.live.hub import hub
from clock.now import now

LONGEST_MESSAGE = 1_024
GONE, TOO_BIG, TOO_MANY = 4404, 4413, 4429


class ScreenConsumer(AsyncWebsocketConsumer):
    base_send: Any
    code = ""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Channels' own loop, less what a screen has no use for.

        It would take a channel for each socket, where the hub needs one for each game. For each
        message it would start a task and queue for the database's thread, which skews time replies.
        """
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:  # Also when the server cancels us, which `disconnect` never hears of.
            hub.leave(self.code, self)

    async def websocket_disconnect(self, message: Any) -> None:
        raise StopConsumer

    async def connect(self) -> None:
        if not _is_own_origin(dict(self.scope["headers"])):
            await self.close()
            return
        await self.accept()
        try:
            self.code = read_game_code(self.scope["url_route"]["kwargs"]["code"])
            await self._admit()
        except Problem:
            await self.say_gone()
        except Exhausted:
            await self.close(TOO_MANY)
        else:
            query = parse_qs(self.scope.get("query_string", b"").decode("latin-1"))
            hub.join(self.code, self, deltas=query.get("v") == ["2"])

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if len(text_data or bytes_data or "") > LONGEST_MESSAGE:
            await self.close(TOO_BIG)
            return
        with suppress(ValueError, RecursionError, OverflowError):
            match json.loads(text_data or ""):
                case {"type": "time", "sent": int() | float() as sent} if isfinite(sent):
                    await self.show(encode("time", {"sent": sent, "server_time": now()}))
                case {"type": "time"}:
                    await self.show(encode("time", {"server_time": now()}))

    async def show(self, text: str) -> None:
        try:  # noqa: SIM105  This runs for each viewer of each change, and `suppress` is slower.
            await self.base_send({"type": "websocket.send", "text": text})
        except Disconnected:
            pass  # A socket that is closing must not stop a broadcast.

    async def say_gone(self) -> None:
        await self.show(encode("gone", {}))
        await self.close(GONE)

    async def _admit(self) -> None:
        payer = payer_at((self.scope.get("client") or [""])[0])
        if not unknown_codes.is_familiar(payer, self.code):
            # Not on the shared thread, where every game's next change would queue behind it.
            await database_sync_to_async(unknown_codes.admit, thread_sensitive=False)(
                payer, self.code
            )


def _is_own_origin(headers: dict[bytes, bytes]) -> bool:
    """A laptop answers to any address, so the test is that Origin and Host agree."""
    if b"origin" not in headers:
        return True
    try:
        return urlsplit(headers[b"origin"]).netloc.lower() == headers.get(b"host", b"").lower()
    except ValueError:
        return False


_screen: Any = ScreenConsumer.as_asgi()

websocket_urlpatterns: list[Any] = [
    re_path(r"^ws/games/(?P<code>[^/]+)/?$", _screen),
    # Any other address is an unknown game, not a traceback in the log.
    re_path(r"", _screen, {"code": ""}),
]
