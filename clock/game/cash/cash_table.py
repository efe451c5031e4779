"""A cash game beside the tournament. Chips are owed until paid, and those handed in are won."""

from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, pairwise
from typing import ClassVar, Literal, NamedTuple

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.corrections.checks import check_paid, no_amount
from clock.game.events.night import Recorded
from clock.game.floor.choosing import find
from clock.game.ledger.facts import Fact, GapShared, Method, Payment, TableChips
from clock.game.ledger.recording import stamps
from clock.game.refusals import Refusal
from clock.game.state import State
from payouts.rules.money import NOTHING, from_cents, to_cents

ByPlayer = dict[int, Decimal]


class CashTable(NamedTuple):
    bought: ByPlayer
    handed_in: ByPlayer
    # The same, with their part of a gap that was shared.
    won: ByPlayer

    @property
    def gap(self) -> Decimal:
        """Chips that nobody has handed in. Below zero, more were handed in than bought."""
        return sum(self.bought.values(), NOTHING) - sum(self.won.values())


def cash_table(state: State) -> CashTable:
    table = CashTable(*(defaultdict(lambda: NOTHING) for _each in CashTable._fields))
    for fact in state.books.side_facts:
        if fact.kind == "cash_in":
            table.bought[fact.player] += fact.amount
        elif fact.kind == "cash_out":
            table.handed_in[fact.player] += fact.amount
            table.won[fact.player] += fact.amount
        elif fact.kind == "gap_shared" and any(table.handed_in.values()):
            table.won.update(_in_proportion(sum(table.bought.values(), NOTHING), table.handed_in))
    return CashTable(*map(dict, table))


def _in_proportion(total: Decimal, weights: ByPlayer) -> ByPlayer:
    """
    >>> _in_proportion(Decimal(10), {1: Decimal(8), 2: Decimal(0), 3: Decimal(4)})
    {1: Decimal('6.66'), 2: Decimal('0.00'), 3: Decimal('3.34')}
    """
    sums = list(accumulate(map(to_cents, weights.values()), initial=0))
    marks = (to_cents(total) * one // sums[-1] for one in sums)
    parts = (from_cents(high - low) for low, high in pairwise(marks))
    return dict(zip(weights, parts, strict=True))


class CashIn(Command):
    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {"cash_in": _("Cash table: chips bought")}

    type: Literal["cash_in"]
    player: inputs.Who
    amount: inputs.Money
    # Left out, it is owed.
    method: Method | None = None

    def decide(self, turn: Turn) -> Recorded:
        if not self.amount:
            raise no_amount()
        player, stamp = find(turn.state, self.player), stamps(turn.state, turn.now)
        facts: list[Fact] = [
            TableChips(**next(stamp), kind="cash_in", player=player.id, amount=self.amount)
        ]
        if self.method:
            check_paid(player, player.paid + self.amount)
            paid = Payment(**next(stamp), player=player.id, amount=self.amount, method=self.method)
            facts.append(replace(paid, pays_for=facts[0].id))
        event = Recorded(at=turn.now, cause="cash_in", facts=tuple(facts), amount=self.amount)
        return event.about(player)


class CashOut(Command):
    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {"cash_out": _("Cash table: chips handed in")}

    type: Literal["cash_out"]
    player: inputs.Who
    amount: inputs.Money

    def decide(self, turn: Turn) -> Recorded:
        player, stamp = find(turn.state, self.player), next(stamps(turn.state, turn.now))
        chips = TableChips(**stamp, kind="cash_out", player=player.id, amount=self.amount)
        event = Recorded(at=turn.now, cause="cash_out", facts=(chips,), amount=self.amount)
        return event.about(player)


class ShareGap(Command):
    """It holds no amount, so once a miscount is found and corrected, nothing is shared."""

    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {"gap_shared": _("Cash table: gap shared")}

    type: Literal["share_gap"]
    gap: inputs.SignedMoney | None = None

    def decide(self, turn: Turn) -> Recorded:
        table = cash_table(turn.state)
        if not table.gap:
            raise Refusal("no_gap", _("The cash table balances."))
        if self.gap not in (None, table.gap):
            text = _("That has changed in the meantime: the gap is %(gap)s.")
            raise Refusal("gap_changed", text, gap=abs(table.gap))
        if not any(table.handed_in.values()):
            raise Refusal("nobody_cashed_out", _("Nobody has handed in any chips yet."))
        shared = GapShared(**next(stamps(turn.state, turn.now)))
        return Recorded(at=turn.now, cause="gap_shared", facts=(shared,))
