from unittest.mock import Mock

import pytest
from django.db import connection

from blindup.hosting import disk
from tests.clock.conftest import game, send, wait  # noqa: F401

# ruff: noqa: F811

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_command_on_a_full_disk_names_the_disk_and_can_be_sent_again(send):
    names = [f"{number:x>59}" for number in range(200)]
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
        refused = send("add_names", names=names, force=True, id="once")
        cursor.execute("PRAGMA max_page_count = 1000000")
    assert (refused.status_code, "disk is full" in refused.text) == (503, True)
    assert send("add_names", names=names, force=True, id="once").json()["version"] == 1


def test_the_health_check_names_a_full_disk(client, monkeypatch):
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda folder: Mock(free=0))
    answer = client.get("/healthz")
    assert answer.status_code == 503
    assert answer.json() == {"status": "down", "database": "ok", "disk": "full"}
