"""Dates, as people and spreadsheets write them."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from babel import Locale

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import without_accents
from clubs.importing.readers.found import at_line, quoted

EARLIEST_YEAR, LATEST_YEAR = 1970, 2099


def _plain(text: str) -> str:
    return without_accents(text).encode("ascii", "ignore").decode()


@cache
def month_names() -> dict[str, int]:
    """On first use, because loading the locales would slow every start of the server."""
    return {"sept": 9, "mrz": 3} | {
        _plain(name).strip("."): month
        for language in ("es", "de", "fr", "en")
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for month, name in Locale(language).months[context][width].items()
    }


_TIME = re.compile(r"(?:t|\b)\d\d?:\d\d.*")
_SPREADSHEET_DAY_0 = date(1899, 12, 30)


class Readings(NamedTuple):
    day_first: date | None
    month_first: date | None


def readings(cell: str) -> Readings:
    """
    >>> [str(one) for one in readings("1/2/24")]
    ['2024-02-01', '2024-01-02']
    >>> {str(readings(one)[1]) for one in ("Thu 1st Feb 2024", "1.2.2024", "45323", "février 2024")}
    {'2024-02-01'}
    """
    text = _TIME.sub("", _plain(cell[:60].replace("–", "-").replace("‑", "-"))).strip(" ,")
    numbers = re.findall(r"\d+", text)
    names = month_names()
    # The last, because in Spanish and French a Tuesday is "mar" too.
    if months := [names[word] for word in re.findall("[a-z]+", text) if word in names]:
        return _only(_with_month_name(months[-1], numbers))
    if serial := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text):
        day = _SPREADSHEET_DAY_0 + timedelta(int(serial[1]))
        return _only(_date(day.year, day.month, day.day))
    text = re.sub(r"^[a-z]+[.,]* ", "", text)
    if match := re.fullmatch(r"(\d{4})(?:[-/. ](\d\d?)(?:[-/. ](\d\d?))?|(\d\d)(\d\d))", text):
        return _only(_date(match[1], match[2] or match[4], match[3] or match[5] or 1))
    # With dashes, a year of two digits could stand at either end.
    if match := re.fullmatch(r"(\d\d?)([-/. ]) ?(\d\d?)\2 ?(\d{4}|(?<!-)\d\d)", text):
        first, mark, second, year = match.groups()
        day_first = _date(year, second, first)
        return Readings(day_first, _date(year, first, second) if mark != "." else day_first)
    return _only(None)


def looks_like_a_date(cell: str) -> bool:
    return any(readings(cell))


def date_in(file_name: str) -> date | None:
    """
    >>> str(date_in("poker_20240201.csv")), str(date_in("2) Feb 2024 Final.html"))
    ('2024-02-01', '2024-02-01')
    """
    for match in re.finditer(r"\d{4}[-.]?\d\d[-.]?\d\d|[^\W\d_]+[ _-]\d{4}(?![-.]?\d)", file_name):
        if day := readings(match[0]).day_first:
            return day
    return None


def read_dates(lines: Mapping[str, int]) -> dict[str, tuple[date, date | None]]:
    """The dates of one sheet, from each text and its line. One order of day and month fits all.

    Each has its reading with the month first too, if the sheet as a whole reads both ways.
    """
    read = {text: readings(text) for text in lines}
    for text, both in read.items():
        if not any(both):
            message = _("“%(cell)s” is not a date. Write it like 2024-12-31.")
            raise at_line(lines[text], Problem("not_a_date", message, cell=quoted(text)))
    day_first = {text: both[0] for text, both in read.items() if both[0]}
    month_first = {text: both[1] for text, both in read.items() if both[1]}
    if len(day_first) == len(month_first) == len(read) and day_first != month_first:
        return {text: (day, month_first[text]) for text, day in day_first.items()}
    fitting = max(day_first, month_first, key=len)
    for text in (text for text in read if text not in fitting):
        message = _("“%(cell)s” has its day and month in another order than the other dates.")
        raise at_line(lines[text], Problem("mixed_dates", message, cell=quoted(text)))
    return {text: (day, None) for text, day in fitting.items()}


def _with_month_name(month: int, numbers: list[str]) -> date | None:
    if len(numbers) == 1 and len(numbers[0]) == 4:
        return _date(numbers[0], month, 1)
    if len(numbers) != 2:
        return None
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return _date(year, month, day) if len(year) in (2, 4) else None


def _date(year: str | int, month: str | int, day: str | int) -> date | None:
    full_year = int(year) if int(year) > 99 else EARLIEST_YEAR + (int(year) - 70) % 100
    with suppress(ValueError, OverflowError):
        if EARLIEST_YEAR <= full_year <= LATEST_YEAR:
            return date(full_year, int(month), int(day))
    return None


def _only(day: date | None) -> Readings:
    return Readings(day, day)
