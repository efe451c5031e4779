"""Dates, as people and spreadsheets write them."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from functools import cache, lru_cache
from typing import Any, NamedTuple

from babel import Locale

from blindup.cells.tables import at_line
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers.found import folded, quoted

EARLIEST_YEAR, LATEST_YEAR = 1970, 2099
# That of a date which is written without one. It has a 29 February.
NO_YEAR = 4

_SPREADSHEET_DAY_0 = date(1899, 12, 30)
_TIME = re.compile(r"(?:T|\b)\d\d?:\d\d.*")
# With dashes, a year of two digits could stand at either end.
_YEAR_IN_DOUBT = re.compile(r"(?<![\d-])\d\d?-\d\d?-\d\d\b")
# With dots, or a month's name, there is only one reading.
_EITHER_ORDER = re.compile(r"\d[-/ ] ?\d\d?[-/ ] ?\d")
# "Week 12 2024" is not December.
_A_MONTH = re.compile(r"\D*\d{4}\D*|\d{4}\W\d\d?")
# Nothing is taken from today: a date needs its year, and a month alone means its first day.
_SETTINGS = {
    "PARSERS": ["absolute-time"],
    "REQUIRE_PARTS": ["month", "year"],
    "PREFER_DAY_OF_MONTH": "first",
    "STRICT_DATE_ORDER": "all",
    "IGNORE_SURROUNDING_TEXT": True,
}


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
    text = _TIME.sub("", cell[:60]).strip(" ,")
    if not re.search(r"\d\d", text):
        return Readings(None, None)
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)$", r"\1-\2-\3", text)
    if serial := re.fullmatch(r"(\d{5})(?:[.,]\d+)?", text):
        text = str(_SPREADSHEET_DAY_0 + timedelta(int(serial[1])))
    day_first = _parsed(text, "DMY")
    return Readings(day_first, _parsed(text, "MDY") if _EITHER_ORDER.search(text) else day_first)


def with_or_without_a_year(cell: str) -> Readings:
    """Spreadsheets show a month as "Jan-25", which is therefore no day."""
    text = _TIME.sub("", cell[:60]).strip(" ,")
    if short := re.fullmatch(r"(?:[^\W\d]{2,3}\.?,? )?(\d\d?([/.-])\d\d?)\.?", text):
        text = f"{short[1]}.1972" if short[2] == "." else f"{short[1].replace('-', '/')}/1972"
    elif re.fullmatch(r"\D*(?<![-'’])\d\d?\D*", text) and has_a_month(folded(text)):
        text = f"{text.replace('-', ' ')} 1972"
    else:
        return readings(cell)
    return Readings(*(day and day.replace(year=NO_YEAR) for day in readings(text)))


def looks_like_a_date(cell: str) -> bool:
    return any(with_or_without_a_year(cell))


def has_a_month(words: str) -> bool:
    return not _month_names().isdisjoint(re.findall(r"[a-z]+", words))


def time_in(cell: str) -> int:
    """In milliseconds after midnight, or 0."""
    time = re.search(r"(\d\d?):(\d\d)(?::\d\d)? ?([ap]m)?", cell.lower()) if ":" in cell else None
    if not time:
        return 0
    hours = int(time[1]) % 12 + 12 * (time[3] == "pm") if time[3] else int(time[1])
    return (60 * hours + int(time[2])) * 60_000


def years_in(text: str) -> list[int]:
    """
    >>> [years_in(one) for one in ("League 2025/26", "Sep 2025 to Jun 2026", "25-26", "2011-12-05")]
    [[2025, 2026], [2025, 2026], [2025, 2026], [2011]]
    """
    years = [int(year) for year in re.findall(r"(?<!\d)(?:19[7-9]|20\d)\d(?!\d)", text)]
    span = re.search(r"(?<![\d/.-])(19|20)?(\d\d) ?[/–_-] ?(\d\d)(?![/.-]?\d)", text)
    if span and int(span[2]) + 1 == int(span[3]) and (span[1] or int(span[2]) > 12):
        years = [(first := int((span[1] or "20") + span[2])), first + 1]
    return years[:2] if years[1:2] == [year + 1 for year in years[:1]] else years[:1]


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
    read = {text: with_or_without_a_year(text) for text in lines if text}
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


@lru_cache(maxsize=4_096)
def _parsed(text: str, order: str) -> date | None:
    found = _parser(order).get_date_data(text)
    if not found.date_obj or _YEAR_IN_DOUBT.search(text):
        return None
    is_whole = found.period == "day" or _A_MONTH.fullmatch(text)
    day: date = found.date_obj.date()
    return day if is_whole and EARLIEST_YEAR <= day.year <= LATEST_YEAR else None


@cache
def _month_names() -> set[str]:
    """On first use, because loading the locales would slow every start of the server."""
    return {"sept", "mrz"} | {
        folded(name)
        for language in ("en", "fr", "de", "es")
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for name in Locale(language).months[context][width].values()
    }


@cache
def _parser(order: str) -> Any:
    # Imported here because it is slow to load.
    from dateparser import DateDataParser

    return DateDataParser(["en", "fr", "de", "es"], settings=_SETTINGS | {"DATE_ORDER": order})
