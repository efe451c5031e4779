"""The treasurer's account: each fund in and out, the box, the transfers, and who is not square."""

from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from blindup.common import formats
from clock.display.cash_lists import by_name
from clock.display.fund_words import fund_name
from clock.display.listings import name_of
from clock.game.cash.accounts import Account, Cash, paid_to_wait
from clock.game.cash.expenses import expenses
from clock.game.cash.funds import funds_of
from clock.game.cash.side_pots import side_pots
from clock.game.state import State
from payouts.rules.money import NOTHING

People = list[tuple[str, Decimal]]


class Line(NamedTuple):
    name: str
    amounts: tuple[Decimal | None, ...]
    # A part is counted in the line above it.
    rank: Literal["line", "part", "total"] = "line"


class Table(NamedTuple):
    key: str
    title: str
    columns: list[str]
    lines: list[Line]


def tables(state: State, cash: Cash) -> list[Table]:
    funds = list(_funds(state, cash))
    columns = zip(*(line.amounts for line in funds if line.rank == "line"), strict=True)
    total = Line(_("Total"), tuple(sum(filter(None, one), NOTHING) for one in columns), "total")
    headings = [pgettext("fund", "In"), pgettext("fund", "Out"), pgettext("fund", "Left")]
    return [Table("funds", _("Funds"), headings, [*funds, total]), _box(cash)]


def _funds(state: State, cash: Cash) -> Iterator[Line]:
    funds, accounts = funds_of(state), cash.accounts
    spent = [Line(one.name, (None, one.amount, None), "part") for one in expenses(state)]
    groups = [
        ("pool", _("Prize pool"), sum(one.standing.prize for one in accounts), []),
        ("bounties", _("Bounties"), sum(one.standing.bounties for one in accounts), []),
        ("season", _("Season"), NOTHING, []),
        ("house", _("The house"), sum(one.amount for one in expenses(state)), spent),
    ]
    for to, name, out, parts in groups:
        if theirs := [fund for fund in funds if fund.to == to]:
            yield _in_and_out(name, sum(fund.amount for fund in theirs), out)
            named = (fund for fund in theirs if fund.kind != to)
            yield from (Line(fund_name(one), (one.amount, None, None), "part") for one in named)
            yield from parts
    for pot in side_pots(state):
        yield _in_and_out(pot.name, pot.raised, pot.raised - pot.holds)
    chips = sum(one.cashed_in for one in accounts), sum(one.cashed_out for one in accounts)
    if any(chips):
        yield _in_and_out(_("Cash table"), *chips)


def _in_and_out(name: str, raised: Decimal | int, out: Decimal | int) -> Line:
    return Line(name, (NOTHING + raised, NOTHING + out, NOTHING + raised - out))


def _box(cash: Cash) -> Table:
    flows = {_("In the box"): cash.box}
    if any(cash.by_transfer):
        flows[_("By transfer")] = cash.by_transfer
    lines = [
        Line(_("From the players"), tuple(one.paid_in for one in flows.values())),
        Line(_("To the players"), tuple(-one.paid_out for one in flows.values())),
        Line(_("Expenses"), tuple(-one.spent for one in flows.values())),
    ]
    total = Line(_("Total"), tuple(one.left for one in flows.values()), "total")
    used = [line for line in lines if any(line.amounts)]
    return Table("money", _("Money"), list(flows), [*used, total])


def notes(state: State, cash: Cash) -> Iterator[str]:
    """What the count of the box leaves out, and what it has beside the funds."""
    for one in paid_to_wait(state):
        text = _("%(name)s has paid %(amount)s and waits for a seat, so that is in no fund yet.")
        amount = formats.money(one.paid, state.settings.currency)
        yield text % {"name": name_of(state.person_of(one)), "amount": amount}
    if cash.in_box < 0:
        yield _("More cash has gone out than came in, so somebody has put in their own.")
    if added := cash.counters.from_house:
        amount = formats.money(added, state.settings.currency)
        yield _("The house adds %(amount)s, which is not counted in the box.") % {"amount": amount}
    for holder in (one.player for one in cash.accounts if one.holds_box):
        text = _("%(name)s holds the box, so it is counted before what they have settled up.")
        yield text % {"name": name_of(holder)}


def lists(cash: Cash) -> list[tuple[str, People]]:
    """Who still owes is listed even if nobody does."""
    accounts = by_name(cash)

    def those(figure: Callable[[Account], Decimal]) -> People:
        return [(name, amount) for name, one in accounts if (amount := figure(one)) > 0]

    others = [
        (_("To pay out"), those(lambda one: one.due)),
        (_("Paid too much"), those(lambda one: -one.owes)),
        (_("Paid out too much"), those(lambda one: -one.due)),
        (_("Paid by transfer"), those(lambda one: one.player.paid_by_transfer)),
    ]
    return [(_("Still owed"), those(lambda one: one.owes)), *(one for one in others if one[1])]


def sheet_rows(state: State, cash: Cash) -> Iterator[Sequence[object]]:
    """Each part of the page under its own headings, with an empty row between."""
    for table in tables(state, cash):
        yield [table.title, *table.columns]
        for line in table.lines:
            yield [f"· {line.name}" if line.rank == "part" else line.name, *line.amounts]
        yield []
    for title, people in lists(cash):
        yield from ([title], *people, [])
    yield from ([note] for note in notes(state, cash))
