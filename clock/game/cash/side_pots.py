"""Side pots, such as a high hand: what each holds, and who has won it."""

from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import Annotated, ClassVar, Literal, NamedTuple

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.events.night import Recorded
from clock.game.floor.choosing import find_several, label, player_needed
from clock.game.floor.names import same_name_key
from clock.game.floor.roster import Player
from clock.game.ledger.books import fold
from clock.game.ledger.facts import Award
from clock.game.ledger.recording import stamps
from clock.game.refusals import Objection, Refusal
from clock.game.state import State
from payouts.rules.charges import Charge
from payouts.rules.money import NOTHING, split_evenly
from structure.planning.settings import MOST_PLAYERS


class SidePot(NamedTuple):
    name: str
    raised: Decimal
    awards: dict[Award, Decimal]

    @property
    def holds(self) -> Decimal:
        return self.raised - sum(self.awards.values())


def side_pots(state: State) -> list[SidePot]:
    return [_pot(state, charge) for charge in state.settings.charges if charge.to == "side"]


def awarded(state: State) -> dict[Award, Decimal]:
    return {award: amount for pot in side_pots(state) for award, amount in pot.awards.items()}


def _pot(state: State, charge: Charge) -> SidePot:
    """Even shares follow a correction of what was sold before them. Later sales fill it again."""
    books, then = state.books, None
    own = (one for one in books.side_facts if isinstance(one, Award) and one.pot == charge.name)
    amounts: dict[Award, Decimal] = {}
    for moment, run in groupby(own, attrgetter("moment")):
        together = list(run)
        amounts |= {one: one.amount for one in together if one.amount is not None}
        if even := [one for one in together if one.amount is None]:
            then = fold(books.people, state.ledger.until(moment), books.prices, then)
            held = max(then.raised_by(charge) - sum(amounts.values()), NOTHING)
            amounts |= zip(even, split_evenly(held, len(even)), strict=True)
    return SidePot(charge.name, books.raised_by(charge), amounts)


def not_in_the_pot(pot: str, winner: Player) -> Objection | None:
    if winner.charges.get(pot):
        return None
    text = _("%(name)s has not bought into “%(pot)s”.")
    return Objection("not_in_pot", text, name=label(winner), pot=pot)


class GiveAward(Command):
    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {"award": _("Side pot won")}

    type: Literal["award"]
    pot: inputs.Name
    players: inputs.Several
    amounts: Annotated[tuple[inputs.Money, ...], inputs.listed(MOST_PLAYERS)] = ()
    holds: inputs.Money | None = None

    def decide(self, turn: Turn) -> Recorded:
        pot, winners = self._pot_meant(turn.state), find_several(turn.state, self.players)
        if not winners:
            raise player_needed().about("players")
        if self.amounts and (len(self.amounts) != len(winners) or not all(self.amounts)):
            text = _("Enter an amount above 0 for each winner, or none to share evenly.")
            raise Refusal("award_amounts", text).about("amounts")
        if not pot.holds:
            raise Refusal("pot_empty", _("“%(name)s” is empty."), name=pot.name).about("pot")
        total = sum(self.amounts, NOTHING) or pot.holds
        if total > pot.holds or self.holds not in (None, pot.holds):
            code, field = ("above_fund", "amounts") if total > pot.holds else ("pot_changed", "pot")
            text = _("“%(name)s” now holds %(amount)s.")
            raise Refusal(code, text, name=pot.name, amount=pot.holds).about(field)
        turn.ask(next(filter(None, (not_in_the_pot(pot.name, one) for one in winners)), None))
        amounts = self.amounts or [None] * len(winners)
        moment = next(stamps(turn.state, turn.now))["moment"]
        awards = tuple(
            Award(**stamp | {"moment": moment}, player=one.id, pot=pot.name, amount=amount)
            for one, amount, stamp in zip(
                winners, amounts, stamps(turn.state, turn.now), strict=False
            )
        )
        return Recorded(at=turn.now, cause="award", facts=awards, amount=total).about(*winners)

    def _pot_meant(self, state: State) -> SidePot:
        for pot in side_pots(state):
            if same_name_key(pot.name) == same_name_key(self.pot):
                return pot
        text = _("There is no side pot “%(name)s”.")
        raise Refusal("no_such_pot", text, name=self.pot).about("pot")
