"""A paired TV meets games, clubs, the owner and backups, so its tests stand above them all."""

import pytest
from django.core.cache import cache
from django.test import Client

from blindup.hosting import rates
from clock.models import Game, Tv
from clubs import changes, deleting
from computer import backups, owners_key, restoring
from tests.clubs.secretary import Secretary, bearer, post_json

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("wait")]

JSON = "application/json"


class Screen(Client):
    def __init__(self):
        super().__init__()
        self.code = self.get("/tv").context["code"]

    @property
    def shows(self):
        """The page and its script's question must agree, or it would reload without end."""
        page, now = self.get("/tv").context, self.get("/api/tv").json()
        assert now["game"] == (page["game"].code if "game" in page else None)
        return now["game"]


def start(browser):
    answer = browser.post("/start/", {"admin_code": "aces"}, headers={"X-Requested-With": "fetch"})
    return answer.url.split("/")[2]


def connect(browser, code, typed, **more):
    return browser.post(f"/api/games/{code}/tvs", {"code": typed}, JSON, **more)


def connected(browser, code, **more):
    tv = Screen()
    tv.id = connect(browser, code, tv.code, **more).json()["id"]
    assert tv.shows == code
    return tv


def club_game(secretary):
    return post_json("/api/games", {"club": secretary.code}, secretary.key).json()


def club_tv(secretary):
    made = club_game(secretary)
    return connected(Client(), made["code"], headers=bearer(made["token"]))


def test_it_follows_its_browser_and_nobody_else(client, owners, wait):
    tv = connected(client, first := start(client))
    wait(minutes=1)
    start(Client()), start(owners)
    assert tv.shows == first
    assert start(client) == tv.shows


def test_a_phone_that_hosts_the_owners_game_connects_it_for_the_owner(client, owners, script, wait):
    code = start(owners)
    client.post(f"/g/{code}/login", {"admin_code": "aces"})
    tv = connected(client, code)
    wait(minutes=1)
    assert script.post("/api/games", {}, JSON).json()["code"] == tv.shows


def test_the_owner_takes_over_any_tv_with_one_press(client, owners, wait):
    tv, code = connected(client, start(client)), start(owners)
    assert "Show this game" in owners.get(f"/g/{code}/admin/tvs").text
    assert owners.post(f"/api/games/{code}/tvs/{tv.id}").status_code == 204
    assert tv.shows == code
    wait(minutes=1)
    assert start(owners) == tv.shows


def test_a_clubs_tv_follows_that_club_alone(wait):
    secretary, other = Secretary(), Secretary("Other")
    tv = club_tv(secretary)
    wait(days=30)
    club_game(other)
    assert tv.shows is None
    assert club_game(secretary)["code"] == tv.shows


def test_it_joins_a_club_with_its_game(wait):
    secretary = Secretary()
    tv = connected(secretary.browser, code := start(secretary.browser))
    secretary.browser.post(f"/g/{code}/admin/club", {"club": secretary.code})
    wait(minutes=1)
    assert club_game(secretary)["code"] == tv.shows


@pytest.mark.parametrize(
    "end", [changes.replace_key, deleting.delete_club, lambda club: owners_key.replace()]
)
def test_a_new_key_or_a_deleted_club_disconnects_it(end):
    secretary = Secretary()
    tv = club_tv(secretary)
    end(secretary.club)
    assert tv.get("/api/tv").status_code == 403
    assert tv.shows is None


def test_a_new_admin_code_disconnects_the_tvs_of_other_devices(client):
    code, other = start(client), Client()
    other.post(f"/g/{code}/login", {"admin_code": "aces"})
    mine, theirs = connected(client, code), connected(other, code)
    client.post(f"/g/{code}/admin/access", {"new_code": "kings"})
    assert (mine.shows, theirs.shows) == (code, None)


def test_after_its_game_is_deleted_it_waits_for_the_next(client):
    tv = connected(client, code := start(client))
    client.post(f"/g/{code}/admin/delete")
    assert "Waiting for the next game" in tv.get("/tv").text
    assert start(client) == tv.shows


def test_only_its_hosts_and_the_tv_itself_disconnect_it(client):
    code, stranger = start(client), Client()
    one, two, theirs = connected(client, code), connected(client, code), start(stranger)
    assert connect(stranger, code, Screen().code).status_code == 401
    assert stranger.get(f"/api/games/{theirs}/tvs").json() == {"tvs": []}
    assert stranger.post(f"/api/games/{theirs}/tvs/{one.id}").status_code == 404
    stranger.delete(f"/api/games/{theirs}/tvs/{one.id}")
    assert one.shows == code
    client.delete(f"/api/games/{code}/tvs/{one.id}")
    assert (one.shows, two.shows) == (None, code)
    two.post("/tv")
    assert two.shows is None


def test_a_scan_asks_first_and_offers_only_this_browsers_games(client):
    code, other, tv = start(client), start(Client()), Screen()
    assert [game.code for game in client.get(f"/tv/{tv.code}").context["games"]] == [code]
    assert "runs no game" in Client().get(f"/tv/{tv.code}").text
    assert client.post(f"/tv/{tv.code}", {"game": other}).status_code == 400
    assert tv.shows is None
    assert client.post(f"/tv/{tv.code}", {"game": code}).url == f"/g/{code}/admin"
    assert tv.shows == code


def test_a_code_works_once_and_for_half_an_hour(client, wait):
    code, used, late, _left = start(client), Screen(), Screen(), Screen()
    statuses = [connect(client, code, f" {used.code.lower()}").status_code for _press in range(2)]
    assert statuses == [201, 400]
    wait(minutes=30)
    assert "No TV" in connect(client, code, late.code).json()["errors"]["code"][0]
    assert connect(client, code, late.get("/api/tv").json()["code"]).status_code == 201
    Screen()
    assert Tv.objects.count() == 3


def test_guessing_and_opening_are_limited(client, settings):
    code, tv = start(client), Screen()
    settings.RATE_LIMITS = True
    cache.clear()
    rates.UNKNOWN_CODES.adjust("127.0.0.1", rates.UNKNOWN_CODES.most - 1)
    assert [connect(client, code, one).status_code for one in ("ZZZZZ", tv.code)] == [400, 429]
    assert client.post(f"/tv/{tv.code}", {"game": code}).status_code == 429
    rates.NEW_TVS.adjust("127.0.0.1", rates.NEW_TVS.most)
    assert [one.get("/tv").status_code for one in (Client(), tv)] == [429, 200]
    cache.clear()


@pytest.mark.django_db(transaction=True)
def test_a_restore_neither_connects_nor_disconnects(client, owners, tmp_path):
    code = start(client)
    gone = connected(client, code)
    (file := tmp_path / "backup").touch()
    backups.write(file)
    gone.post("/tv")
    kept = connected(client, code)
    with file.open("rb") as opened:
        restoring.restore(opened)
    assert (gone.shows, kept.shows, Game.objects.count()) == (None, code, 1)


def test_short_addresses(client, game):
    for typed in (game.code, f"{game.code.lower()}/"):
        assert client.get(f"/{typed}", follow=True).request["PATH_INFO"] == f"/g/{game.code}"
    assert [client.get(typed).url for typed in ("/TV", "/tv/")] == ["/tv", "/tv"]
