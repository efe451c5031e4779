from itertools import islice, product
from unittest.mock import Mock

import pytest
from channels.routing import URLRouter
from channels.testing import WebsocketCommunicator
from django.core.cache import cache
from django.db import OperationalError
from pytest_django.asserts import assertContains

from blindup.common.spreadsheets import workbook_bytes
from blindup.hosting import child_process, disk, limits, owner, rates
from clock.game.codes import ALPHABET
from clock.live.consumer import websocket_urlpatterns
from clock.storage import writer
from tests.clock.conftest import game, send, wait  # noqa: F401
from tests.clock.night import plan_of
from tests.support.club_importing import SEASON, Secretary, as_uploads, long_history, zipped
from tests.support.server import ADMIN_CODE

# ruff: noqa: F811

pytestmark = pytest.mark.django_db

NEIGHBOUR = {"REMOTE_ADDR": "192.0.2.7"}


@pytest.fixture(autouse=True)
def _limits_on(settings, wait, monkeypatch):
    settings.RATE_LIMITS = True
    # How long a request computes for depends on the machine, so the tests of that say so.
    monkeypatch.setattr(limits, "FREE_MS", 10**9)
    cache.clear()


def unknown_codes(count):
    return ["ZZZZ" + "".join(end) for end in islice(product(ALPHABET, repeat=2), count)]


def create(client, admin_code=ADMIN_CODE, **extra):
    return client.post("/api/games", {"admin_code": admin_code}, "application/json", **extra)


def test_an_address_starts_120_games_an_hour(client, wait):
    rates.NEW_GAMES.adjust("127.0.0.1", 118)
    statuses = [create(client, code).status_code for code in ("x", "x", "abcd", "abcd", "abcd")]
    assert statuses == [400, 400, 201, 201, 429]
    wait(minutes=15)
    page = client.post("/start/", {"admin_code": ADMIN_CODE})
    assertContains(page, "Try again in 45 minutes", status_code=429)
    assert page["Retry-After"] == "2700"
    assert client.post("/load/").status_code == 429
    assert create(client, **NEIGHBOUR).status_code == 201
    wait(minutes=45)
    assert create(client).status_code == 201


@pytest.mark.parametrize("address", ["/g/{}", "/g/{}/tv", "/api/games/{}"])
def test_after_60_unknown_codes_only_games_already_opened_answer(client, game, wait, address):
    other = writer.create(plan_of(), admin_code=ADMIN_CODE)
    client.get(f"/api/games/{game.code}")
    *allowed, refused = unknown_codes(61)
    assert {client.get(f"/api/games/{code}").status_code for code in allowed} == {404}
    statuses = [client.get(address.format(c)).status_code for c in (refused, other.code, game.code)]
    assert statuses == [429, 429, 200]
    assert client.get(address.format(other.code), **NEIGHBOUR).status_code == 200
    wait(minutes=1)
    assert client.get(address.format(other.code)).status_code == 200


def test_a_room_that_asks_for_one_wrong_code_counts_once(client):
    assert {client.get("/api/games/ZZZZZZ").status_code for _ in range(100)} == {404}


@pytest.mark.django_db(transaction=True)
async def test_unknown_codes_count_on_the_websocket_too():
    async def close_code(code):
        screen = WebsocketCommunicator(URLRouter(websocket_urlpatterns), f"/ws/games/{code}")
        screen.scope["client"] = ("127.0.0.1", 1)
        await screen.connect(20)
        while (message := await screen.receive_output(20))["type"] != "websocket.close":
            pass
        await screen.disconnect(timeout=20)
        return message["code"]

    rates.UNKNOWN_CODES.adjust("127.0.0.1", 59)
    assert [await close_code(code) for code in unknown_codes(2)] == [4404, 4429]


def test_costly_calculations_run_out_and_the_game_goes_on(client, game, send, wait, monkeypatch):
    monkeypatch.setattr(limits, "FREE_MS", 0)
    rates.CALCULATION_MS.adjust("127.0.0.1", rates.CALCULATION_MS.most - 1)
    deal = "/deal/?format=json" + "&stack=1000&prize=10" * 40
    assert [client.get(deal).status_code for _ in range(2)] == [200, 429]
    assert "large calculations" in client.get(deal).json()["errors"]["__all__"][0]
    assert client.post("/join/").status_code == 429
    assert client.get(f"/g/{game.code}").status_code == send("replan").status_code == 200
    wait(minutes=5)
    assert client.get(deal).status_code == 200


@pytest.mark.parametrize(
    "page", ["/structure/", "/payouts/", "/deal/", "/worksheets/blinds/", "/start/", "/guide/"]
)
def test_each_calculator_declares_that_it_is_costly(client, page):
    rates.CALCULATION_MS.adjust("127.0.0.1", rates.CALCULATION_MS.most)
    assert client.get(page).status_code == 429


