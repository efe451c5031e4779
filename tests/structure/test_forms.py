from datetime import UTC, datetime
from decimal import Decimal
from urllib.parse import urlencode

import pytest
import time_machine
from django.http import QueryDict
from hypothesis import given
from hypothesis import strategies as st

from blindup.common.instants import MINUTE_MS, to_datetime
from structure.forms import PlanForm
from structure.planning.rows import Level
from structure.planning.schedule import minutes_available
from structure.query import as_query
from structure.sheets.packing import pack_rows
from tests.structure.planning.evenings import evening, evenings


def at(hour, minute=0):
    return time_machine.travel(datetime(2026, 5, 1, hour, minute, tzinfo=UTC), tick=False)


def settings_of(query, **options):
    form = PlanForm(QueryDict(query), **options)
    assert form.is_valid(), form.errors
    return form.plan().settings


def test_an_empty_request_takes_every_default():
    with at(12):
        assert settings_of("") == evening(auto_rounding=True)


@pytest.mark.parametrize(
    ("now", "query", "start"),
    [
        ((19, 31), "", "05-01 19:35"),
        ((18, 20), "", "05-01 21:00"),
        ((23, 58), "", "05-02 00:00"),
        ((0, 30), "", "05-01 00:30"),
        ((1, 45), "", "05-01 21:00"),
        ((0, 30), "start=21:00", "04-30 21:00"),
        ((19, 0), "start=21:00&end=20:00", "05-01 21:00"),
        ((22, 0), "start=&tz=europe/paris", "05-01 22:00"),
        ((12, 0), "date=2026-06-05&tz=America/New York", "06-06 01:00"),
    ],
)
def test_the_start_is_the_one_that_is_meant(now, query, start):
    with at(*now):
        assert f"{to_datetime(settings_of(query).starts_at):%m-%d %H:%M}" == start


@pytest.mark.parametrize(("day", "hours"), [("03-28", 6), ("10-24", 8), ("05-01", 7)])
def test_a_night_when_the_clocks_change_has_its_real_length(day, hours):
    settings = settings_of(f"start=21:00&end=04:00&tz=Europe/Paris&date=2026-{day}")
    assert minutes_available(settings) == hours * 60


def test_what_people_type_is_read():
    typed = settings_of("stack=20k&addon_chips=60 000&buy_in=€7,50&start=9pm&end=2h30&bounty=")
    assert typed == settings_of("buy_in=7.5&start=21:00")


@pytest.mark.parametrize(
    "query",
    [
        "stack=10000&smallest_chip=25",
        "smallest_chip=500",
        "stack=21000&smallest_chip=700",
        "players=2&places=3",
        "rebuys=none&rebuy_minutes=x&rebuy_price=0&bounty=5&addon_minutes=10",
        "addon_chips=&addon_minutes=1&rebuy_minutes=90&addon_share=900",
        "ante_fixed=0&ante_percent=&break_minutes=0&rebuy_cap=0",
    ],
)
def test_no_add_on_or_bonus_left_out_and_no_unused_field_gets_a_request_refused(query):
    with at(12):
        settings = settings_of(query)
    assert settings.stack % settings.smallest_chip == 0


@pytest.mark.parametrize(
    ("query", "field"),
    [
        ("players=1", "players"),
        ("players=", "players"),
        ("stack=900&smallest_chip=100", "stack"),
        ("stack=20050&smallest_chip=100", "stack"),
        ("bonus_chips=150&smallest_chip=100", "bonus_chips"),
        ("start=21:00&end=21:10&level_minutes=15", "end"),
        ("rebuy_minutes=90&addon_minutes=60", "addon_minutes"),
        ("stack=20050", "stack"),
        ("stack=500", "stack"),
        ("smallest_chip=300", "stack"),
        ("addon_chips=125", "addon_chips"),
        ("addon_minutes=60", "addon_minutes"),
        ("rebuy_minutes=120", "addon_minutes"),
        ("start=21:00&end=21:10", "end"),
        ("start=02:00&level_minutes=60", "end"),
        ("bounty=20", "bounty"),
        ("tz=../../etc", "tz"),
        ("tz=Europe", "tz"),
        ("date=9999-12-31", "date"),
        ("date=03/04/2026", "date"),
        ("ante=percent&ante_percent=0", "ante_percent"),
        ("buy_in=5&bounty=6", "bounty"),
        ("places=2&shares=50 30 20", "shares"),
        ("players=2&shares=50 30 20", "shares"),
        ("speed=%00", "speed"),
    ],
)
def test_a_bad_field_is_the_only_one_blamed(query, field):
    assert list(PlanForm(QueryDict(query)).errors) == [field]


