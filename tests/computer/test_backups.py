"""Backing everything up and restoring it, in place, on either database."""

import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from clock.models import Game
from clock.storage import expiry
from clubs import access
from clubs.changes import replace_key
from clubs.models import Club
from computer import copies, database_files
from tests.clubs.secretary import Secretary
from tests.computer.released import RELEASED_CLUB, RELEASED_GAME, write_released

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "poker.backup"


def rebuys(client, game):
    return client.get(f"/api/games/{game.code}").json()["counters"]["rebuys"]


def test_a_backup_replaces_an_earlier_one_and_nothing_else(game, file, tmp_path):
    for _ in range(2):
        call_command("backup", file)
    with closing(sqlite3.connect(file)) as copy:
        assert copy.execute("SELECT code FROM clock_game").fetchall() == [(game.code,)]
    (tmp_path / "letter").write_text("Dear Ann")
    with closing(sqlite3.connect(tmp_path / "accounts.db")) as other:
        other.execute("CREATE TABLE invoices (total)")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    for target in ("letter", "accounts.db", ".", "no/folder", database_files.live_file() or "."):
        with pytest.raises(CommandError):
            call_command("backup", tmp_path / target)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_an_empty_backup_never_replaces_a_full_one(game, file):
    call_command("backup", file)
    game.delete()
    with pytest.raises(CommandError, match="holds some"):
        call_command("backup", file)
    assert not database_files.is_empty(file)


def test_a_bare_name_is_told_with_its_whole_path(game, file, monkeypatch):
    monkeypatch.chdir(file.parent)
    assert call_command("backup", file.name) == f"Backed up to {file.resolve()}."


def test_a_restore_goes_back_and_can_itself_be_taken_back(client, game, send, file):
    send("rebuy")
    call_command("backup", file)
    send("rebuy")
    call_command("restore", file)
    assert rebuys(client, game) == 1
    [replaced] = copies.newest_first()
    call_command("restore", replaced.file)
    assert rebuys(client, game) == 2


def test_a_version_that_comes_again_is_not_taken_from_a_cache(client, game, send, file, wait):
    call_command("backup", file)
    send("rebuy")
    assert rebuys(client, game) == 1
    call_command("restore", file)
    after = send("resume").json()
    assert (after["version"], after["counters"]["rebuys"], rebuys(client, game)) == (1, 0, 0)
    assert after["restored_at"] > 0


def test_games_in_an_old_backup_get_their_days_afresh(game, send, file, wait):
    send("rebuy")
    call_command("backup", file)
    wait(days=90)
    call_command("restore", file)
    assert expiry.purge() == 0
    assert Game.objects.get().expires_at == timezone.now() + timedelta(days=7)


def test_a_restore_revives_neither_a_replaced_key_nor_a_deleted_club(file):
    kept, deleted = Secretary(), Secretary("Gone")
    kept.type_in("Ann", "Bo")
    call_command("backup", file)
    key = replace_key(kept.club)
    deleted.post("delete", name="Gone")
    kept.club.nights.all().delete()
    call_command("restore", file)
    club = Club.objects.get()
    assert (access.is_key(club, key), access.is_key(club, kept.key)) == (True, False)
    assert kept.points() == {"Ann": 2, "Bo": 1}


def test_a_backup_that_1_1_0_made_is_restored(client, file):
    write_released(file)
    before = file.read_bytes()
    call_command("restore", file)
    standings = client.get(f"/api/clubs/{RELEASED_CLUB}/seasons/1").json()["standings"]
    assert [row["points"] for row in standings] == [5, 5, 2]
    assert client.get(f"/api/games/{RELEASED_GAME}").json()["counters"]["players_left"] == 3
    assert file.read_bytes() == before


def from_a_newer_release(content, file):
    with closing(sqlite3.connect(file)) as backup, backup:
        backup.execute("INSERT INTO django_migrations VALUES (999, 'clock', '9999_next', '2040')")
    return file.read_bytes()


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda content, file: b"", "not a whole backup"),
        (lambda content, file: b'{"format": "blindup-club"}', "not a whole backup"),
        (lambda content, file: content[: len(content) // 2], "not a whole backup"),
        (from_a_newer_release, "newer Blind Up"),
    ],
)
def test_what_is_no_backup_changes_nothing(client, game, send, file, spoil, reason):
    call_command("backup", file)
    send("rebuy")
    file.write_bytes(spoil(file.read_bytes(), file))
    with pytest.raises(CommandError, match=reason):
        call_command("restore", file)
    assert rebuys(client, game) == 1
    assert list(copies.folder().iterdir()) == []


def test_a_missing_file_gets_one_line():
    with pytest.raises(CommandError, match="Could not restore"):
        call_command("restore", Path("nowhere"))
