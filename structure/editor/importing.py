"""The editor's steps from a pasted or uploaded sheet to its rows."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from blindup.cells.encodings import decode
from blindup.cells.workbooks import is_workbook
from blindup.common.fields import LengthField
from blindup.common.forms import PlainForm
from structure.editor.preview import Preview
from structure.imports import SheetForm
from structure.planning.rows import MOST_MINUTES, Row, planned_rows
from structure.sheets.grid import grid_of
from structure.sheets.records import rows_from_json
from structure.sheets.sheet import Sheet

_LONGEST_SHEET_SHOWN = 50_000


class MissingLengthsForm(PlainForm):
    """Asks only about the kinds of row that have no length."""

    level = LengthField(
        label=_("Minutes for levels without a length"), min_value=1, max_value=MOST_MINUTES
    )
    pause = LengthField(
        label=_("Minutes for breaks without a length"), min_value=1, max_value=MOST_MINUTES
    )

    FIELD_OF_KIND = {"level": "level", "break": "pause"}

    def __init__(
        self, items: list[dict[str, Any]], data: Mapping[str, Any] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(data, prefix="missing", **kwargs)
        self._items = items
        asked = {self.FIELD_OF_KIND[item["kind"]] for item in items if not item["minutes"]}
        self.fields = {name: field for name, field in self.fields.items() if name in asked}

    def rows(self) -> tuple[Row, ...]:
        given = {kind: self.cleaned_data.get(name) for kind, name in self.FIELD_OF_KIND.items()}
        return rows_from_json(
            [{**item, "minutes": item["minutes"] or given[item["kind"]]} for item in self._items]
        )


class Importing:
    def __init__(self, request: HttpRequest, wanted: Callable[[Sheet], Sheet]) -> None:
        self._posted, self._files, self._wanted = request.POST, request.FILES, wanted
        self.context: dict[str, Any] = {}
        self._offer(request.POST.get("text"))
        self.status = 200

    @property
    def is_under_way(self) -> bool:
        return "preview" in self.context

    def act(self, action: str) -> list[Row]:
        """The rows of the sheet, once it is taken.

        A preview hides the old rows, so any button that works on rows takes the sheet first.
        """
        if action == "read":
            self._read()
        elif action == "resume":
            self._resume()
        elif action != "discard" and "preview" in self._posted:
            preview = Preview.unsigned(self._posted["preview"])
            labels = preview.posted_labels(self._posted)
            if action != "label" and labels == preview.labels:
                return self._take(preview)
            self._show(preview.labelled(labels, self._wanted))
            self.context["focus"] = "across" if preview.is_labelled else "preview-title"
        return []

    def _resume(self) -> None:
        """Show the same step after a change of language, with its remarks in the new one."""
        if "preview" not in self._posted:
            self.context["is_pasting"] = bool(self._posted.get("text"))
            return
        preview = Preview.unsigned(self._posted["preview"])
        if preview.is_labelled:
            self._show(preview.labelled(preview.posted_labels(self._posted), self._wanted))
        elif self._posted.get("text"):
            self._read()
        else:
            self._show(preview)

    def _read(self) -> None:
        form = SheetForm(self._posted.copy(), self._files)
        is_read, grid = form.is_valid(), grid_of(form.lines)
        if is_read:
            self._offer(form.data["text"] if form.source == "text" else "")
            self._show(Preview.of(self._wanted(form.sheet), grid))
            return
        self.status = 400
        if grid is None:
            self.context["sheet_form"] = form
            return
        # The line that is named can be corrected in the box, even if it came in a file.
        content = form.content()
        is_text = len(content) < _LONGEST_SHEET_SHOWN and not is_workbook(content)
        self._offer(decode(content).text if is_text else "")
        self.context["unread"] = form.errors[form.source][0]
        preview = Preview.of(None, grid)
        self._show(preview.labelled(preview.labels, self._wanted))

    def _take(self, preview: Preview) -> list[Row]:
        form = MissingLengthsForm(preview.reading.get("rows", []), self._posted)
        if preview.reading and form.is_valid():
            self._offer("")
            return planned_rows(form.rows())
        self.status = 400
        self._show(preview, form)
        return []

    def _show(self, preview: Preview, form: MissingLengthsForm | None = None) -> None:
        rows = preview.reading.get("rows", [])
        lengths = [row["minutes"] for row in rows if row["kind"] == "level" and row["minutes"]]
        initial = {
            "level": self._posted.get("missing-level") or (lengths[-1] if lengths else None),
            "pause": self._posted.get("missing-pause"),
        }
        form = form or MissingLengthsForm(rows, initial=initial)
        self.context |= {**preview.context(), "missing_form": form, "focus": "preview-title"}

    def _offer(self, text: str | None) -> None:
        self.context["sheet_form"] = SheetForm(initial={"text": text})
