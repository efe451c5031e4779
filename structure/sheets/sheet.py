"""What a sheet is made of, on its way from a file to rows."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.rows import Row, rows_as_json
from structure.sheets.records import tidy_note
from structure.sheets.vocabulary import clean

MOST_BYTES = 1024 * 1024
MOST_LINES = 2_000
MOST_COLUMNS = 60
# The work of reading goes by these. 500 rows with the longest notes have half as many.
MOST_CHARACTERS = 200_000
# Worksheets in a workbook, or lists in a JSON file.
MOST_PARTS = 12
LONGEST_LINE = 1_000
LONGEST_QUOTE = 80

# The minutes of a row for which the sheet gives none.
NO_LENGTH = 0


@dataclass(frozen=True, slots=True)
class Line:
    """A line of text, a row of a workbook or an entry of a JSON list. The last two have cells."""

    number: int
    text: str
    cells: tuple[str, ...] = ()

    @classmethod
    def of_cells(cls, number: int, cells: list[str]) -> "Line":
        cells = [" ".join(cell[:LONGEST_LINE].split()) for cell in cells]
        return cls(number, "\t".join(cells).rstrip(), tuple(cells))

    @property
    def plain(self) -> str:
        return clean(self.text)

    @property
    def quote(self) -> str:
        text = tidy_note(self.text[:LONGEST_LINE])
        return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What one line seems to be, before its neighbours have been asked."""

    line: Line
    row: Row | None = None
    number: int | None = None
    # A time of day or a running time, from which a missing length can be worked out.
    time: str = ""
    # A row that counts only if it fits in with those around it.
    tentative: bool = False
    # Its ante or length was a bare figure, known only by how its column behaves.
    is_inferred: bool = False
    # Why a line that looks like a level could not be read.
    doubt: Problem | None = None
    # Cells whose figures are accounted for, though the row does not hold them.
    spent: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Skipped:
    line: Line
    reason: Problem


@dataclass(frozen=True, slots=True)
class Unused:
    """The figures of a line that are in no row, by their places in its plain text."""

    line: Line
    spans: tuple[tuple[int, int], ...]
    is_whole_line: bool

    @property
    def text(self) -> str:
        plain = self.line.plain
        figures = " · ".join(plain[start:end] for start, end in self.spans)
        return tidy_note(plain if self.is_whole_line else figures)


@dataclass(frozen=True, slots=True)
class Sheet:
    """The rows that were read, the lines that were not, and what was assumed on the way."""

    rows: tuple[Row, ...]
    skipped: tuple[Skipped, ...] = ()
    remarks: tuple[Problem, ...] = ()
    unused: tuple[Unused, ...] = ()

    def with_unused(self, more: Iterable[Unused]) -> "Sheet":
        unused = sorted((*self.unused, *more), key=lambda unused: unused.line.number)
        return replace(self, unused=tuple(unused))

    def with_remark(self, remark: Problem) -> "Sheet":
        return replace(self, remarks=(*self.remarks, remark))

    def rows_as_json(self) -> list[dict[str, object]]:
        return [{**row, "minutes": row["minutes"] or None} for row in rows_as_json(self.rows)]


class UnclearLine(Problem):
    """A line that stops the import, because to guess at it could misread the sheet."""

    def __init__(self, line: Line, cause: Problem) -> None:
        super().__init__(
            "unclear_line",
            _("Line %(line)s, “%(text)s”: %(cause)s"),
            line=line.number,
            text=line.quote,
            cause=cause,
        )


def share_of_work(lines: Sequence[Line]) -> float:
    """How much these take of all that is done for one file, which is 1."""
    characters = sum(len(line.text) for line in lines)
    return max(characters / MOST_CHARACTERS, len(lines) / (2 * MOST_LINES))


def too_many_lines() -> Problem:
    return Problem("too_many_lines", _("A sheet has at most %(most)s lines."), most=MOST_LINES)


def too_much_else() -> Problem:
    return Problem("too_large", _("This file holds too much else. Copy the levels into a new one."))
