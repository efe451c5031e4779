"""The worksheets of an xlsx, xls or ods file.

A file of 5 KB can make calamine ask for gigabytes and abort, so call this in a child process.
"""

import zipfile
from collections.abc import Iterator
from datetime import date, timedelta
from io import BytesIO
from typing import TypeAlias

from lxml import etree
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from blindup.cells.tables import (
    MOST_CELLS,
    Table,
    fill_merged,
    rows_with_text,
    tidied,
    too_many_cells,
    unknown_format,
)
from blindup.common.problems import Problem

# The row and column of a merged cell's first place, and of its last.
Merge: TypeAlias = tuple[tuple[int, int], tuple[int, int]]

_XLS = b"\xd0\xcf\x11\xe0"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def is_workbook(content: bytes) -> bool:
    return content.startswith(_XLS) or _is_ods(content) or "xl/workbook.xml" in _parts(content)


def unpacked_size(content: bytes) -> int:
    return sum(_parts(content).values())


def workbook_tables(
    content: bytes, rows: int = MOST_CELLS, columns: int = MOST_CELLS
) -> Iterator[Table]:
    """The first rows and columns of each visible worksheet, with its formulas' last values."""
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(content))
        ods_merges = _ods_merges(content) if _is_ods(content) else None
        for at, about in enumerate(book.sheets_metadata):
            if (about.typ, about.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                sheet = book.get_sheet_by_index(at, load_merged_cells=ods_merges is None)
                merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges[at]
                grid = _grid(sheet, merges, rows, columns)
                yield Table(rows_with_text(enumerate(grid, start=1)), about.name)
    except (Problem, MemoryError):
        raise
    except Exception as error:  # A damaged workbook can fail in calamine, zipfile or lxml.
        raise unknown_format() from error


def _grid(sheet: CalamineSheet, merges: list[Merge], rows: int, columns: int) -> list[list[str]]:
    last_row, last_column = sheet.end or (0, 0)
    places = min(last_row + 1, rows) * (last_column + 1)
    if places > MOST_CELLS:
        raise too_many_cells()
    values = sheet.to_python(skip_empty_area=False, nrows=rows, preserve_errors=True)
    grid = [["" if value == "" else _as_text(value) for value in row[:columns]] for row in values]
    for (top, left), (bottom, right) in merges:
        covered, width = grid[top : bottom + 1], min(right, last_column, columns - 1) + 1 - left
        if covered and width > 0 and covered[0][left]:
            # Merges that overlap, as only a damaged file has them, would take for ever.
            if (places := places - len(covered) * width) < 0:
                raise unknown_format()
            fill_merged(covered, left, width)
    return grid


def _as_text(value: object) -> str:
    match value:
        case float():
            # Never three decimals, which would read as thousands.
            return f"{value:.4f}".removesuffix(".0000")
        case timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case date():
            return str(value).removesuffix(" 00:00:00")
        case CellError():
            return value.value
    return tidied(str(value))


def _parts(content: bytes) -> dict[str, int]:
    """The size of each, if this is a zip."""
    try:
        parts = zipfile.ZipFile(BytesIO(content)).infolist() if content.startswith(b"PK") else []
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return {}
    return {part.filename: part.file_size for part in parts}


def _is_ods(content: bytes) -> bool:
    return {"mimetype", "content.xml"} <= set(_parts(content))


def _ods_merges(content: bytes) -> list[list[Merge]]:
    """Those of each worksheet, which calamine gives only for Excel's formats."""
    merges: list[list[Merge]] = [[]]
    top = 0
    with zipfile.ZipFile(BytesIO(content)).open("content.xml") as xml:
        tags = (f"{_ODS}table", f"{_ODS}table-row")
        for _event, element in etree.iterparse(xml, tag=tags, resolve_entities=False):
            if element.tag == f"{_ODS}table":
                merges.append([])
                top = 0
            else:
                merges[-1] += _merges_in(element, top)
                top += _number(element, "rows-repeated")
            element.clear()
    return merges


def _merges_in(row: etree._Element, top: int) -> Iterator[Merge]:
    left = 0
    for cell in row:
        height, width = _number(cell, "rows-spanned"), _number(cell, "columns-spanned")
        if height * width > 1:
            yield (top, left), (top + height - 1, left + width - 1)
        left += _number(cell, "columns-repeated")


def _number(element: etree._Element, name: str) -> int:
    return int(element.get(f"{_ODS}number-{name}", "1"))
