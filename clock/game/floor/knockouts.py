"""Players going out."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Turn
from clock.game.corrections.checks import checked, last_player
from clock.game.corrections.moving import moved_to
from clock.game.events.night import Recorded
from clock.game.floor.choosing import label
from clock.game.floor.roster import Player
from clock.game.ledger.facts import Bust, Moment, puts_out
from clock.game.ledger.recording import Recording, Stamp, after_their_play, stamps
from clock.game.refusals import Objection, Refusal
from clock.game.state import State


class Eliminate(Recording):
    SENDER = "helper"
    WORDS: ClassVar = {"eliminate": _("Knock-out recorded")}

    type: Literal["eliminate"]
    player: inputs.Who | None = None
    players: inputs.Few = ()
    tie: bool = False
    by: inputs.Few = ()

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        losers = self.find_at_the_table(state, self.players) or [self._one_loser(state)]
        if self.before is None and len(losers) >= state.books.players_left:
            raise last_player()
        by = find_winners(turn, self, losers, self.by)
        stamped = (
            stamps(state, turn.now) if self._reported else self.stamps_for(turn, splits_hands=True)
        )
        # The largest stack is listed first and finishes highest, so it goes out last.
        busts = hand_lost(losers[::-1], by, stamped, tie=self.tie)
        if self._reported:
            busts = _as_reported(state, busts[0], losers[0], self._reported)
        event = Recorded(at=turn.now, cause="eliminate", facts=tuple(busts)).about(*losers)
        return event if self.before is None else checked(turn, event)

    def _one_loser(self, state: State) -> Player:
        """Of unnamed entries the most used up goes, so no cap is met sooner than it need be."""
        dealt = state.dealt
        return self.chosen(
            state,
            self.player,
            lambda one: (dealt.get(one.id, 0), -one.addons, -one.rebuys, -one.bonuses),
        )


def _as_reported(state: State, bust: Bust, loser: Player, reported: Moment) -> list[Bust]:
    """Below all who were recorded as out since, but for those whom this player knocked out."""
    knockouts = filter(puts_out, state.ledger.since(reported))
    moment = after_their_play(knockouts, [loser], reported)
    return moved_to(state, bust, state.ledger.just_after(moment))


def hand_lost(
    losers: Sequence[Player], by: tuple[int, ...], stamped: Iterator[Stamp], *, tie: bool
) -> list[Bust]:
    """The busts of one hand, in the order given."""
    pairs = list(zip(losers, stamped, strict=False))
    first = pairs[0][1]
    busts = [Bust(**stamp, player=loser.id, hand=first["id"], by=by) for loser, stamp in pairs]
    return [replace(bust, moment=first["moment"]) for bust in busts] if tie else busts


def find_winners(
    turn: Turn, command: Recording, losers: Sequence[Player], by: Sequence[int | str]
) -> tuple[int, ...]:
    winners = tuple(winner.id for winner in command.find_at_the_table(turn.state, by))
    check_not_own((loser.id for loser in losers), winners)
    # At an earlier moment, a bounty may have been on a head that has lost it since.
    had_bounty = command.before is not None and turn.state.settings.bounty
    if not winners and any(loser.name and (loser.bounty or had_bounty) for loser in losers):
        turn.ask(Objection("bounty_unclaimed", _("Nobody is named as the winner of the bounty.")))
    return winners


def check_not_own(losers: Iterable[int], winners: Iterable[int]) -> None:
    if not set(losers).isdisjoint(winners):
        raise Refusal("own_bounty", _("Players cannot knock themselves out."))


def check_not_disqualified(player: Player) -> None:
    if player.is_disqualified:
        raise Refusal("disqualified", _("%(name)s was disqualified."), name=label(player))
