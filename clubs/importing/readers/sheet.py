"""A sheet is blocks of cells, in which each row and each column has a label."""

from dataclasses import dataclass, field
from itertools import count

from blindup.cells.tables import Copy, CopyFromAbove, Row, Table

# These columns say by their headings which night, which member or which place they are about.
ACROSS = ("night", "member", "finisher")
# A night, a member or a place may have several of these under it.
FIGURES = ("points", "bonus", "prize", "buy_in", "rebuys", "addons", "knockouts")
OF_A_RESULT = ("player", "place", *FIGURES)

# By a row's line, or by a column's letter and the line of its headings: "7", "C2".
Labels = dict[str, str]


@dataclass(frozen=True, slots=True)
class Line(Row):
    merged: tuple[int, ...] = ()
    """The columns whose cells are merged with those above."""

    @property
    def said(self) -> list[str]:
        return [cell for at, cell in enumerate(self.cells) if cell and at not in self.merged]


@dataclass(frozen=True)
class Sheet:
    name: str
    file: str
    lines: list[Line]
    tab: str = ""
    has_commas: bool = False
    is_alone: bool = True
    labels: Labels = field(default_factory=dict)
    """Those that it was read with. A row that has none holds results."""

    @classmethod
    def of(cls, name: str, file: str, table: Table) -> "Sheet":
        """A cell that is merged downwards holds for each row. One merged across is said once."""
        numbers = [row.line for row in table.rows]
        # A line of a web page may hold many rows.
        lines = map(_line, table.rows, numbers if len(set(numbers)) == len(numbers) else count(1))
        return cls(name, file, list(lines), table.name, table.separator == ",", name == file)

    @property
    def size(self) -> int:
        """In cells. A label takes as much of a page as thirty."""
        return sum(len(line.cells) for line in self.lines) + 30 * len(self.labels)


@dataclass(eq=False)
class Column:
    at: int
    heading: str
    role: str
    """What its heading says that it holds."""
    about: tuple[str, ...]
    """What else its headings say: "Week 1" of "Week 1 points"."""
    is_grouped: bool = False
    label: str = "unused"

    @property
    def letter(self) -> str:
        return letter_of(self.at)


@dataclass
class Block:
    lines: list[Line] = field(default_factory=list)
    """Its titles and headings too."""
    headings: list[Line] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)

    def having(self, *labels: str) -> list[Column]:
        return [column for column in self.columns if column.label in labels]

    def wide(self, *labels: str) -> list[Column]:
        """Those that hold for the whole row."""
        return [column for column in self.having(*labels) if not column.is_grouped]


def letter_of(column: int) -> str:
    """
    >>> letter_of(0), letter_of(27)
    ('A', 'AB')
    """
    before, last = divmod(column, 26)
    return (letter_of(before - 1) if before else "") + chr(ord("A") + last)


def _line(row: Row, number: int) -> Line:
    if all(type(cell) is str for cell in row.cells):
        return Line(number, row.cells)
    merged = tuple(at for at, cell in enumerate(row.cells) if type(cell) is CopyFromAbove)
    return Line(number, tuple("" if type(c) is Copy else str(c) for c in row.cells), merged)
