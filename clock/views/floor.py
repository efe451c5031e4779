"""The parts of the admin's screen that the snapshot must not carry."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clock.access import passes
from clock.display.listings import name_of
from clock.display.members import guests_of
from clock.display.receipts import quotes
from clock.game.cash.accounts import Account, Cash, cash_of, debts, keeps_accounts
from clock.game.cash.standings import places
from clock.game.corrections.short_ways import possible_corrections
from clock.game.floor.balancing import is_put_off, proposal
from clock.game.floor.choosing import names_of
from clock.game.floor.reentries import latest_entries
from clock.game.floor.roster import Player
from clock.game.rights import CASH, STAFF, Actor, may
from clock.game.state import State
from clock.models import Game
from clock.views.guards import page_for
from clock.views.names_read import reading

_MOST_PROMPTS = 20


@require_safe
@page_for(STAFF)
def staff_details(request: HttpRequest, game: Game) -> HttpResponse:
    return HttpResponse(staff_details_html(request, game))


def staff_details_html(request: HttpRequest, game: Game) -> str:
    """What the tables need next, and what each player has bought and paid."""
    state, reader = game.state, passes.actor_in(request, game)
    # A host who has recorded no money is shown none, and is not asked to pay any.
    cash = cash_of(state) if may(reader, CASH) and keeps_accounts(state) else None
    context = {
        "to_pay": [(name_of(one.player), one) for one in (_to_pay(cash) if cash else ())],
        "methods": [("cash", _("In cash")), ("transfer", _("By transfer"))],
        "currency": state.settings.currency,
        **_proposal(state),
        "is_put_off": is_put_off(state),
        "books": {
            "table_size": state.seating.table_size,
            "final_table_size": state.seating.final_table_size or state.seating.table_size,
            "balance_gap": state.seating.balance_gap,
            "accounts": _accounts(state, reader, guests_of(game)),
            "quotes": quotes(state, with_cash=may(reader, CASH)),
            "takings": cash and _takings(cash),
        },
    }
    return render_to_string("clock/floor/staff_details.html", context, request)


@require_POST
@page_for("add_names")
def names_read(request: HttpRequest, game: Game) -> HttpResponse:
    """What `add_names` would make of some text. It changes nothing."""
    taken = names_of(*game.state.roster)
    return reading(request, len(game.state.roster) - len(taken), taken)


def _proposal(state: State) -> dict[str, object]:
    if state.status == "finished" or (proposed := proposal(state)) is None:
        return {}
    there = [one for one in state.roster if one.seat and one.seat.table == proposed.table]
    moved = (one for one in there if one.id in state.seating.last_moved)
    return {
        "proposal": proposed,
        "table": state.table_name(proposed.table),
        "to_table": proposed.to_table and state.table_name(proposed.to_table),
        "moved_last": ", ".join(map(name_of, moved)),
        "fixed": [(one.id, name_of(one)) for one in there if one.person.is_fixed],
    }


def _takings(cash: Cash) -> dict[str, str]:
    sums = {"box": cash.in_box, "transfers": cash.by_transfer.paid_in, "owed": cash.owed}
    return {name: f"{amount:.2f}" for name, amount in sums.items()}


def _to_pay(cash: Cash) -> list[Account]:
    """The prize winners who wait, best first."""
    waiting = (one for one in cash.accounts if one.standing.prize and one.due > 0)
    return list(waiting)[:_MOST_PROMPTS]


def _accounts(state: State, reader: Actor, guests: set[int]) -> dict[int, dict[str, object]]:
    placed = places(state)
    accounts: dict[int, dict[str, object]] = {
        player.id: {
            "reentries": player.reentries,
            "charges": player.charges,
            "holds_bounty": player.holds_bounty,
            "is_guest": player.id in guests,
            "rebuys": player.rebuys,
            "addons": player.addons,
            "bonuses": player.bonuses,
            "bounty": f"{player.bounty:.2f}",
            "bounties_won": f"{player.bounties_won:.2f}",
            "place": placed.get(player.id),
            "is_disqualified": player.is_disqualified,
            "corrections": _corrections(state, player, reader),
        }
        for player in state.roster
    }
    if may(reader, CASH):
        owed = debts(state)
        for player in state.roster:
            accounts[player.id] |= {
                "paid": f"{player.paid:.2f}",
                "by_transfer": f"{player.paid_by_transfer:.2f}",
                "owes": f"{owed[player.id]:.2f}",
            }
        for player_id, entry in latest_entries(state).items():
            if entry.price is not None:
                accounts[player_id]["own_price"] = f"{entry.price:.2f}"
            if entry.chips is not None:
                accounts[player_id]["own_chips"] = entry.chips
    return accounts


def _corrections(state: State, player: Player, reader: Actor) -> list[str]:
    return sorted(one for one in possible_corrections(state, player) if may(reader, one))
