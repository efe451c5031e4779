"""What each player alone may see of a game."""

from decimal import Decimal
from typing import NamedTuple

from clock.game.cash.accounts import cash_of
from clock.game.floor.roster import Player
from clock.game.state import State


class OwnAccount(NamedTuple):
    player: Player
    cost: Decimal
    owes: Decimal
    won: Decimal
    bounties_won: Decimal
    due: Decimal
    side_pots: Decimal
    cashed_in: Decimal
    cashed_out: Decimal


def own_accounts(state: State) -> dict[int, OwnAccount]:
    return {
        one.player.id: OwnAccount(
            one.player,
            one.cost,
            one.owes,
            one.won,
            one.standing.bounties,
            one.due,
            one.from_side_pots,
            one.cashed_in,
            one.cashed_out,
        )
        for one in cash_of(state).accounts
    }


def shared_terms(state: State) -> tuple[object, ...]:
    """What is part of everybody's view."""
    on_sale = state.structure.last_rebuy_level, state.structure.addon_level
    return state.phones, state.settings, state.rebuy_price, state.finished_at, on_sale


def only_the_clock_differs(before: State, after: State) -> bool:
    old, new = (
        (shared_terms(one), one.deal, one.final_count, one.waiting) for one in (before, after)
    )
    return before.roster is after.roster and old == new
