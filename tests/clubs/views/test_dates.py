import re
from datetime import UTC, datetime

import pytest
import time_machine

from tests.clubs.secretary import fields_of


def test_each_reader_gets_the_dates_of_their_region(secretary):
    night = secretary.type_in("Ann", "Bo", date="2030-03-04")
    for accepted, written in (
        ("en-US,en", "Mar 4, 2030"),
        ("en-GB,en;q=0.9", "4 Mar 2030"),
        ("en", "Mar 4, 2030"),
        ("en-XX", "Mar 4, 2030"),
        ("de-AT", "4. März 2030"),
    ):
        for url in (
            secretary.url("members"),
            secretary.url("nights"),
            secretary.url("night", night),
        ):
            page = secretary.browser.get(url, headers={"Accept-Language": accepted})
            assert written in page.text, (accepted, url)


@pytest.mark.parametrize(
    ("zone", "today"),
    [("America/Chicago", "2030-12-31"), ("Europe/Paris", "2031-01-01"), ("../x", "2031-01-01")],
)
def test_today_is_the_readers_own_day(secretary, zone, today):
    secretary.browser.cookies["zone"] = zone
    with time_machine.travel(datetime(2031, 1, 1, 3, tzinfo=UTC)):
        assert fields_of(secretary.get("new-night"))["date"] == today
        assert fields_of(secretary.get("pot", secretary.season_id))["date"] == today
        assert fields_of(secretary.get("new-season"))["name"] == f"Season {today[:4]}"


def test_a_night_is_typed_into_the_season_that_it_was_opened_from(secretary):
    secretary.type_in("Ann", "Bo", date="2020-03-04")
    for season in (secretary.season_id, secretary.new_season("Autumn")):
        nights = secretary.get("nights", season=season).text
        link = re.search(r'href="([^"]*nights/new[^"]*)"', nights)[1]
        assert fields_of(secretary.browser.get(link))["season"] == str(season)
