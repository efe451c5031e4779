"""Where a new fact goes: at the end, before another, or where its player reported it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import count, takewhile
from typing import Any, Self, TypedDict

from pydantic import PrivateAttr

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.floor.choosing import best_unnamed, find_several, find_several_in_play
from clock.game.floor.roster import Player
from clock.game.ledger.books import fold
from clock.game.ledger.facts import Bust, Fact, Moment, puts_in, puts_out
from clock.game.ledger.ledger import Ledger
from clock.game.refusals import Refusal
from clock.game.state import State


class Stamp(TypedDict):
    """What every fact has, but for its player."""

    id: int
    moment: Moment
    at: int
    level: int


class Recording(Command):
    """A command that adds facts. With `before`, it is a correction: they had been forgotten."""

    before: inputs.FactId | None = None
    # When a player asked for it. No script can send this.
    _reported: Moment = PrivateAttr(())

    @property
    def right(self) -> str:
        return self.type if self.before is None else "amend"

    @property
    def works_after_the_end(self) -> bool:
        return self.before is not None or self.AFTER_THE_END

    @property
    def is_backdated(self) -> bool:
        """Then it is for the fold to say who was in, and `checked` must ask if it does not fit."""
        return self.before is not None or bool(self._reported)

    def as_reported(self, moment: Moment) -> Self:
        self._reported = moment
        return self

    def find_at_the_table(self, state: State, several: Iterable[int | str]) -> list[Player]:
        """Whoever is out by now may have been in when the forgotten thing happened."""
        return (find_several_in_play if self.before is None else find_several)(state, several)

    def chosen(self, state: State, who: int | str | None, best: Callable[[Player], Any]) -> Player:
        if who is None:
            return best_unnamed(state, best)
        return self.find_at_the_table(state, [who])[0]

    def stamps_for(
        self, turn: Turn, *players: Player, splits_hands: bool = False
    ) -> Iterator[Stamp]:
        state, ledger = turn.state, turn.state.ledger
        if self.before is not None:
            following = find_fact(state, self.before, "before")
            # Nothing is bought in the middle of a hand.
            following = following if splits_hands else first_of_hand(ledger, following)
            return stamps(
                state, following.at, ledger.just_before(following.moment), following.level
            )
        if self._reported:
            return stamps(state, turn.now, self._reported_gap(state, *players))
        return stamps(state, turn.now)

    def _reported_gap(self, state: State, *players: Player) -> Moment:
        ledger, ids = state.ledger, {player.id for player in players}
        theirs = (fact for fact in ledger.since(self._reported) if fact.player in ids)
        turns = (fact.moment for fact in theirs if self._leads_up_to_it(fact))
        return ledger.just_after(max(turns, default=self._reported))

    def _leads_up_to_it(self, fact: Fact) -> bool:
        """Staff may have recorded that since the report: the bust, or the way back in."""
        return puts_in(fact) or puts_out(fact)


def stamps(
    state: State, at: int, gap: Moment | None = None, level: int | None = None
) -> Iterator[Stamp]:
    """For new facts, one after another: in a free moment, or else at the end of the night."""
    level = state.level(at) if level is None else level
    for index, fact_id in enumerate(count(state.ledger.last_fact_id + 1)):
        moment = (*gap, index) if gap else (fact_id,)
        yield {"id": fact_id, "moment": moment, "at": at, "level": level}


def find_fact(state: State, fact_id: int, field: str = "fact") -> Fact:
    if fact := state.ledger.by_id.get(fact_id):
        return fact
    text = _("That is no longer part of the game. See the log.")
    raise Refusal("no_such_fact", text).about(field)


def were_in(state: State, moment: Moment) -> list[Player]:
    """The players who were in just before that moment, with their totals of today."""
    then = state.books
    if state.ledger.since(moment) or state.ledger.at(moment):
        then = fold(then.people, state.ledger.until(moment), then.prices, None)
    return [now for was, now in zip(then.roster, state.roster, strict=True) if was.is_in]


def was_out(state: State, player: Player, moment: Moment) -> bool:
    """Whether they had gone out before that moment, and had not come back."""
    if player.last_bust is None:
        return False
    theirs = (fact for fact in reversed(state.ledger.until(moment)) if fact.player == player.id)
    return next((puts_out(fact) for fact in theirs if puts_in(fact) or puts_out(fact)), False)


def busts_keeping_out(state: State, player: Player) -> list[Fact]:
    """Their last. After a correction that was overruled, there may be more than one."""
    theirs = (fact for fact in reversed(state.ledger.facts) if fact.player == player.id)
    return list(filter(puts_out, takewhile(lambda fact: not puts_in(fact), theirs)))


def first_of_hand(ledger: Ledger, fact: Fact) -> Fact:
    """The earliest bust of the same hand. Any other fact stands for itself."""
    for earlier in reversed(ledger.until(fact.moment)):
        if not (isinstance(earlier, Bust) and isinstance(fact, Bust) and earlier.hand == fact.hand):
            break
        fact = earlier
    return fact