def test_receivers_fields_keep_in_proportion_to_the_stack():
    query = "stack=5k&smallest_chip=100&addon_chips=60000&bonus_chips=500"
    settings = settings_of(query, following=["smallest_chip", "addon_chips"])
    assert (settings.smallest_chip, settings.addon_chips, settings.bonus_chips) == (25, 15_000, 500)


def test_json_numbers_lists_and_nulls_are_read():
    form = PlanForm(
        {"players": 6.0, "rebuys_expected": 1.125, "shares": [60, 40], "stack": None, "bounty": 0},
        currency="GBP",
    )
    assert form.is_valid(), form.errors
    settings = form.settings()
    assert (settings.players, settings.rebuys_expected) == (6, Decimal("1.125"))
    assert (settings.shares, settings.stack, settings.currency) == ((60, 40), 20_000, "GBP")
    assert list(PlanForm({"players": 1.125}).errors) == ["players"]


def test_own_rows_set_the_end_and_a_chip_that_pays_them():
    form = PlanForm({"rows": pack_rows([Level(small=25, big=50, minutes=20)])})
    assert form.is_valid()
    settings = form.plan().settings
    assert (settings.ends_at - settings.starts_at, settings.smallest_chip) == (20 * MINUTE_MS, 25)


def test_own_rows_need_no_usual_stack_and_no_time_before_the_usual_end():
    rows = pack_rows([Level(small=5, big=10, minutes=20)])
    settings = settings_of(f"rows={rows}&stack=550&start=02:25")
    assert (settings.stack, settings.smallest_chip) == (550, 5)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8)
JSON = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.text(max_size=2), SCALARS)


@given(st.dictionaries(st.sampled_from(list(PlanForm.base_fields)), JSON, max_size=3))
def test_any_json_gives_a_plan_or_blames_a_field(data):
    form = PlanForm(data)
    checked_against_others = {"stack", "end", "addon_minutes"}
    assert set(form.errors) <= {*data, *checked_against_others}
    assert form.errors or form.plan().structure.rows


@given(evenings())
def test_a_query_gives_its_settings_again(settings):
    assert settings_of(urlencode(as_query(settings))) == settings


def test_a_query_keeps_the_prizes():
    settings = settings_of("shares=62.5 37.5&rounding=0.01&buy_in=7.5&tz=Asia/Tokyo&currency=JPY")
    assert settings_of(urlencode(as_query(settings))) == settings


@pytest.mark.parametrize(
    ("query", "field", "meant"),
    [
        ("start=7:30 pm&end=11:30", "end", "11:30 pm"),
        ("start=8pm&end=12:30", "end", "12:30 am"),
        ("start=7:30&end=11:30 pm", "start", "7:30 pm"),
    ],
)
def test_a_time_that_lacks_its_pm_is_asked_about(query, field, meant):
    errors = PlanForm(QueryDict(query)).errors
    assert errors == {field: [f"Do you mean {meant}? Add am or pm to say which."]}


@pytest.mark.parametrize(
    "query", ["start=7:30 pm&end=1:30", "start=7pm&end=11am", "start=10:00&end=23:00"]
)
def test_times_with_one_likely_reading_are_taken(query):
    form = PlanForm(QueryDict(query))
    assert form.is_valid()
    assert "long_night" not in [warning.code for warning in form.plan().warnings]
