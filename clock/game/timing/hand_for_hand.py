"""Hand for hand: the clock stands, and each hand counts as two minutes. Breaks take their time."""

from typing import ClassVar, Literal

from blindup.common.instants import MINUTE_MS
from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash import standings
from clock.game.cash.counters import pool_steps
from clock.game.command import Command, Turn
from clock.game.events.timing import HandSet, Noted
from clock.game.refusals import Refusal
from clock.game.state import Hand, State
from clock.game.timing.timer import Position, count_down, no_further_than

HAND_MS = 2 * MINUTE_MS


class HandForHand(Command):
    SENDER = "helper"
    WORDS: ClassVar = {
        "hands_begun": _("Hand for hand started"),
        "hands_ended": _("Hand for hand ended"),
    }

    type: Literal["hand_for_hand"]
    on: bool

    def decide(self, turn: Turn) -> HandSet | Noted:
        state, now = turn.state, turn.now
        if self.on == (state.hand is not None):
            return Noted(at=now)
        if not self.on:
            return hands_ended(state.position(now), now)
        if state.started_at is None:
            raise Refusal("not_started", _("The clock has not been started yet."))
        hand = Hand(1, state.ledger.last_fact_id + 1, until_the_money=_is_short_of_the_money(state))
        return HandSet(at=now, cause="hands_begun", position=state.position(now), hand=hand)


class NextHand(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"next_hand": _("Next hand")}

    type: Literal["next_hand"]
    from_hand: inputs.Index | None = None

    def decide(self, turn: Turn) -> HandSet | Noted:
        state, now, hand = turn.state, turn.now, turn.state.hand
        if self.from_hand not in (None, hand and hand.number):
            return Noted(at=now)
        if hand is None:
            raise Refusal("not_hand_for_hand", _("Play is not hand for hand."))
        position = state.position(now) if state.has_stopped(now) else _after_a_hand(state, now)
        if hand.until_the_money and not _is_short_of_the_money(state):
            return hands_ended(position, now)
        following = Hand(hand.number + 1, state.ledger.last_fact_id + 1, hand.until_the_money)
        return HandSet(at=now, cause="next_hand", position=position, hand=following)


def hands_ended(position: Position, now: int) -> HandSet:
    return HandSet(at=now, cause="hands_ended", position=position, hand=None)


def _after_a_hand(state: State, now: int) -> Position:
    """What a level has no room for comes off the next one, but never off a break."""
    here = state.position(now)
    if state.rows[here.row].kind == "break":
        raise Refusal("in_break", _("No hands are played in a break."))
    return no_further_than("break", state.rows, here, count_down(state.rows, here, HAND_MS))


def _is_short_of_the_money(state: State) -> bool:
    prizes = standings.prizes(state, pool_steps(state).pool)
    return bool(standings.to_money(state.books.players_left, prizes))
