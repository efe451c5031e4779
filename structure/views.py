import json
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from blindup.common import formats
from blindup.common.answers import TABLE_FORMATS, form_errors_answer, table_answer, wanted_format
from blindup.common.instants import time_of_day
from blindup.hosting.view_limits import limited
from payouts.views.pool_lines import pool_lines
from structure.display.answers import plan_as_json, plan_as_table
from structure.display.case import case_fold
from structure.display.changes import lasting_values, message_of, notices, presets, time_readings
from structure.display.chart import chart_of
from structure.display.chips import chip_lines, colour_up_lines
from structure.display.folds import folds_of
from structure.display.summary import outlook, prize_lines, terms
from structure.display.timetable import timetable
from structure.forms import PlanForm
from structure.page_form import PagePlanForm
from structure.planning.defaults import FOLLOW_THE_CASE
from structure.planning.estimates import expected_pool_steps
from structure.planning.plan import Plan
from structure.planning.rows import levels_in
from structure.query import as_query

# With more rows than this, a printed plan needs smaller type to stay on one page.
_ROWS_ON_A_PAGE = 27
# The game's name and its players are only carried through.
_FOR_THE_START = ("name", "names", "look", "again")


@limited(costly=True)
@require_safe
def planner(request: HttpRequest) -> HttpResponse:
    wanted = wanted_format(request)
    if wanted == "html":
        return _page(request)
    following = _following(request, on_the_page=False)
    form = PlanForm(request.GET, formats.usual_currency(request), following)
    if not form.is_valid():
        return form_errors_answer(form)
    plan = form.plan()
    if wanted in TABLE_FORMATS:
        return table_answer(wanted, plan_as_table(plan), "structure")
    return JsonResponse(plan_as_json(plan))


def _page(request: HttpRequest) -> HttpResponse:
    following = _following(request, on_the_page=True)
    form = PagePlanForm(request.GET, formats.usual_currency(request), following)
    plan = form.plan() if form.is_valid() else None
    context = _form_context(request, form, plan) | (_plan_context(form, plan) if plan else {})
    if "following" not in request.GET:
        context["follows"] = [*following, *(form.in_proportion() if plan else ())]
    return render(request, "structure/planner.html", context, status=200 if plan else 400)


def _following(request: HttpRequest, *, on_the_page: bool) -> list[str]:
    """The fields to work out afresh: as the script names them, or as the address omits them."""
    if "following" in request.GET:
        return request.GET["following"].split(",")
    names = ["start", "end", "addon_minutes", *(FOLLOW_THE_CASE if request.GET.get("case") else ())]
    return [name for name in names if on_the_page and name not in request.GET]


def _form_context(request: HttpRequest, form: PagePlanForm, plan: Plan | None) -> dict[str, Any]:
    passed_on = [(name, text) for name in _FOR_THE_START for text in request.GET.getlist(name)]
    values = lasting_values(form)
    return {
        "form": form,
        "folds": folds_of(form, plan),
        "case": case_fold(form, plan),
        "readings": time_readings(form),
        "presets": presets(form),
        "passed_on": passed_on,
        "passed_on_query": urlencode(passed_on),
        "typed_query": urlencode([*values.items(), *passed_on]),
        "planned_query": urlencode([*(values | {"rows": ""}).items(), *passed_on]),
        "typed": json.dumps(form.typed()),
    }


def _plan_context(form: PlanForm, plan: Plan) -> dict[str, Any]:
    rows = plan.structure.rows
    return {
        "plan": plan,
        "ends": time_of_day(plan.ends_at, plan.settings.zone),
        "notices": notices(form, plan),
        "warning": next((message_of(each) for each in plan.warnings if not each.hint), ""),
        "chart": chart_of(plan),
        "lines": timetable(plan),
        "has_antes": any(level.ante for level in levels_in(rows)),
        "is_long": len(rows) > _ROWS_ON_A_PAGE,
        "chips": chip_lines(plan),
        "colour_ups": colour_up_lines(plan),
        "outlook": outlook(plan),
        "terms": terms(plan),
        "prizes": prize_lines(plan),
        "pool_lines": pool_lines(expected_pool_steps(plan.settings), plan.settings.cut_label),
        "address": reverse("structure:structure", query=as_query(plan.settings) | _own_rows(form)),
        "payouts_query": _payouts_query(plan),
    }


def _own_rows(form: PlanForm) -> dict[str, str]:
    return {"rows": form.typed()["rows"]} if form.cleaned_data["rows"] else {}


def _payouts_query(plan: Plan) -> str:
    shared = ("players", "places", "shares", "prize_list", "rounding", "currency")
    query = {name: text for name, text in as_query(plan.settings).items() if name in shared}
    if "places" in query or "shares" in query:
        query["places"] = str(plan.settings.places_paid())
    return urlencode({"pool": formats.plain_amount(plan.prize_pool), **query})