def test_a_workbook_is_counted_though_another_process_reads_it(client, monkeypatch):
    monkeypatch.setattr(limits, "FREE_MS", 0)
    monkeypatch.setattr(limits.time, "thread_time", lambda: 0)
    rates.CALCULATION_MS.adjust("127.0.0.1", rates.CALCULATION_MS.most - 1)
    workbook = workbook_bytes([["Small", "Big", "Minutes"], [25, 50, 20], [50, 100, 20]])
    answers = [
        client.post("/api/structures/import", {"file": as_uploads([workbook])}, **sender)
        for sender in ({}, {}, NEIGHBOUR)
    ]
    assert [answer.status_code for answer in answers] == [200, 429, 200]


def start_a_club(client, **extra):
    club = {"name": "Club", "currency": "EUR"}
    return client.post("/api/clubs", club, "application/json", **extra)


def test_an_address_stores_so_many_bytes_a_day_and_its_games_go_on(client, send, wait):
    secretary = Secretary(client)
    rates.STORED_BYTES.adjust("127.0.0.1", rates.STORED_BYTES.most - 1)
    assert client.post("/api/saved-clubs", {"file": as_uploads(["refused"])}).status_code == 400
    assert [secretary.send(SEASON).status_code for _ in range(2)] == [200, 429]
    wait(hours=4)
    assertContains(start_a_club(client), "Try again in 20 hours", status_code=429)
    assert (create(client).status_code, send("resume").status_code) == (201, 200)
    assert start_a_club(client, **NEIGHBOUR).status_code == 201
    wait(hours=20)
    assert start_a_club(client).status_code == 201


def test_a_small_zip_counts_as_what_was_found_in_it(client):
    secretary, packed = Secretary(client), zipped({"a.csv": long_history(20, 20)})
    rates.STORED_BYTES.adjust("127.0.0.1", rates.STORED_BYTES.most - 2 * len(packed))
    assert [secretary.send(one).status_code for one in (packed, SEASON)] == [200, 429]


def test_the_owner_of_a_computer_may_fill_it(client, monkeypatch):
    rates.STORED_BYTES.adjust("127.0.0.1", rates.STORED_BYTES.most)
    monkeypatch.setattr(owner, "is_owner", lambda request: True)
    assert start_a_club(client).status_code == 201


def test_a_nearly_full_disk_refuses_new_clubs_and_large_files_but_no_game(
    client, game, send, monkeypatch
):
    secretary, large = Secretary(client), [bytes(child_process.LARGE_BYTES)]
    monkeypatch.setattr(disk.shutil, "disk_usage", lambda _: Mock(free=disk.KEPT_FOR_GAMES - 1))
    for refused in (
        start_a_club(client),
        secretary.send(SEASON),
        client.post(f"{secretary.page}/import/preview"),
        client.post(f"/g/{game.code}/admin/club"),
        client.post("/api/saved-games", {"file": as_uploads(large)}),
        client.post(f"/api/games/{game.code}/screen", {"logo": as_uploads(large)}),
    ):
        assertContains(refused, "keeps the last of its disk for games", status_code=503)
    assert (create(client).status_code, send("resume").status_code) == (201, 200)
    assert client.post("/join/", {"photo": as_uploads(large)}).status_code != 503


def test_a_games_page_names_its_own_sockets_in_its_policy(client, game):
    policy = client.get(f"/g/{game.code}/tv", headers={"Host": "tv.test:8000"})[
        "Content-Security-Policy"
    ]
    [sources] = [part.split()[1:] for part in policy.split("; ") if part.startswith("connect-src")]
    assert set(sources) == {"'self'", "ws://tv.test:8000", "wss://tv.test:8000"}


def test_the_limits_by_address_can_be_switched_off(client, settings):
    settings.RATE_LIMITS = False
    for allowance in (rates.NEW_GAMES, rates.UNKNOWN_CODES, rates.CALCULATION_MS):
        allowance.adjust("127.0.0.1", allowance.most)
    assert (create(client).status_code, client.get("/g/ZZZZZZ").status_code) == (201, 404)


@pytest.mark.parametrize("limit", ["MOST_COMMANDS", "LARGEST_LOG"])
def test_a_full_log_takes_no_more_commands(send, monkeypatch, limit):
    monkeypatch.setattr(writer, limit, 1)
    assert (send("resume").status_code, send("pause").json()["code"]) == (200, "log_full")


def test_a_page_reloads_itself_while_the_database_is_away(client, monkeypatch):
    def fail(code):
        raise OperationalError

    monkeypatch.setattr(writer, "find", fail)
    response = client.get("/g/ZZZZZZ/tv")
    assertContains(response, "Back in a moment", status_code=503)
    assert response["Refresh"] == response["Retry-After"] == "5"
