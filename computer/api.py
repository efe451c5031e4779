"""This computer, for scripts."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from blindup.common import formats
from blindup.common.answers import form_errors_answer
from blindup.common.problems import Problem
from blindup.hosting import owner
from blindup.hosting.view_limits import limited
from clock import signals
from clock.models import Game
from clock.views.guards import View
from clock.views.json_requests import Rejected, json_view, new_game_answer
from clubs import access
from clubs.changes import replace_key
from clubs.models import Club
from clubs.views.guards import find_club
from computer import backups, downloads, owners_key, past_games
from computer.forms import RestoreForm
from computer.models import PastGame


def has_the_key(request: HttpRequest) -> bool:
    return owner.is_key(access.bearer(request) or "")


def owner_api(view: Callable[..., Any]) -> View:
    """These views have no CSRF check, so they trust no cookie."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: object) -> Any:
        if not owner.exists():
            raise Rejected(404, _("A hosted site has no owner."))
        if access.bearer(request) is None:
            text = _("Send the owner’s key as the bearer token.")
            raise Rejected(401, text, {"WWW-Authenticate": "Bearer"})
        if not has_the_key(request):
            raise Rejected(403, _("That is not the owner’s key of this computer."))
        try:
            return view(request, **kwargs)
        except PastGame.DoesNotExist as error:
            raise Rejected(404, _("There is no such past game.")) from error
        except Problem as problem:
            raise Rejected(409, formats.explain(problem)) from problem

    return json_view(guarded)


@limited(costly=True)
@require_safe
@owner_api
def overview(request: HttpRequest) -> HttpResponse:
    games = [{"code": one.code, "name": one.name, "date": one.day} for one in past_games.present()]
    expired = past_games.latest_first()
    past = [{"id": one.code, "name": one.name, "date": one.day} for one in expired]
    clubs = [
        {"code": club.code, "name": club.name, "date": timezone.localdate(club.created_at)}
        for club in Club.objects.order_by("name")
    ]
    return JsonResponse({"games": games, "clubs": clubs, "past": past})


@limited(costly=True)
@require_http_methods(["GET", "POST", "DELETE"])
@owner_api
def past_game(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "GET":
        return downloads.of_past_game(code)
    if request.method == "DELETE":
        past_games.delete(code)
        return HttpResponse(status=204)
    game = past_games.load(code)
    signals.game_loaded.send(Game, game=game, request=request)
    return new_game_answer(request, game)


@limited(costly=True, body_mb=backups.LARGEST_UPLOAD_MB, only_for=has_the_key)
@require_http_methods(["GET", "POST"])
@owner_api
def backup(request: HttpRequest) -> HttpResponseBase:
    if request.method == "GET":
        return downloads.of_everything()
    form = RestoreForm(request.POST, request.FILES)
    return HttpResponse(status=204) if form.restore() else form_errors_answer(form)


@require_POST
@owner_api
def key(request: HttpRequest) -> HttpResponse:
    owners_key.replace()
    return JsonResponse({"token": owner.key()})


@require_POST
@owner_api
def club_key(request: HttpRequest, club_code: str) -> HttpResponse:
    if (club := find_club(club_code)) is None:
        raise Rejected(404, _("There is no club at this address."))
    return JsonResponse({"token": replace_key(club)})
