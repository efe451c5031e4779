"""The cash: what each player owes, has paid and has won, and how to settle up."""

from collections import defaultdict
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import NamedTuple

from clock.game.cash.cash_table import cash_table
from clock.game.cash.counters import Counters, count
from clock.game.cash.expenses import expenses
from clock.game.cash.side_pots import awarded
from clock.game.cash.standings import Standing, standings
from clock.game.floor.roster import Arrival, Player
from clock.game.ledger.facts import Method, Payout
from clock.game.state import State
from payouts.rules.money import NOTHING


class Handover(NamedTuple):
    """A transfer, by the ids of its two sides. None is the cash box."""

    payer: int | None
    payee: int | None
    amount: Decimal


def handover_of(payout: Payout) -> Handover:
    if payout.amount < 0:
        return Handover(payout.player, payout.payer, -payout.amount)
    return Handover(payout.payer, payout.player, payout.amount)


@dataclass(frozen=True, slots=True)
class Account:
    standing: Standing
    # Handed over in settling up, less what was received. None until they have taken part.
    transferred: Decimal | None = None
    from_side_pots: Decimal = NOTHING
    cashed_in: Decimal = NOTHING
    cashed_out: Decimal = NOTHING
    # In settling up, their money and the box's have become one.
    holds_box: bool = False

    @property
    def cost(self) -> Decimal:
        return self.player.cost + self.cashed_in

    @property
    def player(self) -> Player:
        return self.standing.player

    @property
    def unpaid(self) -> Decimal:
        """Below zero, what the player has paid too much."""
        return self.cost - self.player.paid

    @property
    def owes(self) -> Decimal:
        """Settling up sets winnings against a debt, so after a transfer only the rest is owed."""
        if self.transferred is None:
            return self.unpaid
        least, most = sorted((NOTHING, self.unpaid))
        return max(least, min(most, -self.balance))

    @property
    def won(self) -> Decimal:
        return self.standing.prize + self.standing.bounties + self.from_side_pots + self.cashed_out

    @property
    def due(self) -> Decimal:
        """What is still to be paid out. Below zero, what they were paid too much."""
        return NOTHING if self.holds_box else self.balance + self.owes

    @property
    def to_settle(self) -> Decimal:
        """The balance before any settling up."""
        return self.won - self.player.paid_out - self.unpaid

    @property
    def balance(self) -> Decimal:
        """What the player should receive, or below zero pay, to be square."""
        return self.to_settle + (self.transferred or NOTHING)


class Flow(NamedTuple):
    """What has come to the house and gone from it, by one method."""

    paid_in: Decimal
    paid_out: Decimal
    spent: Decimal

    @property
    def left(self) -> Decimal:
        return self.paid_in - self.paid_out - self.spent


@dataclass(frozen=True, slots=True)
class Cash:
    """`paid`, `owed` and `settled`, less `overpaid`, are all that the players have bought."""

    accounts: tuple[Account, ...]
    counters: Counters
    paid: Decimal
    box: Flow
    by_transfer: Flow
    owed: Decimal
    # What is to be handed back. It lessens nobody else's debt.
    overpaid: Decimal
    # Debts that transfers have squared.
    settled: Decimal
    handovers: tuple[Handover, ...]

    @property
    def in_box(self) -> Decimal:
        """What can be counted."""
        return self.box.left


@dataclass(frozen=True, slots=True)
class Transfer:
    """None is the cash box."""

    payer: Player | None
    payee: Player | None
    amount: Decimal
    is_made: bool = False


def cash_of(state: State) -> Cash:
    counters = count(state)
    handovers = tuple(handover_of(one) for one in state.books.payouts if not one.is_winnings)
    accounts = _accounts(state, standings(state, counters.prize_pool))
    if handovers:
        accounts = tuple(map(_squared_if_even, accounts))
    paid = sum((account.player.paid for account in accounts), NOTHING)
    by_transfer = sum((account.player.paid_by_transfer for account in accounts), NOTHING)
    debts = [account.owes for account in accounts]
    owed = sum((debt for debt in debts if debt > 0), NOTHING)
    overpaid = owed - sum(debts)
    settled = sum(account.cost for account in accounts) - paid - owed + overpaid
    return Cash(
        accounts,
        counters,
        paid,
        box=_flow(state, "cash", paid - by_transfer),
        by_transfer=_flow(state, "transfer", by_transfer),
        owed=owed,
        overpaid=overpaid,
        settled=settled,
        handovers=handovers,
    )


