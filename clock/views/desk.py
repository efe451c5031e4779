"""The desk at the door, and the seat card that it prints."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from clock.access import passes
from clock.display.listings import name_of
from clock.display.members import members_of
from clock.display.receipts import receipt
from clock.game.cash.accounts import debts
from clock.game.floor.roster import with_id
from clock.game.rights import CASH, STAFF, may
from clock.models import Game
from clock.views.guards import page_for
from clock.views.screens import staff_screen


@require_safe
@page_for(STAFF)
def desk(request: HttpRequest, game: Game) -> HttpResponse:
    return staff_screen(request, game, "desk", members=members_of(game))


@require_safe
@page_for(STAFF)
def seat_card(request: HttpRequest, game: Game, player_id: int) -> HttpResponse:
    state = game.state
    if (player := with_id(state.roster, player_id)) is None:
        raise Http404
    context = {
        "game": game,
        "currency": state.settings.currency,
        "name": name_of(player),
        "seat": player.seat,
        "table": player.seat and state.table_name(player.seat.table),
    }
    if may(passes.actor_in(request, game), CASH):
        bought = receipt(state, player.id)
        context |= {
            "bought": bought.items(),
            "total": player.cost,
            "in_cash": player.paid - player.paid_by_transfer,
            "by_transfer": player.paid_by_transfer,
            "owes": debts(state)[player.id],
        }
    return render(request, "clock/desk/seat_card.html", context)
