"""One game's viewers in this process: one subscription, one read and one encoding per change."""

import asyncio
import logging
import sys
from contextlib import suppress
from operator import attrgetter
from typing import Protocol

from django.db import DatabaseError, InterfaceError

from blindup.common.instants import SECOND_MS
from clock.game.public_view import Json
from clock.live import announcements
from clock.live.background import reading, spawn
from clock.live.deltas import shortened
from clock.live.pacing import Pacing
from clock.live.snapshots import Stamped, as_json, stamped
from clock.models import Game
from clock.now import now
from clock.storage import writer
from clock.storage.encoding import Unreadable

logger = logging.getLogger(__name__)
outages = logging.getLogger("blindup.outages")

# These change with the time, so a viewer who joined between two messages has other values.
ALWAYS_SENT = {
    "version", "server_time", "status", "row", "remaining_ms", "forecast", "planned_end",
}  # fmt: skip
# Fields of a game, and keys of its snapshot. Any stored change changes one of them.
VERSIONS = ("version", "side_version", "restored_at")
RETRY_SECONDS = 1
# A snapshot can be large, and commands get their turn between one batch and the next.
GREETED_AT_ONCE = 20
# Later than any other, and in no process's memory.
UNKNOWN_VERSION = sys.maxsize


class Viewer(Protocol):
    async def show(self, text: str) -> None: ...
    async def say_gone(self) -> None: ...


def encode(kind: str, body: Json) -> str:
    return as_json({"type": kind, **body}).decode()


def changes(old: Json, new: Json) -> Json:
    changed = {key: new[key] for key in new if key in ALWAYS_SENT or old.get(key) != new[key]}
    return changed | dict.fromkeys(old.keys() - new.keys())


async def _show(viewers: set[Viewer], text: str) -> None:
    for viewer in viewers:
        await viewer.show(text)


class Feed:
    def __init__(self, code: str) -> None:
        self.code = code
        self.viewers: set[Viewer] = set()
        self._newcomers: set[Viewer] = set()
        # Those of either set who are sent only the players that changed.
        self._by_deltas: set[Viewer] = set()
        self._game: Game | None = None
        self._sent: Json = {}
        self._heard_of = 0
        self._pacing = Pacing()
        self._stale = asyncio.Event()
        self._tasks = [spawn(announcements.listen(code, self.refresh)), spawn(self._follow())]

    @property
    def is_empty(self) -> bool:
        return not (self.viewers or self._newcomers)

    def add(self, viewer: Viewer, *, deltas: bool = False) -> None:
        """The viewer is greeted after the next read, which those who come together share."""
        self._newcomers.add(viewer)
        if deltas:
            self._by_deltas.add(viewer)
        self.refresh()

    def remove(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self._newcomers.discard(viewer)
        self._by_deltas.discard(viewer)

    def close(self) -> None:
        for task in self._tasks:
            task.cancel()

    def refresh(self, version: int | None = None) -> None:
        self._heard_of = max(self._heard_of, version or UNKNOWN_VERSION)
        self._stale.set()

    def is_behind(self, versions: tuple[int, ...] | None) -> bool:
        """Whether news was lost, or the row ended while the machine slept."""
        return versions != tuple(map(self._sent.get, VERSIONS)) or self._ms_to_next_row() == 0

    async def broadcast(self, text: str) -> None:
        await _show(set(self.viewers), text)

    def _ms_to_next_row(self) -> int | None:
        if self._sent.get("status") != "running":
            return None
        return max(0, int(self._sent["server_time"] + self._sent["remaining_ms"] - now()))

    async def _follow(self) -> None:
        while True:
            waits = [ms for ms in (self._ms_to_next_row(), self._pacing.wait_ms) if ms is not None]
            with suppress(TimeoutError):
                async with asyncio.timeout((min(waits) + 1) / SECOND_MS if waits else None):
                    await self._stale.wait()
            self._stale.clear()
            try:
                await self._update()
                continue
            except (DatabaseError, InterfaceError) as error:
                outages.warning("Viewers are waiting for the database: %r", error)
            except Unreadable:
                outages.warning("Viewers are waiting for a game that another release stored")
            except Exception:
                logger.exception("Could not update the viewers of a game")
            await asyncio.sleep(RETRY_SECONDS)
            self.refresh()

    async def _update(self) -> None:
        try:
            game = self._from_memory() or await reading(writer.find)(self.code)
        except (DatabaseError, InterfaceError):
            if self._game is None:
                raise
            game = self._game  # The clock runs on from what was last known.
        self._game = game
        if game is None:
            await self._say_gone()
            return
        game = self._pacing.let_through(game)
        # Asked first: a row that ends between these two lines is then sent on the next round.
        has_changed = self.is_behind(attrgetter(*VERSIONS)(game))
        snapshot = stamped(game)
        if has_changed:
            await self._send_changes(snapshot.as_dict())
        if self._newcomers:
            await self._greet(snapshot)

    async def _send_changes(self, snapshot: Json) -> None:
        sent, self._sent = self._sent, snapshot
        changed = changes(sent, snapshot)
        if viewers := self.viewers & self._by_deltas:
            await _show(viewers, encode("state", shortened(changed, sent)))
        if viewers := self.viewers - self._by_deltas:
            await _show(viewers, encode("state", changed))

    def _from_memory(self) -> Game | None:
        """A change that was made through this process need not be read back."""
        version, self._heard_of = self._heard_of, 0
        written = announcements.written_here.get(self.code)
        if self._game and written and self._game.version < written.version == version:
            return written
        return None

    async def _greet(self, snapshot: Stamped) -> None:
        text = (b'{"type":"state",' + snapshot.as_bytes()[1:]).decode()
        waiting = list(self._newcomers)
        for start in range(0, len(waiting), GREETED_AT_ONCE):
            batch = self._newcomers.intersection(waiting[start : start + GREETED_AT_ONCE])
            self._newcomers -= batch
            self.viewers |= batch
            await _show(batch, text)
            await asyncio.sleep(0)

    async def _say_gone(self) -> None:
        everyone = self.viewers | self._newcomers
        self.viewers, self._newcomers, self._sent = set(), set(), {}
        self._pacing = Pacing()
        for viewer in everyone:
            await viewer.say_gone()
