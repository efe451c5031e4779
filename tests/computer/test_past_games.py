"""On an owner's computer, a game that was played leaves its file."""

import pytest
from pytest_django.asserts import assertContains, assertNotContains

from clock.models import Game
from clock.storage import expiry
from computer.models import PastGame


@pytest.fixture(params=["purged", "not yet purged"])
def past(request, game, send, wait):
    send("add_names", names=["Ann", "Bo"], force=True)
    send("rebuy", player="Bo", force=True)
    wait(days=30)
    if request.param == "purged":
        assert expiry.purge() == 1
    return game.code


def listed(script):
    found = script.get("/api/owner").json()
    return [one["code"] for one in found["games"]], [one["id"] for one in found["past"]]


def test_it_is_listed_for_the_owner_and_gone_for_everyone_else(past, client, owners, script):
    assert listed(script) == ([], [past])
    assertContains(owners.get("/computer/"), "Friday")
    assert client.get(f"/api/games/{past}").status_code == 404


def test_it_loads_once_however_often_that_is_sent(past, owners, script):
    first, second = (owners.post(f"/computer/past/{past}") for _ in range(2))
    game = Game.objects.get()
    assert (first.url, second.url) == (f"/g/{game.code}/admin", "/computer/")
    assert script.get(f"/api/games/{game.code}").json()["counters"]["rebuys"] == 1
    assert listed(script) == ([game.code], [])


def test_its_file_is_a_saved_game(past, owners):
    assert owners.get(f"/computer/past/{past}/file").json()["name"] == "Friday"


def test_a_deleted_one_does_not_come_back(past, owners, script):
    assertNotContains(owners.post(f"/computer/past/{past}", {"delete": ""}, follow=True), "Friday")
    expiry.purge()
    assert listed(script) == ([], [])


def test_a_game_that_was_never_used_leaves_nothing(game, wait, script):
    wait(days=30)
    assert listed(script) == ([], [])
    assert (expiry.purge(), PastGame.objects.count()) == (1, 0)


def test_a_hosted_site_keeps_nothing(send, wait, settings):
    send("resume")
    settings.PUBLIC_URL = "http://testserver"
    wait(days=30)
    assert (expiry.purge(), PastGame.objects.count()) == (1, 0)


def test_the_host_is_told_which_it_will_be(game, owners):
    assertContains(owners.get(f"/g/{game.code}/admin/access"), "its file stays on this computer")
