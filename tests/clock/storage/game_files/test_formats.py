"""A game as each format version stored it. These files are never rewritten: a version adds two."""

import sqlite3
from contextlib import closing

import pytest
from django.db.models import Value
from django.db.models.functions import Replace
from pytest_django.asserts import assertContains

from clock.live.snapshots import snapshot_of
from clock.models import Game
from clock.storage import state_cache
from clock.storage.encoding import FORMAT_VERSION
from clock.storage.game_files.loading import read_game
from tests.clock.storage.game_files.nights import do, loaded
from tests.clock.storage.game_files.tangled import FIXTURES
from tests.support.server import ADMIN_CODE, RemoteGame, Server

VERSIONS = sorted(int(path.stem.removeprefix("file-")) for path in FIXTURES.glob("file-*.json"))

each_version = pytest.mark.parametrize("version", VERSIONS)


def assert_is_the_full_night(snapshot, undo):
    counters = snapshot["counters"]
    assert (snapshot["name"], snapshot["deal"]["amounts"][0]) == ("Friday", "81.00")
    assert (counters["entries"], counters["players_left"], counters["rebuys"]) == (7, 5, 1)
    assert [player["name"] for player in snapshot["players"]][:4] == ["Ann", "Bo", "Cy", "Dí"]
    before_the_knock_outs = [undo() for _ in range(4)][-1]
    assert (before_the_knock_outs["deal"], before_the_knock_outs["counters"]["players_left"]) == (
        None,
        7,
    )


def test_every_version_has_its_fixtures():
    assert list(range(1, FORMAT_VERSION + 1)) == VERSIONS


@each_version
def test_a_saved_file_opens(db, version):
    game = loaded((FIXTURES / f"file-{version}.json").read_bytes())
    assert_is_the_full_night(snapshot_of(game), lambda: snapshot_of(do(game, "undo")))


@each_version
def test_a_database_opens(tmp_path, version):
    with closing(sqlite3.connect(tmp_path / "blindup.sqlite3")) as database:
        database.executescript((FIXTURES / f"database-{version}.sql").read_text(encoding="utf-8"))
    with Server(tmp_path) as server:
        _, signed_in = server.request("/api/games/FRDAY2/login", {"admin_code": ADMIN_CODE})
        game = RemoteGame(server, "FRDAY2", signed_in["token"])
        assert_is_the_full_night(game.snapshot(), lambda: game.do("undo"))
        saved = server.request("/api/games/FRDAY2/file", token=game.token)[1]
    assert saved["uuid"] == str(read_game((FIXTURES / f"file-{version}.json").read_bytes()).uuid)


@pytest.mark.parametrize(
    "change",
    [
        {"format_version": FORMAT_VERSION + 1},
        {"opening_json": Replace("opening_json", Value('"tz":'), Value('"satellite":1,"tz":'))},
    ],
    ids=["a newer format", "an unknown setting"],
)
def test_a_game_that_another_release_stored_is_refused(client, game, send, change):
    Game.objects.update(**change)
    state_cache.memory.clear()
    for answer in (
        client.get(f"/g/{game.code}"),
        client.get(f"/api/games/{game.code}"),
        send("pause"),
    ):
        assertContains(answer, "another version of Blind Up", status_code=409)
