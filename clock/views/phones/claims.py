"""Checking in."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from typing_extensions import TypedDict

from blindup.common.json_bodies import (
    missing,
    read_body,
)
from blindup.hosting.operations import operation
from blindup.hosting.view_limits import limited
from clock.access import passes
from clock.access.passes import Visitor
from clock.display.members import absent_names
from clock.forms.phones import ClaimsSeen, NewClaim
from clock.game.floor.choosing import names_of
from clock.game.rights import ANSWER
from clock.models import Game
from clock.phones import claims, requests
from clock.phones.rules.claims import as_spelt, check_phones_on, unnamed_entries
from clock.views.json_guards import (
    ANY_VIEWER,
    holder_of,
)
from clock.views.phones.me import Status
from clock.views.phones.requests import draw_on_allowance
from clock.views.phones.subjects import is_from_own_page, staff_behind


class FreeName(TypedDict):
    player: int
    name: str


class NamesToClaim(TypedDict):
    free: list[FreeName]
    members: list[str]
    unnamed: int


class Claim(TypedDict):
    token: str
    status: Status


class ClaimsGranted(TypedDict):
    done: int
    waiting: int


@operation("GET /api/games/<code>/claims", ANY_VIEWER)
def list_names(request: HttpRequest, game: Game) -> NamesToClaim:
    """List the free names."""
    check_phones_on(game.state)
    return {
        "free": [{"player": one.id, "name": one.name} for one in claims.free_players(game)],
        # A game's code is no key to its club.
        "members": [],
        "unnamed": len(unnamed_entries(game.state)),
    }


@operation("POST /api/games/<code>/claims", ANY_VIEWER, answers={201: Claim}, body=NewClaim)
@limited(crowd=True)
def claim(request: HttpRequest, game: Game) -> HttpResponse:
    """Check in."""
    check_phones_on(game.state)
    body = read_body(request, NewClaim)
    if body.player is None and not body.name:
        raise missing("name")
    is_own_page = is_from_own_page(request)
    kept = passes.player_token(request, game) if is_own_page else ""
    chosen = body.secret and passes.token_from(game, body.secret)
    if (former := passes.with_token(game, kept or chosen)) and former.typed_entry:
        draw_on_allowance(game, former.typed_entry)
    wanted = claims.Wanted(body.player, _spelt(game, body.name), body.takes_over)
    made = claims.claim(game, wanted, kept=kept, chosen=chosen, staff=staff_behind(request, game))
    response = JsonResponse({"token": made.token, "status": made.request.status}, status=201)
    if is_own_page:
        passes.hand_over(response, game, made.held, made.token)
    return response


@operation("POST /api/games/<code>/claims/approve", holder_of(ANSWER), body=ClaimsSeen)
def grant_claims(request: HttpRequest, game: Game, visitor: Visitor) -> ClaimsGranted:
    """Grant the waiting claims."""
    ids = read_body(request, ClaimsSeen).ids if request.body else None
    done = requests.approve_claims(game, visitor.actor, ids)
    return {"done": done, "waiting": claims.waiting(game).count()}


def _spelt(game: Game, typed: str) -> str:
    """As the game or its club spells it, so that the night counts for the right member."""
    if not typed:
        return typed
    return as_spelt(typed, [*names_of(*game.state.listed), *absent_names(game)])
