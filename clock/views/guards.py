"""From the code in a page's address to its game, and who may open the admin's pages."""

from collections.abc import Callable
from functools import wraps
from typing import cast

from csp.constants import SELF
from csp.decorators import csp_update
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from blindup.common import formats
from blindup.common.problems import Problem
from blindup.hosting.refusals import refusal
from blindup.hosting.view_limits import limited
from clock.access import admin_codes, passes, unknown_codes
from clock.game.codes import read_game_code
from clock.game.rights import MANAGE, STAFF, Actor, may
from clock.models import Game
from clock.storage import expiry, writer
from clock.storage.encoding import Unreadable

View = Callable[..., HttpResponse]


def find_game(typed: str) -> Game | None:
    try:
        code = read_game_code(typed)
    except Problem:
        return None
    return writer.find(code)


def game_page(view: View) -> View:
    """Calls `view(request, game, …)`."""

    @limited(code_gate=unknown_codes.gate)
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **kwargs: object) -> HttpResponse:
        try:
            game = find_game(code)
        except Unreadable as reason:
            return refusal(request, 409, _("This game cannot be opened"), formats.explain(reason))
        if game is None:
            response = render(request, "clock/gone.html", {"code": code}, status=404)
        elif game.code != code and request.resolver_match:
            response = redirect(
                reverse(request.resolver_match.view_name, kwargs={**kwargs, "code": game.code})
            )
        else:
            response = with_own_sockets(view, request.get_host())(request, game, **kwargs)
        add_never_cache_headers(response)
        return response

    return guarded


def page_for(right: str) -> Callable[[View], View]:
    """As `game_page`, for staff with this right. Guests are sent to the admin code's page."""

    def guard(view: View) -> View:
        @limited(urgent=True)
        @wraps(view)
        def guarded(request: HttpRequest, game: Game, **kwargs: object) -> HttpResponse:
            actor = passes.actor_in(request, game)
            if not may(actor, right):
                return _turned_away(request, game, actor)
            expiry.note_visit(game)
            response = view(request, game, **kwargs)
            admin_codes.stay_signed_in(request, response, game)
            return response

        return game_page(guarded)

    return guard


def admin_page(view: View) -> View:
    """For the host alone."""
    return page_for(MANAGE)(view)


def _turned_away(request: HttpRequest, game: Game, actor: Actor) -> HttpResponse:
    if may(actor, STAFF):
        text = _("You are not allowed to do that in this game.")
        return refusal(request, 403, _("That is for the host"), text)
    # A script would follow the redirect, and take that page for what it asked for.
    if request.headers.get("X-Requested-With") == "fetch":
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    return redirect("clock:login", code=game.code)


def enter_as_admin(game: Game) -> HttpResponse:
    """Sign this browser in, and send it to the admin's screen."""
    response = redirect("clock:admin", game.code)
    admin_codes.sign_in(response, game)
    return response


def with_own_sockets(view: View, host: str) -> View:
    """Older TVs and iPhones do not take 'self' to cover them. A policy cannot name IPv6."""
    sources = [SELF] if "[" in host else [SELF, f"ws://{host}", f"wss://{host}"]
    return cast(View, csp_update({"connect-src": sources})(view))
