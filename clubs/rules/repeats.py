"""The days on which a series falls."""

from calendar import monthrange
from datetime import date, timedelta
from typing import Literal

Repeat = Literal["week", "fortnight", "month"]
# So many dates of a series stand ready: half a year's.
AHEAD = {"week": 26, "fortnight": 13, "month": 6}


def day_after(anchor: date, repeat: str, steps: int) -> date:
    """A month keeps the weekday, as in "the second Thursday". A fifth one means the last.

    >>> [str(day_after(date(2030, 1, 10), "month", steps)) for steps in (1, 12)]
    ['2030-02-14', '2031-01-09']
    >>> str(day_after(date(2030, 1, 31), "month", 1))
    '2030-02-28'
    """
    if repeat != "month":
        return anchor + timedelta(weeks=steps * (2 if repeat == "fortnight" else 1))
    year, month = divmod(anchor.year * 12 + anchor.month - 1 + steps, 12)
    first_weekday, length = monthrange(year, month + 1)
    days = range(1 + (anchor.weekday() - first_weekday) % 7, length + 1, 7)
    return date(year, month + 1, days[min((anchor.day - 1) // 7, len(days) - 1)])
