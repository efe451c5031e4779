"""Going back to an earlier copy of a club, by page and by JSON."""

from collections import defaultdict
from datetime import date, datetime
from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.hosting.operations import Numbered, operation
from blindup.hosting.view_limits import limited
from clubs.files import going_back
from clubs.files.differences import SETTINGS, Record, Row
from clubs.models import Club
from clubs.views.guards import SECRETARY, secretary_page, show

_PARTS = {
    "nights": _("Nights"),
    "members": _("Members"),
    "seasons": _("Seasons"),
    "adjustments": _("Points added or taken"),
    "pot_entries": _("Season pot"),
    "dates": _("Dates"),
    "setups": _("Set-ups"),
    SETTINGS: _("Settings"),
}


@limited(costly=True)
@secretary_page
def copies(request: HttpRequest, club: Club) -> HttpResponse:
    listed = [
        (copy, [name for part, name in _PARTS.items() if part in copy.changed])
        for copy in going_back.copies_of(club)
    ]
    return show(request, club, "clubs/copies.html", {"copies": listed})


@limited(costly=True, stores=True)
@secretary_page
def go_back(request: HttpRequest, club: Club, copy_id: int) -> HttpResponse:
    copy, is_sent = going_back.find_copy(club, copy_id), request.method == "POST"
    if is_sent and going_back.go_back(club, copy, seen=request.POST.get("revision", "")):
        return redirect(club)
    found = going_back.preview(club, copy)
    kinds = {
        _("These go"): found.removed,
        _("These come back"): found.added,
        _("These change back"): found.changed,
    }
    changes = {title: named for title, rows in kinds.items() if (named := _named(rows, club))}
    context = {"copy": copy, "changes": changes, "has_moved_on": is_sent}
    return show(request, club, "clubs/go_back.html", context, 409 if is_sent else 200)


def _named(records: list[Record], club: Club) -> list[tuple[object, list[str]]]:
    names = defaultdict(list)
    for part, row in records:
        names[part].append(_name_of(row, club))
    return [(title, names[part]) for part, title in _PARTS.items() if part in names]


def _name_of(row: Row, club: Club) -> str:
    words = (
        formats.day(date.fromisoformat(row["date"])) if "date" in row else "",
        formats.money(Decimal(row["amount"]), club.currency) if "amount" in row else "",
        row.get("name") or row.get("reason") or row.get("note"),
    )
    return " · ".join(filter(None, words))


class Copy(Numbered):
    at: datetime
    changed: list[str]


class Copies(TypedDict):
    copies: list[Copy]


@operation("GET /api/clubs/<club_code>/copies", SECRETARY)
@limited(costly=True)
def list_club_copies(request: HttpRequest, club: Club) -> Copies:
    """List the club's copies."""
    listed = going_back.copies_of(club)
    return {"copies": [{"id": one.id, "at": one.at, "changed": [*one.changed]} for one in listed]}


@operation("POST /api/clubs/<club_code>/copies/<int:copy_id>", SECRETARY)
@limited(stores=True)
def go_back_to_copy(request: HttpRequest, club: Club, copy_id: int) -> None:
    """Go back to an earlier copy."""
    going_back.go_back(club, going_back.find_copy(club, copy_id))
