"""A table of shares, from the planner and the calculator to a game and its file."""

from urllib.parse import urlsplit

import pytest
from django.http import QueryDict

from blindup.common.problems import Problem
from clock.storage import writer
from clock.storage.game_files.loading import read_game
from clock.storage.game_files.saving import write_game
from clubs import setups
from structure.forms import PlanForm
from tests.clock.storage.game_files.test_loading import with_value
from tests.clock.views.phones.table import Host

SENT = [{"from": 2, "shares": [100]}, {"from": 6, "shares": [62.5, "37.5"]}]
SHOWN = [{"from": 2, "shares": ["100"]}, {"from": 6, "shares": ["62.5", "37.5"]}]
GAP = "2-4: 100\n7-9: 60 40"


@pytest.fixture
def host(db, wait):
    return Host(prize_table=SENT, buy_in=40, rounding=1)


def test_the_prizes_follow_a_late_entry_until_other_shares_are_chosen(host):
    assert (host.get()["prizes"], host.get()["terms"]["prize_table"]) == (["200.00"], SHOWN)
    assert host.do("enter", name="Fay")["prizes"] == ["150.00", "90.00"]
    assert host.do("set_prizes", rounding=5)["terms"]["prize_table"] == SHOWN
    assert host.do("set_prizes", shares=[50, 50])["terms"]["prize_table"] == []
    assert host.do("set_prizes", prize_table="2-9: 75 25")["prizes"] == ["180.00", "60.00"]
    assert host.do("set_prizes", prize_table="")["terms"]["shares"] == []


@pytest.mark.parametrize(
    "table", [GAP, [{"from": 2}], [{"shares": [100]}], [{"from": [], "shares": {}}]]
)
def test_a_command_refuses_a_bad_table_at_its_field(host, table):
    refused = host.command("set_prizes", prize_table=table)
    assert (refused.status_code, list(refused.json()["errors"])) == (400, ["prize_table"])


def test_it_stays_in_a_file_a_set_up_and_the_next_game(host, client):
    game = writer.find(host.code)
    table, saved = game.state.settings.prize_table, write_game(game)
    assert read_game(saved).state.settings.prize_table == table
    with pytest.raises(Problem, match="damaged"):
        read_game(with_value(saved, ("opening", "settings", "prize_table", 0, "shares", 0), "99"))
    again = urlsplit(client.get(f"/g/{host.code}/again").url).query
    for form in PlanForm(QueryDict(again)), PlanForm(setups.fields_of(again)):
        assert form.is_valid()
        assert form.settings().prize_table == table


@pytest.mark.parametrize("address", ["/structure/", "/payouts/"])
def test_a_page_keeps_a_table_with_a_gap_and_says_where_it_is(client, db, address):
    page = client.get(address, {"prize_table": GAP})
    assert page.context["form"].errors == {"prize_table": ["No line is for 5 entries."]}
    assert GAP in page.text


def test_the_calculator_takes_the_line_for_its_players(client):
    asked = {"pool": 100, "players": 7, "prize_table": ["2-4: 100", "5-7: 60 40"], "format": "json"}
    assert client.get("/payouts/", asked).json()["prizes"] == ["60.00", "40.00"]
