"""Reading a blind sheet for a script. docs/reference/sheets.md is its manual."""

from typing import Literal, NotRequired

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.common.answers import errors_answer, form_errors_answer
from blindup.common.problems import Problem
from blindup.hosting.operations import ANYONE, Errors, Fields, operation
from structure.imports import LabelsForm, SheetForm, grid_as_json, sheet_as_json
from structure.planning.rows import AnteKind
from structure.sheets.grid import grid_of
from structure.sheets.labels import Label, read_labelled


class SheetRow(TypedDict):
    minutes: int | None
    note: NotRequired[str]


class SheetLevel(SheetRow):
    kind: Literal["level"]
    number: int
    small: int
    big: int
    ante: int
    ante_kind: AnteKind
    overtime: bool


class SheetBreak(SheetRow):
    kind: Literal["break"]


class UnusedLine(TypedDict):
    line: int
    text: str


class SkippedLine(UnusedLine):
    reason: str


class GridLine(TypedDict):
    line: int
    ticked: bool
    cells: list[str]


class Grid(TypedDict):
    across: bool
    columns: list[Label]
    lines: list[GridLine]


class Sheet(TypedDict):
    rows: list[SheetLevel | SheetBreak]
    last_rebuy_level: NotRequired[int]
    addon_level: NotRequired[int]
    skipped: list[SkippedLine]
    remarks: list[str]
    unused: list[UnusedLine]
    grid: NotRequired[Grid]


class SheetNotRead(Errors):
    grid: NotRequired[Grid]


@operation(
    "POST /api/structures/import",
    ANYONE,
    answers={200: Sheet, 400: SheetNotRead},
    multipart=Fields(SheetForm.base_fields | LabelsForm.base_fields, grid=str),
)
def import_sheet(request: HttpRequest) -> HttpResponse:
    """Read a blind sheet."""
    form, labelling = SheetForm(request.POST, request.FILES), LabelsForm(request.POST)
    sheet = form.sheet if form.is_valid() else None
    if not labelling.is_valid():
        return form_errors_answer(labelling)
    is_labelled = any(labelling.cleaned_data.values())
    if sheet and not (is_labelled or sheet.unused or "grid" in request.POST):
        return JsonResponse(sheet_as_json(sheet))
    if (grid := grid_of(form.lines)) is None:
        if sheet and is_labelled:
            return errors_answer({"columns": [_("This sheet is too large to be labelled.")]})
        return JsonResponse(sheet_as_json(sheet)) if sheet else form_errors_answer(form)
    labels = labelling.labels(grid, sheet)
    shown = {"grid": grid_as_json(grid, labels)}
    try:
        sheet = read_labelled(grid, labels) if is_labelled else sheet
    except Problem as problem:
        errors = {form.source: [formats.explain(problem)]}
        return JsonResponse({"errors": errors, **shown}, status=400)
    if sheet is None:
        return JsonResponse({"errors": form.errors, **shown}, status=400)
    return JsonResponse(sheet_as_json(sheet) | shown)
