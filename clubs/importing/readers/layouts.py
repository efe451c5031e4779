"""Which layout a table has. One that has a fault gives its faults, and no night at all."""

from collections.abc import Iterator

from blindup.cells.tables import Copy, Row, Table
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers.awards import read_awards
from clubs.importing.readers.found import Finding, Note
from clubs.importing.readers.grids import is_grid, read_grid
from clubs.importing.readers.headings import HEADING_WITHIN, columns_of, heading_score
from clubs.importing.readers.listings import read_listing
from clubs.importing.readers.sheet import MOST_NOTES, Sheet


def read_table(file: str, table: Table) -> Iterator[Finding]:
    sheet = _sheet(file, table)
    if "awarded" in sheet.columns:
        nights = read_awards(sheet)
    else:
        nights = read_grid(sheet) if is_grid(sheet) else read_listing(sheet)
    if sheet.faults:
        yield from _first_of([Note(file, fault, is_left_out=True) for fault in sheet.faults])
        return
    if not nights:
        raise Problem("no_results", _("There are no results under the headings."))
    yield from _first_of(sheet.notes)
    yield from nights


def _sheet(file: str, table: Table) -> Sheet:
    scores = [heading_score(_own_cells(row)) for row in table.rows[:HEADING_WITHIN]]
    if max(scores, default=0) < 2:
        text = _("No row has headings such as “Date”, “Player” and “Place”.")
        raise Problem("no_headings", text)
    at = scores.index(max(scores))
    every_row = list(map(_unmerged, table.rows))
    titles, headings = every_row[:at], every_row[at]
    rows = [row for row in every_row[at + 1 :] if row.cells != headings.cells]
    columns = columns_of(headings.cells)
    if "#" in headings.cells and "date" in columns and "points" not in columns:
        columns.setdefault("place", headings.cells.index("#"))
    return Sheet(file, titles, headings, rows, columns, usual_mark="." * (table.separator == ","))


def _own_cells(row: Row) -> list[str]:
    return ["" if isinstance(cell, Copy) else cell for cell in row.cells]


def _unmerged(row: Row) -> Row:
    """A cell that is merged downwards holds for each row. One merged across is said only once."""
    return Row(row.line, tuple("" if type(cell) is Copy else cell for cell in row.cells))


def _first_of(notes: list[Note]) -> Iterator[Note]:
    yield from notes[:MOST_NOTES]
    if more := len(notes[MOST_NOTES:]):
        problem = Problem("more", _("Further lines like these: %(count)s."), count=more)
        yield Note(notes[0].file, problem, is_left_out=True)
