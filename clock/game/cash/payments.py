"""Money that has changed hands: paid marks, part payments, refunds and transfers."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from blindup.common.problems import gettext_noop as _
from clock.game import commands
from clock.game.cash.ledger import Transfer, debts, ledger, settle_up
from clock.game.events import Noted, RosterChanged, Settled
from clock.game.floor.choosing import find, find_several, label, names_of, player_needed
from clock.game.floor.facts import Payment, facts_of
from clock.game.floor.roster import Player
from clock.game.refusals import Refusal
from clock.game.state import Handover, State
from payouts.rules.money import LARGEST_AMOUNT, NOTHING


def mark_paid(state: State, command: commands.MarkPaid, now: int) -> RosterChanged | Noted:
    owes = debts(state)
    players = _players_meant(state, command, owes)
    owed = sum((owes[player.id] for player in players), NOTHING)
    if command.owed not in (None, owed):
        text = _("That has changed in the meantime: the amount owed is %(owed)s.")
        raise Refusal("debt_changed", text, owed=owed)
    marks: list[Payment] = []
    struck: list[Payment] = []
    if command.paid:
        owing = [player for player in players if owes[player.id]]
        for fact_id, player in enumerate(owing, start=state.next_fact_id()):
            amount = owes[player.id]
            marks.append(Payment(kind="paid_mark", id=fact_id, player=player.id, amount=amount))
        changes = {mark.player: mark.amount for mark in marks}
    else:
        last = [_last_mark(state, player, is_alone=len(players) == 1) for player in players]
        struck = [mark for mark in last if mark and mark.id]
        changes = {mark.player: -mark.amount for mark in last if mark}
    changed = [_after_paying(one, changes[one.id]) for one in players if one.id in changes]
    if not changed:
        return Noted(at=now)
    return RosterChanged(
        at=now,
        cause="mark_paid",
        players=tuple(changed),
        facts=tuple(marks),
        struck=tuple(struck),
        amount=sum(changes.values(), NOTHING),
    ).about(*changed)


def pay(state: State, command: commands.Pay, now: int) -> RosterChanged:
    if not command.amount:
        raise Refusal("no_amount", _("Enter an amount other than 0.")).about("amount")
    player = _after_paying(find(state, command.player), command.amount)
    if player.paid > LARGEST_AMOUNT:
        raise Refusal("too_much", _("That amount is too large.")).about("amount")
    fact = Payment(kind="payment", id=state.next_fact_id(), player=player.id, amount=command.amount)
    return RosterChanged(
        at=now,
        cause="pay" if command.amount > 0 else "refund",
        players=(player,),
        facts=(fact,),
        amount=abs(command.amount),
    ).about(player)


def settle(state: State, command: commands.Settle, now: int) -> Settled | Noted:
    """Tick off a transfer of the settling up, or take its tick away."""
    payer, payee, holder = (
        None if who is None else find(state, who)
        for who in (command.payer, command.payee, command.box)
    )
    handover = Handover(payer.id if payer else None, payee.id if payee else None, command.amount)
    is_made = handover in state.handovers
    if command.done and Transfer(payer, payee, command.amount) not in settle_up(
        ledger(state), holder
    ):
        if is_made:
            return Noted(at=now)
        raise Refusal("transfer_changed", _("The transfers have changed in the meantime."))
    if not (command.done or is_made):
        return Noted(at=now)
    return Settled(
        at=now,
        cause="transfer_made" if command.done else "transfer_not_made",
        handover=handover,
        box_holder=holder.id if holder else None,
        names=names_of(*filter(None, (payer, payee))),
    )


def _players_meant(
    state: State, command: commands.MarkPaid, owes: dict[int, Decimal]
) -> Sequence[Player]:
    if command.everyone:
        # Whoever has paid too much is handed it back one by one.
        return [player for player in state.roster if owes[player.id] > 0 or not command.paid]
    if command.player is None and not command.players:
        raise player_needed()
    return find_several(state, command.players or [command.player or 0])


def _last_mark(state: State, player: Player, *, is_alone: bool) -> Payment | None:
    """With an id of 0, the marks from format 1, which kept only their sum."""
    payments = [fact for fact in facts_of(state.stories, player.id) if isinstance(fact, Payment)]
    if marks := [payment for payment in payments if payment.kind == "paid_mark"]:
        return marks[-1]
    if older := player.paid - sum(payment.amount for payment in payments):
        return Payment(kind="paid_mark", id=0, player=player.id, amount=older)
    if player.paid and is_alone:
        text = _("%(name)s has payments but no paid mark. Record a refund instead.")
        raise Refusal("no_paid_mark", text, name=label(player))
    return None


def _after_paying(player: Player, amount: Decimal) -> Player:
    if player.paid + amount < 0:
        text = _("%(name)s has paid only %(paid)s.")
        raise Refusal("above_paid", text, name=label(player), paid=player.paid).about("amount")
    return replace(player, paid=player.paid + amount)
