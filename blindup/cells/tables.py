"""Rows of cells, which every kind of file is read into."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _

MOST_ROWS = 250_000
MOST_COLUMNS = 1_000
MOST_CELLS = 4_000_000
LONGEST_CELL = 1_000


class Copy(str):
    """The text of a merged cell, in a further place that the cell covers."""

    __slots__ = ()


class CopyFromAbove(Copy):
    """A copy in the first column of its merged cell."""

    __slots__ = ()


@dataclass(frozen=True, slots=True)
class Row:
    line: int
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def own_text(self) -> list[str]:
        """The cells that are neither empty nor copies."""
        return [cell for cell in self.cells if cell and not isinstance(cell, Copy)]


@dataclass(frozen=True)
class Table:
    rows: list[Row]
    name: str = ""
    # What parts the cells, if the table was plain text.
    separator: str = ""
    # The headings and paragraphs between a web page's tables, each as a row of one cell.
    is_prose: bool = False


def tidied(cell: str) -> str:
    return " ".join(cell[:LONGEST_CELL].split())


def fill_merged(rows: Sequence[list[str]], left: int, width: int) -> None:
    """Copies the cell at `left` in the first row to all the places that it covers."""
    text = rows[0][left]
    across, down = [Copy(text)] * (width - 1), CopyFromAbove(text)
    for at, cells in enumerate(rows):
        cells += [""] * (left - len(cells))
        cells[left : left + width] = [down if at else text, *across]


def rows_with_text(numbered: Iterable[tuple[int, list[str]]]) -> list[Row]:
    """Without empty rows, ruled lines, and rows that only a merged cell reaches into."""
    rows, count = [], 0
    for line, cells in numbered:
        count += len(cells) + 1
        while cells and not cells[-1]:
            cells.pop()
        if any(cell.strip("-=:_ ") and not isinstance(cell, Copy) for cell in cells):
            rows.append(Row(line, tuple(cells)))
        if len(rows) > MOST_ROWS or len(cells) > MOST_COLUMNS or count > MOST_CELLS:
            raise too_many_cells()
    return rows


def too_many_cells() -> Problem:
    text = _("A sheet may have at most %(rows)s rows and %(columns)s columns.")
    return Problem("too_large", text, rows=MOST_ROWS, columns=MOST_COLUMNS)


def unknown_format() -> Problem:
    text = _("This file is damaged, or of a kind that cannot be read. Save it as CSV or xlsx.")
    return Problem("unknown_format", text)


def at_line(line: int, cause: Problem) -> Problem:
    return Problem(cause.code, _("Line %(line)s: %(cause)s"), line=line, cause=cause)
