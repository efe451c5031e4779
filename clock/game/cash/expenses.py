"""The house's money and what is spent of it, and the rule that no fund goes below nothing."""

from decimal import Decimal
from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.funds import funds_of
from clock.game.cash.side_pots import side_pots
from clock.game.command import Command, Turn
from clock.game.corrections.checks import no_amount
from clock.game.events.night import Recorded
from clock.game.ledger.facts import Award, Expense, Method
from clock.game.ledger.recording import stamps
from clock.game.refusals import Refusal
from clock.game.state import State
from payouts.rules.money import NOTHING


def expenses(state: State) -> list[Expense]:
    return [fact for fact in state.books.side_facts if isinstance(fact, Expense)]


def house_holds(state: State) -> Decimal:
    raised = sum((fund.amount for fund in funds_of(state) if fund.to == "house"), NOTHING)
    return raised - sum(one.amount for one in expenses(state))


def overdrawn(state: State) -> Refusal | None:
    """It names no amount, since a helper who may not see the cash can cause it."""
    if not state.books.side_facts:
        return None
    holds = {pot.name: pot.holds for pot in side_pots(state)}
    for fact in reversed(state.books.side_facts):
        if isinstance(fact, Award) and (fact.pot not in holds or holds[fact.pot] < 0):
            text = _("“%(name)s” would hold less than was won from it.")
            return Refusal("above_fund", text, name=fact.pot)
    if house_holds(state) < 0:
        text = _("The house would have less than it has spent.")
        return Refusal("above_fund", text)
    return None


def check_affordable(state: State, amount: Decimal) -> None:
    if amount > (left := house_holds(state)):
        text = _("The house has only %(amount)s left.")
        raise Refusal("above_fund", text, amount=left).about("amount")


class Spend(Command):
    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {"spend": _("Expense")}

    type: Literal["spend"]
    name: inputs.Name
    amount: inputs.Money
    method: Method = "cash"

    def decide(self, turn: Turn) -> Recorded:
        if not self.name:
            raise Refusal("not_a_name", _("Enter a name.")).about("name")
        if not self.amount:
            raise no_amount()
        check_affordable(turn.state, self.amount)
        stamp = next(stamps(turn.state, turn.now))
        spent = Expense(**stamp, name=self.name, amount=self.amount, method=self.method)
        return Recorded(at=turn.now, cause="spend", facts=(spent,), amount=self.amount)
