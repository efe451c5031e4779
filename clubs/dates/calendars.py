"""A club's dates for calendar programs."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone
from icalendar import Calendar, Event

from blindup.common.instants import to_datetime
from clubs.dates import schedule, words
from clubs.models import Club, Date
from structure.planning.night import night_of

USUAL_LENGTH = timedelta(hours=4)
ASK_AGAIN_AFTER = timedelta(hours=6)


def calendar_of(club: Club) -> bytes:
    """Each night is an event of its own, in UTC, so no program needs the rules of a zone."""
    calendar = Calendar(version="2.0", prodid="-//Blind Up//Club dates//EN")
    calendar.add("x-wr-calname", club.name)
    calendar.add("refresh-interval", ASK_AGAIN_AFTER, parameters={"VALUE": "DURATION"})
    for date in schedule.all_dates(club):
        calendar.add_component(_event(club, date))
    return bytes(calendar.to_ical())


def _event(club: Club, date: Date) -> Event:
    event = Event()
    event.add("uid", str(date.identity))
    event.add("sequence", date.sequence)
    event.add("dtstamp", timezone.now())
    event.add("dtstart", date.starts_at)
    event.add("dtend", _end(date))
    event.add("summary", club.name)
    event.add("status", "CANCELLED" if date.called_off else "CONFIRMED")
    if date.place:
        event.add("location", date.place)
    return event


def _end(date: Date) -> datetime:
    if end := words.outline_of(date).end:
        return to_datetime(night_of(date.date, date.start, end, ZoneInfo(date.tz))[1])
    return date.starts_at + USUAL_LENGTH
