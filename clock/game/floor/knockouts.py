"""Players going out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Literal, Self

from pydantic import PrivateAttr

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Turn
from clock.game.corrections.checks import checked, last_player
from clock.game.corrections.moving import moved_to_its_report
from clock.game.events.night import Recorded
from clock.game.floor.choosing import find_several, find_several_in_play, label
from clock.game.floor.roster import Player
from clock.game.ledger.facts import Bust, Moment, is_play, people_in
from clock.game.ledger.recording import Recording, Stamp, find_fact, stamps
from clock.game.refusals import Objection, Refusal
from clock.game.state import Hand, State


class Eliminate(Recording):
    SENDER = "helper"
    WORDS: ClassVar = {"eliminate": _("Knock-out recorded")}

    type: Literal["eliminate"]
    player: inputs.Who | None = None
    players: inputs.Few = ()
    tie: bool = False
    by: inputs.Few = ()
    # Its player has asked for a rebuy since, and that will account for what they went on to do.
    _awaits_rebuy: bool = PrivateAttr(False)

    def awaiting_a_rebuy(self) -> Self:
        self._awaits_rebuy = True
        return self

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        losers = self.find_at_the_table(state, self.players) or [self._one_loser(state)]
        if self.before is None and len(losers) >= state.books.players_left:
            raise last_player()
        by = find_winners(turn, self, losers, self.by)
        if state.hand and self._is_part_of(state.hand):
            busts = hand_lost(losers[::-1], by, stamps(state, turn.now), tie=self.tie)
            busts = _tied_across_tables(state, state.hand, busts)
        elif self._reported and not self._awaits_rebuy:
            [bust] = hand_lost(losers, by, stamps(state, turn.now), tie=False)
            tied = _tied_with_its_hand(state, bust, self._reported)
            busts = tied or moved_to_its_report(state, bust, self._reported)
        else:
            # The largest stack is listed first and finishes highest, so it goes out last.
            stamped = self.stamps_for(turn, *losers, splits_hands=True)
            busts = hand_lost(losers[::-1], by, stamped, tie=self.tie)
        event = Recorded(at=turn.now, cause="eliminate", facts=tuple(busts)).about(*losers)
        moves_busts = self.is_backdated or len(busts) > len(losers)
        return checked(turn, event, asks=not self._awaits_rebuy) if moves_busts else event

    def _is_part_of(self, hand: Hand) -> bool:
        is_earlier = self.before is not None or () < self._reported < (hand.mark,)
        return not (is_earlier or self._awaits_rebuy)

    def _one_loser(self, state: State) -> Player:
        """Of unnamed entries the most used up goes, so no cap is met sooner than it need be."""
        dealt, played_on = state.dealt, self._played_on(state)

        def order(one: Player) -> tuple[object, ...]:
            return one.id in played_on, dealt.get(one.id, 0), -one.addons, -one.rebuys, -one.bonuses

        return self.chosen(state, self.player, order)

    def _played_on(self, state: State) -> set[int]:
        """Those who have done something since a forgotten knock-out, which so was not theirs."""
        if self.before is None:
            return set()
        moment = find_fact(state, self.before, "before").moment
        later = (*state.ledger.at(moment), *state.ledger.since(moment))
        return {player for fact in later if is_play(fact) for player in people_in(fact)}


def hand_lost(
    losers: Sequence[Player], by: tuple[int, ...], stamped: Iterator[Stamp], *, tie: bool
) -> list[Bust]:
    """The busts of one hand, in the order given."""
    pairs = list(zip(losers, stamped, strict=False))
    first = pairs[0][1]
    busts = [Bust(**stamp, player=loser.id, hand=first["id"], by=by) for loser, stamp in pairs]
    return [replace(bust, moment=first["moment"]) for bust in busts] if tie else busts


def _tied_across_tables(state: State, hand: Hand, busts: list[Bust]) -> list[Bust]:
    """These, and those already recorded in this hand of hand for hand, as one moment of the night.

    Stacks at different tables are not compared. So each table's best tie, then its seconds.
    """
    exits = (player.exit for player in state.roster if player.exit)
    earlier = [one for one in exits if one.outcome == "out" and one.moment > (hand.mark,)]
    together = list[Bust]()
    for group in (busts, earlier):
        best_first = sorted({bust.moment for bust in group}, reverse=True)
        together += (
            replace(bust, moment=(busts[-1].id, -best_first.index(bust.moment))) for bust in group
        )
    return together


def _tied_with_its_hand(state: State, bust: Bust, reported: Moment) -> list[Bust]:
    """One that was reported in an earlier hand of hand for hand, if others went out in that."""
    exits = [one.exit for one in state.roster if one.exit and one.exit.outcome == "out"]
    for start, end in state.hands_played:
        theirs = [one.moment for one in exits if (start,) < one.moment < (end,)]
        if theirs and (start,) < reported < (end,):
            since = filter(is_play, state.ledger.since(max(theirs)))
            if not any(bust.player in people_in(fact) for fact in since):
                return [replace(bust, moment=max(theirs))]
    return []


def find_winners(
    turn: Turn, command: Recording, losers: Sequence[Player], by: Sequence[int | str]
) -> tuple[int, ...]:
    find = find_several if command.is_backdated else find_several_in_play
    winners = tuple(winner.id for winner in find(turn.state, by))
    check_not_own((loser.id for loser in losers), winners)
    # At an earlier moment, a bounty may have been on a head that has lost it since.
    had_bounty = command.is_backdated and turn.state.settings.bounty
    if not winners and any(loser.name and (loser.bounty or had_bounty) for loser in losers):
        turn.ask(Objection("bounty_unclaimed", _("Nobody is named as the winner of the bounty.")))
    return winners


def check_not_own(losers: Iterable[int], winners: Iterable[int]) -> None:
    if not set(losers).isdisjoint(winners):
        raise Refusal("own_bounty", _("Players cannot knock themselves out."))


def check_not_disqualified(player: Player) -> None:
    if player.is_disqualified:
        raise Refusal("disqualified", _("%(name)s was disqualified."), name=label(player))
