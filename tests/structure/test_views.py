import csv
import html
import re
from io import BytesIO
from itertools import groupby

import pytest
from openpyxl import load_workbook

from structure.display.folds import groups_of, switch_folds
from structure.forms import PlanForm

EVENING = "/structure/?start=21:00&currency=EUR"


def link(response, marker):
    """The address of the first link whose markup, text included, holds the marker."""
    tag = next(a for a in re.findall(r"(?s)<a .*?</a>", response.text) if marker in a)
    return html.unescape(re.search(r'href="(.*?)"', tag)[1])


def test_the_page_opens_on_a_complete_plan_with_every_field(client):
    page = client.get("/").text
    assert "744,000" in page
    assert all(f'name="{name}"' in page for name in PlanForm.base_fields)


def test_json_has_the_public_keys(client):
    answer = client.get(f"{EVENING}&format=json").json()
    assert (answer["chips_in_play"], answer["target_big_blind"]) == (744_000, 49_600)
    assert (answer["prize_pool"], answer["prizes"]) == ("250.00", ["120.00", "80.00", "50.00"])
    assert answer["rows"][6] == {"kind": "break", "minutes": 15}
    assert answer["chips"][0] == {"value": 100, "per_player": 10, "total": 80}
    assert answer["warnings"] == []
    times = answer["forecast"]
    assert answer["starts_at"] < times["early"] < times["likely"] < times["late"]
    assert abs(times["likely"] - answer["ends_at"]) < 3_600_000


def test_csv_has_times_and_events(client):
    text = client.get(f"{EVENING}&format=csv").content.decode("utf-8-sig")
    rows = list(csv.reader(text.splitlines()))
    assert rows[1] == ["1", "100", "200", "0", "", "15", "", "", "21:15", ""]
    assert rows[7] == ["Break", "", "", "", "", "15", "", "", "22:45", "rebuys close, add-on"]
    assert rows[-1][rows[0].index("Overtime")] == "yes"


@pytest.mark.parametrize("wanted", ["json", "csv"])
def test_bad_input_is_a_400_with_errors_by_field(client, wanted):
    response = client.get(f"/structure/?players=1&format={wanted}")
    assert response.status_code == 400
    assert response.json() == {"errors": {"players": ["Enter a number from 2 to 2,000."]}}


def test_an_error_opens_its_fold_and_keeps_what_was_typed(client):
    response = client.get("/structure/?depth=<deep>")
    assert response.status_code == 400
    assert 'id="levels-group" name="group" open' in response.text
    assert 'id="advanced-fold" open' in response.text
    assert 'value="&lt;deep&gt;"' in response.text


@pytest.mark.parametrize("name", PlanForm.base_fields)
def test_nonsense_in_a_field_never_breaks_the_page(client, name):
    assert client.get("/", {name: "\x00" + "9" * 5_000}).status_code in (200, 400)


@pytest.mark.parametrize(
    "query",
    [
        "players=2000&stack=1000m&smallest_chip=1&level_minutes=1&start=9:00&end=9:00&break_every=1",
        "players=2&stack=10&smallest_chip=1&rebuys=none&addon_chips=0&bonus_chips=0&buy_in=0",
        "start=21:00&end=21:01&level_minutes=1",
    ],
)
def test_the_far_ends_have_a_page(client, query):
    assert client.get(f"/?{query}").status_code == 200


@pytest.mark.parametrize(("preset", "minutes"), [(1, 120), (2, 240), (3, 330), (4, 370)])
def test_a_preset_fills_its_time_and_needs_no_warning(client, preset, minutes):
    address = link(client.get(f"{EVENING}&date=2026-05-01&ante=fixed"), f'"preset-{preset}"')
    answer = client.get(f"{address}&format=json").json()
    assert answer["ends_at"] - answer["starts_at"] == minutes * 60_000
    assert answer["warnings"] == []
    assert len(set(answer["prizes"])) == 3
    stretches = groupby(answer["rows"], lambda row: row["kind"] == "break" or row["overtime"])
    assert all(sum(row["minutes"] for row in rows) <= 120 for rest, rows in stretches if not rest)


def test_a_fix_is_a_link_that_keeps_the_rest(client):
    address = link(client.get(f"{EVENING}&depth=20&players=5&names=Ann"), "fix-shallow_start")
    page = client.get(address).text
    assert "shallow_start" not in page
    assert 'name="players" value="5"' in page
    assert 'name="names" value="Ann"' in page


def test_the_payouts_link_gives_the_same_prizes(client):
    address = link(client.get(f"{EVENING}&shares=70 30"), "Try other payouts")
    assert client.get(f"{address}&format=json").json()["prizes"] == ["170.00", "80.00"]


def test_the_payouts_link_writes_the_pool_in_the_readers_way(client):
    page = client.get(f"{EVENING}&added_money=0,50", headers={"Accept-Language": "de"})
    assert page.context["payouts_query"].startswith("pool=250%2C50&")


def test_each_fold_says_what_is_set():
    form = PlanForm({"rebuys": "capped", "ante": "percent", "break_every": 4, "bonus_players": 1})
    assert form.is_valid()
    plan = form.plan()
    grouped = [fold for group in groups_of(form, plan).values() for fold in group.folds]
    assert [fold.summary for fold in switch_folds(form, plan) + grouped] == [
        "€10, up to 2 each in the first 1 h 30 min",
        "€15 for 60,000 chips, at the break",
        "8,000 for 1 player",
        "10% from level 4",
        "10 min every 4 levels",
        "Standard speed",
        "None",
        "Any time",
    ]


def test_the_rebuy_night_leaves_a_typed_end_alone(client):
    assert "end=23%3A45" in link(client.get(f"{EVENING}&end=23:45"), '"preset-3"')


def test_links_leave_out_a_start_that_was_never_typed(client):
    turbo = client.get(link(client.get("/"), '"preset-1"'))
    assert "start=" not in link(turbo, "edit-levels")
    assert "2 h ·" in turbo.text
    assert "start=21%3A00" in link(client.get(EVENING), "edit-levels")


def test_on_the_page_the_add_on_follows_the_rebuys(client):
    page = client.get(f"{EVENING}&rebuy_minutes=120")
    assert page.context["plan"].settings.addon_minutes == 120
    assert client.get(f"{EVENING}&rebuy_minutes=120&addon_minutes=100").status_code == 400


def test_the_page_has_the_terms_to_print_and_the_steps_to_the_pool(client):
    page = client.get(f"{EVENING}&cut_percent=10&cut_label=<Pot>&prize_list=100%25 %2B cup")
    assert ("Add-on", "60,000 chips for €15") in page.context["terms"]
    assert "Cut of the buy-ins (&lt;Pot&gt;)" in page.text
    assert page.context["prizes"] == ["€225 + cup"]


def test_the_spreadsheet_is_in_the_language_of_its_reader(client):
    content = client.get(f"{EVENING}&format=xlsx", headers={"Accept-Language": "fr"}).content
    rows = list(load_workbook(BytesIO(content)).active.values)
    assert (rows[0][0], rows[1][1], rows[7][0]) == ("Niveau", 100, "Pause")


def test_the_name_of_a_game_is_carried_through(client):
    page = client.get(f"{EVENING}&name=Friday")
    assert 'name="name" value="Friday"' in page.text
    assert "name=Friday" in link(page, '"preset-1"')


def test_only_a_browser_that_knows_a_club_is_shown_the_way_to_its_set_ups(client):
    assert "page=setups" not in client.get(EVENING).text
    client.cookies["clubs"] = "any"
    assert "page=setups" in client.get(EVENING).text
