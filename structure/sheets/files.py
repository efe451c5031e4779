"""From an upload or a paste to lines: those of its text, its worksheets or its JSON lists."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from blindup.cells.encodings import decode
from blindup.cells.tables import Copy, CopyFromAbove, Row
from blindup.cells.web_pages import is_web_page, page_tables
from blindup.cells.workbooks import is_workbook, unpacked_size, workbook_tables
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.sheets.json_lists import json_parts
from structure.sheets.sheet import (
    MOST_BYTES,
    MOST_CHARACTERS,
    MOST_COLUMNS,
    MOST_LINES,
    MOST_PARTS,
    Line,
    too_many_lines,
)

MOST_UNPACKED_BYTES = 20 * 1024 * 1024
MOST_LINES_IN_A_CELL = 6

_WORDS = r"[^\W_]|\.\.\.|…"
_SOMETHING = re.compile(rf'{_WORDS}|"\s*$')


def sheet_parts(content: bytes) -> tuple[list[list[Line]], list[Line]]:
    """The lines of each worksheet or list in a file, and the figures that are in none of them."""
    if len(content) > MOST_BYTES:
        raise Problem("too_large", _("A sheet may be at most 1 MB."))
    if is_workbook(content):
        return _worksheets(content), []
    text = decode(content).text
    if text.lstrip().startswith("<") and is_web_page(text):
        return [_page_lines(text)], []
    lists, outside = json_parts(text)
    return lists or [text_lines(text)], outside


def _worksheets(content: bytes) -> list[list[Line]]:
    if unpacked_size(content) > MOST_UNPACKED_BYTES:
        raise Problem("too_large", _("A workbook may be at most 20 MB once unpacked."))
    tables = islice(workbook_tables(content, MOST_LINES, MOST_COLUMNS), MOST_PARTS)
    return [list(_lines(table.rows)) for table in tables]


def _page_lines(text: str) -> list[Line]:
    """Numbered afresh, because a line of HTML may hold many rows."""
    rows = [row for table in page_tables(text) for row in table.rows]
    if len(rows) > MOST_LINES:
        raise too_many_lines()
    return list(_lines(Row(number, row.cells) for number, row in enumerate(rows, start=1)))


def _lines(rows: Iterable[Row]) -> Iterator[Line]:
    """They end once they are too long to be read."""
    characters = 0
    for row in rows:
        line = Line.of_cells(row.line, _said_once(row)[:MOST_COLUMNS])
        if re.search(r"[^\W_]", line.text):
            yield line
        if (characters := characters + len(line.text)) > 2 * MOST_CHARACTERS:
            return


def _said_once(row: Row) -> list[str]:
    """A cell merged downwards holds for each level beside it. Merged across, it is one cell.

    Nothing is repeated in a second line of headings, or in the lower half of a level or a break
    that is two rows high: one that begins with a merged cell, and adds only words.
    """
    has_figures = any(re.search(r"\d", cell) for cell in row.cells)
    adds_figures = any(re.match(r"\S{0,20} ?\d", cell) for cell in row.own_text)
    is_lower_half = isinstance(next(filter(None, row.cells)), Copy) and not adds_figures
    repeated = CopyFromAbove if has_figures and not is_lower_half else ()
    return [c if isinstance(c, repeated) or not isinstance(c, Copy) else "" for c in row.cells]


def text_lines(text: str) -> list[Line]:
    """The lines that say something. A quoted cell that runs over several stays in one."""
    physical = re.split(r"\r\r\n|\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]", text)
    # Whatever is done to each line of a million blank ones takes seconds.
    starts = (at for at, text in enumerate(physical) if text and _SOMETHING.search(text))
    lines: list[Line] = []
    end = 0
    for count, at in enumerate(starts):
        if at >= end:
            end = at + _span(physical[at : at + MOST_LINES_IN_A_CELL])
            joined = " ".join(physical[at:end])
            lines += [Line(at + 1, joined)] if re.search(_WORDS, joined) else []
        if len(lines) > MOST_LINES or count > MOST_LINES * MOST_LINES_IN_A_CELL:
            raise too_many_lines()
    return lines


def _span(ahead: list[str]) -> int:
    if ahead[0].count('"') % 2 and re.search(r'(?:^|[,;\t])"(?!\t|$)[^"]*$', ahead[0]):
        for count, text in enumerate(ahead[1:], start=2):
            if text.count('"') % 2:
                return count if re.match(r'(?:[^"]|"")*+"(?:$|[,;\t])', text) else 1
    return 1
