"""Which start and end are meant, when either was typed without its am or pm."""

from collections.abc import Iterable
from datetime import time

from structure.planning.night import DAY_MINUTES, minutes_between

_DAWN = time(5)
_EVENING = time(20)
# A start in the small hours is meant only when it is as near as this.
_ABOUT_NOW_MINUTES = 2 * 60


def nearest_evening(nights: Iterable[tuple[time, time]], now: time | None) -> tuple[time, time]:
    """The start and end that are least drawn out, and begin least far from the evening.

    `now` is None for a night on a date of its own.
    """

    def strangeness(night: tuple[time, time]) -> int:
        start, end = night
        from_evening = abs(_minute_of_day(start) - _minute_of_day(_EVENING))
        is_now = now is not None and start < _DAWN and _apart(start, now) <= _ABOUT_NOW_MINUTES
        return minutes_between(start, end) + (0 if is_now else from_evening)

    return min(nights, key=strangeness)


def _minute_of_day(value: time) -> int:
    return minutes_between(time.min, value) % DAY_MINUTES


def _apart(one: time, other: time) -> int:
    return min(minutes_between(one, other), minutes_between(other, one)) % DAY_MINUTES
