"""The forms that take a sheet in, and what is shown of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, cast, get_args

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from blindup.cells.workbooks import is_workbook
from blindup.common import formats
from blindup.common.fields import as_validation_error
from blindup.common.forms import PlainForm
from blindup.common.problems import Problem
from blindup.hosting.child_process import LARGE_BYTES, call_apart
from structure.sheets.files import sheet_parts
from structure.sheets.grid import MOST_GRID_LINES, Grid
from structure.sheets.labels import Label, Labels, guessed_labels
from structure.sheets.reader import chosen_part, read_part
from structure.sheets.rebuy_notes import noted_marks
from structure.sheets.sheet import MOST_BYTES, MOST_COLUMNS, Line, Sheet

_LABEL = "|".join(get_args(Label))


class SheetForm(PlainForm):
    """A file, or else pasted text."""

    file = forms.FileField(label=_("Or choose a file"), required=False)
    text = forms.CharField(
        label=_("Paste a sheet"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {
                "rows": 6,
                "placeholder": format_lazy("25/50 20 min\n50/100 20 min\n{} 10", _("Break")),
                "spellcheck": "false",
            }
        ),
    )

    sheet: Sheet
    # What the sheet was cut into, unless it could not be opened at all.
    lines: Sequence[Line] = ()

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                content = self.content()
                parts, outside = (
                    call_apart(sheet_parts, content)
                    if is_workbook(content) or len(content) > LARGE_BYTES
                    else sheet_parts(content)
                )
                self.lines = chosen_part(parts)
                self.sheet = read_part(self.lines, parts, outside)
            except Problem as problem:
                self.add_error(self.source, as_validation_error(problem))
        return self.cleaned_data

    @property
    def source(self) -> str:
        """The field that the sheet came in."""
        return "text" if self.data.get("text") and not self.files.get("file") else "file"

    def content(self) -> bytes:
        upload = self.files.get("file")
        if isinstance(upload, UploadedFile):
            upload.seek(0)
            return bytes(upload.read(MOST_BYTES + 1))
        if text := str(self.data.get("text", "")):
            return text.encode()
        raise forms.ValidationError({"file": _("Paste a sheet or choose a file.")})


class LabelsForm(PlainForm):
    """A script's labels for a grid. What it leaves out is guessed."""

    columns = forms.RegexField(
        rf"^(?:{_LABEL})?(?:,(?:{_LABEL})?)*$",
        required=False,
        max_length=10 * MOST_COLUMNS,
        error_messages={
            "invalid": format_lazy(
                _("Give each column one of these, with commas between: {labels}."),
                labels=", ".join(get_args(Label)),
            )
        },
    )
    lines = forms.RegexField(
        r"^\d{1,7}(?:-\d{1,7})?(?:,\d{1,7}(?:-\d{1,7})?)*$",
        required=False,
        max_length=6 * MOST_GRID_LINES,
        error_messages={"invalid": _("List the lines like this: 2,4-9.")},
    )
    across = forms.BooleanField(required=False)

    def labels(self, grid: Grid, sheet: Sheet | None) -> Labels:
        values = self.cleaned_data
        labels = guessed_labels(grid, sheet, across=values["across"])
        if values["columns"]:
            columns = (name or "skip" for name in values["columns"].split(","))
            labels = replace(labels, columns=cast("tuple[Label, ...]", tuple(columns)))
        if values["lines"]:
            spans = [list(map(int, span.split("-"))) for span in values["lines"].split(",")]
            numbers = (line.number for line in grid.facing(labels.across).lines)
            ticked = (n for n in numbers if any(span[0] <= n <= span[-1] for span in spans))
            labels = replace(labels, lines=frozenset(ticked))
        return labels


def grid_as_json(grid: Grid, labels: Labels) -> dict[str, Any]:
    lines = grid.facing(labels.across).lines
    return {
        "across": labels.across,
        "columns": [*labels.columns, *["skip"] * MOST_COLUMNS][: len(lines[0].cells)],
        "lines": [
            {"line": line.number, "ticked": line.number in labels.lines, "cells": line.cells}
            for line in lines
        ],
    }


def sheet_as_json(sheet: Sheet) -> dict[str, Any]:
    return {
        "rows": sheet.rows_as_json(),
        **noted_marks(sheet.rows),
        "skipped": [
            {
                "line": left.line.number,
                "text": left.line.quote,
                "reason": formats.explain(left.reason),
            }
            for left in sheet.skipped
        ],
        "remarks": [formats.explain(remark) for remark in sheet.remarks],
        "unused": [{"line": one.line.number, "text": one.text} for one in sheet.unused],
    }
