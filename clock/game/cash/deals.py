"""A deal among the players who are left."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal
from typing import Annotated, ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.counters import count
from clock.game.cash.standings import awards, sharers, standings
from clock.game.command import Command, Turn
from clock.game.events.night import DealAgreed
from clock.game.floor.choosing import find_several_in_play
from clock.game.floor.roster import still_in
from clock.game.refusals import Refusal
from clock.game.state import Deal, Share, State
from payouts.rules.money import CENT, NOTHING
from structure.planning.settings import MOST_PLAYERS

# Amounts that are nearer than this to their average differ only by the odd coin.
_ODD_COIN = Decimal(1)


class RecordDeal(Command):
    """A correction after the end can cancel a deal, which must then be recorded again."""

    AFTER_THE_END = True
    WORDS: ClassVar = {"deal_agreed": _("Deal recorded")}

    type: Literal["deal"]
    amounts: Annotated[tuple[inputs.Money, ...], inputs.listed(MOST_PLAYERS)]
    players: inputs.Several = ()
    left_to_play_for: inputs.Money = NOTHING
    # Left out, the amounts say.
    even: bool | None = None

    def decide(self, turn: Turn) -> DealAgreed:
        state, left = turn.state, still_in(turn.state.roster)
        players = find_several_in_play(state, self.players) or left
        if not len(left) == len(players) == len(self.amounts):
            text = _("A deal needs one amount for each player left, and that is %(count)s.")
            raise Refusal("deal_players", text, count=len(left))
        total, at_stake = sum(self.amounts, self.left_to_play_for), still_to_win(state)
        if total != at_stake:
            text = _("The deal adds up to %(total)s, but the prizes left come to %(prizes)s.")
            raise Refusal("deal_total", text, total=total, prizes=at_stake)
        shares = [Share(one.id, amount) for one, amount in zip(players, self.amounts, strict=True)]
        # Whoever is out keeps their share of an earlier deal or split.
        gone = sharers(state) - {player.id for player in left}
        won = standings(state, count(state).prize_pool)
        shares += [Share(one.player.id, one.prize) for one in won if one.player.id in gone]
        is_even = _look_even(self.amounts) if self.even is None else self.even
        return DealAgreed(at=turn.now, deal=Deal(tuple(shares), self.left_to_play_for, is_even))


def still_to_win(state: State) -> Decimal:
    """What those who are in play for, or played for at the end."""
    pool = count(state).prize_pool
    return pool - sum(one.prize for one in standings(state, pool) if one.player.exit)


def prizes_to_share(state: State) -> tuple[Decimal, ...]:
    """The listed prizes of the places still open, which are what a new deal starts from.

    Whoever has gone out under a deal took their share and not their place's prize, so the prizes
    are scaled to what that has left.
    """
    left = still_in(state.roster)
    listed = awards(state, count(state).prize_pool).prizes[: len(left)]
    if not (state.deal and any(listed)):
        return listed
    dealt, total = state.dealt, sum(listed)
    at_stake = sum((dealt.get(one.id, NOTHING) for one in left), state.deal.left_to_play_for)
    lower = [(prize * at_stake / total).quantize(CENT, ROUND_DOWN) for prize in listed[1:]]
    return at_stake - sum(lower), *lower


def _look_even(amounts: Sequence[Decimal]) -> bool:
    """
    >>> [_look_even([Decimal(one) for one in split]) for split in ([34, 33, 33], [51, 49])]
    [True, False]
    """
    average = sum(amounts, NOTHING) / len(amounts)
    return all(abs(amount - average) < _ODD_COIN for amount in amounts)
