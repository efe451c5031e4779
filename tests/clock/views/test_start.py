import re
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

import pytest
from django.test import Client
from pytest_django.asserts import assertContains, assertNotContains

from clock.access import admin_codes
from clock.live.snapshots import snapshot_of
from clock.models import Game, Starter
from clock.storage import writer
from tests.clock.night import NINE_PM
from tests.clock.storage.game_files.nights import do

pytestmark = pytest.mark.django_db

PLAN = urlencode(
    {"players": 9, "stack": "30k", "start": "20:00", "end": "1:30", "tz": "Asia/Tokyo"}
)


def names_in(game):
    return [player["name"] for player in snapshot_of(game)["players"] if player["name"]]


def test_the_page_sums_up_the_plan_and_leads_back_to_it(client):
    response = client.get(f"/start/?{PLAN}")
    for text in ("9 players", "30,000 chips", "likely over at 0"):
        assertContains(response, text)
    assert response.context["planner_url"] == f"/structure/?{PLAN}"
    assert not Game.objects.exists()


def test_starting_makes_the_planned_game_and_signs_this_device_in(client):
    response = client.post(f"/start/?{PLAN}", {"name": " Friday ", "admin_code": "River7"})
    game = Game.objects.get()
    assert response.url == f"/g/{game.code}/admin"
    assert client.get(response.url).status_code == 200
    snapshot = snapshot_of(game)
    assert (game.name, snapshot["status"]) == ("Friday", "ready")
    assert (snapshot["counters"]["entries"], snapshot["terms"]["stack"]) == (9, 30_000)


@pytest.mark.parametrize("code", ["abc", "thirteenchars", "ab\0cd", "no/slash"])
def test_a_bad_admin_code_keeps_what_was_typed(client, code):
    response = client.post("/start/", {"name": "Friday", "admin_code": code})
    assertContains(response, 'value="Friday"', status_code=400)
    assert list(response.context["form"].errors) == ["admin_code"]
    assert not Game.objects.exists()


def test_the_planners_button_makes_the_game_that_was_shown_and_only_once():
    browser = Client(enforce_csrf_checks=True)
    browser.cookies["has_tvs"] = "any"
    page = browser.get("/?start=20:00&end=22:00&name=Friday&phones=ask").context
    sent = dict(parse_qsl(page["typed_query"]), csrfmiddlewaretoken=str(page["csrf_token"]))
    first, second = (browser.post("/start/", sent) for _tap in range(2))
    game = Game.objects.get()
    assert Starter.objects.get().game == game
    assert first.url == second.url == f"/g/{game.code}/admin"
    assert browser.get(first.url).status_code == 200
    assert game.state.rows == page["plan"].structure.rows
    assert (game.name, game.state.phones) == ("Friday", "ask")


def test_a_posted_plan_with_a_mistake_goes_back_whole(client):
    response = client.post("/start/", {"players": "lots", "admin_code": "river7"})
    assert response.url == "/structure/?players=lots"
    assert not Game.objects.exists()


def offered(browser):
    return re.findall(r'href="/g/(\w+)/admin"', browser.get("/").text)


def test_a_false_start_is_not_offered_once_the_real_game_is_over(client):
    client.post("/start/")
    client.post("/start/", {"name": "Friday"})
    real = do(writer.find(Game.objects.get(name="Friday").code), "resume")
    assert Game.objects.count() == 2
    assert offered(client) == [real.code]
    do(real, "finish", force=True)
    assert not offered(client)


@pytest.mark.parametrize(
    ("typed", "is_kept"), [({}, False), ({"name": "Friday"}, True), ({"names": "Ann\nBo"}, True)]
)
def test_only_a_prepared_game_is_offered_after_waiting_a_day(client, typed, is_kept):
    client.post("/start/", typed)
    game = Game.objects.get()
    for hours, is_offered in ((23, True), (25, is_kept)):
        Game.objects.update(created_at=game.created_at - timedelta(hours=hours))
        assert offered(client) == [game.code] * is_offered


