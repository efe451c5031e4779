"""What a deal on offer rests on, and what its players' chips are worth."""

from collections.abc import Sequence
from decimal import Decimal

from clock.game.cash.counters import pool_steps
from clock.game.cash.deals import prizes_to_share
from clock.game.cash.icm_split import icm_split
from clock.game.cash.standings import prizes
from clock.game.floor.roster import still_in
from clock.game.state import State
from payouts.rules.deals import MOST_DEAL_PLAYERS
from payouts.rules.money import CENT


def basis(state: State) -> tuple[object, ...]:
    """An offer holds for as long as this stays the same."""
    # A player who rebuys has lost their chips too, even where the rebuy is free.
    left = [(player.id, player.rebuys) for player in still_in(state.roster)]
    return left, _prizes(state), state.deal, state.finished_at, state.phones == "off"


def worth_by_icm(state: State, stacks: Sequence[int]) -> tuple[Decimal, ...] | None:
    """Of a stack for each player left. None where that cannot be worked out."""
    if not any(stacks) or len(stacks) > MOST_DEAL_PLAYERS:
        return None
    return icm_split(tuple(stacks), prizes_to_share(state), CENT)


def _prizes(state: State) -> tuple[Decimal, ...]:
    return prizes(state, pool_steps(state).pool)
