"""What the editor does wherever it is opened.

It is one form. Each button posts all of it with a value of `do`, such as `up:3`, and gets the page
back, so that nothing is stored until the rows are saved and nothing needs a script.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from blindup.common import formats
from blindup.common.fields import LengthField
from blindup.common.forms import PlainForm
from blindup.common.problems import Problem
from structure.editor import marks
from structure.editor.drafts import Draft, posted_drafts
from structure.editor.entries import entries
from structure.editor.importing import Importing
from structure.editor.marks import Marks
from structure.exports import EXPORT_FORMATS, export
from structure.planning.rows import MOST_MINUTES, MOST_ROWS, Break, Level, Row, levels_in
from structure.sheets.editing import level_between
from structure.sheets.records import check_count, too_many_rows
from structure.sheets.sheet import Sheet

_USUAL_BREAK_MINUTES = 10


class SameLengthForm(PlainForm):
    same_minutes = LengthField(
        label=gettext_lazy("Minutes per level"), min_value=1, max_value=MOST_MINUTES
    )


class Editor(ABC):
    template_name: str

    def __init__(
        self,
        request: HttpRequest,
        rows: Sequence[Row],
        locked: Sequence[Row] = (),
        marked: Marks | None = None,
    ) -> None:
        """`rows` are what a GET opens with. They follow the `locked` ones, which cannot change."""
        self.request, self.locked = request, tuple(locked)
        is_posted = request.method == "POST"
        self.drafts = posted_drafts(request.POST) if is_posted else list(map(Draft.of, rows))
        self.marks = marks.posted_marks(request.POST) if is_posted else marked or {}
        self.context: dict[str, Any] = {"length_form": SameLengthForm()}
        self._importing = Importing(request, self.wanted)
        self.status = 200

    @abstractmethod
    def save(self, rows: Sequence[Row]) -> HttpResponse | None:
        """Take the rows that follow the locked ones. Raises a `Problem` to stay on the page."""

    @abstractmethod
    def smallest_chip(self) -> int: ...

    def wanted(self, sheet: Sheet) -> Sheet:
        """The part of an imported sheet that would replace the rows."""
        return sheet

    def page_context(self) -> dict[str, Any]:
        return {}

    def levels_to_mark(self) -> range:
        """Those after which rebuys may close and the add-on be sold."""
        return range(max(len(levels_in(self.locked)), 1), len(levels_in(self.outline())) + 1)

    def marks_after_import(self, old: Sequence[Row]) -> Marks:
        return marks.followed(self.marks, old, self.outline())

    def respond(self) -> HttpResponse:
        action, _colon, target = self.request.POST.get("do", "").partition(":")
        try:
            response = self._act(action, target) or self._page()
        except Problem as problem:
            self.status, self.context["refusal"] = 400, formats.explain(problem)
            return self._page()
        if isinstance(response, HttpResponseRedirect) and "X-In-Background" in self.request.headers:
            # A script cannot see where a redirect leads without loading that page twice.
            return HttpResponse(status=204, headers={"X-Go-To": response.url})
        return response

    def valid_rows(self) -> list[Row]:
        return [draft.row for draft in self.drafts if draft.row]

    def outline(self) -> list[Row]:
        """Every row, with a stand-in for each that is mistyped."""
        pause, level = Break(minutes=0), Level(small=0, big=0, minutes=0)
        return [*self.locked, *(d.row or (pause if d.is_break else level) for d in self.drafts)]

    def _act(self, action: str, target: str) -> HttpResponse | None:
        if rows := self._importing.act(action):
            self._take(rows)
        if self._importing.is_under_way:
            return None
        match action:
            case "save" | "export":
                return self._finish(target)
            case "length":
                self._set_lengths()
            case _ if target in map(str, range(len(self.drafts) + 1)):
                old = self.outline()
                self._rearrange(action, int(target))
                self.marks = marks.followed(self.marks, old, self.outline())
        return None

    def _take(self, rows: Sequence[Row]) -> None:
        old, self.drafts = self.outline(), list(map(Draft.of, rows))
        kept = self.marks_after_import(old)
        self.marks = marks.as_noted(kept, self.outline(), self.levels_to_mark())
        self.context |= {"focus": "rows-title", "news": _("The sheet has replaced the rows.")}

    def _finish(self, export_format: str) -> HttpResponse | None:
        rows = self.valid_rows()
        if len(rows) < len(self.drafts):
            self.status, self.context["show_errors"] = 400, True
            return None
        check_count([*self.locked, *rows])
        if export_format in EXPORT_FORMATS:
            return export([*self.locked, *rows], export_format)
        return self.save(rows)

    def _rearrange(self, action: str, index: int) -> None:
        drafts = self.drafts
        other = {"up": index - 1, "down": index + 1}.get(action)
        if action in ("level", "break"):
            self._insert(action, index)
        elif action == "remove" and drafts[index:]:
            del drafts[index]
            focus = f"row-{min(index, len(drafts) - 1)}-more" if drafts else "add-level"
            self.context |= {"focus": focus, "news": _("The row was removed.")}
        elif other is not None and min(index, other) >= 0 and drafts[max(index, other) :]:
            drafts[index], drafts[other] = drafts[other], drafts[index]
            self.context |= {"focus": f"row-{other}-{action}", "opened": str(other)}
            self.context["news"] = _("The row was moved.")

    def _insert(self, kind: str, index: int) -> None:
        if len(self.locked) + len(self.drafts) >= MOST_ROWS:
            raise too_many_rows()
        rows = [draft.row for draft in self.drafts]
        above = [row for row in (*self.locked, *rows[:index]) if isinstance(row, Level)]
        below = (row for row in rows[index:] if isinstance(row, Level))
        new: Row = Break(minutes=_USUAL_BREAK_MINUTES)
        if kind == "level":
            new = level_between(
                above[-1] if above else None, next(below, None), self.smallest_chip()
            )
        self.drafts.insert(index, Draft.of(new))
        self.context["focus"] = f"row-{index}-{'small' if kind == 'level' else 'minutes'}"

    def _set_lengths(self) -> None:
        form = self.context["length_form"] = SameLengthForm(self.request.POST)
        if not form.is_valid():
            self.status = 400
            return
        minutes = {"minutes": str(form.cleaned_data["same_minutes"])}
        self.drafts = [
            row if row.is_break else Draft({**row.data, **minutes}) for row in self.drafts
        ]
        self.context["news"] = _("The levels have their new length.")

    def _page(self) -> HttpResponse:
        rows, outline = [*self.locked, *self.valid_rows()], self.outline()
        tags = marks.tags(self.marks, outline)
        context = {
            "entries": list(entries(self.locked, self.drafts, self.smallest_chip(), tags)),
            "marks": marks.menus(self.marks, outline, self.levels_to_mark()),
            "ante_kinds": Draft({}).fields["ante_kind"].widget.choices,
            "level_count": len(levels_in(rows)),
            "total_minutes": sum(row.minutes for row in rows),
            **self.page_context(),
            **self._importing.context,
            **self.context,
        }
        status = max(self.status, self._importing.status)
        return render(self.request, self.template_name, context, status=status)
