"""The years of dates that are written without one, and the seasons that nights fall in."""

import re
from dataclasses import replace
from datetime import date
from itertools import accumulate, pairwise

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers.dates import NO_YEAR, years_in
from clubs.importing.readers.found import FoundNight, folded

_A_SEASON = re.compile(r"season|league|series|saison|ligue|champion|liga|meisterschaft|temporada")
_JULY = 7
_SUMMER = {6, 7, 8}


def with_years(nights: list[FoundNight], given: int | None, today: date) -> list[FoundNight]:
    """The year turns where the months start again, so September to June is in order."""
    days = [night.date for night in nights if night.date]
    if all(day.year != NO_YEAR for day in days):
        return nights
    years = [given] if given else years_in(nights[0].title)
    steps = [(b.month, b.day) < (a.month, a.day) for a, b in pairwise(days)]
    order = -1 if 2 * sum(steps) > max(len(steps), 2) else 1
    days = days[::order]
    turns = list(accumulate((a.month - b.month > 5 for a, b in pairwise(days)), initial=0))
    moments = [(turn, day.month) for turn, day in zip(turns, days, strict=True)]
    if moments != sorted(moments) or (years[1:] and not turns[-1] and days[0].month < 4):
        turns = [int(bool(years[1:]) and day.month < _JULY) for day in days]
    known = [day.year - turn for day, turn in zip(days, turns, strict=True) if day.year != NO_YEAR]
    first = (known or years)[0]
    # A title with one year may name the one in which the season ends.
    first -= not (given or known or years[1:]) and turns[-1] > 0 and first >= today.year
    try:
        pairs = zip(days, turns, strict=True)
        dated = [day.replace(first + turn) if day.year == NO_YEAR else day for day, turn in pairs]
    except ValueError:
        raise Problem("leap", _("It has a 29 February in a year that has none.")) from None
    each = iter(dated[::order])
    return [replace(night, date=next(each)) if night.date else night for night in nights]


def with_seasons(nights: list[FoundNight]) -> list[FoundNight]:
    """A title names the season. Else the year does, or both of a winter between two summers."""
    days = sorted(night.date for night in nights if night.date)
    if not days:
        return [replace(one, title=one.title or one.book.rsplit(".", 1)[0]) for one in nights]
    first, last = days[0], days[-1]
    is_one_winter = last.year == first.year + 1 and last.month < first.month
    pauses = len({day.month for day in days} & _SUMMER) < 2
    named, day = [], first
    for night in nights:
        day, years = night.date or day, years_in(night.title)
        is_a_season = years[1:] or _A_SEASON.search(folded(night.title))
        if is_a_season and (day.year in years or (years and is_one_winter)):
            name = night.title if night.title.strip("0123456789/") else ""
            name = name or f"{years[0]}/{years[-1] % 100:02}"
        elif first.month >= _JULY and last.year > first.year and (is_one_winter or pauses):
            start = first.year if is_one_winter else day.year - (day.month < _JULY)
            name = f"{start}/{(start + 1) % 100:02}"
        else:
            name = str(day.year)
        named.append(replace(night, title=name))
    return named
