"""A sheet of members by nights, whose cells hold places or points."""

import re
from collections import defaultdict
from dataclasses import replace

from blindup.cells.tables import Row
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs.importing.readers import found
from clubs.importing.readers.dates import looks_like_a_date, read_dates
from clubs.importing.readers.figures import Figures, is_blank, place_in
from clubs.importing.readers.found import FoundNight, Note
from clubs.importing.readers.headings import columns_of, meaning, names_a_night
from clubs.importing.readers.sheet import Sheet, is_summary
from clubs.rules.nights import Result
from clubs.rules.points import UNIT

_NAMES = ("player", "first", "last")


def is_grid(sheet: Sheet) -> bool:
    has_results = "place" in sheet.columns or "points" in sheet.columns
    has_nights = sum(map(names_a_night, sheet.headings.cells)) > 1 and "date" not in sheet.columns
    return has_nights or not has_results


def read_grid(sheet: Sheet) -> list[FoundNight]:
    if not sheet.columns.keys() & _NAMES:
        _find_the_names(sheet)
    elif "date" in sheet.columns:
        raise Problem("no_results", _("No column is headed “Place” or “Points”."))
    columns = _night_columns(sheet)
    sheet.remark_on_columns([*columns, *map(sheet.columns.get, _NAMES)])
    headings = [sheet.headings[column] for column in columns]
    dates = read_dates({text: sheet.headings.line for text in headings if looks_like_a_date(text)})
    nights = []
    for column, entries in sorted(_entries(sheet, columns).items()):
        heading = sheet.headings[column]
        day, month_first = dates.get(heading, (None, None))
        night = replace(sheet.night_of(entries), date=day, month_first_date=month_first)
        nights.append(replace(night, name="" if day else found.label(heading), is_in_doubt=True))
    return nights


def _find_the_names(sheet: Sheet) -> None:
    """They are across the top if the nights run down the side, and else in the first column."""
    if meaning(sheet.headings[0])[0] in ("date", "night") and not names_a_night(sheet.headings[1]):
        rows = [sheet.headings, *sheet.rows]
        if len(rows) * len(sheet.headings.cells) > found.MOST_PLAYERS * 1_000:
            raise found.too_many_players()
        across = range(len(sheet.headings.cells))
        turned = [Row(sheet.headings.line, tuple(row[at] for row in rows)) for at in across]
        sheet.headings, *sheet.rows = turned
    sheet.columns = columns_of(sheet.headings.cells) | {"player": 0}


def _night_columns(sheet: Sheet) -> list[int]:
    """Those that name a night, and those between them. If none does, all that hold figures."""
    headings = sheet.headings.cells
    taken = set(map(sheet.columns.get, _NAMES))
    named = [at for at, one in enumerate(headings) if names_a_night(one) and at not in taken]
    span = range(named[0], named[-1] + 1) if named else range(len(headings))
    return [
        at
        for at in span
        if at in named or (at not in taken and _holds_a_night(headings[at], sheet, at))
    ]


def _holds_a_night(heading: str, sheet: Sheet, column: int) -> bool:
    cells = [row[column] for row in sheet.rows if not is_blank(row[column])]
    # A telephone number has too many digits.
    are_figures = all(re.fullmatch(r"-?\d{1,4}(?:[.,]\d{1,4})?", c) or place_in(c) for c in cells)
    is_named = (
        any(map(str.isalnum, heading)) and not meaning(heading)[0] and not is_summary(heading)
    )
    return are_figures and is_named


def _entries(sheet: Sheet, columns: list[int]) -> dict[int, list[tuple[str, Result]]]:
    figures = sheet.figures(columns)
    entries = defaultdict(list)
    seen = set()
    rows = _members(sheet, columns)
    # A sheet with no empty cell can only mark a missed night with a 0.
    zero_is_absent = not any(is_blank(row[at]) for row in rows for at in columns)
    if zero_is_absent and any(row[at] == "0" for row in rows for at in columns):
        text = _("No cell is empty, so a 0 is taken to be a missed night.")
        sheet.notes.append(Note(sheet.file, Problem("zeros", text)))
    for row in rows:
        with sheet.reading(row):
            sheet.check_width(row)
            name = found.person_name(sheet.name_in(row))
            if same_name_key(name) in seen:
                raise Problem("twice", _("%(name)s has two rows."), name=name)
            seen.add(same_name_key(name))
            for column in columns:
                figure = _figure(row[column], figures)
                if figure is not None and (figure or not zero_is_absent):
                    entries[column].append((name, Result(0, None, brought=figure)))
    return entries


def _members(sheet: Sheet, columns: list[int]) -> list[Row]:
    rows = []
    for row in sheet.rows:
        name = sheet.name_in(row)
        if is_summary(name) or meaning(name)[0] == "field" or name.casefold() == "players":
            sheet.leave_out(row, _("This is a total."))
        elif not name:
            sheet.leave_out(row, _("This row has no player."))
        elif any(row[column] for column in columns):
            rows.append(row)
        else:
            sheet.leave_out(row, _("This row has neither a place nor points."))
    return rows


def _figure(cell: str, figures: Figures) -> int | None:
    is_ordinal = not re.fullmatch(r"[\d.,]*\d", cell) and (place := place_in(cell))
    return place * UNIT if is_ordinal and place else figures.units(cell)
