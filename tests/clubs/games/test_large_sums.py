"""Money that no club could record stays out of a game."""

import json
from datetime import timedelta

import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from clock.game.cash import counters
from clock.game.cash.counters import TOO_MUCH_MONEY
from clock.storage import expiry
from clubs.files.loading import load_club
from clubs.files.writing import write_club
from tests.clubs.secretary import PLAYERS, Host, bearer, post_json

REFUSAL = "The money in a game must stay below"


def load_with(settings=None, sale=None):
    game = Host(post_json("/api/games", {"admin_code": "river7", "names": PLAYERS}))
    saved = Client().get(f"/api/games/{game.code}/file", headers=bearer(game.token)).json()
    saved["opening"]["settings"].update(settings or {})
    saved["opening"]["ledger"]["facts"][0].update(sale or {})
    file = SimpleUploadedFile("game.json", json.dumps(saved).encode())
    return Client().post("/api/saved-games", {"file": file, "admin_code": "river7"})


def add_to_the_club(game, secretary):
    browser = game.sign_in(secretary.browser)
    return browser.post(f"/g/{game.code}/admin/club", {"club": secretary.code})


def send(game, kind, **fields):
    command = {"id": kind, "type": kind, "force": True, **fields}
    return post_json(f"/api/games/{game.code}/commands", command, game.token)


@pytest.mark.parametrize(
    ("settings", "sale"),
    [
        ({"guarantee": TOO_MUCH_MONEY}, {}),
        ({"added_money": TOO_MUCH_MONEY}, {}),
        ({"buy_in": TOO_MUCH_MONEY // len(PLAYERS)}, {}),
        ({}, {"price": TOO_MUCH_MONEY}),
    ],
)
def test_a_file_with_too_much_money_is_refused_as_it_is_loaded(db, settings, sale):
    answer = load_with(settings, sale)
    assert answer.status_code == 400
    assert REFUSAL in answer.json()["errors"]["file"][0]


@pytest.mark.parametrize(
    "name", ["guarantee", "cut_per_entry", "kept_back", "bounty", "rebuy_price", "addon_price"]
)
def test_a_file_just_short_of_it_is_refused_or_ends_in_a_club_whose_file_loads(secretary, name):
    answer = load_with({name: f"{TOO_MUCH_MONEY - 1}.99"})
    if name == "guarantee" or answer.status_code != 400:
        game = Host(answer)
        assert add_to_the_club(game, secretary).status_code == 302
        game.knock_out("Di", "Cy", "Bo", by=["Ann"])
        copy, _key = load_club(write_club(secretary.club.pk))
        assert copy.nights.get(finished=True).pot == secretary.club.nights.get().pot


def test_no_command_takes_a_game_past_it(secretary):
    game = secretary.start()
    game.do("set_prices", rebuy_price=TOO_MUCH_MONEY // 2)
    game.do("rebuy", player="Ann")
    refused = send(game, "rebuy", player="Bo")
    assert (refused.status_code, refused.json()["code"]) == (409, "too_much_money")
    game.knock_out("Di", "Cy", "Bo")
    assert secretary.club.nights.get(finished=True).pot > TOO_MUCH_MONEY // 2


def test_a_game_that_an_older_release_let_in_is_played_but_not_recorded(secretary, monkeypatch):
    game = secretary.start(guarantee=1_000)
    monkeypatch.setattr(counters, "TOO_MUCH_MONEY", 1_000)
    game.knock_out("Di", "Cy").do("eliminate", player="Bo")
    assert send(game, "finish").json()["code"] == "too_much_money"
    with time_machine.travel(timezone.now() + timedelta(days=20)):
        assert expiry.purge() == 1
