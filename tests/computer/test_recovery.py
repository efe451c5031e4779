"""What a real start does about the database that it finds."""

import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from computer import database_files
from tests.computer.released import (
    RELEASED_CLUB,
    RELEASED_GAME,
    RELEASED_KEY,
    WRITTEN_AT,
    write_released,
)
from tests.support.clubs import RemoteClub
from tests.support.command import blindup, output_of
from tests.support.server import RemoteGame, Server, wait_until


def zero_a_page(database):
    with closing(sqlite3.connect(database)) as opened:
        [(page,)] = opened.execute("SELECT rootpage FROM sqlite_master WHERE name = 'clubs_result'")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4_096)
        file.write(bytes(4_096))


MISHAPS = {
    "a zeroed page": zero_a_page,
    "emptied": lambda database: database.write_bytes(b""),
    "deleted": lambda database: database.unlink(),
    "overwritten": lambda database: database.write_text("Not a database at all."),
}


def points(club):
    return {row["name"]: row["points"] for row in club.season()["standings"]}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_the_latest_copy_comes_back_and_the_damaged_file_is_set_aside(tmp_path, mishap):
    with Server(tmp_path) as server:
        club = RemoteClub(server)
        game = club.play(["Ann", "Bo"])
        server.stop()
        MISHAPS[mishap](tmp_path / "blindup.sqlite3")
        server.start()
        assert points(club) == {"Ann": 2, "Bo": 1}
        assert game.do("undo")["status"] != "finished"
        assert server.request("/healthz")[0] == 200
    assert "has taken its place" in server.log
    assert len(list(tmp_path.glob("copies/*damaged.sqlite3"))) == (mishap != "deleted")


def test_a_club_that_is_newer_than_the_copy_comes_back_with_its_address_and_key(tmp_path):
    with Server(tmp_path) as server:
        wait_until(lambda: any(tmp_path.glob("copies/*latest.backup")), "the first copy is made")
        club = RemoteClub(server)
        club.play(["Ann", "Bo"])
        # After a kill, the start makes the club's copies catch up. No copy of everything follows.
        server.kill()
        shutil.move(tmp_path / "copies", tmp_path / "earlier")
        server.start()
        server.kill()
        shutil.rmtree(tmp_path / "copies", ignore_errors=True)
        shutil.move(tmp_path / "earlier", tmp_path / "copies")
        (tmp_path / "blindup.sqlite3").write_bytes(b"")
        server.start()
        club.play(["Bo", "Cy", "Ann"])
        assert points(club) == {"Ann": 3, "Bo": 4, "Cy": 2}


def test_a_database_that_is_emptied_while_serving_never_replaces_its_copy(tmp_path):
    with Server(tmp_path) as server:
        game = server.new_game()
        server.stop()
        server.start()
        (tmp_path / "blindup.sqlite3").write_bytes(b"")
        server.stop()
        server.start()
        assert game.do("resume")["version"] == 1


def test_another_command_leaves_a_damaged_database_to_the_server(tmp_path):
    (tmp_path / "blindup.sqlite3").write_text("Not a database at all.")
    with blindup(tmp_path, "clubs") as process:
        assert "Start Blind Up afresh" in process.communicate(timeout=60)[1]
    assert (tmp_path / "blindup.sqlite3").read_text() == "Not a database at all."


def test_one_start_with_the_date_a_year_ahead_loses_no_copy(tmp_path):
    with Server(tmp_path) as server:
        server.stop()
        before = set(tmp_path.glob("copies/*daily.backup"))
        server.seconds_ahead = 400 * 24 * 3_600
        server.start()
        server.stop()
    assert set(tmp_path.glob("copies/*daily.backup")) > before != set()


def test_with_no_copy_it_says_so_and_starts(tmp_path):
    (tmp_path / "blindup.sqlite3").write_bytes(b"")
    with Server(tmp_path) as server:
        server.new_game()
    assert "there was no copy of it" in server.log


def test_a_first_start_and_an_ordinary_one_say_nothing(tmp_path):
    with Server(tmp_path) as server:
        server.new_game()
        server.kill()
        server.start()
    assert "damaged" not in server.log
    assert list(tmp_path.glob("copies/*upgrade*")) == []


def test_a_database_of_1_1_0_is_copied_as_it_was_and_then_plays_on(tmp_path):
    write_released(tmp_path / "blindup.sqlite3")
    server = Server(tmp_path)
    server.seconds_ahead = WRITTEN_AT + 3_600 - time.time()
    with server:
        game = RemoteGame(server, RELEASED_GAME, server.owner_key)
        game.do("eliminate", players=["Ann", "Bo"], force=True)
        game.do("finish")
        season = server.request(f"/api/clubs/{RELEASED_CLUB}/seasons/1", token=RELEASED_KEY)[1]
    assert {night["name"] for night in season["nights"]} == {"First", "Second", "Third"}
    [copy] = tmp_path.glob("copies/*upgrade.backup")
    assert database_files.is_backup(copy)
    with closing(sqlite3.connect(copy)) as before:
        assert not before.execute("SELECT 1 FROM django_migrations WHERE app='computer'").fetchall()


def test_an_old_backup_that_is_put_in_place_by_hand_keeps_its_games(tmp_path):
    with Server(tmp_path) as server:
        game = server.new_game()
        game.do("rebuy")
        output_of(tmp_path, "backup", tmp_path / "poker.backup")
        server.stop()
        (tmp_path / "poker.backup").replace(tmp_path / "blindup.sqlite3")
        server.seconds_ahead = 90 * 24 * 3_600
        server.start()
        assert game.snapshot()["counters"]["rebuys"] == 1
