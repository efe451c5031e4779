import json
from typing import Any
from urllib.parse import urlencode

from babel.numbers import get_currency_symbol
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blindup.common import formats
from blindup.common.answers import TABLE_FORMATS, form_errors_answer, table_answer, wanted_format
from blindup.common.instants import time_of_day
from blindup.hosting.view_limits import limited
from payouts.views.pool_lines import pool_lines
from structure.display.answers import plan_as_json, plan_as_table
from structure.display.case import case_fold
from structure.display.changes import (
    lasting_values,
    notices,
    presets,
    switch_change,
    time_readings,
)
from structure.display.chart import chart_of
from structure.display.chips import chip_lines, colour_up_lines
from structure.display.folds import groups_of, switch_folds
from structure.display.summary import ending, levels_in_short, outlook, prize_lines, terms
from structure.display.timetable import timetable
from structure.forms import PlanForm
from structure.page_form import FITTED, PagePlanForm
from structure.planning.advice import AWKWARD_COLOUR_UP
from structure.planning.defaults import FOLLOW_THE_CASE
from structure.planning.estimates import expected_pool_steps
from structure.planning.plan import Plan
from structure.planning.rows import levels_in
from structure.query import as_query
from structure.switches import SWITCHES, is_on

# With more rows than this, a printed plan needs smaller type to stay on one page.
_ROWS_ON_A_PAGE = 27
# The game's name and its players are only carried through, as is the club's set-up being edited.
_FOR_THE_START = ("name", "names", "phones", "look", "again", "setup")
_HINTS_ABOUT_CHIPS = (AWKWARD_COLOUR_UP, "few_small_chips")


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


@never_cache
def _page(request: HttpRequest) -> HttpResponse:
    """Not kept, since it leads back to this browser's game, and its button works once."""
    following = _following(request, on_the_page=True)
    form = PagePlanForm(request.GET, formats.usual_currency(request), following)
    plan = form.plan() if form.is_valid() else None
    # The script says which fields follow. An address does not.
    is_told = "following" in request.GET
    guessed = form.in_proportion() if plan and not is_told else []
    follows = list(dict.fromkeys([*form.following, *guessed]))
    context = _form_context(request, form, plan, follows)
    if (switch := request.GET.get("switch")) in SWITCHES:
        query = [switch_change(form, str(switch), follows).query, context["passed_on_query"]]
        return redirect(f"{reverse('structure:structure')}?{'&'.join(filter(None, query))}")
    context |= _plan_context(form, plan) if plan else {}
    context["follows"] = None if is_told else follows
    return render(request, "structure/planner.html", context, status=200 if plan else 400)


def _following(request: HttpRequest, *, on_the_page: bool) -> list[str]:
    """The fields to work out afresh: as the script names them, or as the address omits them."""
    if "following" in request.GET:
        return request.GET["following"].split(",")
    names = ["start", "end", "addon_minutes", *FITTED]
    names += FOLLOW_THE_CASE if request.GET.get("case") else ()
    return [name for name in names if on_the_page and name not in request.GET]


def _form_context(
    request: HttpRequest, form: PagePlanForm, plan: Plan | None, follows: list[str]
) -> dict[str, Any]:
    passed_on = [(name, text) for name in _FOR_THE_START for text in request.GET.getlist(name)]
    values, typed, readable = lasting_values(form), form.typed(), form.readable()
    return {
        "form": form,
        "currency_sign": get_currency_symbol(readable["currency"], formats.current_locale()),
        "switches": [
            (fold, is_on(fold.name, readable), switch_change(form, fold.name, follows))
            for fold in switch_folds(form, plan)
        ],
        "groups": groups_of(form, plan),
        "case": case_fold(form, plan),
        "readings": time_readings(form),
        "presets": presets(form),
        "passed_on": passed_on,
        "passed_on_query": urlencode(passed_on),
        "typed_query": urlencode([*values.items(), *passed_on]),
        "planned_query": urlencode([*(values | {"rows": ""}).items(), *passed_on]),
        "typed": json.dumps(typed),
        "filled": urlencode({name: text for name, text in typed.items() if name in follows}),
    }


def _plan_context(form: PlanForm, plan: Plan) -> dict[str, Any]:
    rows, advice = plan.structure.rows, notices(form, plan)
    hints = [notice for notice in advice if notice.hint]
    return {
        "plan": plan,
        "ends": time_of_day(plan.ends_at, plan.settings.zone),
        "levels_in_short": levels_in_short(plan),
        "ending_in_short": ending(plan, with_range=False),
        "warnings": [notice for notice in advice if not notice.hint],
        "chip_hints": [hint for hint in hints if hint.code in _HINTS_ABOUT_CHIPS],
        "level_hints": [hint for hint in hints if hint.code not in _HINTS_ABOUT_CHIPS],
        "chart": chart_of(plan),
        "lines": timetable(plan),
        "has_antes": any(level.ante for level in levels_in(rows)),
        "is_long": len(rows) > _ROWS_ON_A_PAGE,
        "chips": chip_lines(plan),
        "colour_ups": colour_up_lines(plan),
        "outlook": outlook(plan),
        "terms": terms(plan),
        "prizes": prize_lines(plan),
        "pool_lines": pool_lines(
            expected_pool_steps(plan.settings),
            plan.settings.cut_label,
            plan.settings.extras_cut_label,
        ),
        "address": reverse("structure:structure", query=as_query(plan.settings) | _own_rows(form)),
        "payouts_query": _payouts_query(plan),
    }


def _own_rows(form: PlanForm) -> dict[str, str]:
    return {"rows": form.typed()["rows"]} if form.cleaned_data["rows"] else {}


def _payouts_query(plan: Plan) -> str:
    shared = ("players", "places", "shares", "prize_table", "prize_list", "rounding", "currency")
    query = {name: text for name, text in as_query(plan.settings).items() if name in shared}
    if "places" in query or "shares" in query:
        query["places"] = str(plan.settings.places_paid())
    return urlencode({"pool": formats.plain_amount(plan.prize_pool), **query})