def test_the_first_page_leads_back_to_this_browsers_games(client):
    for name in ("Friday", "Forgotten", "Saturday"):
        client.post("/start/", {"name": name})
    playing, forgotten, waiting = (writer.find(game.code) for game in Game.objects.order_by("pk"))
    playing = do(do(playing, "resume"), "eliminate")
    assert offered(client) == [playing.code, waiting.code]
    assertContains(client.get("/"), "Level 1 · 7 of 8 left")
    do(playing, "finish", force=True)
    admin_codes.change_code(waiting, "other1")
    assert offered(client) == [forgotten.code]
    assert not offered(Client())


def test_an_admin_code_in_the_address_is_not_taken(client):
    assertNotContains(client.get("/start/?admin_code=river7"), 'value="river7"')
    client.post("/start/?admin_code=river7")
    assert not admin_codes.has_chosen_code(Game.objects.get())


@pytest.mark.parametrize("method", ["get", "post"])
def test_an_invalid_plan_goes_back_to_the_planner_with_its_errors(client, method):
    response = getattr(client, method)("/start/?players=lots", follow=True)
    assert response.redirect_chain == [("/structure/?players=lots", 302)]
    assertContains(response, "Enter a number.", status_code=400)


@pytest.mark.parametrize(
    ("query", "body"),
    [
        ("names=Ann&names=Bo+Li", {}),
        ("names=Ann%0D%0ABo+Li", {}),
        ("", {"names": ["Ann", "Bo Li"]}),
        ("names=Cy", {"names": "1. Ann\r\n2. Bo Li"}),
    ],
)
def test_names_reach_the_game(client, query, body):
    client.post(f"/start/?{query}", {"admin_code": "river7", **body})
    assert names_in(Game.objects.get()) == ["Ann", "Bo Li"]


@pytest.mark.parametrize(
    "names", ["Ann\nann", "x" * 61, "\n".join(f"P{n}" for n in range(2_001))], ids=len
)
def test_bad_names_get_an_error_beside_them(client, names):
    response = client.post("/start/", {"admin_code": "river7", "names": names})
    assert response.status_code == 400
    assert list(response.context["form"].errors) == ["names"]


def test_another_site_cannot_start_a_game():
    response = Client(enforce_csrf_checks=True).post("/start/", {"admin_code": "river7"})
    assert response.status_code == 403


def test_the_page_says_when_the_game_is_deleted(client, wait):
    day = NINE_PM + timedelta(days=20)
    response = client.get(f"/start/?start=19:30&end=23:30&tz=UTC&date={day:%Y-%m-%d}")
    kept = day + timedelta(days=7)
    assertContains(response, f"kept until {kept.day} {kept:%B %Y}")


def test_names_are_shown_as_they_were_read(client):
    response = client.post("/start/names/8", {"names": "Ann, Bo\n<b>Cy"})
    for text in ("3 names read.", "5 entries will still have no name.", "&lt;b&gt;Cy"):
        assertContains(response, text)
    only_named = client.post("/start/names/8", {"names": "Ann, Bo", "only_named": "on"})
    assertNotContains(only_named, "no name")


@pytest.mark.parametrize(("names", "is_ticked"), [("Ann\nBo\nCy", True), ("Ann\nBo", False)])
def test_a_full_list_of_names_is_taken_to_be_everyone(client, names, is_ticked):
    form = client.get("/start/", {"players": 3, "names": names}).context["form"]
    assert form["only_named"].value() is is_ticked


@pytest.mark.parametrize(
    ("names", "only_named", "entries"),
    [("Ann\nBo\nCy", "on", 3), ("Ann\nBo\nCy", "", 9), ("Ann", "on", 9), ("", "on", 9)],
)
def test_absent_players_can_be_left_out_with_their_buy_ins(client, names, only_named, entries):
    client.post(
        f"/start/?{PLAN}", {"admin_code": "river7", "names": names, "only_named": only_named}
    )
    counters = snapshot_of(Game.objects.get())["counters"]
    assert (counters["entries"], counters["prize_pool"]) == (entries, f"{10 * entries}.00")


def test_a_prize_list_given_line_by_line_reaches_the_game(client):
    client.post("/start/?prize_list=Hamper&prize_list=Wine", {"admin_code": "river7"})
    assert snapshot_of(Game.objects.get())["prize_items"][:2] == ["Hamper", "Wine"]
