"""An imported sheet on its way into the editor. It travels in the page, signed."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, get_args

from django.core import signing
from django.utils.translation import gettext_lazy as _

from blindup.common import formats
from blindup.common.problems import Problem
from structure.imports import grid_as_json, sheet_as_json
from structure.sheets.grid import Grid
from structure.sheets.labels import Label, Labels, guessed_labels, read_labelled
from structure.sheets.sheet import LONGEST_LINE, Line, Sheet, Unused

_MOST_LINES_MARKED = 200

_MENU = {
    "skip": _("Leave out"),
    "small": _("Small blind"),
    "big": _("Big blind"),
    "both": _("Both blinds"),
    "ante": _("Ante"),
    "minutes": _("Minutes"),
    "note": _("Note"),
}

_SALT = "structure.editor.preview.2"


@dataclass(frozen=True, slots=True)
class Preview:
    # `sheet_as_json`, with `marked` lines. Empty if the sheet could not be read.
    reading: Mapping[str, Any]
    grid: Grid | None = None
    labels: Labels | None = None
    # Whether the grid is shown, and the reading is that of its labels.
    is_labelled: bool = False
    # Why the labels cannot be followed.
    fault: str = ""

    @classmethod
    def of(cls, sheet: Sheet | None, grid: Grid | None) -> "Preview":
        labels = guessed_labels(grid, sheet) if grid else None
        return cls(_shown(sheet) if sheet else {}, grid, labels)

    def labelled(self, labels: Labels | None, wanted: Callable[[Sheet], Sheet]) -> "Preview":
        if not self.grid or not labels:
            return self
        try:
            reading, fault = _shown(wanted(read_labelled(self.grid, labels))), ""
        except Problem as problem:
            reading, fault = {}, formats.explain(problem)
        return replace(self, reading=reading, labels=labels, is_labelled=True, fault=fault)

    def posted_labels(self, posted: Mapping[str, Any]) -> Labels | None:
        if not (self.grid and self.labels and self.is_labelled):
            return self.labels
        if (across := bool(posted.get("across"))) != self.labels.across:
            return guessed_labels(self.grid, across=across)
        chosen = (posted.get(f"column-{at}", "") for at in range(len(self.labels.columns)))
        numbers = (line.number for line in self.grid.facing(across).lines)
        return Labels(
            tuple(label if label in get_args(Label) else "skip" for label in chosen),
            frozenset(number for number in numbers if posted.get(f"line-{number}")),
            across,
        )

    def context(self) -> dict[str, Any]:
        grid = None
        if self.grid and self.labels and self.is_labelled:
            grid = grid_as_json(self.grid, self.labels)
        return {"preview": self, "grid": grid, "menu": _MENU}

    def signed(self) -> str:
        lines = self.grid.lines if self.grid else ()
        labels = self.labels and [self.labels.columns, [*self.labels.lines], self.labels.across]
        cells = [(line.number, line.text, line.cells) for line in lines]
        state = [self.reading, cells, labels, self.is_labelled, self.fault]
        return signing.dumps(state, salt=_SALT, compress=True)

    @classmethod
    def unsigned(cls, text: str) -> "Preview":
        try:
            reading, cells, labels, *rest = signing.loads(text, salt=_SALT)
        except signing.BadSignature as error:
            message = str(_("This preview is out of date. Preview the sheet again."))
            raise Problem("stale_preview", message) from error
        if not cells:
            return cls(reading)
        grid = Grid(tuple(Line(number, text, tuple(row)) for number, text, row in cells))
        return cls(reading, grid, Labels(tuple(labels[0]), frozenset(labels[1]), labels[2]), *rest)


def _shown(sheet: Sheet) -> dict[str, Any]:
    """A line that was left out is listed once, with its figures marked."""
    shown = sheet_as_json(sheet)
    unused = {one.line: one for one in sheet.unused}
    for left, listed in zip(sheet.skipped, shown["skipped"], strict=True):
        if one := unused.pop(left.line, None):
            listed["parts"] = list(_parts(one))
    marked = list(unused.values())
    shown["unused"] = len(marked)
    shown["marked"] = [
        {"line": one.line.number, "parts": list(_parts(one))} for one in marked[:_MOST_LINES_MARKED]
    ]
    return shown


def _parts(unused: Unused) -> Iterator[tuple[str, str]]:
    """The line as pairs of plain text and an unused figure."""
    text, end = unused.line.plain, 0
    for start, stop in unused.spans:
        yield text[end:start][-LONGEST_LINE:], text[start:stop]
        end = stop
    yield text[end:][:LONGEST_LINE], ""
