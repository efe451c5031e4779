"""The games that are being watched through this process."""

import asyncio

from clock.live.background import reading, repeat, spawn
from clock.live.feed import VERSIONS, Feed, Viewer, encode
from clock.models import Game
from clock.now import now

CHECK_SECONDS = 3
HEARTBEAT_SECONDS = 20


class Hub:
    def __init__(self) -> None:
        self.feeds: dict[str, Feed] = {}
        self._tasks: list[asyncio.Task[None]] = []

    def join(self, code: str, viewer: Viewer, *, deltas: bool = False) -> None:
        if not self.feeds:
            self._tasks = [
                spawn(repeat(self.check_versions, CHECK_SECONDS)),
                spawn(repeat(self.send_heartbeat, HEARTBEAT_SECONDS)),
            ]
        if code not in self.feeds:
            self.feeds[code] = Feed(code)
        self.feeds[code].add(viewer, deltas=deltas)

    def leave(self, code: str, viewer: Viewer) -> None:
        if feed := self.feeds.get(code):
            feed.remove(viewer)
            if feed.is_empty:
                self.feeds.pop(code).close()
        if not self.feeds:
            for task in self._tasks:
                task.cancel()

    async def check_versions(self) -> None:
        """Catch what no news tells: a lost message, an expiry. One query serves every game."""
        feeds = dict(self.feeds)
        versions = await _stored_versions(list(feeds))
        for code, feed in feeds.items():
            if feed.is_behind(versions.get(code)):
                feed.refresh()

    async def send_heartbeat(self) -> None:
        for feed in list(self.feeds.values()):
            await feed.broadcast(encode("heartbeat", {"server_time": now()}))


@reading
def _stored_versions(codes: list[str]) -> dict[str, tuple[int, ...]]:
    rows = Game.objects.live().filter(code__in=codes).values_list("code", *VERSIONS)
    return {row[0]: row[1:] for row in rows}


hub = Hub()
