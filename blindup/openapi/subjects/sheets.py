from http import HTTPMethod
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from blindup.openapi.fields import TEXT, record
from blindup.openapi.operations import Errors, Operation
from structure.imports import LabelsForm, SheetForm
from structure.planning.rows import AnteKind
from structure.sheets.labels import Label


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


def operations() -> list[Operation]:
    return [
        Operation(
            "import_sheet",
            HTTPMethod.POST,
            "/api/structures/import",
            "Read a blind sheet",
            {200: Sheet, 400: SheetNotRead},
            multipart=record(SheetForm.base_fields | LabelsForm.base_fields, grid=TEXT),
        )
    ]
