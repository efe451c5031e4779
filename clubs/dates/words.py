"""A date as people read it."""

from blindup.common import formats
from clubs.models import Date


def when(date: Date, *, long: bool = False) -> str:
    """On the clock of the place where it is played."""
    return f"{formats.day(date.date, 'MMMMEEEEd' if long else 'MMMEd')}, {date.start:%H:%M}"
