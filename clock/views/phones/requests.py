"""Making, withdrawing, listing and answering requests."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from blindup.hosting.rates import Allowance, Exhausted
from blindup.hosting.view_limits import limited
from clock.display.request_cards import cards
from clock.forms.phones import Answer, NewRequest
from clock.game.rights import ANSWER, REQUEST, NotAllowed, require
from clock.models import Game
from clock.phones import requests
from clock.phones.rules.requests import Asked
from clock.views.json_requests import (
    Rejected,
    actor_with,
    game_json_view,
    game_with,
    read_body,
    visitor_of,
)
from clock.views.phones.me import own_view
from clock.views.phones.subjects import staff_behind

# By player. Under `trust` a request can be a command, and one phone must not fill the game's log.
REQUESTS = Allowance(
    "requests", most=120, seconds=3_600, refusal=_("This phone has sent too many requests.")
)


@limited(crowd=True)
@game_json_view
@require_http_methods(["GET", "HEAD", "POST"])
def all_requests(request: HttpRequest, code: str) -> HttpResponse:
    game = game_with(code)
    if request.method == "POST":
        return _ask(request, game)
    return JsonResponse({"requests": cards(game, actor_with(request, game, ANSWER))})


@game_json_view
@require_http_methods(["POST", "DELETE"])
def one_request(request: HttpRequest, code: str, number: int) -> HttpResponse:
    game = game_with(code)
    if request.method == "DELETE":
        return _withdraw(request, game, number)
    actor, body = actor_with(request, game, ANSWER), read_body(request, Answer)
    answered = requests.answer(game, number, actor, approve=body.approve, force=body.force)
    return JsonResponse({"id": answered.pk, "status": answered.status})


def _ask(request: HttpRequest, game: Game) -> HttpResponse:
    visitor = visitor_of(request, game)
    require(visitor.actor, REQUEST)
    body = read_body(request, NewRequest)
    draw_on_allowance(game, visitor.actor.id)
    wish, staff = Asked(body.kind, body.by), staff_behind(request, game)
    made = requests.ask(game, visitor.held, body.id, wish, staff)
    answer = {"id": made.pk, "status": made.status, "me": own_view(game.code, visitor)}
    return JsonResponse(answer, status=201)


def _withdraw(request: HttpRequest, game: Game, number: int) -> HttpResponse:
    """A pass that is no player's yet can still withdraw its claim."""
    held = visitor_of(request, game).held
    if held is None or not requests.known_to(held).filter(pk=number).exists():
        raise NotAllowed(REQUEST)
    requests.withdraw(game, held, number)
    return HttpResponse(status=204)


def draw_on_allowance(game: Game, player: int | None) -> None:
    try:
        if settings.RATE_LIMITS:
            REQUESTS.take(f"{game.code}:{player}", 1)
    except Exhausted as exhausted:
        wait = {"Retry-After": str(exhausted.seconds)}
        raise Rejected(429, str(REQUESTS.refusal), wait) from exhausted
