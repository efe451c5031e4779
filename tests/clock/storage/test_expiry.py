import asyncio
from datetime import timedelta
from unittest.mock import Mock

import pytest
from django.core.management import call_command
from django.utils import timezone

from blindup.common.instants import HOUR_MS
from clock.access import admin_codes
from clock.game.cash.accounts import cash_of, settle_up
from clock.live import background
from clock.models import Game, LogEntry
from clock.storage import expiry, writer
from tests.clock.night import EVENING, NINE_PM, plan_of


def test_a_game_is_gone_for_readers_after_seven_days(client, game, send, wait):
    wait(days=7, seconds=-1)
    assert client.get(f"/api/games/{game.code}").status_code == 200
    wait(seconds=1)
    assert client.get(f"/api/games/{game.code}").status_code == 404
    assert send("resume").status_code == 404


@pytest.mark.parametrize(("ahead", "kept"), [(-30, 7), (7, 14), (400, 407), (1_000, 407)])
def test_the_days_count_from_a_planned_start_that_is_ahead(db, wait, ahead, kept):
    later = ahead * 24 * HOUR_MS
    plan = plan_of(starts_at=EVENING.starts_at + later, ends_at=EVENING.ends_at + later)
    assert writer.create(plan, admin_code=None).expires_at == NINE_PM + timedelta(days=kept)


def test_a_command_starts_the_days_again_and_the_admins_cookie_follows(client, game, send, wait):
    wait(days=6)
    send("resume")
    wait(days=6)
    client.cookies[f"admin_{game.code}"] = admin_codes.token(game)
    cookie = client.get(f"/g/{game.code}/admin").cookies[f"admin_{game.code}"]
    assert timedelta(seconds=cookie["max-age"]) == timedelta(days=50) + admin_codes.COOKIE_MARGIN
    wait(days=1)
    assert send("pause").status_code == 404


def days_left():
    return (Game.objects.get().expires_at - timezone.now()) / timedelta(days=1)


@pytest.fixture
def owing(send):
    """Ann has won and paid, and Bo has not."""
    send("correct", entries=2)
    send("add_names", names=["Ann", "Bo"], force=True)
    send("eliminate", player="Bo", force=True)
    send("finish")
    assert days_left() == 7
    send("mark_paid", player="Ann")


def test_a_game_with_open_money_is_kept_eight_times_as_long_until_it_is_settled(owing, send):
    assert days_left() == 56
    send("mark_paid", player="Bo")
    assert days_left() == 56
    [owed] = settle_up(cash_of(Game.objects.get().state), None)
    assert send("settle", payee="Ann", amount=str(owed.amount)).status_code == 200
    assert days_left() == 7
    send("undo")
    assert days_left() == 56


@pytest.mark.parametrize("path", ["/g/{}/admin/cash", "/api/games/{}/file"])
def test_a_visit_by_staff_renews_open_money_and_a_guests_does_not(owing, client, game, wait, path):
    wait(days=50)
    client.get(path.format(game.code))
    assert days_left() == 6
    client.cookies[f"admin_{game.code}"] = admin_codes.token(game)
    assert client.get(path.format(game.code)).status_code == 200
    assert days_left() == 56


def test_the_server_purges_only_what_it_has_seen_expired_for_an_hour(game, wait, monkeypatch):
    purge = expiry.PatientPurge()

    def purged_at(minutes):
        monkeypatch.setattr("clock.storage.expiry.time", Mock(monotonic=lambda: minutes * 60))
        return purge()

    wait(days=8)
    assert purged_at(0) == 0
    wait(days=-8)
    assert purged_at(50) == 0
    wait(days=8)
    assert [purged_at(minutes) for minutes in (60, 119, 120)] == [0, 0, 1]


def test_purging_deletes_expired_games_with_their_logs(send, wait):
    send("resume")
    wait(days=7)
    newer = writer.create(plan_of(), admin_code="river7")
    assert call_command("purge") == "Deleted 1 expired game."
    assert (list(Game.objects.all()), LogEntry.objects.count()) == ([newer], 0)


async def test_a_periodic_task_outlives_a_failure():
    outcomes, finished = [OSError("the database is away"), None], asyncio.Event()

    async def job():
        if outcomes and (failure := outcomes.pop(0)):
            raise failure
        finished.set()

    task = background.spawn(background.repeat(job, 0))
    await finished.wait()
    task.cancel()
    assert not outcomes
