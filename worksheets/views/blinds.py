from collections.abc import Iterator
from decimal import Decimal

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from blindup.common.answers import TABLE_FORMATS, form_errors_answer, table_answer, wanted_format
from blindup.hosting.view_limits import limited
from worksheets.forms import BlindsForm
from worksheets.notes import projection_note, schedule_in_words
from worksheets.rules.blinds import ProjectedLevel, Projection, Schedule, planner_query, project
from worksheets.rules.chart import lay_out

_LARGEST_EXACT_FLOAT = 2**53
_TURBO = Schedule(chips=5_000, players=6, levels=15, minutes=10, factor=Decimal(2), small_blind=50)


@limited(costly=True)
@require_safe
def blind_calculator(request: HttpRequest) -> HttpResponse:
    form = BlindsForm(request.GET)
    wanted = wanted_format(request)
    if wanted == "html":
        return _page(request, form)
    if not form.is_valid():
        return form_errors_answer(form)
    projection = project(form.schedule())
    if wanted in TABLE_FORMATS:
        return table_answer(wanted, _table(projection), "blind-calculator")
    return JsonResponse(_as_json(projection))


def _page(request: HttpRequest, form: BlindsForm) -> HttpResponse:
    context: dict[str, object] = {"form": form, "examples": [project(Schedule()), project(_TURBO)]}
    if not form.is_valid():
        return render(request, "worksheets/blinds.html", context, status=400)
    if "reset" in request.GET:
        form.fields["chips"].widget.attrs["autofocus"] = True
    projection = project(form.schedule())
    context |= {
        "sent": request.GET.keys() & form.fields,
        "projection": projection,
        "inputs": schedule_in_words(projection.schedule),
        "chart": lay_out(projection),
        "note": projection_note(projection),
        "planner_query": urlencode(planner_query(projection.schedule)),
    }
    return render(request, "worksheets/blinds.html", context)


def _as_json(projection: Projection) -> dict[str, object]:
    schedule = projection.schedule
    return {
        "mean_depth": _plain(projection.mean_depth),
        "hours": _plain(schedule.hours),
        "last_small": _plain(projection.last.small),
        "last_big": _plain(projection.last.big),
        "passes_total_at": projection.passes_total_at,
        "rows": [_row(schedule, level) for level in projection.levels],
    }


def _row(schedule: Schedule, level: ProjectedLevel) -> dict[str, object]:
    return {
        "kind": "level",
        "number": level.number,
        "small": _plain(level.small),
        "big": _plain(level.big),
        "ante": _plain(level.big) if schedule.ante else 0,
        "ante_kind": "big_blind" if schedule.ante else "everyone",
        "minutes": schedule.minutes,
        "overtime": False,
        "total_chips": schedule.total_chips,
        "average_stack": schedule.average_stack,
        "depth": _plain(level.depth),
    }


def _table(projection: Projection) -> Iterator[list[object]]:
    headings = {
        "number": _("Level"),
        "minutes": _("Minutes"),
        "small": _("Small blind"),
        "big": _("Big blind"),
        **({"ante": _("Big-blind ante")} if projection.schedule.ante else {}),
        "total_chips": _("Total chips"),
        "average_stack": _("Average stack"),
        "depth": _("Depth in big blinds"),
    }
    yield list(headings.values())
    for level in projection.levels:
        row = _row(projection.schedule, level)
        yield [row[key] for key in headings]


def _plain(value: Decimal) -> float:
    """A number as JSON and spreadsheets hold it, with no ".0" on a whole one."""
    return int(value) if value < _LARGEST_EXACT_FLOAT and value == int(value) else float(value)
