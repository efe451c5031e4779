"""Money that has changed hands: paid marks, part payments, refunds, winnings and transfers."""

from collections.abc import Sequence
from decimal import Decimal
from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.accounts import Handover, Transfer, cash_of, debts, handover_of, settle_up
from clock.game.command import Command, Turn
from clock.game.corrections.checks import check_paid, no_amount
from clock.game.events.night import Recorded
from clock.game.events.timing import Noted
from clock.game.floor.choosing import find, find_several, label, player_needed
from clock.game.floor.roster import Player
from clock.game.ledger.facts import Method, Payment, Payout
from clock.game.ledger.recording import Recording, stamps
from clock.game.refusals import Refusal
from clock.game.state import State
from payouts.rules.money import NOTHING


class MarkPaid(Command):
    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {"mark_paid": _("Paid mark changed")}

    type: Literal["mark_paid"]
    player: inputs.Who | None = None
    players: inputs.Several = ()
    everyone: bool = False
    paid: bool = True
    owed: inputs.SignedMoney | None = None
    method: Method = "cash"

    def decide(self, turn: Turn) -> Recorded | Noted:
        state, owes = turn.state, debts(turn.state)
        players = self._players_meant(state, owes)
        owed = sum((owes[player.id] for player in players), NOTHING)
        if self.owed not in (None, owed):
            text = _("That has changed in the meantime: the amount owed is %(owed)s.")
            raise Refusal("debt_changed", text, owed=owed)
        marks = self._marks(turn, players, owes) if self.paid else _latest_marks(state, players)
        if not marks:
            return Noted(at=turn.now)
        sign, payers = 1 if self.paid else -1, find_several(state, [one.player for one in marks])
        for payer, mark in zip(payers, marks, strict=True):
            check_paid(payer, payer.paid + sign * mark.amount)
        return Recorded(
            at=turn.now,
            cause="mark_paid",
            facts=tuple(marks) if self.paid else (),
            struck=() if self.paid else tuple(mark.id for mark in marks),
            amount=sign * sum((mark.amount for mark in marks), NOTHING),
        ).about(*payers)

    def _players_meant(self, state: State, owes: dict[int, Decimal]) -> Sequence[Player]:
        if self.everyone:
            # Whoever has paid too much is handed it back one by one.
            return [player for player in state.roster if owes[player.id] > 0 or not self.paid]
        if self.players:
            return find_several(state, self.players)
        if self.player is None:
            raise player_needed()
        return [find(state, self.player)]

    def _marks(
        self, turn: Turn, players: Sequence[Player], owes: dict[int, Decimal]
    ) -> list[Payment]:
        owing = (player.id for player in players if owes[player.id])
        return [
            Payment(**stamp, player=one, amount=owes[one], is_mark=True, method=self.method)
            for one, stamp in zip(owing, stamps(turn.state, turn.now), strict=False)
        ]


def _latest_marks(state: State, players: Sequence[Player]) -> list[Payment]:
    latest = {f.player: f for f in state.ledger.facts if isinstance(f, Payment) and f.is_mark}
    if len(players) == 1 and players[0].paid and players[0].id not in latest:
        text = _("%(name)s has payments but no paid mark. Record a refund instead.")
        raise Refusal("no_paid_mark", text, name=label(players[0]))
    return [latest[player.id] for player in players if player.id in latest]


class Pay(Recording):
    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {"pay": _("Payment recorded"), "refund": _("Refund recorded")}

    type: Literal["pay"]
    player: inputs.Who
    amount: inputs.SignedMoney
    method: Method = "cash"

    def decide(self, turn: Turn) -> Recorded:
        if not self.amount:
            raise no_amount()
        player = find(turn.state, self.player)
        check_paid(player, player.paid + self.amount)
        stamp = next(self.stamps_for(turn))
        payment = Payment(**stamp, player=player.id, amount=self.amount, method=self.method)
        cause = "pay" if self.amount > 0 else "refund"
        event = Recorded(at=turn.now, cause=cause, facts=(payment,), amount=abs(self.amount))
        return event.about(player)


class PayOut(Command):
    """With a `due` below zero, it takes back what was paid too much."""

    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {"pay_out": _("Winnings paid"), "pay_back": _("Handed back")}

    type: Literal["pay_out"]
    player: inputs.Who
    method: Method = "cash"
    due: inputs.SignedMoney | None = None

    def decide(self, turn: Turn) -> Recorded:
        state, player = turn.state, find(turn.state, self.player)
        due = next(one.due for one in cash_of(state).accounts if one.player.id == player.id)
        # Whoever taps second must be told, or they would hand the money over again.
        if due <= 0 and not (due and self.due == due):
            text = _("There is nothing to pay out to %(name)s.")
            raise Refusal("nothing_due", text, name=label(player))
        if self.due not in (None, due):
            text = _("That has changed in the meantime: the amount to pay out is %(due)s.")
            raise Refusal("due_changed", text, due=due)
        stamp = next(stamps(state, turn.now))
        payout = Payout(**stamp, player=player.id, amount=due, is_winnings=True, method=self.method)
        cause = "pay_out" if due > 0 else "pay_back"
        return Recorded(at=turn.now, cause=cause, facts=(payout,), amount=abs(due)).about(player)


class Settle(Command):
    """Ticks off a transfer, or takes its tick away. A side that is left out is the cash box."""

    SENDER = "cashier"
    AFTER_THE_END = True
    CASH_WORDS: ClassVar = {
        "transfer_made": _("Transfer ticked off"),
        "transfer_not_made": _("Tick taken off a transfer"),
    }

    type: Literal["settle"]
    payer: inputs.Who | None = None
    payee: inputs.Who | None = None
    amount: inputs.Money
    box: inputs.Who | None = None
    done: bool = True
    method: Method = "cash"

    def decide(self, turn: Turn) -> Recorded | Noted:
        state, now = turn.state, turn.now
        payer, payee, holder = (
            None if who is None else find(state, who) for who in (self.payer, self.payee, self.box)
        )
        sides = [side for side in (payer, payee) if side]
        handover = Handover(_id(payer), _id(payee), self.amount)
        steps = (payout for payout in state.books.payouts if not payout.is_winnings)
        made = [payout.id for payout in steps if handover_of(payout) == handover]
        if self.done and Transfer(payer, payee, self.amount) in settle_up(cash_of(state), holder):
            payout = Payout(
                **next(stamps(state, now)),
                player=sides[-1].id,
                amount=self.amount if payee else -self.amount,
                payer=_id(payer) if payee else None,
                box_holder=_id(holder),
                method=self.method,
            )
            event = Recorded(at=now, cause="transfer_made", facts=(payout,), amount=self.amount)
        elif self.done and not made:
            raise Refusal("transfer_changed", _("The transfers have changed in the meantime."))
        elif self.done or not made:
            return Noted(at=now)
        else:
            event = Recorded(
                at=now, cause="transfer_not_made", struck=(made[0],), amount=self.amount
            )
        return event.about(*sides)


def _id(player: Player | None) -> int | None:
    return player.id if player else None
