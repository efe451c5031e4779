from collections.abc import Iterator
from dataclasses import asdict

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from blindup.common.answers import TABLE_FORMATS, form_errors_answer, table_answer, wanted_format
from blindup.hosting.view_limits import limited
from worksheets.forms import PROFILES, PostingForm
from worksheets.notes import receipt_note
from worksheets.rules.posting import Allocation, Hand, Receipt, make_receipt, worked_cases

_PRESET_STACKS = (600, 1_200, 2_000, 5_000)


@limited(costly=True)
@require_safe
def posting_receipt(request: HttpRequest) -> HttpResponse:
    data = request.GET.copy()
    if "preset" in data:
        data.setlist("stack", data.getlist("preset"))
    form = PostingForm(data)
    wanted = wanted_format(request)
    if wanted == "html":
        return _page(request, form)
    if not form.is_valid():
        return form_errors_answer(form)
    receipt = make_receipt(form.hand())
    if wanted in TABLE_FORMATS:
        return table_answer(wanted, _table(receipt), "posting-receipt")
    return JsonResponse(_as_json(receipt))


def _page(request: HttpRequest, form: PostingForm) -> HttpResponse:
    context = {"form": form, "presets": _PRESET_STACKS, **_lesson()}
    if not form.is_valid():
        return render(request, "worksheets/posting.html", context, status=400)
    if "preset" in request.GET or "reset" in request.GET:
        form.fields["stack"].widget.attrs["autofocus"] = True
    elif request.GET.keys() & {*form.fields, "format"}:
        receipt = make_receipt(form.hand())
        context |= {
            "receipt": receipt,
            "profile": PROFILES[receipt.hand.profile],
            "bar": receipt.paid and _bar(receipt.paid),
            "note": receipt_note(receipt),
        }
    return render(request, "worksheets/posting.html", context)


def _lesson() -> dict[str, object]:
    return {
        "cases": worked_cases(),
        "blind_first": make_receipt(Hand()),
        "ante_first": make_receipt(Hand(profile="ante_first")),
        "just_covered": make_receipt(Hand(stack=2_000)),
        "deep": make_receipt(Hand(stack=5_000)),
        "knocked_out": make_receipt(Hand(stack=1_500, ante=500)),
        "rival_stack": 1_200,
    }


def _bar(paid: Allocation) -> list[dict[str, object]]:
    parts = [
        ("live", _("Live blind"), 0, paid.live),
        ("ante", _("Ante paid"), paid.live, paid.ante_paid),
        ("behind", _("Behind"), paid.contribution, paid.behind),
    ]
    return [
        {
            "name": name,
            "label": label,
            "chips": chips,
            "x": f"{before / paid.total:.2%}",
            "width": f"{chips / paid.total:.2%}",
        }
        for name, label, before, chips in parts
    ]


def _as_json(receipt: Receipt) -> dict[str, object]:
    paid, step = receipt.paid, receipt.step
    return {
        **asdict(receipt.hand),
        "live": paid and paid.live,
        "ante_paid": paid and paid.ante_paid,
        "behind": paid and paid.behind,
        "top_up": step and step.top_up,
        "available": step and step.available,
        "shortfall": step and step.shortfall,
        "target_below_live": bool(step and step.target_below_live),
    }


def _table(receipt: Receipt) -> Iterator[list[object]]:
    hand, paid, step = receipt.hand, receipt.paid, receipt.step
    withheld = _("withheld")
    yield [_("Item"), _("Value")]
    yield [_("Profile"), PROFILES[hand.profile]]
    yield [_("Stack"), hand.stack]
    yield [_("Big blind, scheduled"), hand.blind]
    yield [_("Ante, scheduled"), hand.ante]
    yield [_("Live blind, paid"), paid.live if paid else withheld]
    yield [_("Ante, paid"), paid.ante_paid if paid else withheld]
    yield [_("Behind"), paid.behind if paid else withheld]
    yield [_("Assumed target"), hand.target]
    yield [_("Top-up"), step.top_up if step else withheld]
    yield [_("Available"), step.available if step else withheld]
    yield [_("Shortfall"), step.shortfall if step else withheld]
    if step and step.target_below_live:
        yield [_("Note"), _("The target is below the live blind: nothing is added or refunded.")]
