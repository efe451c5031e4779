"""Offering a deal, and voting on it."""

from decimal import Decimal
from typing import Literal, NotRequired

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from blindup.common.json_bodies import Rejected, read_body
from blindup.hosting.operations import Numbered, operation
from blindup.hosting.view_limits import limited
from clock.access import passes
from clock.access.passes import Visitor
from clock.display.listings import name_of
from clock.forms.phones import NewOffer, Vote
from clock.game.floor.choosing import find
from clock.game.public_view import Json
from clock.game.rights import OFFER, VOTE
from clock.models import Game
from clock.phones import holders, offers
from clock.storage import writer
from clock.views.guards import page_for
from clock.views.json_guards import holder_of
from clock.views.phones.me import WithMe, own_view
from clock.views.phones.passes import listed
from clock.views.phones.subjects import subject_of


class DealOffered(NewOffer):
    """The terms of the command `deal`, and the stacks in the order of the amounts."""

    id: SkipJsonSchema[str]
    type: SkipJsonSchema[Literal["deal"]]
    force: SkipJsonSchema[bool] = False
    preview: SkipJsonSchema[bool] = False
    preview_key: SkipJsonSchema[str | None] = None


class OpenOffer(TypedDict):
    id: int | None
    answer_for: list[int]
    on_phones: NotRequired[list[int]]
    own: int | None


@operation("GET /api/games/<code>/offer", holder_of(OFFER))
def get_offer(request: HttpRequest, game: Game, visitor: Visitor) -> OpenOffer:
    """See whom the host answers for."""
    return _open_offer(request, game)


@require_safe
@page_for(OFFER)
def ballots(request: HttpRequest, game: Game) -> HttpResponse:
    """The host's own ballot, those of players with no phone, and the phones that are silent."""
    offer, terms = _open_offer(request, game), game.side["offer"]
    amounts = dict(zip(terms["players"], terms["amounts"], strict=True)) if terms else {}
    voters = filter(None, [offer["own"], *offer["answer_for"]])
    silent = set(offer.get("on_phones", ())) - {offer["own"]}
    context = {
        "offer": offer,
        "currency": game.state.settings.currency,
        "ballots": [(one, name_of(find(game.state, one)), Decimal(amounts[one])) for one in voters],
        "silent": listed(game, holders.players(game).filter(player__in=silent)),
    }
    return render(request, "clock/phones/ballots.html", context)


def _open_offer(request: HttpRequest, game: Game) -> OpenOffer:
    as_player = passes.as_player(request, game)
    own = as_player.actor.id if as_player else None
    waited_for, unclaimed = offers.yet_to_answer(game), offers.left_to_the_host(game)
    shown: OpenOffer = {
        "id": offers.open_id(game),
        "answer_for": unclaimed,
        "own": own if own in waited_for else None,
    }
    if on_phones := [one for one in waited_for if one not in unclaimed]:
        shown["on_phones"] = on_phones
    return shown


@operation("POST /api/games/<code>/offer", holder_of(OFFER), 201, body=DealOffered)
def offer_deal(request: HttpRequest, game: Game, visitor: Visitor) -> Numbered:
    """Offer a deal."""
    terms = read_body(request, NewOffer, id="offer", type="deal")
    if terms.stacks and len(terms.stacks) != len(terms.amounts):
        raise Rejected(400, _("Give one stack for each amount."), field="stacks")
    return {"id": offers.make(game, terms, terms.stacks)}


@operation("DELETE /api/games/<code>/offer", holder_of(OFFER))
def cancel_offer(request: HttpRequest, game: Game, visitor: Visitor) -> None:
    """Cancel the offer."""
    with writer.turn(game) as game:
        offers.close(game, "cancelled")


@operation("POST /api/games/<code>/offer/vote", holder_of(VOTE, OFFER), answers={200: WithMe})
@limited(crowd=True)
def vote(request: HttpRequest, game: Game, visitor: Visitor, body: Vote) -> Json:
    """Vote on the offer."""
    who = subject_of(game, visitor.actor, body.player)
    offers.vote(game, visitor.actor, who, agree=body.agree, offer_id=body.offer)
    return {"me": own_view(game.code, visitor)}
