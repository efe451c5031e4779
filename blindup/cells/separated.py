"""A table in plain text: CSV, what a spreadsheet copies, Markdown, or columns lined up."""

import csv
import re
from collections.abc import Callable, Iterator
from io import StringIO
from itertools import islice

from blindup.cells.tables import MOST_COLUMNS, Table, at_line, rows_with_text, tidied
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _

_SEPARATORS = "\t;,|"
_LINES_TRIED = 30


def separated_table(text: str, heading_score: Callable[[list[str]], int]) -> Table:
    r"""The separator is the one that gives the best line of headings, or else the most cells.

    Counting alone, as `csv.Sniffer` does, is misled by titles, ragged rows and decimal commas.
    CleverCSV is not, but on a new Python it needs a compiler, which a host does not have.

    >>> table = separated_table("Friday\n\nName;Won\nLi, Bo;1,5", lambda cells: "Name" in cells)
    >>> table.rows[-1]
    Row(line=4, cells=('Li, Bo', '1,5'))
    """
    text = re.sub(r"\r\r?\n|\r", "\n", text)
    if not any(separator in text for separator in _SEPARATORS):
        text = re.sub(r" {2,}", "\t", text)
    first_lines = list(islice(filter(str.strip, StringIO(text)), _LINES_TRIED))

    def fit(separator: str) -> tuple[int, int]:
        split = [line[:20_000].split(separator)[:MOST_COLUMNS] for line in first_lines]
        return max(map(heading_score, split), default=0), sum(map(len, split))

    separator = max(_SEPARATORS, key=fit)
    return table_parted_by(separator, text)


def table_parted_by(separator: str, text: str) -> Table:
    return Table(rows_with_text(_numbered(text, separator)), separator=separator)


def _numbered(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    # Pasted cells are quoted only where they hold a new line, so other quotes are their own.
    has_own_quotes = separator in "\t|" and re.search(rf'(?m)(^|[{separator}])"[^"\n]*" ', text)
    text = re.sub(rf'(?m)" +(?=[{separator}]|$)', '"', text)
    reader = csv.reader(
        StringIO(text),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if has_own_quotes else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    line = 1
    try:
        for cells in reader:
            yield line, [cell and _unguarded(tidied(cell)) for cell in cells]
            line = reader.line_num + 1
    except csv.Error:
        cause = Problem("quotes", _("A quotation mark is not closed at the end of its cell."))
        raise at_line(line, cause) from None


def _unguarded(cell: str) -> str:
    """Without the marks that keep a spreadsheet from taking text for a formula or a number."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[1:] if re.match(r"'[-=+@\d]", cell) else cell
