"""Cells and workbooks in which people's text stays text."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from io import BytesIO
from numbers import Number

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
WIDEST_COLUMN = 60
# XML cannot hold these, so neither can a workbook.
_UNWRITABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Term:
    """A cell that scripts read as a fixed key, and people in their own language."""

    key: str
    words: object


def headings(**words_by_key: object) -> list[Term]:
    return [Term(key, words) for key, words in words_by_key.items()]


def as_text(cell: object) -> object:
    """A CSV cell that a spreadsheet will not run as a formula.

    >>> as_text("=1+1"), as_text("Ann"), as_text(-5)
    ("'=1+1", 'Ann', -5)
    """
    if isinstance(cell, Term):
        cell = cell.key
    if isinstance(cell, str) and cell.lstrip("' ").startswith(FORMULA_STARTS):
        return "'" + cell
    return cell


def workbook_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """One sheet, with the first row as its heading. A column shows at most two decimals."""
    # Imported here because it is slow to load, and most nights never make a workbook.
    from openpyxl import Workbook
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    workbook = Workbook()
    sheet = workbook.worksheets[0]
    for row in rows:
        sheet.append([_for_people(cell) for cell in row])
    for index, column in enumerate(sheet.columns, start=1):
        column[0].font = Font(bold=True)
        longest = max(len(str(cell.value or "")) for cell in column)
        sheet.column_dimensions[get_column_letter(index)].width = min(longest + 3, WIDEST_COLUMN)
        figures = [cell.value for cell in column if isinstance(cell.value, Decimal)]
        decimals = max((-int(figure.as_tuple().exponent) for figure in figures), default=0)
        for cell in column:
            if isinstance(cell.value, str):
                cell.data_type = "s"
            elif isinstance(cell.value, Decimal) and decimals > 0:
                cell.number_format = "0.0" if decimals == 1 else "0.00"
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _for_people(cell: object) -> object:
    shown = cell.words if isinstance(cell, Term) else cell
    if shown is None or isinstance(shown, Number | date | time | timedelta):
        return shown
    return _UNWRITABLE.sub("", str(shown))
