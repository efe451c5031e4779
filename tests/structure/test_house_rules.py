from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from structure.forms import PlanForm
from structure.planning.rows import Level
from structure.query import as_query
from structure.sheets.packing import pack_rows

CHARITY_NIGHT = (
    "players=20&buy_in=25&bounty=5&cut_per_entry=2&cut_percent=10&addon_chips=0&rebuy_price=20"
    "&rebuys_expected=0.3&rebuy_bounty=off&extras_cut_percent=100&added_money=50&cut_label=Hospice"
)


def plan(client, query):
    return client.get(f"/structure/?start=21:00&format=json&{query}").json()


def settings_of(data):
    form = PlanForm(data)
    assert form.is_valid(), form.errors
    return form.plan().settings


@pytest.mark.parametrize(
    ("guarantee", "pool", "made_up"), [("", "374.00", "0.00"), ("400", "400.00", "26.00")]
)
def test_cuts_added_money_and_a_guarantee_make_the_pool(client, guarantee, pool, made_up):
    answer = plan(client, f"{CHARITY_NIGHT}&guarantee={guarantee}")
    assert (answer["prize_pool"], answer["cut"], answer["made_up"]) == (pool, "196.00", made_up)


def test_a_rebuy_counts_for_its_own_chips(client):
    query = "rebuy_chips=10000&addon_chips=0&bonus_chips=0&case=100x200,1000x100,5000x30"
    answer = plan(client, query)
    assert answer["chips_in_play"] == 8 * 30_000
    assert "chips_short" not in str(answer["warnings"])
    assert "chips_short" in str(plan(client, f"{query}&rebuy_chips=")["warnings"])


def test_a_prize_list_overrides_the_places_and_shares(client):
    answer = plan(client, "prize_list=100 %2B trophy&prize_list=Hamper&places=2&shares=50 30 20")
    assert answer["prize_items"][:2] == ["trophy", "Hamper"]
    assert answer["prizes"][0] == "100.00"


def test_a_pool_too_small_for_its_list_warns(client):
    assert "prizes_short" in str(plan(client, "prize_list=200%0A200")["warnings"])


@pytest.mark.parametrize(
    ("rounding", "prizes", "step"), [("", [40, 25, 15], "5.00"), ("10", [40, 20, 20], "10.00")]
)
def test_the_usual_rounding_keeps_the_prizes_apart(client, rounding, prizes, step):
    answer = plan(client, f"rebuys=none&addon_chips=0&rounding={rounding}")
    assert (answer["prizes"], answer["rounding"]) == ([f"{n}.00" for n in prizes], step)


@pytest.mark.parametrize(
    "query",
    [
        "cut_per_entry=11",
        "cut_per_entry=6&bounty=5",
        "cut_percent=101",
        "rebuy_chips=150",
        "prize_list=50%25%0A40%25",
        "keep_time=maybe",
        "bounty=5&rebuy_price=4",
    ],
)
def test_impossible_terms_are_refused_beside_their_field(client, query):
    assert list(plan(client, query)["errors"]) == [query.partition("=")[0]]


def test_a_rebuy_with_no_bounty_may_cost_less_than_one(client):
    assert "errors" not in plan(client, "bounty=5&rebuy_price=4&rebuy_bounty=off")


def test_the_address_keeps_every_rule():
    more = {"prize_list": ["62.5%", "37.5% + cup", "Hamper"], "rebuy_chips": 5_000}
    switches = {"credit_knockouts": True, "keep_time": "on", "hard_stop": 1}
    settings = settings_of(QueryDict(CHARITY_NIGHT).dict() | more | switches)
    assert (settings.rebuy_bounty, settings.hard_stop) == (False, True)
    assert settings_of(QueryDict(urlencode(as_query(settings)))) == settings


@pytest.mark.parametrize(
    ("fields", "minutes"),
    [({"end": "23:00"}, 20), ({"hard_stop": "on"}, 20), ({"end": "23:00", "hard_stop": "on"}, 120)],
)
def test_own_levels_set_the_end_unless_one_is_promised(fields, minutes):
    rows = pack_rows([Level(small=25, big=50, minutes=20)])
    settings = settings_of({"rows": rows, "start": "21:00", **fields})
    assert settings.ends_at - settings.starts_at == minutes * 60_000


def test_an_end_to_be_promised_starts_as_that_of_the_own_levels(client):
    rows = pack_rows([Level(small=25, big=50, minutes=20)] * 3)
    page = client.get("/", {"rows": rows, "start": "21:00", "hard_stop": "on"})
    assert page.context["form"].typed()["end"] == page.context["ends"] == "22:00"


@pytest.mark.parametrize(
    ("query", "code"),
    [
        ("players=3&places=5", "too_many_places"),
        ("players=3&prize_list=1st 90 2nd-5th 10", "too_many_places"),
        ("ante=big_blind&ante_from=40", "late_ante"),
    ],
)
def test_a_setting_that_would_come_to_nothing_is_remarked_on(client, db, query, code):
    query += "&start=21:00"
    warnings = client.get(f"/structure/?format=json&{query}").json()["warnings"]
    [message] = [warning["message"] for warning in warnings if warning["code"] == code]
    assert message in client.get(f"/structure/?{query}").text
    assert message in client.get(f"/start/?{query}").context["warnings"]
