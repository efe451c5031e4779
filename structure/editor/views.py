"""The editor before a game. The plan stays in the address, and the saved rows join it there."""

from collections.abc import Sequence
from functools import cached_property
from math import gcd
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse

from blindup.common import formats, redrawing
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.hosting.view_limits import limited
from structure.editor.base import Editor
from structure.editor.marks import Marks, marks_of
from structure.page_form import PagePlanForm
from structure.planning.defaults import chip_paying
from structure.planning.rows import MOST_MINUTES, Row, amounts_of, levels_in, planned_rows
from structure.planning.windows import own_windows
from structure.sheets.packing import LONGEST_IN_AN_ADDRESS, pack_rows
from structure.sheets.rebuy_notes import noted_marks
from structure.switches import untouched_extras

_MINUTES_FIELD = {"last_rebuy_level": "rebuy_minutes", "addon_level": "addon_minutes"}


@limited(costly=True)
def edit(request: HttpRequest) -> HttpResponse:
    form = PagePlanForm(request.GET, formats.usual_currency(request))
    if not form.is_valid():
        return redirect(reverse("structure:structure", query=request.GET))
    redrawing.post_again(request, do="resume")
    return _PlanEditor(request, form).respond()


class _PlanEditor(Editor):
    template_name = "structure/editor/plan.html"

    def __init__(self, request: HttpRequest, form: PagePlanForm) -> None:
        self._form, self._settings = form, form.settings()
        self._is_imported = "imported" in request.POST
        if request.method == "POST":
            super().__init__(request, [])
        else:
            structure = form.plan().structure
            super().__init__(request, planned_rows(structure.rows), marked=marks_of(structure))

    def levels_to_mark(self) -> range:
        """The planner lets nothing be sold as late as the last level."""
        return super().levels_to_mark()[:-1]

    def marks_after_import(self, old: Sequence[Row]) -> Marks:
        """A new sheet has none of the old breaks, so the planner's minutes decide.

        An add-on that nobody chose stays only if the sheet has one too.
        """
        self._is_imported, rows = True, self.valid_rows()
        marks = self._marks_by_minutes(rows)
        if "addon_chips" in self._untouched and "addon_level" not in noted_marks(rows):
            marks.pop("addon_level", None)
        return marks

    def smallest_chip(self) -> int:
        """A sheet that starts at 25/50 is played with chips of 25, whatever the planner had."""
        return self._chip_for(levels_in(self.valid_rows())[:1])

    def save(self, rows: Sequence[Row]) -> HttpResponse | None:
        if self._is_addon_early():
            raise Problem("addon_early", _("The add-on cannot come before the last rebuys."))
        query = self._query(rows)
        if len(query["rows"]) <= LONGEST_IN_AN_ADDRESS:
            return redirect(reverse("structure:structure", query=query))
        self.context["packed"] = query.pop("rows")[0]
        self.context |= {"start_url": reverse("clock:start", query=query), "focus": "too-long"}
        return None

    def page_context(self) -> dict[str, Any]:
        rows = self.valid_rows()
        is_whole = len(rows) == len(self.drafts) and bool(levels_in(rows))
        query = self._query(rows)
        is_early = self._is_addon_early()
        fits = len(query["rows"]) <= LONGEST_IN_AN_ADDRESS
        return {
            "back_url": reverse("structure:structure", query=self.request.GET),
            "setup_query": query.urlencode() if is_whole and fits and not is_early else "",
            "is_addon_early": is_early,
            "is_imported": self._is_imported,
        }

    @cached_property
    def _untouched(self) -> list[str]:
        return untouched_extras(self._form.cleaned_data, self._form.in_proportion())

    def _query(self, rows: Sequence[Row]) -> QueryDict:
        query = self.request.GET.copy()
        query.pop("import", None)
        query["rows"] = pack_rows(rows)
        for name, text in self._form.fitted.items():
            query[name] = text
        for name in self._untouched if self._is_imported else ():
            if name != "addon_chips" or "addon_level" not in self.marks:
                query[name] = "0"
        if (chip := self._chip_for(rows)) != self._settings.smallest_chip:
            query["smallest_chip"] = str(chip)
        if (levels := levels_in(rows)) and self.marks.items() - self._marks_by_minutes(
            rows
        ).items():
            # The planner knows them by the minute of play at which their level ends.
            for name, level in self.marks.items():
                played = levels[: max(min(level, len(levels) - 1), 1)]
                minutes = min(sum(one.minutes for one in played), MOST_MINUTES)
                query[_MINUTES_FIELD[name]] = str(minutes)
        return query

    def _marks_by_minutes(self, rows: Sequence[Row]) -> Marks:
        windows = own_windows(self._settings, rows)
        levels = zip(_MINUTES_FIELD, (windows.rebuys, windows.addon), strict=True)
        return {name: level for name, level in levels if level}

    def _is_addon_early(self) -> bool:
        closing = self.marks.get("last_rebuy_level", 0)
        return self.marks.get("addon_level", closing) < closing

    def _chip_for(self, rows: Sequence[Row]) -> int:
        chip = self._settings.smallest_chip
        payable = gcd(chip, *amounts_of(rows))
        return chip if payable == chip or self._settings.case else chip_paying(payable, payable)
