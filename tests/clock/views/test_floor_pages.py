import csv
import io
import re
from decimal import Decimal

import pytest
from django.test import Client
from openpyxl import load_workbook

from clock.access import admin_codes
from clock.storage import writer
from tests.clock.night import plan_of
from tests.support.server import ADMIN_CODE

NAMES = ["Ann", "<b>Bo</b>", "=1+1", "李雷", "Li, Di"]
ADMIN_ONLY = ["admin", "admin/floor", "admin/log", "admin/cash", "admin/cash?format=csv"]


@pytest.fixture
def game(db, wait):
    plan = plan_of(players=5, bounty=Decimal(2), places=2, rounding=Decimal(1), tz="Asia/Tokyo")
    return writer.create(plan, name="Friday", admin_code=ADMIN_CODE, names=NAMES)


@pytest.fixture
def admin(game):
    client = Client()
    client.cookies[f"admin_{game.code}"] = admin_codes.token(game)
    return client


@pytest.fixture
def played(send, wait):
    """Ann wins 26 and every bounty, Bo 14, and two players tie for fourth."""
    send("resume")
    wait(minutes=20)
    send("eliminate", players=[4, 5], tie=True, by=[1])
    wait(minutes=30)
    send("eliminate", player=3, by=[1])
    send("eliminate", player=2, by=[1])
    assert send("finish").json()["prizes"] == ["26.00", "14.00"]


def rows_of(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def workbook_of(response):
    return load_workbook(io.BytesIO(response.content)).active


def test_results_have_places_money_and_each_knock_out_in_the_rooms_time(client, game, played):
    assert rows_of(client.get(f"/g/{game.code}/results?format=csv")) == [
        [
            "Place",
            "Player",
            "Prize",
            "Bounties",
            "Out in level",
            "Out at",
            "Knock-outs",
            "Other prize",
        ],
        ["1", "Ann", "26.00", "10.00", "", "", "4", ""],
        ["2", "<b>Bo</b>", "14.00", "0.00", "4", "2026-03-07 06:50", "0", ""],
        ["3", "'=1+1", "0.00", "0.00", "4", "2026-03-07 06:50", "0", ""],
        ["4", "李雷", "0.00", "0.00", "2", "2026-03-07 06:20", "0", ""],
        ["4", "Li, Di", "0.00", "0.00", "2", "2026-03-07 06:20", "0", ""],
    ]
    page = client.get(f"/g/{game.code}/results").text
    assert "Out in level 2, at 06:20" in page
    assert "7 March 2026" in page


def test_results_during_the_game_say_who_is_still_in(client, game):
    page = client.get(f"/g/{game.code}/results").text
    assert "Results so far" in page
    assert page.count("Still in") == 5


@pytest.mark.parametrize("path", ["results", "admin/cash"])
def test_names_stay_text_in_pages_and_spreadsheets(admin, game, played, path):
    url = f"/g/{game.code}/{path}"
    page = admin.get(url).text
    assert "&lt;b&gt;Bo&lt;/b&gt;" in page
    assert "<b>Bo" not in page
    cells = [cell for row in workbook_of(admin.get(f"{url}?format=xlsx")) for cell in row]
    assert {cell.value for cell in cells if cell.data_type == "s"} >= set(NAMES)
    assert "f" not in {cell.data_type for cell in cells}
    assert "'=1+1" in {cell for row in rows_of(admin.get(f"{url}?format=csv")) for cell in row}


def test_a_paid_mark_changes_nothing_that_a_viewer_can_fetch_but_the_version(game, send, played):
    def seen():
        viewer, url = Client(), f"/g/{game.code}"
        pages = ["", "/tv", "/share", "/results", "/results?format=csv", "/again"]
        answers = [viewer.get(url + page) for page in pages]
        answers.append(viewer.get(f"/api/games/{game.code}"))
        version = re.compile(r'"version": ?\d+')
        sheet = list(workbook_of(viewer.get(f"{url}/results?format=xlsx")).values)
        return sheet, [(one.get("Location"), version.sub("", one.text)) for one in answers]

    # The first payment shows only in how long the game is kept.
    assert send("pay", player="Ann", amount=1).status_code == 200
    before = seen()
    assert send("mark_paid", player="Ann").status_code == 200
    assert seen() == before


@pytest.mark.parametrize("path", ADMIN_ONLY)
def test_a_viewer_is_sent_to_sign_in(client, game, path):
    assert client.get(f"/g/{game.code}/{path}").url == f"/g/{game.code}/login"


def test_a_viewer_cannot_mark_anyone_as_paid(client, game):
    assert client.post(f"/g/{game.code}/admin/cash", {"paid": 1}).url == f"/g/{game.code}/login"
    assert writer.find(game.code).version == 0


def test_pasted_names_are_read_back_before_they_are_added(admin, game):
    url = f"/g/{game.code}/admin/names"
    read = admin.post(url, {"names": "1. ann\n2. <i>Zoë\x00"}).text
    assert "2 names read." in read
    assert "That adds 2 entries" in read
    assert "<bdi>ann</bdi> (twice)" in read
    assert "<bdi>&lt;i&gt;Zoë</bdi></li>" in read
    assert "at most 60 characters" in admin.post(url, {"names": "x" * 61}).text
    assert writer.find(game.code).version == 0
