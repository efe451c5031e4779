import asyncio
import uuid
from contextlib import asynccontextmanager
from unittest.mock import AsyncMock, Mock

import pytest
from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator

from clock.game.commands import read_command
from clock.game.rights import HOST
from clock.live import announcements
from clock.live.consumer import websocket_urlpatterns
from clock.live.hub import hub
from clock.storage import writer

pytestmark = pytest.mark.django_db(transaction=True)

PATIENCE = 20


def socket(code, query="", **headers):
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    return WebsocketCommunicator(
        URLRouter(websocket_urlpatterns), f"/ws/games/{code}{query}", pairs
    )


@asynccontextmanager
async def watching(game, query="", **headers):
    screen = socket(game.code, query, **headers)
    assert (await screen.connect(PATIENCE))[0]
    screen.greeting = await heard(screen)
    yield screen
    await screen.disconnect(timeout=PATIENCE)


async def heard(screen):
    while (message := await screen.receive_json_from(PATIENCE))["type"] == "heartbeat":
        pass
    return message


@database_sync_to_async
def do(game, kind, **fields):
    writer.execute(game, read_command({"id": uuid.uuid4().hex, "type": kind, **fields}), HOST)


async def test_a_screen_gets_the_snapshot_and_then_only_what_changes(game):
    await do(game, "add_names", names="Ann, Bo")
    async with watching(game) as screen:
        assert {"rows", "players", "counters"} < screen.greeting.keys()
        await do(game, "next")
        change = await heard(screen)
        assert (change["version"], change["row"]) == (2, 1)
        assert not {"rows", "players", "counters"} & change.keys()


async def test_version_2_is_sent_only_the_players_who_changed(game):
    await do(game, "add_names", names="Ann, Bo")
    async with watching(game) as bare, watching(game, "?v=2") as screen:
        assert screen.greeting == bare.greeting
        await do(game, "eliminate", player="Bo")
        whole, few = await heard(bare), await heard(screen)
    players, changes = whole.pop("players"), few.pop("player_changes")
    assert (len(players), whole) == (8, few)
    assert changes == {"shifts": [], "changed": [players[1]], "removed": []}


@pytest.mark.parametrize("news", ["heard", "lost"])
async def test_a_change_beside_the_log_is_pushed(game, monkeypatch, news):
    if news == "lost":
        monkeypatch.setattr(announcements, "announce", lambda code: None)
    async with watching(game) as screen:
        await database_sync_to_async(writer.touch)(game)
        if news == "lost":
            await hub.check_versions()
        change = await heard(screen)
        assert (change["version"], change["side_version"]) == (0, 1)


async def test_no_channel_is_asked_for_while_the_layer_is_away(monkeypatch):
    layer = Mock(group_send=AsyncMock(side_effect=[OSError, OSError, asyncio.CancelledError]))
    monkeypatch.setattr(announcements, "get_channel_layer", lambda: layer)
    monkeypatch.setattr(announcements, "RETRY_SECONDS", 0)
    with pytest.raises(asyncio.CancelledError):
        await announcements.listen("FRDAY2", print)
    layer.new_channel.assert_not_called()


async def test_a_key_that_has_gone_is_sent_as_null(game):
    await do(game, "finish")
    async with watching(game) as screen:
        await do(game, "undo")
        assert (await heard(screen))["results"] is None


async def test_a_process_subscribes_once_for_a_game_and_forgets_it_after(game):
    async with watching(game) as first, watching(game) as second:
        await do(game, "resume")
        assert await heard(first) == await heard(second)
        assert len(get_channel_layer().groups[f"game.{game.code}"]) == 1
    assert not hub.feeds


async def test_a_change_made_in_this_process_is_pushed_without_reading_it_back(game, monkeypatch):
    monkeypatch.setattr("clock.live.hub.CHECK_SECONDS", 3_600)
    async with watching(game) as screen:
        await do(game, "rebuy")
        await heard(screen)
        monkeypatch.setattr(writer, "find", None)
        await do(game, "rebuy")
        assert (await heard(screen))["counters"]["rebuys"] == 2


async def test_a_level_change_is_pushed_with_no_command(game, wait):
    await do(game, "resume")
    wait(minutes=15, milliseconds=-1)
    async with watching(game) as screen:
        wait(milliseconds=1)
        change = await heard(screen)
        assert (change["version"], change["row"], change["remaining_ms"]) == (1, 1, 900_000)


async def test_lost_news_is_caught_up_from_the_database(game, monkeypatch):
    monkeypatch.setattr(announcements, "announce", lambda code, version: None)
    async with watching(game) as screen:
        await do(game, "rebuy")
        await hub.check_versions()
        assert (await heard(screen))["counters"]["rebuys"] == 1


@pytest.mark.parametrize("ending", ["expired", "deleted"])
async def test_open_screens_are_told_that_a_game_has_gone(game, wait, ending):
    async with watching(game) as screen:
        if ending == "deleted":
            await database_sync_to_async(writer.delete)(game)
        else:
            wait(days=7)
            await hub.check_versions()
        assert await heard(screen) == {"type": "gone"}
        assert (await screen.receive_output(PATIENCE))["code"] == 4404


async def test_the_socket_tells_the_time_and_takes_no_commands(game):
    async with watching(game) as screen:
        for text in ('{"id": "1", "type": "resume"}', "[" * 1000, "null"):
            await screen.send_to(text)
        await screen.send_json_to({"type": "time", "sent": 12.5})
        now = screen.greeting["server_time"]
        assert await heard(screen) == {"type": "time", "sent": 12.5, "server_time": now}
    assert (await database_sync_to_async(writer.find)(game.code)).version == 0


async def test_only_the_sites_own_pages_may_watch(game):
    stranger = socket(game.code, host="clock.test:8000", origin="http://other.test")
    assert not (await stranger.connect(PATIENCE))[0]
    await stranger.disconnect(timeout=PATIENCE)
    async with watching(game, host="clock.test:8000", origin="http://clock.test:8000") as screen:
        assert screen.greeting["code"] == game.code
