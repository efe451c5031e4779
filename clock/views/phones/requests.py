"""Making, withdrawing, listing and answering requests."""

from typing import Literal

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from typing_extensions import TypedDict

from blindup.common.json_bodies import (
    Rejected,
)
from blindup.hosting.operations import Numbered, operation
from blindup.hosting.rates import Allowance, Exhausted
from blindup.hosting.view_limits import limited
from clock.access.passes import Visitor
from clock.display.request_cards import cards
from clock.forms.phones import Answer, NewRequest
from clock.game.public_view import Json
from clock.game.rights import ANSWER, REQUEST, NotAllowed
from clock.models import Game
from clock.phones import requests
from clock.phones.rules.requests import Asked, Kind
from clock.views.json_guards import (
    ANY_HOLDER,
    holder_of,
)
from clock.views.phones.me import Answered, WithMe, own_view
from clock.views.phones.subjects import staff_behind

# By player. Under `trust` a request can be a command, and one phone must not fill the game's log.
REQUESTS = Allowance(
    "requests", most=120, seconds=3_600, refusal=_("This phone has sent too many requests.")
)


class RequestMade(Answered, WithMe): ...


class WaitingRequest(Numbered):
    kind: Literal[Kind, "claim"]
    player: int | None
    name: str
    table: int | None
    seat: int | None
    at: int
    by: list[int]
    item: str
    takes_over: bool
    title: str
    detail: str


class WaitingRequests(TypedDict):
    requests: list[WaitingRequest]


@operation("GET /api/games/<code>/requests", holder_of(ANSWER), answers={200: WaitingRequests})
def list_requests(request: HttpRequest, game: Game, visitor: Visitor) -> Json:
    """List what is waiting."""
    return {"requests": cards(game, visitor.actor)}


@operation("POST /api/games/<code>/requests", holder_of(REQUEST), answers={201: RequestMade})
@limited(crowd=True)
def ask(request: HttpRequest, game: Game, visitor: Visitor, body: NewRequest) -> Json:
    """Ask the staff."""
    draw_on_allowance(game, visitor.actor.id)
    wish, staff = Asked(body.kind, body.by, body.item), staff_behind(request, game)
    made = requests.ask(game, visitor.held, body.id, wish, staff)
    return {"id": made.pk, "status": made.status, "me": own_view(game.code, visitor)}


@operation(
    "POST /api/games/<code>/requests/<int:number>", holder_of(ANSWER), answers={200: Answered}
)
def answer(request: HttpRequest, game: Game, visitor: Visitor, number: int, body: Answer) -> Json:
    """Answer a request."""
    answered = requests.answer(game, number, visitor.actor, approve=body.approve, force=body.force)
    return {"id": answered.pk, "status": answered.status}


@operation("DELETE /api/games/<code>/requests/<int:number>", ANY_HOLDER)
def withdraw(request: HttpRequest, game: Game, visitor: Visitor, number: int) -> None:
    """Withdraw a request or a claim."""
    if (held := visitor.held) is None or not requests.known_to(held).filter(pk=number).exists():
        raise NotAllowed(REQUEST)
    requests.withdraw(game, held, number)


def draw_on_allowance(game: Game, player: int | None) -> None:
    try:
        if settings.RATE_LIMITS:
            REQUESTS.take(f"{game.code}:{player}", 1)
    except Exhausted as exhausted:
        wait = {"Retry-After": str(exhausted.seconds)}
        raise Rejected(429, str(REQUESTS.refusal), wait) from exhausted
