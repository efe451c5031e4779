"""Checking in."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods, require_POST

from blindup.hosting.view_limits import limited
from clock import signals
from clock.access import passes
from clock.forms.phones import ClaimsSeen, NewClaim
from clock.game.floor.choosing import names_of
from clock.game.public_view import Json
from clock.game.rights import ANSWER
from clock.models import Game
from clock.phones import claims, requests
from clock.phones.rules.claims import as_spelt, check_phones_on, unnamed_entries
from clock.views.json_requests import (
    actor_with,
    game_json_view,
    game_with,
    missing,
    read_body,
)
from clock.views.phones.requests import draw_on_allowance
from clock.views.phones.subjects import is_from_own_page, staff_behind


@limited(crowd=True)
@game_json_view
@require_http_methods(["GET", "HEAD", "POST"])
def all_claims(request: HttpRequest, code: str) -> HttpResponse:
    game = game_with(code)
    check_phones_on(game.state)
    if request.method != "POST":
        return JsonResponse(_choices(game))
    body = read_body(request, NewClaim)
    if body.player is None and not body.name:
        raise missing("name")
    is_own_page = is_from_own_page(request)
    kept = passes.player_token(request, game) if is_own_page else ""
    chosen = body.secret and passes.token_from(game, body.secret)
    if (former := passes.with_token(game, kept or chosen)) and former.typed_entry:
        draw_on_allowance(game, former.typed_entry)
    wanted = claims.Wanted(body.player, _spelt(game, body.name), body.takes_over)
    claim = claims.claim(game, wanted, kept=kept, chosen=chosen, staff=staff_behind(request, game))
    response = JsonResponse({"token": claim.token, "status": claim.request.status}, status=201)
    if is_own_page:
        passes.hand_over(response, game, claim.held, claim.token)
    return response


@game_json_view
@require_POST
def approve_all(request: HttpRequest, code: str) -> HttpResponse:
    game = game_with(code)
    actor = actor_with(request, game, ANSWER)
    ids = read_body(request, ClaimsSeen).ids if request.body else None
    done = requests.approve_claims(game, actor, ids)
    return JsonResponse({"done": done, "waiting": claims.waiting(game).count()})


def _choices(game: Game) -> Json:
    return {
        "free": [{"player": one.id, "name": one.name} for one in claims.free_players(game)],
        # A game's code is no key to its club.
        "members": [],
        "unnamed": len(unnamed_entries(game.state)),
    }


def _spelt(game: Game, typed: str) -> str:
    """As the game or its club spells it, so that the night counts for the right member."""
    if not typed:
        return typed
    answers = signals.names_wanted.send(Game, game=game)
    expected = [name for _receiver, names in answers for name in names or ()]
    return as_spelt(typed, [*names_of(*game.state.roster), *expected])
