"""From the code in a JSON operation's address to its game, and who may ask for what there."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NotRequired

from django.core.exceptions import NON_FIELD_ERRORS
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_protect
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.common.json_bodies import Rejected, bearer
from blindup.hosting.operations import Errors, Guard, View
from blindup.hosting.view_limits import limited
from clock.access import admin_codes, passes, unknown_codes
from clock.game import refusals
from clock.game.rights import STAFF, NotAllowed, may
from clock.joining import links
from clock.models import Game
from clock.storage import expiry
from clock.storage.encoding import Unreadable
from clock.tv import pairing
from clock.views.guards import find_game


class Refusal(Errors):
    code: str
    reason: str
    confirmable: bool
    fact: NotRequired[int]


class Created(TypedDict):
    code: str
    token: str
    url: str


def explaining(view: View) -> View:
    """Answers for whatever a game may raise."""

    @wraps(view)
    def explained(request: HttpRequest, **kwargs: object) -> Any:
        try:
            return view(request, **kwargs)
        except refusals.Refusal as refusal:
            return JsonResponse(_as_json(refusal), status=409)
        except Game.DoesNotExist as error:
            text = _("There is no game with this code. It may have expired.")
            raise Rejected(404, text) from error
        except Unreadable as reason:
            raise Rejected(409, formats.explain(reason)) from reason
        except NotAllowed as denial:
            raise Rejected(403, _(denial.text)) from denial

    return explained


def _as_json(refusal: refusals.Refusal) -> Refusal:
    reason = formats.explain(refusal)
    answer: Refusal = {
        "code": refusal.code,
        "reason": reason,
        "confirmable": isinstance(refusal, refusals.Objection),
        "errors": {refusal.field or NON_FIELD_ERRORS: [reason]},
    }
    if refusal.fact is not None:
        answer["fact"] = refusal.fact
    return answer


def _with_game(view: View) -> View:
    @limited(code_gate=unknown_codes.gate)
    @wraps(view)
    def guarded(request: HttpRequest, code: str, **kwargs: object) -> Any:
        return view(request, game_with(code), **kwargs)

    return explaining(guarded)


# A game that a newer release stored is a 409 too, with `errors` alone.
_REFUSED = {409: Refusal | Errors}
# For what makes a game. A club's key, or the token of an earlier copy, makes it a club's night.
ANY_MAKER = Guard(explaining, "optional")
# Calls `view(request, game, …)`.
ANY_VIEWER = Guard(_with_game, answers=_REFUSED)


def holder_of(*rights: str) -> Guard:
    """Calls `view(request, game, visitor, …)` for whoever has one of these rights."""

    def guard(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, game: Game, **kwargs: object) -> Any:
            visitor = _visitor_of(request, game)
            if not any(may(visitor.actor, right) for right in rights):
                raise NotAllowed(*rights)
            if request.method == "GET" and may(visitor.actor, STAFF):
                expiry.note_visit(game)
            return view(request, game, visitor, **kwargs)

        return _with_game(guarded)

    return Guard(guard, "needed", _REFUSED)


def _with_visitor(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, game: Game, **kwargs: object) -> Any:
        return view(request, game, _visitor_of(request, game), **kwargs)

    return _with_game(guarded)


# As `holder_of`, but a pass whose claim still waits will do, and nothing counts as a visit.
ANY_HOLDER = Guard(_with_visitor, "needed", _REFUSED)


def game_with(code: str) -> Game:
    if game := find_game(code):
        return game
    raise Game.DoesNotExist


def _visitor_of(request: HttpRequest, game: Game) -> passes.Visitor:
    """Whose token or cookie the request carries. One with neither is rejected."""
    if (offered := bearer(request)) is not None:
        if (visitor := passes.by_token(game, offered)) is None:
            raise Rejected(403, _("That token is not valid for this game."))
    elif (visitor := passes.by_cookies(request, game)) is None:
        raise Rejected(401, _("Sign in with the admin code."), {"WWW-Authenticate": "Bearer"})
    elif not passes_csrf_check(request):
        raise Rejected(403, _("This page is out of date. Reload it."))
    return visitor


def passes_csrf_check(request: HttpRequest) -> bool:
    protected: Callable[[HttpRequest], HttpResponse] = csrf_protect(lambda request: HttpResponse())
    return protected(request).status_code == 200


def created(request: HttpRequest, game: Game) -> Created:
    pairing.note_start(request, game)
    url = links.links(request, game.code)[0]
    return {"code": game.code, "token": admin_codes.token(game), "url": url}
