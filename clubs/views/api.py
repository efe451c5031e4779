"""The JSON interface to clubs. docs/reference/clubs.md is its manual."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.forms import Field
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from pydantic import BaseModel

from blindup.common import formats
from blindup.common.answers import errors_answer
from blindup.hosting.rates import NEW_GAMES
from blindup.hosting.view_limits import limited
from clock.storage import writer
from clock.views import api as games
from clock.views.json_requests import (
    Invalid,
    Rejected,
    json_body,
    json_view,
    new_game_answer,
    read_body,
)
from clubs import access, limits, seasons
from clubs.changes import changing, create_club, work_first
from clubs.display.season_json import season_as_json
from clubs.forms.club import ClubJsonForm
from clubs.forms.seasons import SeasonForm
from clubs.games import disputes, linking
from clubs.models import Club, Season
from clubs.views.guards import (
    address_of,
    club_api,
    new_club_answer,
    offered_key,
    require_key,
    secretary_api,
)


@limited(makes=limits.NEW_CLUBS)
@json_view
@require_POST
def create(request: HttpRequest) -> HttpResponse:
    given = {name: value for name, value in json_body(request).items() if value is not None}
    form = ClubJsonForm(given, initial={"currency": formats.usual_currency(request)})
    if not form.is_valid():
        raise Invalid(form)
    return new_club_answer(request, *create_club(**form.cleaned_data))


@json_view
@require_safe
def by_key(request: HttpRequest) -> HttpResponse:
    if (club := access.club_with_key(offered_key(request))) is None:
        raise Rejected(403, _("No club here has that key."))
    return JsonResponse({"code": club.code, "name": club.name, "url": address_of(request, club)})


@club_api
@require_safe
def club(request: HttpRequest, club: Club) -> HttpResponse:
    members = [{"id": member.pk, "name": str(member)} for member in club.members.order_by("pk")]
    kept = list(club.seasons.kept().order_by("pk").values("id", "name"))
    return JsonResponse(
        {"name": club.name, "currency": club.currency, "members": members, "seasons": kept}
    )


@secretary_api
@require_POST
def new_season(request: HttpRequest, club: Club) -> HttpResponse:
    season = _saved(club, lambda: Season(club=club), json_body(request))
    return JsonResponse({"id": season.pk}, status=201)


@limited(costly=True)
@club_api
@require_http_methods(["GET", "HEAD", "PATCH"])
def season(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    if request.method == "PATCH":
        require_key(request, club)
        _saved(club, lambda: club.seasons.kept().get(pk=season_id), json_body(request))
    with_money = club.money_is_public or access.is_key(club, access.bearer(request) or "")
    return JsonResponse(season_as_json(club.seasons.kept().get(pk=season_id), with_money))


def _saved(club: Club, find: Callable[[], Season], body: dict[str, Any]) -> Season:
    def attempt(revision: UUID) -> Season:
        form = SeasonForm.from_json(find(), body)
        if not form.is_valid():
            raise Invalid(form)
        form.work_out()
        with changing(club, since=revision):
            return form.save()

    return work_first(club, attempt)


class DisputeAnswer(BaseModel):
    take: bool


@secretary_api
@require_POST
def dispute(request: HttpRequest, club: Club, night_id: int) -> HttpResponse:
    night = club.nights.kept().get(pk=night_id)
    disputes.answer(night, take=read_body(request, DisputeAnswer).take)
    return HttpResponse(status=204)


@limited(makes=NEW_GAMES)
@json_view
@require_POST
def create_game(request: HttpRequest) -> HttpResponse:
    """The clock's own route, with a `club` and a `season` added."""
    body = json_body(request)
    if body.get("club") is not None:
        return _create_in_a_club(request, club_code=str(body["club"]), body=body)
    if body.get("season") is not None and access.bearer(request):
        return errors_answer({"club": [str(Field.default_error_messages["required"])]})
    return games.create(request)


@secretary_api
def _create_in_a_club(request: HttpRequest, club: Club, body: dict[str, Any]) -> HttpResponse:
    kept = {str(season.pk): season.pk for season in seasons.latest_first(club)}
    wanted = body.get("season")
    chosen = next(iter(kept.values()), 0) if wanted is None else kept.get(str(wanted))
    if chosen is None:
        return errors_answer({"season": [_("The club has nothing with this id.")]})
    # Before the club is held, because hashing an admin code is slow.
    game = games.game_from_json(request, {"currency": club.currency} | body, needs_admin_code=False)
    try:
        with changing(club):
            linking.link(game, seasons.chosen_or_new(club, chosen))
    except Exception:
        writer.delete(game)
        raise
    return new_game_answer(request, game)
