from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import vobject
from django.test import Client

from tests.clubs.secretary import errors_of


def events(week):
    answer = Client().get(week.secretary.url("calendar"))
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return vobject.readOne(answer.text).vevent_list


def days(week):
    return [one["date"] for one in week.dates()]


def test_a_series_goes_on_by_itself_and_forgets_old_nights(week, time_machine):
    assert days(week)[:2] == ["2030-03-14", "2030-03-21"]
    assert len({one["id"] for one in week.dates()}) == 26
    time_machine.shift(timedelta(weeks=60))
    assert (days(week)[0], len(days(week))) == ("2031-05-08", 26)
    assert week.club.dates.count() == 30


@pytest.mark.parametrize(
    ("repeat", "second"), [("fortnight", "2030-03-26"), ("month", "2030-04-09")]
)
def test_other_rhythms(week, repeat, second):
    week.add(date="2030-03-12", repeat=repeat, place="Other")
    assert [one["date"] for one in week.dates() if one["place"] == "Other"][1] == second


def test_the_calendar_keeps_the_time_on_the_clock_when_the_clocks_change(week):
    starts = [event.dtstart.value for event in events(week)]
    assert [f"{one.astimezone(UTC):%d %H:%M}" for one in starts[2:4]] == ["28 18:30", "04 17:30"]
    assert {f"{one.astimezone(ZoneInfo('Europe/Paris')):%a %H:%M}" for one in starts} == {
        "Thu 19:30"
    }


def test_a_set_up_gives_the_end_and_the_price_which_strangers_see_only_if_it_is_public(week):
    setup = week.club.setups.create(name="Late", query="buy_in=37&end=03:30&rebuys=none")
    week.change(date="2030-03-30", start="22:00", setup=setup.name)
    night = events(week)[2]
    assert night.dtend.value - night.dtstart.value == timedelta(hours=4.5)
    assert "€37" in week.secretary.get("date", week.id).text
    page = Client().get(week.secretary.url("date", week.id)).text
    assert "over by 03:30" in page
    assert "€37" not in page
    week.secretary.post("delete-setup", setup.pk)
    assert "over by" not in week.secretary.get("date", week.id).text


def test_a_moved_night_updates_its_event_and_one_called_off_is_cancelled(week):
    before, second = events(week), week.dates()[1]["id"]
    week.reply("Bo")
    week.change(date="2030-03-15")
    week.change(second, called_off=True)
    moved, off, same = events(week)[:3]
    assert [one.uid.value for one in events(week)] == [one.uid.value for one in before]
    assert moved.dtstart.value == datetime(2030, 3, 15, 18, 30, tzinfo=UTC)
    assert [(one.sequence.value, one.status.value) for one in (moved, off, same)] == [
        ("1", "CONFIRMED"),
        ("1", "CANCELLED"),
        ("0", "CONFIRMED"),
    ]
    assert (days(week)[:2], week.lists()[0]) == (["2030-03-15", "2030-03-28"], ["Bo"])


def test_the_rest_of_a_series_is_changed_and_ended(week, time_machine):
    week.change(week.dates()[1]["id"], date="2030-03-22", seats=9, later=True)
    assert [(one["date"], one["seats"]) for one in week.dates()[:3]] == [
        ("2030-03-14", 2),
        ("2030-03-22", 9),
        ("2030-03-29", 9),
    ]
    time_machine.shift(timedelta(weeks=40))
    assert (days(week)[0], week.dates()[0]["seats"]) == ("2030-12-20", 9)
    week.change(week.dates()[1]["id"], called_off=True, later=True)
    assert days(week) == ["2030-12-20"]
    assert events(week)[-1].status.value == "CANCELLED"


def test_a_place_stays_text(week):
    place = '<b>Ann</b>, 1; "A"\\ END:VEVENT 東京' * 3
    week.change(place=place.replace(" END", "\r\nEND"))
    assert events(week)[0].location.value == place
    for page in (week.secretary.get("club"), week.secretary.get("date", week.id)):
        assert "&lt;b&gt;Ann" in page.text
        assert "<b>Ann" not in page.text


@pytest.mark.parametrize(
    "wrong",
    [{"date": "2030-03-01"}, {"tz": "Mars"}, {"seats": 0}, {"repeat": "day"}, {"setup": "No"}],
    ids=str,
)
def test_a_wrong_field_is_named(week, wrong):
    assert week.add(**wrong).json()["errors"].keys() == wrong.keys()


def test_the_page_changes_only_what_was_changed_on_it(week):
    secretary = week.secretary
    assert errors_of(secretary.submit("new-date")).keys() == {"date", "start"}
    week.change(start="11:30")
    assert secretary.submit("edit-date", week.id, called_off="on").status_code == 302
    assert "Called off: Thu Mar 14, 11:30" in Client().get(secretary.url("club")).text
    assert week.send("Bo").json() == {"errors": {"__all__": ["This night is called off."]}}


def test_only_a_hosted_sites_invitation_has_the_address(week, settings):
    assert week.club.code not in week.secretary.get("date", week.id).context["invitation"]()
    settings.PUBLIC_URL = "https://poker.example.com"
    text = week.secretary.get("date", week.id).context["invitation"]()
    assert f"https://poker.example.com/c/{week.club.code}/" in text


def test_tonights_date_gives_way_once_its_game_has_ended(week, time_machine):
    time_machine.move_to(datetime(2030, 3, 14, 22, tzinfo=UTC))
    assert days(week)[0] == "2030-03-14"
    week.secretary.type_in("Bo", "Cy", date="2030-03-14")
    assert days(week)[0] == "2030-03-21"


def test_the_afternoons_game_leaves_the_evenings_date(week, time_machine):
    week.add(start="12:00")
    time_machine.move_to(datetime(2030, 3, 14, 19, tzinfo=UTC))
    week.secretary.type_in("Bo", "Cy", date="2030-03-14")
    assert week.dates()[0]["id"] == week.id
    week.secretary.type_in("Cy", "Di", date="2030-03-14")
    assert days(week)[0] == "2030-03-21"


def test_the_tick_for_later_nights_can_follow_the_change(week):
    week.change(date="2030-03-15", start="20:00")
    assert week.secretary.submit("edit-date", week.id, later="on").status_code == 302
    assert (days(week)[3], week.dates()[3]["start"]) == ("2030-04-05", "20:00")


@pytest.mark.parametrize("no", [False, 0, "no"])
def test_no_way_of_saying_no_ends_a_series(week, no):
    week.change(called_off=no, later=no)
    assert len(days(week)) == 26
