"""What a key opens, and what goes when it is replaced."""

import pytest
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone

from blindup.hosting import owner
from clock.models import Game
from tests.clubs.games.test_receivers import ANN_WINS, file_of, load, play
from tests.clubs.secretary import Secretary, bearer, errors_of, post_json

SWAP = {"id": "swap", "type": "set_place", "player": "Di", "place": 1, "force": True}


def test_the_key_alone_opens_its_club(secretary, client):
    other = Secretary("Another")
    assert 'action="/clubs/open"' in client.get("/club/", follow=True).text
    wrong = client.post("/clubs/open", {"key": secretary.key[:-1]})
    assert (wrong.status_code, "No club here has that key" in wrong.text) == (400, True)
    typed = secretary.key.lower().replace("-", " ")
    assert client.post("/clubs/open", {"key": typed}).url == secretary.url("club")
    opened = [client.get(one.url("settings")).status_code for one in (secretary, other)]
    assert opened == [200, 302]


def test_a_script_finds_the_club_by_its_key(secretary, client):
    assert client.get("/api/club", headers=bearer(secretary.key)).json()["code"] == secretary.code
    assert client.get("/api/club", headers=bearer(secretary.code)).status_code == 403
    assert client.get("/api/club").status_code == 401


@pytest.mark.parametrize("typed", ["{}", " {} ", "http://10.0.0.7:8000/c/{}/nights/"])
def test_join_takes_a_clubs_code_and_signs_nobody_in(secretary, client, typed):
    asked = {"code": typed.format(secretary.code.lower())}
    assert client.get("/join/", asked).url == secretary.url("club")
    assert client.get("/join/", asked | {"format": "json"}).json()["code"] == secretary.code
    assert client.get(secretary.url("settings")).status_code == 302


@pytest.fixture
def owners_browser(db, settings, tmp_path):
    settings.DATA_DIR = tmp_path
    browser, response = Client(), HttpResponse()
    owner.sign_in(response)
    browser.cookies.update(response.cookies)
    return browser


@pytest.mark.skipif(not owner.exists(), reason="A hosted site has no owner.")
def test_the_owner_is_every_clubs_secretary_until_their_key_is_replaced(owners_browser, secretary):
    assert owners_browser.get("/club/").url == secretary.url("club")
    assert "Replace the key" in owners_browser.get(secretary.url("settings")).text
    assert owners_browser.post(secretary.url("new-key")).status_code == 200
    assert post_json(f"{secretary.api}/seasons", {"name": "A"}, owner.key()).status_code == 201
    assert "key" in errors_of(Client().post(secretary.url("sign-in"), {"key": owner.key()}))
    owner.replace_key()
    assert owners_browser.get(secretary.url("settings")).status_code == 302


def test_a_new_key_leaves_the_old_phone_no_way_into_the_standings(secretary):
    game = play(secretary.start(admin_code="river7"))
    content, api = file_of(game), f"/api/games/{game.code}"
    copy = load(content, game.token)
    helper = post_json(f"{api}/passes", {"label": "Me"}, game.token).json()["token"]
    secretary.post("new-key")
    for code, token in ((game.code, game.token), (game.code, helper), (copy.code, copy.token)):
        assert post_json(f"/api/games/{code}/commands", SWAP, token).status_code == 403
    assert Client().post(f"/g/{game.code}/login", {"admin_code": "river7"}).status_code == 403
    for token in (game.token, secretary.key):
        load(content, token).do("set_place", player="Di", place=1)
    assert secretary.points() == ANN_WINS


def test_the_secretary_goes_on_with_their_games_under_the_new_key(secretary):
    open_here, open_elsewhere = secretary.start(), play(secretary.start())
    open_here.sign_in(secretary.browser)
    secretary.post("new-key")
    assert secretary.browser.get(f"/g/{open_here.code}/admin").status_code == 200
    admin = secretary.post("host-night", open_elsewhere.night_id).url
    assert secretary.browser.get(admin).status_code == 200


def test_the_game_of_a_deleted_night_stays_its_hosts_and_leaves_the_club(secretary):
    game = secretary.start()
    secretary.post("delete-night", game.night_id)
    secretary.post("new-key")
    secretary.post("restore-night", game.night_id)
    play(game)
    assert secretary.points() == {}


def test_a_game_that_has_expired_is_signed_out_too_since_a_restore_renews_it(secretary):
    game, kept_until = play(secretary.start()), Game.objects.get().expires_at
    Game.objects.update(expires_at=timezone.now())
    secretary.post("new-key")
    Game.objects.update(expires_at=kept_until)
    assert post_json(f"/api/games/{game.code}/commands", SWAP, game.token).status_code == 403


def test_a_game_that_a_newer_release_stored_does_not_keep_the_key_from_being_replaced(secretary):
    secretary.start()
    Game.objects.update(format_version=99, opening_json="{}", version=7)
    before = Game.objects.get().access_salt
    assert secretary.post("new-key").status_code == 200
    assert Game.objects.get().access_salt != before
