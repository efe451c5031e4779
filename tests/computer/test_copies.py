"""The copies that a laptop makes by itself, and going back from its page."""

import sqlite3
from threading import Event
from unittest.mock import Mock, patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import DatabaseError
from pytest_django.asserts import assertContains

from blindup.hosting import disk, health
from clock.storage import writer
from computer import copies
from tests.clubs.secretary import fields_of

pytestmark = pytest.mark.django_db(transaction=True)


def reasons():
    return [one.reason for one in copies.newest_first()]


def rebuys(client, game):
    return client.get(f"/api/games/{game.code}").json()["counters"]["rebuys"]


def test_each_day_keeps_one_copy_and_one_more_follows_the_changes(send, wait):
    copies.keep_up()
    first = copies.newest_first()
    wait(minutes=10)
    copies.keep_up()
    assert copies.newest_first() == first
    send("rebuy")
    copies.keep_up()
    assert reasons() == ["latest", "daily"]
    assert copies.newest_first()[0].at > first[0].at
    wait(days=1)
    copies.keep_up()
    assert reasons() == ["latest", "daily", "daily"]


def test_copies_leave_after_30_days(game, wait):
    for _ in range(5):
        copies.keep_up()
        call_command("purge")
        wait(days=10)
    assert reasons() == ["latest"] + 4 * ["daily"]


def test_a_nearly_full_disk_is_left_to_the_games_and_the_last_copy_stays(game, wait, monkeypatch):
    copies.keep_up()
    wait(days=40)
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda folder: Mock(free=50_000_000))
    with pytest.raises(OSError, match="too full"):
        copies.keep_up()
    copies.forget_the_old()
    assert reasons() == ["latest"]


def test_a_date_that_is_behind_loses_no_copy(game, wait):
    copies.make("restore")
    wait(days=-400)
    copies.keep_up()
    copies.forget_the_old()
    assert "restore" in reasons()


def test_the_owner_downloads_everything_and_restores_it(owners, game, send):
    content = owners.get("/computer/backup").getvalue()
    send("rebuy")
    upload = {"file": SimpleUploadedFile("poker.backup", content)}
    assertContains(owners.post("/computer/restore", upload, follow=True), "backup is restored")
    assert rebuys(owners, game) == 0
    assert [one.suffix for one in copies.folder().iterdir()] == [".backup"]


def test_going_back_to_a_copy_happens_once_however_often_it_is_sent(owners, game, send):
    owners.handler.enforce_csrf_checks = True
    copies.keep_up()
    send("rebuy")
    sent = fields_of(owners.get("/computer/restore")) | {"copy": copies.newest_first()[0].file.name}
    owners.post("/computer/restore", sent)
    assert rebuys(owners, game) == 0
    send("rebuy")
    assert owners.post("/computer/restore", sent).status_code == 302
    assert rebuys(owners, game) == 1


@pytest.mark.parametrize(
    ("sent", "field"),
    [({}, "file"), ({"copy": "../secret-key"}, "copy"), ({"file": b"Dear Ann"}, "file")],
)
def test_a_bad_choice_gets_an_error_beside_its_field(owners, sent, field):
    files = {"file": SimpleUploadedFile("letter", sent["file"])} if "file" in sent else {}
    answer = owners.post("/computer/restore", sent | files)
    assert (answer.status_code, list(answer.context["form"].errors)) == (400, [field])


def test_damage_that_a_request_meets_is_named_and_stops_changes(client, game, send, monkeypatch):
    cause = sqlite3.DatabaseError("database disk image is malformed")
    cause.sqlite_errorname = "SQLITE_CORRUPT"
    error = DatabaseError()
    error.__cause__ = cause
    monkeypatch.setattr(health, "_damage_was_met", Event())
    with patch.object(writer, "find", side_effect=error):
        assertContains(client.get(f"/g/{game.code}"), "start it again", status_code=503)
    assertContains(send("rebuy"), "start it again", status_code=503)
    assert rebuys(client, game) == 0
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()) == (503, {"status": "down", "database": "damaged"})
