"""Instants are whole milliseconds since the epoch, in the rules, in storage and in JSON."""

from datetime import UTC, datetime, tzinfo

SECOND_MS = 1_000
MINUTE_MS = 60 * SECOND_MS
HOUR_MS = 60 * MINUTE_MS
# No time of day typed as digits reaches this, and no instant of a game falls below it.
EARLIEST_INSTANT, LATEST_INSTANT = 10**12, 10**13


def to_instant(moment: datetime) -> int:
    return round(moment.timestamp() * SECOND_MS)


def to_datetime(instant: int, zone: tzinfo = UTC) -> datetime:
    return datetime.fromtimestamp(instant / SECOND_MS, zone)


def time_of_day(instant: int, zone: tzinfo = UTC) -> str:
    """On the 24-hour clock, in every language.

    >>> time_of_day(21 * HOUR_MS + 5 * MINUTE_MS)
    '21:05'
    """
    return f"{to_datetime(instant, zone):%H:%M}"
