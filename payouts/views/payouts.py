from collections.abc import Iterator, Sequence
from dataclasses import asdict
from decimal import Decimal
from itertools import count, zip_longest
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from blindup.common import formats
from blindup.common.answers import form_errors_answer, table_answer, wanted_format
from blindup.common.spreadsheets import headings
from blindup.hosting.view_limits import limited
from payouts.forms.payouts import PayoutsForm
from payouts.rules.awards import Awards
from payouts.rules.deals import MOST_DEAL_PLAYERS
from payouts.rules.money import AUTO, NOTHING
from payouts.rules.places import club_places, suggested_places
from payouts.rules.shares import SHARE_TABLES
from payouts.views.addresses import address_of, follow_in_address_bar
from payouts.views.comparison import Note
from payouts.views.pool_lines import pool_lines

_STACK_TO_START_FROM = 20_000
# At the prizes' own step of 10, five equal stacks would share 540 as 100 and four times 110.
_COARSEST_DEAL_STEP = Decimal(1)


class _Place(NamedTuple):
    number: int
    share: Decimal | None
    prize: Decimal | None
    exact: Decimal | None
    thing: str


@limited(costly=True)
@require_safe
def payouts(request: HttpRequest) -> HttpResponse:
    form = PayoutsForm(request.GET, formats.usual_currency(request))
    wanted = wanted_format(request)
    if wanted == "html":
        return _page(request, form)
    if not form.is_valid():
        return form_errors_answer(form)
    if wanted == "json":
        return _as_json(form)
    return table_answer(wanted, _table(form, for_people=wanted == "xlsx"), "payouts")


def _places(form: PayoutsForm) -> list[_Place]:
    """The places, less those that a pool too small for its shares leaves unpaid."""
    awards = form.awards
    shares = [share and round(share, 2) for share in awards.shares]
    columns = zip_longest(shares, awards.prizes, awards.exact, awards.things)
    places = [_Place(number, *cells) for number, cells in zip(count(1), columns)]
    return places if form.cleaned_data["prize_list"] else places[: len(awards.prizes) or None]


def _warnings(form: PayoutsForm) -> Iterator[Note]:
    if form.steps.kept_back < form.cleaned_data["kept_back"]:
        most = formats.money(form.steps.kept_back, form.cleaned_data["currency"])
        yield Note("kept_back", _("Only %(most)s is there to be kept back.") % {"most": most})
    for warning in form.awards.warnings:
        yield Note(warning.code, formats.explain(warning))


def _as_json(form: PayoutsForm) -> JsonResponse:
    places = _places(form)
    return JsonResponse(
        {
            "pool": form.steps.pool,
            "places": len(places),
            "shares": [place.share for place in places],
            "prizes": form.awards.prizes,
            "rounding": f"{form.awards.step:.2f}",
            "exact": form.awards.exact,
            "prize_items": [place.thing for place in places],
            "cut": form.steps.cut,
            "cut_label": form.cleaned_data["cut_label"],
            "pool_steps": {k: v for k, v in asdict(form.steps).items() if k != "charges"},
            "warnings": [asdict(note) for note in _warnings(form)],
        }
    )


def _table(form: PayoutsForm, *, for_people: bool) -> Iterator[Sequence[object]]:
    columns = {"place": _("Place"), "share": _("Share, in percent"), "prize": _("Prize")}
    if any(form.awards.things):
        columns["item"] = _("Prize in kind")
    yield headings(**columns)
    for place in _places(form):
        yield (place.number, place.share, place.prize, place.thing)[: len(columns)]
    if for_people and form.has_pool_terms:
        yield ()
        for words, amount in pool_lines(form.steps, form.cleaned_data["cut_label"]):
            yield (words, None, amount)
        yield (_("Prize pool"), None, form.steps.pool)


def _page(request: HttpRequest, form: PayoutsForm) -> HttpResponse:
    address = address_of(request, request.GET)
    context = {"form": form, "address": address, "share_tables": SHARE_TABLES}
    if form.is_valid():
        context |= _result(form)
        # Where a buy-in has taken its place, the field shows the pool that was worked out.
        form["pool"].initial = form.steps.pool
    response = render(request, "payouts/payouts.html", context, status=400 if form.errors else 200)
    follow_in_address_bar(request, response, address)
    return response


def _result(form: PayoutsForm) -> dict[str, Any]:
    terms, awards = form.cleaned_data, form.awards
    players = None if terms["prize_list"] else terms["players"]
    return {
        "terms": terms,
        "awards": awards,
        "places": _places(form),
        "largest_share": max(filter(None, awards.shares), default=None),
        "step_refused": terms["rounding"] not in (AUTO, awards.step),
        "pool_lines": pool_lines(form.steps, terms["cut_label"]),
        "warnings": list(_warnings(form)),
        "suggested": players and suggested_places(players),
        "club": players and club_places(players),
        "deal_address": _deal_address(awards, terms["currency"]),
        "nothing": NOTHING,
    }


def _deal_address(awards: Awards, currency: str) -> str | None:
    prizes = sorted(filter(None, awards.prizes), reverse=True)
    if not 0 < len(prizes) <= MOST_DEAL_PLAYERS:
        return None
    query: dict[str, Any] = {
        "stack": [_STACK_TO_START_FROM] * max(2, len(prizes)),
        "prize": [formats.plain_amount(prize) for prize in prizes],
        "rounding": min(awards.step, _COARSEST_DEAL_STEP),
        "currency": currency,
    }
    return reverse("payouts:deal", query=query)
