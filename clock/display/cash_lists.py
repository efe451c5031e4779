"""The ledger and the transfers, as the cash page and its downloads list them."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache
from itertools import starmap

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blindup.common import formats
from clock.display.listings import filled, money_writer, name_of
from clock.game.cash.accounts import Account, Cash, Transfer
from clock.game.cash.cash_table import CashTable
from clock.game.cash.counters import pool_steps
from clock.game.cash.side_pots import SidePot
from clock.game.floor.choosing import find
from clock.game.floor.names import same_name_key
from clock.game.floor.roster import Player
from clock.game.state import State
from payouts.views.pool_lines import pool_lines

Accounts = list[tuple[str, Account]]

_LEDGER_LINE = (
    '<tr id="player-{}"><th scope="row"><bdi>{}</bdi> <small>{}</small></th>'
    '<td class="numeric" data-label="{}">{}</td>'
    '<td class="numeric ledger__owes" data-label="{}">{}</td>'
    '<td class="numeric" data-label="{}">{}</td>'
    '<td class="ledger__mark screen-only">'
    '<button class="tick" name="{}" aria-pressed="{}" value="{}" aria-label="{}"{}></button>'
    "</td></tr>"
)
_DUE_LINE = (
    '<li><button class="tick" name="pay_out" value="{}">'
    "<span>{} <small>{}</small></span></button></li>"
)
_TABLE_LINE = (
    '<tr><th scope="row"><bdi>{}</bdi></th>'
    '<td class="numeric">{}</td><td class="numeric">{}</td></tr>'
)
_TRANSFER_LINE = '<li><button class="tick" name="{}" aria-pressed="{}" value="{}">{}</button></li>'


def by_name(books: Cash) -> Accounts:
    def order(account: Account) -> tuple[bool, str, int]:
        return not account.player.name, same_name_key(account.player.name), account.player.id

    return [(name_of(account.player), account) for account in sorted(books.accounts, key=order)]


def pool_in_steps(state: State) -> list[tuple[str, Decimal]]:
    steps = pool_steps(state)
    return [
        *pool_lines(steps, state.settings.cut_label, state.settings.extras_cut_label),
        (_("Prize pool"), steps.pool),
    ]


def ledger_lines(accounts: Accounts, currency: str) -> SafeString:
    money, purchases = money_writer(currency), cache(_purchases)
    has_paid, settled_up = _("%(name)s has paid"), _("settled up")
    by_transfer, paid_out = _("by transfer"), _("paid out %(amount)s")
    won_label, owes_label, paid_label = _("Won"), _("Owes"), _("Paid")

    def cells(name: str, account: Account) -> list[object]:
        player, owes = account.player, account.owes
        is_settled = not owes and account.unpaid != 0
        notes = [*purchases(player.reentries, player.rebuys, player.addons), account.standing.item]
        notes += [by_transfer * bool(player.paid_by_transfer)]
        notes += [paid_out % {"amount": money(player.paid_out)} if player.paid_out else ""]
        note = " · ".join(filter(None, [*notes, settled_up * is_settled]))
        figures = [won_label, money(account.won), owes_label, money(owes)]
        figures += [paid_label, money(player.paid)]
        mark = ["paid", "false"] if owes else ["unpaid", "true"]
        hidden = " hidden" * (is_settled or not (account.cost or player.paid))
        sent = f"{player.id}:{owes}"
        return [player.id, name, note, *figures, *mark, sent, has_paid % {"name": name}, hidden]

    return filled(_LEDGER_LINE, starmap(cells, accounts))


def due_lines(accounts: Accounts, currency: str) -> SafeString:
    """Those who are out come first, since they want to go home."""
    money, still_owes = money_writer(currency), _("Owes %(amount)s")
    pay, take_back = _("Pay %(name)s %(amount)s"), _("Take back %(amount)s from %(name)s")
    too_much = _("Paid out too much")

    def cells(name: str, one: Account) -> list[str]:
        words = (pay if one.due > 0 else take_back) % {"name": name, "amount": money(abs(one.due))}
        debt = still_owes % {"amount": money(one.owes)} if one.owes > 0 else ""
        return [f"{one.player.id}:{one.due}", words, debt if one.due > 0 else too_much]

    waiting = sorted(
        (pair for pair in accounts if pair[1].due), key=lambda one: one[1].player.is_in
    )
    return filled(_DUE_LINE, starmap(cells, waiting))


def award_lines(state: State, pots: Sequence[SidePot]) -> list[tuple[str, Decimal]]:
    return [
        (f"{pot.name} · {name_of(find(state, award.player))}", amount)
        for pot in pots
        for award, amount in pot.awards.items()
    ]


def table_lines(accounts: Accounts, table: CashTable, currency: str) -> SafeString:
    money, seated = money_writer(currency), table.bought.keys() | table.won.keys()
    theirs = (pair for pair in accounts if pair[1].player.id in seated)
    cells = ([name, money(one.cashed_in), money(one.cashed_out)] for name, one in theirs)
    return filled(_TABLE_LINE, cells)


def gap_in_words(gap: Decimal, currency: str) -> str:
    if not gap:
        return _("The cash table balances.")
    short = _("Chips for %(amount)s have not been handed in.")
    over = _("%(amount)s more has been handed in than was bought.")
    return (short if gap > 0 else over) % {"amount": formats.money(abs(gap), currency)}


def transfer_lines(
    transfers: Sequence[Transfer], holder: Player | None, currency: str
) -> SafeString:
    money = money_writer(currency)
    from_box = _("%(payee)s takes %(amount)s from the box")
    to_box = _("%(payer)s puts %(amount)s in the box")
    direct = _("%(payer)s pays %(amount)s to %(payee)s")

    def cells(transfer: Transfer) -> list[str]:
        payer, payee = transfer.payer, transfer.payee
        words = from_box if payer is None else to_box if payee is None else direct
        names = {"payer": payer and name_of(payer), "payee": payee and name_of(payee)}
        tick = ["unmade", "true"] if transfer.is_made else ["made", "false"]
        sent = f"{_id(payer)}:{_id(payee)}:{transfer.amount}:{_id(holder)}"
        return [*tick, sent, words % {**names, "amount": money(transfer.amount)}]

    return filled(_TRANSFER_LINE, map(cells, transfers))


def sheet_rows(accounts: Accounts) -> Iterator[list[object]]:
    figures = [_("Bought"), _("Paid"), _("Owes"), _("Won"), _("Settled up")]
    yield [_("Player"), _("Rebuys"), _("Add-ons"), *figures]
    for name, one in accounts:
        player = one.player
        amounts = [one.cost, player.paid, one.owes, one.won, one.unpaid - one.owes]
        yield [name, player.rebuys, player.addons, *amounts]


def _purchases(reentries: int, rebuys: int, addons: int) -> list[str]:
    counts = [
        (reentries, ngettext("%(count)s re-entry", "%(count)s re-entries", reentries)),
        (rebuys, ngettext("%(count)s rebuy", "%(count)s rebuys", rebuys)),
        (addons, ngettext("%(count)s add-on", "%(count)s add-ons", addons)),
    ]
    return [words % {"count": count} for count, words in counts if count]


def _id(player: Player | None) -> str:
    return str(player.id) if player else ""
