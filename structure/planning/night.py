"""Wall-clock times turned into instants, across midnight and changes of the clocks."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta, tzinfo

from blindup.common.instants import HOUR_MS, MINUTE_MS, to_datetime, to_instant

DAY_MINUTES = 24 * 60
_USUAL_START = time(21)
USUAL_END = time(2, 30)

_DAY = timedelta(days=1)
_ROUND_START_MS = 5 * MINUTE_MS
_SHORTEST_MS = HOUR_MS
_LONGEST_MS = 8 * HOUR_MS

_DAWN = time(5)
_EVENING = time(20)
# A start in the small hours is meant only when it is as near as this.
_ABOUT_NOW_MINUTES = 2 * 60


def night_of(day: date, start: time, end: time, zone: tzinfo) -> tuple[int, int]:
    """The instants of the start and the end. An end at or before the start is the next day."""
    last_day = day + _DAY if end <= start else day
    return (
        to_instant(datetime.combine(day, start, zone)),
        to_instant(datetime.combine(last_day, end, zone)),
    )


def usual_start(now: int, end: time, zone: tzinfo, level_minutes: int = 1) -> time:
    """The next round five minutes, if that leaves an evening's play before the end."""
    soon = to_datetime(-(-now // _ROUND_START_MS) * _ROUND_START_MS, zone)
    starts_at, ends_at = night_of(soon.date(), soon.time(), end, zone)
    shortest = max(_SHORTEST_MS, level_minutes * MINUTE_MS)
    return soon.time() if shortest <= ends_at - starts_at <= _LONGEST_MS else _USUAL_START


def usual_day(now: int, start: time, end: time, zone: tzinfo) -> date:
    """Today, unless midnight lies between now and the start that is meant."""
    today = to_datetime(now, zone).date()
    starts_at, ends_at = night_of(today, start, end, zone)
    last_start, last_end = night_of(today - _DAY, start, end, zone)
    if last_end - now >= _SHORTEST_MS and now - last_start < starts_at - now:
        return today - _DAY
    next_start, _ = night_of(today + _DAY, start, end, zone)
    if ends_at <= now and next_start - now < now - starts_at:
        return today + _DAY
    return today


def minutes_between(start: time, end: time) -> int:
    """By the wall clock. An end at or before the start is the next day."""
    return (_minute_of_day(end) - _minute_of_day(start)) % DAY_MINUTES or DAY_MINUTES


def later_by(start: time, minutes: int) -> time:
    """By the wall clock.

    >>> str(later_by(time(23), 90))
    '00:30:00'
    """
    return (datetime.combine(date.min, start) + timedelta(minutes=minutes)).time()


def nearest_evening(nights: Iterable[tuple[time, time]], now: time | None) -> tuple[time, time]:
    """The likeliest start and end: a short night that begins near the evening.

    `now` is None for a night on a date of its own.
    """

    def strangeness(night: tuple[time, time]) -> int:
        start, end = night
        from_evening = abs(_minute_of_day(start) - _minute_of_day(_EVENING))
        is_now = now is not None and start < _DAWN and _apart(start, now) <= _ABOUT_NOW_MINUTES
        return minutes_between(start, end) + (0 if is_now else from_evening)

    return min(nights, key=strangeness)


def _minute_of_day(value: time) -> int:
    return value.hour * 60 + value.minute


def _apart(one: time, other: time) -> int:
    return min(minutes_between(one, other), minutes_between(other, one)) % DAY_MINUTES
