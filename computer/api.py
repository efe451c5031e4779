"""This computer, for scripts."""

import datetime
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.common.json_bodies import Invalid, Rejected, bearer
from blindup.common.problems import Problem
from blindup.hosting import owner
from blindup.hosting.operations import Fields, File, Guard, View, operation
from blindup.hosting.view_limits import limited
from clock.views.json_guards import Created, created, explaining
from clock.views.saving import GameFile
from clubs.changes import replace_key
from clubs.models import Club
from clubs.views.guards import find_club
from computer import backups, downloads, models, owners_key, past_games
from computer.forms import RestoreForm


class Kept(TypedDict):
    code: str
    name: str
    date: datetime.date


class PastGame(TypedDict):
    id: str
    name: str
    date: datetime.date


class Everything(TypedDict):
    games: list[Kept]
    clubs: list[Kept]
    past: list[PastGame]


class NewKey(TypedDict):
    token: str


def has_the_key(request: HttpRequest) -> bool:
    return owner.is_key(bearer(request) or "")


def _with_key(view: View) -> View:
    """These views have no CSRF check, so they trust no cookie."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: object) -> Any:
        if not owner.exists():
            raise Rejected(404, _("A hosted site has no owner."))
        if bearer(request) is None:
            text = _("Send the owner’s key as the bearer token.")
            raise Rejected(401, text, {"WWW-Authenticate": "Bearer"})
        if not has_the_key(request):
            raise Rejected(403, _("That is not the owner’s key of this computer."))
        try:
            return view(request, **kwargs)
        except models.PastGame.DoesNotExist as error:
            raise Rejected(404, _("There is no such past game.")) from error
        except Problem as problem:
            raise Rejected(409, formats.explain(problem)) from problem

    return explaining(guarded)


OWNER = Guard(_with_key, "needed")


@operation("GET /api/owner", OWNER)
@limited(costly=True)
def list_everything(request: HttpRequest) -> Everything:
    """List what is kept."""
    present, past = past_games.present(), past_games.latest_first()
    return {
        "games": [{"code": one.code, "name": one.name, "date": one.day} for one in present],
        "clubs": [
            {"code": club.code, "name": club.name, "date": timezone.localdate(club.created_at)}
            for club in Club.objects.order_by("name")
        ],
        "past": [{"id": one.code, "name": one.name, "date": one.day} for one in past],
    }


@operation("GET /api/owner/past/<code>", OWNER, answers={200: GameFile})
@limited(costly=True)
def save_past_game(request: HttpRequest, code: str) -> HttpResponse:
    """Fetch a past game's file."""
    return downloads.of_past_game(code)


@operation("POST /api/owner/past/<code>", OWNER, 201)
def load_past_game(request: HttpRequest, code: str) -> Created:
    """Make it a game again."""
    return created(request, past_games.load(code, request))


@operation("DELETE /api/owner/past/<code>", OWNER)
def delete_past_game(request: HttpRequest, code: str) -> None:
    """Delete a past game."""
    past_games.delete(code)


@operation("GET /api/owner/backup", OWNER, answers={200: File})
@limited(costly=True)
def back_up(request: HttpRequest) -> HttpResponseBase:
    """Download everything."""
    return downloads.of_everything()


@operation("POST /api/owner/backup", OWNER, multipart=Fields({}, "file", file=File))
@limited(body_mb=backups.LARGEST_UPLOAD_MB, only_for=has_the_key)
def restore(request: HttpRequest) -> None:
    """Replace everything with a backup."""
    form = RestoreForm(request.POST, request.FILES)
    if not form.restore():
        raise Invalid(form)


@operation("POST /api/owner/key", OWNER)
def replace_owners_key(request: HttpRequest) -> NewKey:
    """Replace this key."""
    owners_key.replace()
    return {"token": owner.key()}


@operation("POST /api/owner/clubs/<club_code>/key", OWNER)
def replace_clubs_key(request: HttpRequest, club_code: str) -> NewKey:
    """Replace a club's key."""
    if (club := find_club(club_code)) is None:
        raise Rejected(404, _("There is no club at this address."))
    return {"token": replace_key(club)}
