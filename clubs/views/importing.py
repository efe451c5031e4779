"""Bringing a history in, and taking it back. docs/reference/club-import.md is the manual."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from hashlib import sha256
from itertools import chain
from typing import Any, NotRequired

from django.conf import settings
from django.core.signing import BadSignature
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from blindup.common import formats, redrawing
from blindup.common.json_bodies import Invalid
from blindup.common.problems import Problem, gettext_noop
from blindup.hosting.operations import Fields, File, operation
from blindup.hosting.view_limits import limited
from clubs.forms.importing import AnswersForm, ApiImportForm, UploadForm, tick_name
from clubs.forms.labels import FIELDS, grids_of
from clubs.importing import pending, storing
from clubs.importing.planning import Plan, PlannedNight, alike, make_plan
from clubs.importing.readers.uploads import MOST_MEGABYTES
from clubs.members import by_name
from clubs.models import Club
from clubs.models.nights import REPLACED
from clubs.rules.points import as_number, from_units
from clubs.views.guards import SECRETARY, secretary_page, show

MOST_NIGHTS_LISTED = 500

# The key is checked only after the whole body has arrived, so a public server takes a smaller one.
_takes_files = limited(body_mb=25 if settings.PUBLIC_URL else MOST_MEGABYTES, stores=True)


@_takes_files
@secretary_page
def upload(request: HttpRequest, club: Club) -> HttpResponse:
    if "pending" in redrawing.current.get().sent:
        redrawing.post_again(request, confirm="")
        return _preview_again(request, club)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        packed = pending.pack(form.found, club)
        if len(packed) <= pending.LONGEST_PACKED:
            return _preview(request, club, form.found, packed, is_first=True)
        form.add_error("file", _("These are too many results for one preview. Send them in parts."))
    imports = _imports_of(club)
    return show(request, club, "clubs/importing/upload.html", {"form": form, "imports": imports})


def _imports_of(club: Club) -> Any:
    is_replaced = Q(nights__identity__startswith=REPLACED)
    return club.imports.annotate(
        night_count=Count("nights", filter=~is_replaced),
        update_count=Count("nights", filter=is_replaced),
    ).order_by("-pk")


@limited(stores=True)
@secretary_page
def preview(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        return redirect("clubs:import", club.code)
    return _preview_again(request, club)


def _preview_again(request: HttpRequest, club: Club) -> HttpResponse:
    packed = request.POST.get("pending", "")
    try:
        found = pending.unpack(packed, club)
    except (BadSignature, ValueError):
        text = gettext_noop("This preview can no longer be used. Send the files again.")
        raise Problem("stale", text) from None
    return _preview(request, club, found, packed, is_first=False)


def _preview(
    request: HttpRequest, club: Club, found: pending.Pending, packed: str, *, is_first: bool
) -> HttpResponse:
    form = AnswersForm(club, found, None if is_first else request.POST)
    found, choices = form.found, form.choices()
    plan = make_plan(club, found, choices)
    pairs = alike(club, plan)
    if same := list(filter(form.is_ticked, pairs)):
        choices = replace(choices, same=same)
        plan = make_plan(club, found, choices)
    # Only what was shown is stored: if an answer changes the nights, they are shown again first.
    confirmed = request.POST.get("confirm")
    if confirmed == _fingerprint(plan) and plan.has_news and form.is_valid():
        plan = storing.store(club, plan, found, choices)
        if not plan.is_held_back:
            stored = [*plan.updates, *plan.nights]
            return redirect(stored[-1].row.season if stored else club)
        text = _("Label the sheet so that the totals agree, or tick this.")
        form.add_error("accept_differences", text)
    context = {
        "form": form,
        "plan": plan,
        "questions": form.questions(plan.in_doubt),
        "nights": plan.nights[:MOST_NIGHTS_LISTED],
        "unlisted": len(plan.nights[MOST_NIGHTS_LISTED:]),
        "new_names": [member.name for member in by_name(plan.matcher.new)],
        "alike": [(*pair, tick_name(pair), form.is_ticked(pair)) for pair in pairs],
        **_comparisons(plan),
        "grids": grids_of(form.sent.sheets, found.sheets, form.labels, _in_doubt(plan, found)),
        "packed": packed,
        "fingerprint": _fingerprint(plan),
        "has_changed": confirmed not in (None, "", _fingerprint(plan)) and plan.has_news,
    }
    return show(request, club, "clubs/importing/preview.html", context)


def _comparisons(plan: Plan) -> dict[str, object]:
    def written(value: object) -> str:
        if isinstance(value, Decimal | int):
            return formats.number(value, 4)
        return formats.day(value) if isinstance(value, date) else str(value or "–")

    def changes(night: PlannedNight) -> list[tuple[object, ...]]:
        return [
            (c.name, FIELDS[c.field], written(c.before), written(c.after)) for c in night.changes
        ]

    return {
        "updates": [(night.row, changes(night)) for night in plan.updates[:MOST_NIGHTS_LISTED]],
        "bonuses": [(one, written(from_units(one.points))) for one in plan.bonuses],
        "differences": [
            (one.name, written(from_units(one.sheet)), written(from_units(one.ours)))
            for one in plan.differences
        ],
    }


def _in_doubt(plan: Plan, found: pending.Pending) -> set[str]:
    """The sheets whose totals differ, or that gave nothing."""
    unread = {sheet.name for sheet in found.sheets} if not found.nights else set()
    return unread | {one.file for one in plan.differences}


def _fingerprint(plan: Plan) -> str:
    nights = (
        (one.row.date, one.row.name, [(r.place, r.brought) for r in one.found.night.results])
        for one in plan.nights
    )
    updates = [(night.row.pk, night.changes) for night in plan.updates]
    bonuses = [bonus.points for bonus in plan.bonuses]
    digest = sha256()
    for shown in chain(nights, updates, bonuses, plan.differences):
        digest.update(ascii(shown).encode())
    return digest.hexdigest()


@secretary_page
def take_back(request: HttpRequest, club: Club, import_id: int) -> HttpResponse:
    imported = _imports_of(club).filter(pk=import_id).first()
    if imported and request.method != "POST":
        context = {"imported": imported, "night_count": imported.night_count}
        return show(request, club, "clubs/importing/take_back.html", context)
    if imported:
        storing.take_back(club, import_id)
    return redirect("clubs:import", club.code)


class SkippedFile(TypedDict):
    file: str
    reason: str


class Difference(TypedDict):
    name: str
    sheet: float
    ours: float


class Change(TypedDict):
    name: str
    field: str
    before: float | str | None
    after: float | str | None


class UpdatedNight(TypedDict):
    id: int
    changes: list[Change]


class Import(TypedDict):
    id: int | None
    nights: int
    results: int
    new_members: list[str]
    alike: list[tuple[str, str]]
    skipped: list[SkippedFile]
    remarks: list[str]
    differences: list[Difference]
    updated: list[UpdatedNight]
    labels: NotRequired[dict[str, dict[str, str]]]
    encoding: NotRequired[str]


@operation(
    "POST /api/clubs/<club_code>/imports",
    SECRETARY,
    multipart=Fields(ApiImportForm.base_fields, file=list[File]),
)
@_takes_files
def import_history(request: HttpRequest, club: Club) -> Import:
    """Bring in results from spreadsheets, or from The Tournament Director."""
    form = ApiImportForm(club, request.POST, request.FILES)
    if not form.is_valid():
        raise Invalid(form)
    plan = make_plan(club, form.found, form.choices())
    pairs = alike(club, plan)
    if not form.cleaned_data["preview"]:
        plan = storing.store(club, plan, form.found, form.choices())
        if plan.is_held_back:
            reason = _("Its totals differ from Blind Up’s sums, so nothing was stored.")
            plan.notes.skipped.append((plan.differences[0].file, reason))
            plan.nights, plan.updates, plan.matcher.new = [], [], []
    answer: Import = {
        "id": plan.import_id,
        "nights": len(plan.nights),
        "results": plan.result_count,
        "new_members": sorted(member.name for member in plan.matcher.new),
        "alike": pairs,
        "skipped": [{"file": file, "reason": reason} for file, reason in plan.notes.skipped],
        "remarks": [f"{file}: {remark}" for file, remark in plan.notes.remarks],
        "differences": [
            {"name": one.name, "sheet": as_number(one.sheet), "ours": as_number(one.ours)}
            for one in plan.differences
        ],
        "updated": [
            {"id": night.row.pk, "changes": [_as_json(change) for change in night.changes]}
            for night in plan.updates
        ],
    }
    if form.cleaned_data["preview"] or plan.is_held_back:
        answer["labels"] = {sheet.name: sheet.labels for sheet in form.found.sheets}
    if form.found.encoding:
        answer["encoding"] = form.found.encoding
    return answer


def _as_json(change: object) -> Any:
    return {key: float(one) if type(one) is Decimal else one for key, one in vars(change).items()}


@operation("DELETE /api/clubs/<club_code>/imports/<int:import_id>", SECRETARY)
def take_back_import(request: HttpRequest, club: Club, import_id: int) -> None:
    """Take an import back."""
    storing.take_back(club, import_id)
