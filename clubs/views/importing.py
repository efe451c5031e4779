"""Bringing a history in, and taking it back. docs/reference/club-import.md is the manual."""

from dataclasses import replace
from hashlib import sha256
from typing import NotRequired

from django.conf import settings
from django.core.signing import BadSignature
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from blindup.common import redrawing
from blindup.common.json_bodies import Invalid
from blindup.common.problems import Problem, gettext_noop
from blindup.hosting.operations import Fields, File, operation
from blindup.hosting.view_limits import limited
from clubs.forms.importing import AnswersForm, ApiImportForm, UploadForm, tick_name
from clubs.importing import pending, storing
from clubs.importing.planning import Plan, alike, make_plan
from clubs.importing.readers.uploads import MOST_MEGABYTES
from clubs.members import by_name
from clubs.models import Club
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
    imports = club.imports.annotate(night_count=Count("nights")).order_by("-pk")
    return show(request, club, "clubs/importing/upload.html", {"form": form, "imports": imports})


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
    choices = form.choices()
    plan = make_plan(club, found, choices)
    pairs = alike(club, plan)
    if same := dict(filter(form.is_ticked, reversed(pairs))):
        choices = replace(choices, same=same)
        plan = make_plan(club, found, choices)
    # Only what was shown is stored: if an answer changes the nights, they are shown again first.
    confirmed = request.POST.get("confirm")
    if confirmed == _fingerprint(plan) and plan.nights and form.is_valid():
        plan = storing.store(club, plan, found, choices)
        return redirect(plan.nights[-1].row.season if plan.nights else club)
    context = {
        "form": form,
        "plan": plan,
        "nights": plan.nights[:MOST_NIGHTS_LISTED],
        "unlisted": len(plan.nights[MOST_NIGHTS_LISTED:]),
        "new_names": [member.name for member in by_name(plan.matcher.new)],
        "alike": [(*pair, tick_name(pair), form.is_ticked(pair)) for pair in pairs],
        "packed": packed,
        "fingerprint": _fingerprint(plan),
        "has_changed": bool(confirmed and plan.nights),
    }
    return show(request, club, "clubs/importing/preview.html", context)


def _fingerprint(plan: Plan) -> str:
    nights = [(night.row.identity, night.row.date) for night in plan.nights]
    return sha256(ascii(nights).encode()).hexdigest()


@secretary_page
def take_back(request: HttpRequest, club: Club, import_id: int) -> HttpResponse:
    imported = club.imports.filter(pk=import_id).first()
    if imported and request.method != "POST":
        context = {"imported": imported, "night_count": imported.nights.count()}
        return show(request, club, "clubs/importing/take_back.html", context)
    if imported:
        storing.take_back(club, import_id)
    return redirect("clubs:import", club.code)


class SkippedFile(TypedDict):
    file: str
    reason: str


class Import(TypedDict):
    id: int | None
    nights: int
    results: int
    new_members: list[str]
    alike: list[tuple[str, str]]
    skipped: list[SkippedFile]
    remarks: list[str]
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
    answer: Import = {
        "id": plan.nights[0].row.imported_id if plan.nights else None,
        "nights": len(plan.nights),
        "results": plan.result_count,
        "new_members": sorted(member.name for member in plan.matcher.new),
        "alike": pairs,
        "skipped": [{"file": file, "reason": reason} for file, reason in plan.notes.skipped],
        "remarks": [f"{file}: {remark}" for file, remark in plan.notes.remarks],
    }
    if form.found.encoding:
        answer["encoding"] = form.found.encoding
    return answer


@operation("DELETE /api/clubs/<club_code>/imports/<int:import_id>", SECRETARY)
def take_back_import(request: HttpRequest, club: Club, import_id: int) -> None:
    """Take an import back."""
    storing.take_back(club, import_id)
