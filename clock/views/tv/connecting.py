"""The host's side of pairing: the page behind the QR code, the dialog's list, and JSON."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.common.instants import to_instant
from blindup.common.json_bodies import Invalid, Rejected, json_body
from blindup.common.problems import Problem
from blindup.hosting import owner
from blindup.hosting.operations import Fields, Numbered, operation
from clock.access import admin_codes, passes
from clock.access.passes import Visitor
from clock.forms.pairing import TvCodeForm
from clock.game.rights import MANAGE
from clock.models import Game, Tv
from clock.tv import following, pairing
from clock.views.guards import admin_page
from clock.views.json_guards import holder_of

_MOST_OFFERED = 10
_HOST = holder_of(MANAGE)


class ConnectedTv(TypedDict):
    id: int
    connected_at: int
    shows_this_game: bool
    follows_club: bool


class Tvs(TypedDict):
    tvs: list[ConnectedTv]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def scanned(request: HttpRequest, tv_code: str) -> HttpResponse:
    """It asks first, and until then says nothing of whether a TV has this code."""
    games, refusal = _hosted_games(request), None
    if request.method == "POST":
        refusal = _("This device no longer runs that game.")
        for game in games:
            if game.code == request.POST.get("game"):
                sender = pairing.sender_of(request, to_connect=True)
                try:
                    pairing.connect_by_code(request, pairing.read_code(tv_code), game, sender)
                except Problem as problem:
                    refusal = formats.explain(problem)
                else:
                    response = redirect("clock:admin", game.code)
                    pairing.remember(response, sender)
                    return response
    context = {"code": tv_code.upper(), "games": games, "refusal": refusal}
    return render(request, "clock/pairing/scanned.html", context, status=400 if refusal else 200)


@require_safe
@admin_page
def tv_list(request: HttpRequest, game: Game) -> HttpResponse:
    return render(request, "clock/pairing/list.html", {"tvs": _tvs(request, game)})


@operation("GET /api/games/<code>/tvs", _HOST)
def list_tvs(request: HttpRequest, game: Game, visitor: Visitor) -> Tvs:
    """The TVs that this host may move or disconnect."""
    return {
        "tvs": [
            {
                "id": tv.pk,
                "connected_at": to_instant(tv.connected_at or tv.game_since),
                "shows_this_game": shows_it,
                "follows_club": bool(tv.club_code),
            }
            for tv, shows_it in _tvs(request, game)
        ]
    }


@operation(
    "POST /api/games/<code>/tvs",
    _HOST,
    answers={201: Numbered},
    body=Fields(TvCodeForm.base_fields, "code"),
)
def connect_tv(request: HttpRequest, game: Game, visitor: Visitor) -> HttpResponse:
    """Connect the TV that shows this code."""
    form, sender = TvCodeForm(json_body(request)), pairing.sender_of(request, to_connect=True)
    if not form.is_valid():
        raise Invalid(form)
    try:
        tv = pairing.connect_by_code(request, form.cleaned_data["code"], game, sender)
    except Problem as problem:
        raise Rejected(400, formats.explain(problem), field="code") from problem
    response = JsonResponse({"id": tv.pk}, status=201)
    pairing.remember(response, sender)
    return response


@operation("POST /api/games/<code>/tvs/<int:tv_id>", _HOST, answers={204: None})
def show_on_tv(request: HttpRequest, game: Game, visitor: Visitor, tv_id: int) -> HttpResponse:
    """Show this game on a connected TV."""
    sender, response = pairing.sender_of(request, to_connect=True), HttpResponse(status=204)
    if (tv := pairing.within_reach(game, sender).filter(pk=tv_id).first()) is None:
        raise Rejected(404, _("This TV has been disconnected."))
    pairing.show(tv, game, sender)
    pairing.remember(response, sender)
    return response


@operation("DELETE /api/games/<code>/tvs/<int:tv_id>", _HOST)
def disconnect_tv(request: HttpRequest, game: Game, visitor: Visitor, tv_id: int) -> None:
    """Disconnect a TV."""
    pairing.within_reach(game, pairing.sender_of(request)).filter(pk=tv_id).delete()


def _tvs(request: HttpRequest, game: Game) -> list[tuple[Tv, bool]]:
    tvs = pairing.within_reach(game, pairing.sender_of(request))
    return [(tv, following.game_on(tv) == game) for tv in tvs]


def _hosted_games(request: HttpRequest) -> list[Game]:
    """Latest first."""
    games = Game.objects.live().defer("opening_json").order_by("-pk")
    if not owner.is_owner(request):
        games = games.filter(code__in=passes.codes_of_staff_cookies(request))
    return [game for game in games[:_MOST_OFFERED] if admin_codes.is_admin(request, game)]