def _accounts(state: State, everyone: list[Standing]) -> tuple[Account, ...]:
    table, holder = cash_table(state), state.box_holder
    from_pots: dict[int, Decimal] = defaultdict(lambda: NOTHING)
    for award, amount in awarded(state).items():
        from_pots[award.player] += amount
    return tuple(
        Account(
            one,
            one.player.transferred,
            from_side_pots=from_pots[one.player.id],
            cashed_in=table.bought.get(one.player.id, NOTHING),
            cashed_out=table.won.get(one.player.id, NOTHING),
            holds_box=one.player.id == holder,
        )
        for one in everyone
    )


def _flow(state: State, method: Method, paid: Decimal) -> Flow:
    """`paid` is what the players' payments have brought in that way."""
    paid += sum(one.paid for one in paid_to_wait(state) if one.method == method)
    payouts = [one for one in state.books.payouts if one.payer is None and one.method == method]
    put_in = sum(
        (-one.amount for one in payouts if one.amount < 0 and not one.is_winnings), NOTHING
    )
    spent = sum((one.amount for one in expenses(state) if one.method == method), NOTHING)
    return Flow(paid + put_in, put_in + sum(one.amount for one in payouts), spent)


def paid_to_wait(state: State) -> list[Arrival]:
    """Their money is in the box, though in no fund. The end of the game hands it back."""
    return [one for one in state.waiting if one.paid and state.finished_at is None]


def keeps_accounts(state: State) -> bool:
    """Whether any money has been recorded as changing hands. Many hosts never do that."""
    books = state.books
    has_taken = paid_to_wait(state) or any(player.paid for player in state.roster)
    return bool(books.payouts or books.side_facts or has_taken)


def _squared_if_even(account: Account) -> Account:
    """Whoever has won just what they owe has no transfer to tick, so the first tick stands in."""
    is_even = account.transferred is None and not account.balance
    return replace(account, transferred=NOTHING) if is_even else account


def debts(state: State) -> dict[int, Decimal]:
    """What each player owes, by id."""
    if state.books.payouts or state.books.side_facts:
        return {account.player.id: account.owes for account in cash_of(state).accounts}
    return {player.id: player.cost - player.paid for player in state.roster}


def settle_up(cash: Cash, box_holder: Player | None = None) -> list[Transfer]:
    """Who pays whom. Each transfer squares somebody, so there is one fewer than people at most.

    The box pays out what was paid in and what the house puts in, and takes the cut and what is
    kept back. It counts as a person unless one of the players holds it.
    """
    return [one for one in transfers(cash, box_holder) if not one.is_made]


def transfers(cash: Cash, box_holder: Player | None = None) -> list[Transfer]:
    """Those still to make, among those that have been made.

    The largest debt meets the largest credit first. The order goes by the balances before any
    transfer, so making one leaves the others as they were.
    """
    holder = box_holder.id if box_holder else None
    at_first = _with_box({one.player.id: one.to_settle for one in cash.accounts}, holder)
    parties = sorted(at_first, key=lambda party: abs(at_first[party]))[::-1]
    now = _with_box({one.player.id: one.balance for one in cash.accounts}, holder)
    both = [(one, True) for one in cash.handovers]
    both += [(one, False) for one in _squaring({party: now[party] for party in parties})]
    turn = {party: index for index, party in enumerate(parties)}
    both.sort(key=lambda pair: (turn[pair[0].payer], turn[pair[0].payee]))
    players: dict[int | None, Player] = {one.player.id: one.player for one in cash.accounts}
    return [
        Transfer(players.get(one.payer), players.get(one.payee), one.amount, is_made)
        for one, is_made in both
    ]


def _with_box(balances: dict[int, Decimal], holder: int | None) -> dict[int | None, Decimal]:
    with_box: dict[int | None, Decimal] = dict([*balances.items(), (None, NOTHING)])
    with_box[holder] -= sum(balances.values())
    return with_box


def _squaring(balances: dict[int | None, Decimal]) -> list[Handover]:
    """Payers and payees each take their turns in the order given."""
    payers = [party for party in reversed(balances) if balances[party] < 0]
    payees = [party for party in reversed(balances) if balances[party] > 0]
    found = []
    while payers:
        payer, payee = payers[-1], payees[-1]
        amount = min(-balances[payer], balances[payee])
        found.append(Handover(payer, payee, amount))
        balances[payer] += amount
        balances[payee] -= amount
        for parties in (payers, payees):
            if not balances[parties[-1]]:
                parties.pop()
    return found
