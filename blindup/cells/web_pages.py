"""The tables of a web page, and the text between them."""

import re
from collections.abc import Iterator
from itertools import groupby

from lxml import etree
from lxml.etree import _Element as Element

from blindup.cells.tables import (
    LONGEST_CELL,
    MOST_COLUMNS,
    Copy,
    Table,
    fill_merged,
    rows_with_text,
    too_many_cells,
    unknown_format,
)

# A few characters can merge millions of places. A page gets this many, and one per character.
_SPARE_PLACES = 10_000
_PROSE = ("p", "li", "caption", "h1", "h2", "h3", "h4", "h5", "h6")
# What a browser takes as read, written out for lxml.
_IMPLIED = (
    (r"\r\n?", "\n"),
    (r"</?(?:br|div|li|p)\b", r" \g<0>"),
    (r"(?:<t(?:able|head|body|foot)\b[^<>]*+>|</tr>)\s*+(?=<t[dh][\s>])", r"\g<0><tr>"),
    (r"^|</(?:table|p|[ou]l|h\d)>|</?(?:body|div)\b[^<>]*+>", r"\g<0><p>"),
)


def is_web_page(text: str) -> bool:
    return bool(re.search(r"<t[dh][\s>]", text, re.I))


def page_tables(text: str) -> list[Table]:
    """Each table, and each run of headings and paragraphs, in the order of the page.

    >>> tables = page_tables("<h1>May</h1><table><tr><td rowspan=2>1<td>Ann<tr><td>Bo</table>")
    >>> [(table.is_prose, [row.cells for row in table.rows]) for table in tables]
    [(True, [('May',)]), (False, [('1', 'Ann'), ('1', 'Bo')])]
    """
    for pattern, written_out in _IMPLIED:
        text = re.sub(pattern, written_out, text, flags=re.I)
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    page = etree.HTML(text.encode(errors="replace"), parser)
    # The parser gives up on what is nested too deep, and the rest would be lost in silence.
    if page is None or parser.error_log.filter_from_fatals():
        raise unknown_format()
    etree.strip_elements(page, "script", "style", with_tail=False)
    grids = _Grids(len(text) + _SPARE_PLACES)
    tables = []
    for table, group in groupby(_rows_and_prose(page), _table_of):
        elements, is_prose = list(group), table is None
        cells = [[_text(one)] for one in elements] if is_prose else grids.of(elements)
        lines = (one.sourceline or 1 for one in elements)
        tables.append(Table(rows_with_text(zip(lines, cells, strict=True)), is_prose=is_prose))
    return [table for table in tables if table.rows]


def _rows_and_prose(element: Element) -> Iterator[Element]:
    """A row that holds a table only lays the page out, and is looked into."""
    for child in element:
        if child.tag in ("tr", *_PROSE) and child.find(".//tr") is None:
            yield child
        else:
            yield from _rows_and_prose(child)


def _table_of(element: Element) -> Element | None:
    if element.tag != "tr":
        return None
    return next(element.iterancestors("table"), element.getparent())


class _Grids:
    def __init__(self, places: int) -> None:
        self.places_left = places

    def of(self, rows: list[Element]) -> list[list[str]]:
        # As in a browser, a merged cell ends with the table's head, body or foot.
        sections = groupby(rows, Element.getparent)
        return [cells for _parent, section in sections for cells in self._section(list(section))]

    def _section(self, rows: list[Element]) -> list[list[str]]:
        grid: list[list[str]] = [[] for _row in rows]
        for top, (row, cells) in enumerate(zip(rows, grid, strict=True)):
            left = 0
            for cell in row.iter("td", "th"):
                while left < len(cells) and isinstance(cells[left], Copy):
                    left += 1
                cells[left : left + 1] = [_text(cell)]
                width = min(_span(cell, "colspan") or 1, MOST_COLUMNS)
                covered = grid[top : top + (_span(cell, "rowspan") or len(grid))]
                if width * len(covered) > 1:
                    self._spend(len(covered) * (left + width))
                    fill_merged(covered, left, width)
                left += width
        return grid

    def _spend(self, places: int) -> None:
        self.places_left -= places
        if self.places_left < 0:
            raise too_many_cells()


def _span(cell: Element, name: str) -> int:
    digits = re.match(r"\s*(\d{1,6})", cell.get(name, ""))
    return int(digits[1]) if digits else 1


def _text(element: Element) -> str:
    # A page's indentation must not count towards a cell's length.
    words = etree.tostring(element, method="text", encoding=str, with_tail=False).split()
    return " ".join(words)[:LONGEST_CELL]
