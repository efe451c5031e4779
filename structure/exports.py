"""A structure as a download, which can be imported again unchanged."""

from collections.abc import Sequence
from itertools import starmap

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _

from blindup.common.answers import TABLE_FORMATS, download, table_answer
from blindup.common.spreadsheets import Term
from structure.planning.rows import Break, Row, numbered, rows_as_json

EXPORT_FORMATS = ("csv", "xlsx", "json")

# In English in every language: these are names in a file format.
HEADINGS = (
    "Level", "Small blind", "Big blind", "Ante", "Ante paid by", "Minutes", "Overtime", "Note",
)  # fmt: skip


def cells_for_people(rows: Sequence[Row]) -> list[tuple[object, ...]]:
    """With words that a workbook shows in the host's language."""
    names = (
        _("Level"), _("Small blind"), _("Big blind"), _("Ante"), _("The ante is paid by"),
        _("Minutes"), _("Overtime"), _("Note"),
    )  # fmt: skip
    words: dict[object, object] = {
        "Break": _("Break"), "big blind": _("The big blind"), "everyone": _("Every player"),
        "yes": _("yes"),
    }  # fmt: skip
    body = [
        (*(Term(str(cell), words[cell]) if cell in words else cell for cell in cells), note)
        for *cells, note in starmap(_cells, numbered(rows))
    ]
    return [tuple(map(Term, HEADINGS, names)), *body]


def export(rows: Sequence[Row], kind: str) -> HttpResponse:
    """A download in one of `EXPORT_FORMATS`."""
    if kind in TABLE_FORMATS:
        return table_answer(kind, cells_for_people(rows), "structure")
    options = {"indent": 2, "ensure_ascii": False}
    answer = JsonResponse({"rows": rows_as_json(rows)}, json_dumps_params=options)
    return download(answer.content, "structure.json", "application/json")


def _cells(number: int, row: Row) -> tuple[object, ...]:
    if isinstance(row, Break):
        return ("Break", None, None, None, None, row.minutes, None, row.note or None)
    payer = "big blind" if row.ante_kind == "big_blind" else "everyone" if row.ante else None
    overtime = "yes" if row.overtime else None
    return (number, row.small, row.big, row.ante, payer, row.minutes, overtime, row.note or None)
