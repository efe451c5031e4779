import json

import pytest

from structure.display.timetable import _average_stack
from structure.planning.chip_case.deal import Demand
from structure.planning.chips import recommended_chips
from structure.planning.defaults import FOLLOW_THE_CASE
from tests.clock.night import plan_of
from tests.clubs.secretary import fields_of

DEALERS = {"name": "Dealers", "price": 5, "chips": 2000}


def plan(client, *charges, **more):
    query = {"format": "json", "charges": json.dumps(charges), **more}
    return client.get("/structure/", query).json()


def test_the_planner_counts_their_chips_and_what_they_add_to_the_pool(client):
    without, with_it = plan(client), plan(client, DEALERS | {"to": "pool"})
    assert with_it["chips_in_play"] - without["chips_in_play"] == 8 * 2000
    assert float(with_it["prize_pool"]) - float(without["prize_pool"]) == 8 * 5


@pytest.mark.parametrize(
    ("terms", "entries"),
    [({}, 10), ({"reentries": 2}, 13), ({"reentries": 1, "reentries_expected": 4}, 20)],
)
def test_the_planner_expects_the_re_entries_that_are_allowed(client, terms, entries):
    night = {"players": 10, "buy_in": 20, "stack": 20_000, "rebuys": "none", "bonus_chips": 0}
    table = {"addon_chips": 0, "prize_table": "2-10: 100\n11: 60 40"}
    planned = plan(client, DEALERS | {"to": "pool"}, **night, **table, **terms)
    assert planned["chips_in_play"] == entries * 22_000
    assert float(planned["prize_pool"]) == entries * 25
    assert len(planned["prizes"]) == (2 if terms else 1)


def test_a_case_is_fitted_to_a_chip_that_pays_them(client):
    case = {"case": "25x150,100x150,500x100,1000x100", "following": ",".join(FOLLOW_THE_CASE)}
    fitted = plan(client, DEALERS | {"chips": 250}, **case)
    assert "errors" not in fitted


def test_with_no_script_each_sending_brings_one_more_row(client, db):
    sent = fields_of(client.get("/")) | {"charges-0-name": "Hall", "charges-0-price": "2,50"}
    page = client.get("/structure/", sent)
    assert [(one.name, str(one.price)) for one in page.context["plan"].settings.charges] == [
        ("Hall", "2.50")
    ]
    assert fields_of(page)["charges-1-name"] == ""


@pytest.mark.parametrize(
    ("second", "error"),
    [
        ({"name": ""}, "Charge 2, Name: Enter a name."),
        ({"name": "hall"}, "Charge 2, Name: Another charge is called hall."),
        (
            {"chips": "150"},
            "Charge 2, Chips that it adds: Enter a multiple of the smallest chip, 100.",
        ),
    ],
)
def test_an_impossible_charge_gets_an_error_and_nothing_typed_is_lost(client, db, second, error):
    rows = {"name": "Hall", "price": "5"}, {"name": "Tip", "price": "1,5", "to": "side"} | second
    sent = {f"charges-{at}-{key}": row[key] for at, row in enumerate(rows) for key in row}
    page = client.get("/structure/", {"charges": "", **sent})
    assert page.context["form"].errors == {"charges": [error]}
    assert fields_of(page).items() >= sent.items()


def test_the_chips_set_out_cover_the_re_entries_and_the_first_level_has_none():
    night = {"players": 10, "stack": 20_000, "rebuys": "none", "addon_chips": 0, "bonus_chips": 0}
    planned = plan_of(**night, reentries=2)
    settings = planned.settings
    chips = recommended_chips(settings, [100, 500, 1000, 5000, 25_000], ())
    assert sum(one.value * one.total for one in chips) == 260_000
    assert Demand.of(settings).total == 260_000
    assert _average_stack(planned, 1) == 20_000
