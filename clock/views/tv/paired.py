"""The TV's own side of pairing: one address, which shows its code or its game."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods
from typing_extensions import TypedDict

from blindup.common.json_bodies import Rejected, bearer
from blindup.hosting.operations import ANYONE, Guard, operation
from blindup.hosting.rates import NEW_TVS, payer_at
from clock.joining import links
from clock.joining.qr import qr_svg
from clock.live.snapshots import snapshot_of
from clock.models import Game, Tv
from clock.tv import following, pairing
from clock.views.guards import with_own_sockets
from clock.views.tv.watching import screen_context


class NewTv(TypedDict):
    token: str
    code: str


class OnTv(TypedDict):
    connected: bool
    game: str | None
    code: str | None


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def tv(request: HttpRequest) -> HttpResponse:
    """A POST disconnects it."""
    token = request.COOKIES.get(pairing.TV_COOKIE, "")
    this = pairing.with_token(token)
    if request.method == "POST":
        if this:
            this.delete()
        return redirect("clock:any-tv")
    if this is None:
        this, token = _new_tv(request)
    if game := following.game_on(this):
        response = with_own_sockets(_game_screen, request.get_host())(request, game)
    else:
        code = pairing.code_of(this)
        link = links.origins(request)[0] + reverse("clock:connect-tv", args=[code])
        context = {"code": code, "qr": qr_svg(link), "is_connected": bool(this.connected_at)}
        response = render(request, "clock/pairing/waiting.html", context)
    pairing.set_cookie(response, pairing.TV_COOKIE, token)
    return response


@operation("POST /api/tv", ANYONE, 201)
def create_tv(request: HttpRequest) -> NewTv:
    """Become a TV, and get a code for a host to type."""
    this, token = _new_tv(request)
    return {"token": token, "code": pairing.code_of(this)}


@operation("GET /api/tv", Guard(ANYONE.wrap, "needed"))
def read_tv(request: HttpRequest) -> OnTv:
    """The game that this TV should show, or else its code."""
    if not (token := bearer(request) or request.COOKIES.get(pairing.TV_COOKIE)):
        raise Rejected(401, _("Send the TV’s token."), {"WWW-Authenticate": "Bearer"})
    if (this := pairing.with_token(token)) is None:
        raise Rejected(403, _("This TV has been disconnected."))
    game = following.game_on(this)
    return {
        "connected": bool(this.connected_at),
        "game": game.code if game else None,
        "code": None if game else pairing.code_of(this),
    }


def _game_screen(request: HttpRequest, game: Game) -> HttpResponse:
    context = {"screen": "tv", **screen_context(game, snapshot_of(game))}
    return render(request, "clock/pairing/tv.html", context)


def _new_tv(request: HttpRequest) -> tuple[Tv, str]:
    if settings.RATE_LIMITS:
        NEW_TVS.take(payer_at(request.META.get("REMOTE_ADDR", "")), 1)
    return pairing.new_tv()
