"""Blind Up with the consumer of the Channels tutorial: one `group_add` for each socket."""

import os
from typing import Any

import django
from asgiref.sync import async_to_sync
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.urls import re_path

from blindup import cli


class EachInTheGroup(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        scope: Any = self.scope
        await self.channel_layer.group_add(scope["url_route"]["kwargs"]["code"], self.channel_name)
        await self.accept()
        await self.send("{}")

    async def game_changed(self, event: dict[str, str]) -> None:
        await self.send(event["text"])


def announce(code: str, version: int | None = None) -> None:
    """The same message as Blind Up's own, and encoded only once here too."""
    from clock.live import feed, snapshots
    from clock.storage import writer

    if game := writer.find(code):
        snapshot = snapshots.snapshot_of(game)
        text = feed.encode("state", feed.changes(snapshot, snapshot))
        layer: Any = get_channel_layer()
        async_to_sync(layer.group_send)(code, {"type": "game.changed", "text": text})


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blindup.settings")
    django.setup()

    from clock.live import announcements, consumer

    screen: Any = EachInTheGroup.as_asgi()
    consumer.websocket_urlpatterns[:] = [re_path(r"^ws/games/(?P<code>\w+)$", screen)]
    announcements.announce = announce
    cli.main()
