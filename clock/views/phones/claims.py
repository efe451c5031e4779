"""Checking in."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_http_methods, require_POST

from blindup.hosting.view_limits import limited
from clock import signals
from clock.access import passes
from clock.forms.phones import ClaimsSeen, NewClaim
from clock.game.floor.names import same_name_key
from clock.game.public_view import Json
from clock.game.rights import ANSWER
from clock.models import Game
from clock.room import claims, requests
from clock.room.rules.claims import check_phones_on, unnamed_entries
from clock.views.json_requests import (
    actor_with,
    game_json_view,
    game_with,
    missing,
    passes_csrf_check,
    read_body,
)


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
    # Another site's page may send this too, and must not change who this browser is.
    is_own_page = "X-CSRFToken" in request.headers and passes_csrf_check(request)
    kept = passes.player_token(request, game) if is_own_page else ""
    chosen = body.secret and passes.token_from(game, body.secret)
    claim = claims.claim(game, body.player, body.name, kept=kept, chosen=chosen)
    response = JsonResponse({"token": claim.token, "status": claim.request.status}, status=201)
    if is_own_page:
        passes.hand_over(response, game, claim.request.holder, claim.token)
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
    asked_for = set(map(same_name_key, claims.waiting(game).values_list("name", flat=True)))
    answers = signals.names_wanted.send(Game, game=game)
    expected = [name for _receiver, names in answers for name in names or ()]
    return {
        "free": [{"player": one.id, "name": one.name} for one in claims.free_players(game)],
        "members": [name for name in expected if same_name_key(name) not in asked_for],
        "unnamed": len(unnamed_entries(game.state)),
    }
