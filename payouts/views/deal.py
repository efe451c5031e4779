from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any
from urllib.parse import parse_qs

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from blindup.common import formats
from blindup.common.answers import DATA_FORMATS, form_errors_answer, table_answer
from blindup.common.spreadsheets import Term, headings
from blindup.hosting.view_limits import limited
from payouts.forms.deal import DealForm
from payouts.forms.rows import PlayerForm, PrizeForm
from payouts.rules.deals import MOST_DEAL_PLAYERS
from payouts.rules.money import CENT
from payouts.views.addresses import address_of, follow_in_address_bar
from payouts.views.comparison import compare, haggle

_COLUMNS = {"player": ("player", "agreed", "name", "stack"), "prize": ("prize",)}
_EXAMPLE = {"stack": ["55000", "35000", "10000"], "prize": ["120", "80", "50"]}


@limited(costly=True)
@require_safe
def deal(request: HttpRequest) -> HttpResponseBase:
    query = _read_query(request)
    wanted = query.get("format", "").lower()
    if wanted not in DATA_FORMATS:
        return _framed_page(request) if query.get("embed") == "1" else _page(request, query)
    form = DealForm(query, formats.usual_currency(request))
    if not form.is_valid():
        return form_errors_answer(form)
    return _as_json(form) if wanted == "json" else table_answer(wanted, _table(form), "deal")


def _page(request: HttpRequest, query: QueryDict) -> HttpResponse:
    _fill_in_example(query)
    context = _calculate(request, query)
    context["address"] = address_of(request, query)
    response = render(request, "payouts/deal.html", context, status=_status(context["form"]))
    follow_in_address_bar(request, response, context["address"])
    return response


@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})
def _framed_page(request: HttpRequest) -> HttpResponse:
    query = _read_query(request)
    context = _calculate(request, query)
    context["embed"] = True
    if query.get("record") == "1":
        context |= {"record": True, "haggle": haggle(context["form"])}
        context["vote"] = query.get("vote") == "1"
        context["haggling"] = any(query.getlist("agreed"))
    return render(request, "payouts/deal_framed.html", context, status=_status(context["form"]))


def _status(form: DealForm) -> int:
    return 400 if form.errors else 200


def _calculate(request: HttpRequest, query: QueryDict) -> dict[str, Any]:
    focus = _apply_edit(query)
    form = DealForm(query, formats.usual_currency(request))
    for row in (*form.player_rows, *form.prize_rows):
        for field in row:
            field.field.widget.attrs["autofocus"] = field.auto_id == focus
    return {
        "form": form,
        "comparison": compare(form) if form.is_valid() else None,
        "terms": form.cleaned_data,
        "focus": focus,
        "blank_player": PlayerForm.blank(),
        "blank_prize": PrizeForm.blank(),
        "most_rows": MOST_DEAL_PLAYERS,
        "cent": CENT,
    }


def _read_query(request: HttpRequest) -> QueryDict:
    """Like `request.GET`, which refuses a large field of players without saying why.

    One row too many is kept of each list, for the form to name the limit.
    """
    query = QueryDict(mutable=True)
    typed = parse_qs(request.META.get("QUERY_STRING", ""), keep_blank_values=True)
    for name, values in typed.items():
        query.setlist(name, values[: MOST_DEAL_PLAYERS + 1])
    return query


def _fill_in_example(query: QueryDict) -> None:
    if not query.keys() & {"name", "stack", "prize"}:
        for name, values in _EXAMPLE.items():
            query.setlist(name, list(values))


def _apply_edit(query: QueryDict) -> str:
    """Add or remove the row that a button asks for, and return the id of what to focus next."""
    for kind, columns in _COLUMNS.items():
        adding, removing = query.pop(f"add_{kind}", None), query.pop(f"remove_{kind}", None)
        if not adding and not removing:
            continue
        count = max(len(query.getlist(column)) for column in columns)
        numbers = [str(number) for number in range(1, count + 1 + bool(adding))]
        for column in columns:
            values = query.getlist(column) + [""] * len(numbers)
            kept = zip(numbers, values, strict=False)
            query.setlist(column, [value for number, value in kept if [number] != removing])
        return f"id_{columns[-1]}_{len(numbers)}" if adding else f"add_{kind}"
    return ""


def _as_json(form: DealForm) -> JsonResponse:
    comparison = compare(form)
    splits = {method.key: method.split for method in comparison.methods}
    return JsonResponse(
        {
            **{key: split.amounts for key, split in splits.items()},
            "exact": {key: split.exact for key, split in splits.items()},
            "steps": {key: f"{split.step:.2f}" for key, split in splits.items()},
            "left_to_play_for": form.cleaned_data["left_to_play_for"],
            "warnings": [asdict(note) for note in comparison.warnings],
        }
    )


def _table(form: DealForm) -> Iterator[Sequence[object]]:
    comparison = compare(form)
    rounded = {method.key: method.title for method in comparison.methods}
    exact = {
        f"{key}_exact": _("%(method)s, exact") % {"method": title} for key, title in rounded.items()
    }
    yield headings(player=_("Player"), stack=_("Stack"), **rounded, **exact)
    for line in comparison.lines:
        amounts = [cell.amount for cell in line.cells] + [cell.exact for cell in line.cells]
        yield [line.name, line.stack, *amounts]
    if left := form.cleaned_data["left_to_play_for"]:
        yield [
            Term("left_to_play_for", _("Left to play for")),
            None,
            *[left] * len(rounded | exact),
        ]
