"""Offering a deal, and voting on it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from blindup.hosting.view_limits import limited
from clock.access import passes
from clock.forms.phones import NewOffer, Vote
from clock.game.rights import OFFER, VOTE
from clock.models import Game
from clock.phones import offers
from clock.storage import writer
from clock.views.json_requests import Rejected, actor_with, game_json_view, game_with, read_body
from clock.views.phones.me import own_view
from clock.views.phones.subjects import subject_of, visitor_with


@game_json_view
@require_http_methods(["GET", "HEAD", "POST", "DELETE"])
def offer(request: HttpRequest, code: str) -> HttpResponse:
    game = game_with(code)
    actor_with(request, game, OFFER)
    if request.method == "POST":
        return _make(request, game)
    if request.method == "DELETE":
        with writer.turn(game) as game:
            offers.close(game, "cancelled")
        return HttpResponse(status=204)
    as_player = passes.as_player(request, game)
    own = as_player and as_player.actor.id
    waited_for, unclaimed = offers.yet_to_answer(game), offers.left_to_the_host(game)
    return JsonResponse(
        {
            "id": offers.open_id(game),
            "answer_for": unclaimed,
            "on_phones": [one for one in waited_for if one not in unclaimed],
            "own": own if own in waited_for else None,
        }
    )


@limited(crowd=True)
@game_json_view
@require_POST
def vote(request: HttpRequest, code: str) -> HttpResponse:
    game = game_with(code)
    visitor, body = visitor_with(request, game, own=VOTE, anyones=OFFER), read_body(request, Vote)
    who = subject_of(game, visitor.actor, body.player)
    offers.vote(game, visitor.actor, who, agree=body.agree, offer_id=body.offer)
    return JsonResponse({"me": own_view(game.code, visitor)})


def _make(request: HttpRequest, game: Game) -> HttpResponse:
    terms = read_body(request, NewOffer, id="offer", type="deal")
    if terms.stacks and len(terms.stacks) != len(terms.amounts):
        raise Rejected(400, _("Give one stack for each amount."), field="stacks")
    return JsonResponse({"id": offers.make(game, terms, terms.stacks)}, status=201)
