"""Times of day on the pages, and what the pages say about the end."""

from datetime import UTC, date, datetime, time

import pytest
import time_machine
from hypothesis import given
from hypothesis import strategies as st

from blindup.common.instants import to_datetime
from blindup.common.times_of_day import readings, write_time
from structure.planning.rows import Level
from structure.sheets.packing import pack_rows
from tests.structure.test_views import link

SLOW_ROWS = pack_rows([Level(small=100 * n, big=200 * n, minutes=30) for n in range(1, 21)])
OWN = f"start=19:30&end=23:30&rows={SLOW_ROWS}"


def at(now):
    moment = datetime.combine(date(2026, 5, 1), time.fromisoformat(now), UTC)
    return time_machine.travel(moment, tick=False)


def night(page):
    settings = page.context["plan"].settings
    return " to ".join(f"{to_datetime(t):%d %H:%M}" for t in (settings.starts_at, settings.ends_at))


@pytest.mark.parametrize(
    ("now", "query", "meant"),
    [
        ("19:30", "start=7:30&end=11:30", "01 19:30 to 01 23:30"),
        ("07:15", "start=7:30&end=11:30", "01 19:30 to 01 23:30"),
        ("19:30", "start=9:30&end=1:30", "01 21:30 to 02 01:30"),
        ("19:30", "start=8&end=12", "01 20:00 to 02 00:00"),
        ("19:30", "start=7:30 pm&end=11:30", "01 19:30 to 01 23:30"),
        ("19:30", "start=7:30&end=23:30", "01 19:30 to 01 23:30"),
        ("19:30", "start=10&end=11:30 pm", "01 22:00 to 01 23:30"),
        ("19:30", "start=8", "01 20:00 to 02 02:30"),
        ("19:30", "start=8&length=120", "01 20:00 to 01 22:00"),
        ("19:30", "end=11", "01 19:30 to 01 23:00"),
        ("18:00", "end=8:30", "01 18:00 to 01 20:30"),
        ("12:30", "end=2:30", "01 21:00 to 02 02:30"),
        ("09:00", "start=1&end=5", "01 13:00 to 01 17:00"),
        ("00:20", "start=12:30&end=3", "01 00:30 to 01 03:00"),
        ("00:20", "start=12:30&end=3&date=2026-05-09", "09 12:30 to 09 15:00"),
        ("09:00", "start=10:00&end=23:00", "01 10:00 to 01 23:00"),
        ("09:00", "start=9:30&end=13:30", "01 09:30 to 01 13:30"),
        ("09:00", "start=09:30&end=1:30", "01 09:30 to 01 13:30"),
        ("09:00", "start=10am&end=2am", "01 10:00 to 02 02:00"),
    ],
)
def test_every_page_takes_the_nearest_evening(client, db, now, query, meant):
    with at(now):
        assert night(client.get(f"/structure/?{query}")) == meant
        assert night(client.get(f"/start/?{query}")) == meant


def test_a_script_keeps_the_24_hour_clock(client):
    with at("19:30"):
        plan = client.get("/structure/?format=json&start=9:30&end=1:30").json()
    assert f"{to_datetime(plan['starts_at']):%H:%M}" == "09:30"
    assert plan["warnings"][0]["fix"] == {"end": "13:30"}


def test_the_reading_is_said_and_a_link_changes_it(client):
    with at("07:00"):
        page = client.get("/?start=7:30&end=11:30")
        assert "19:30 in the evening" in page.text
        assert "23:30 in the evening" in page.text
        morning = client.get(link(page, "Or 07:30 in the morning?"))
        assert night(morning) == "01 07:30 to 01 11:30"
        assert night(client.get(link(page, "Or 11:30 in the morning?"))) == night(morning)
        long = client.get(link(client.get("/?start=19:30&end=2:30"), "Or 14:30 in the afternoon?"))
        assert night(long).endswith(" 14:30")
        assert "reading-" not in client.get("/?start=19:30&end=23:30").text


@pytest.mark.parametrize("end", ["19:00", "19:30", "7 pm"])
def test_an_end_before_the_start_is_asked_about_once(client, db, end):
    with at("19:30"):
        page = client.get(f"/?start=19:30&end={end}")
        assert "so the game would last 2" in page.context["form"].errors["end"][0]
        assert client.get(f"/start/?start=19:30&end={end}").status_code == 302
        address = link(page, "the next day")
        assert night(client.get(address)).startswith("01 19:30 to 02 19:")
        assert client.get(address.replace("/structure/", "/start/")).status_code == 200


@given(st.times().map(lambda value: value.replace(second=0, microsecond=0, fold=0)))
def test_a_time_that_we_write_has_one_reading(value):
    assert readings(write_time(value)) == (value,)


def test_the_start_page_gives_the_planners_forecast_and_its_warnings(client, db):
    with at("19:00"):
        planner, start = (client.get(f"/{page}/?{OWN}") for page in ("structure", "start"))
    assert "likely over at 0" in start.context["ending"]
    assert planner.context["outlook"].endswith(start.context["ending"])
    warning = "not fitted to end by 23:30"
    assert warning in start.text.partition('id="warnings"')[2].partition("Create the game")[0]
    assert warning in planner.text.partition('id="headline"')[2].partition("start-game")[0]


def test_one_tap_keeps_the_end_that_was_typed_before_an_import(client):
    with at("19:00"):
        page = client.get(link(client.get(f"/?{OWN}"), "fix-end_not_kept"))
    assert night(page) == "01 19:30 to 01 23:30"
    assert page.context["outlook"].endswith("stops at 23:30")
    assert "end_not_kept" not in page.text
    assert "end_not_kept" not in client.get(f"/?start=19:30&rows={SLOW_ROWS}").text


@pytest.mark.parametrize(("typed", "minutes"), [("20:00", 20), ("0:20", 20), ("1:00", 60)])
def test_a_length_on_a_clock_face_is_read_as_in_a_sheet(client, typed, minutes):
    row = {"row-0-kind": "level", "row-0-small": 100, "row-0-big": 200, "row-0-minutes": typed}
    assert client.post("/structure/edit/", row).context["total_minutes"] == minutes
    page = client.get(f"/?start=21:00&level_minutes={typed}&rebuy_minutes=3:00")
    assert page.context["plan"].settings.level_minutes == minutes
    assert page.context["plan"].settings.rebuy_minutes == 180
