"""The treasurer's account, as a page to print, a spreadsheet and JSON."""

from typing import Literal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from blindup.common.instants import to_datetime
from blindup.hosting.operations import operation
from clock.access.passes import Visitor
from clock.display import account
from clock.display.fund_words import fund_name
from clock.display.listings import wanted_sheet
from clock.game.cash.accounts import Account, cash_of, paid_to_wait
from clock.game.cash.cash_table import cash_table
from clock.game.cash.funds import funds_of
from clock.game.public_view import as_amount
from clock.game.rights import CASH
from clock.game.snapshot import Money, SignedMoney
from clock.models import Game
from clock.views.guards import page_for
from clock.views.json_guards import holder_of
from payouts.rules.money import NOTHING


class AccountFund(TypedDict):
    name: str
    to: Literal["pool", "bounties", "season", "house", "side", "table"]
    amount: Money


class AccountPerson(TypedDict):
    id: int
    name: str
    cost: Money
    paid: Money
    won: Money
    owes: SignedMoney
    due: SignedMoney


class NightAccount(TypedDict):
    funds: list[AccountFund]
    people: list[AccountPerson]
    box: SignedMoney
    transfers: SignedMoney
    transfers_out: SignedMoney
    spent: Money
    paid_to_wait: Money


@operation("GET /api/games/<code>/account", holder_of(CASH))
def get_account(request: HttpRequest, game: Game, visitor: Visitor) -> NightAccount:
    """Read the treasurer's account."""
    cash = cash_of(game.state)
    sent = cash.by_transfer
    funds = [
        AccountFund(name=fund_name(fund), to=fund.to, amount=as_amount(fund.amount))
        for fund in funds_of(game.state)
    ]
    if chips := sum(cash_table(game.state).bought.values(), NOTHING):
        funds.append(AccountFund(name=_("Cash table"), to="table", amount=as_amount(chips)))
    return {
        "funds": funds,
        "people": [_person(one) for one in sorted(cash.accounts, key=lambda one: one.player.id)],
        "box": as_amount(cash.in_box),
        "transfers": as_amount(sent.paid_in),
        "transfers_out": as_amount(sent.paid_out + sent.spent),
        "spent": as_amount(cash.box.spent + sent.spent),
        "paid_to_wait": as_amount(sum((one.paid for one in paid_to_wait(game.state)), NOTHING)),
    }


def _person(one: Account) -> AccountPerson:
    return {
        "id": one.player.id,
        "name": one.player.name,
        "cost": as_amount(one.cost),
        "paid": as_amount(one.player.paid),
        "won": as_amount(one.won),
        "owes": as_amount(one.owes),
        "due": as_amount(one.due),
    }


@require_safe
@page_for(CASH)
def account_page(request: HttpRequest, game: Game) -> HttpResponse:
    state, cash = game.state, cash_of(game.state)
    if sheet := wanted_sheet(request, account.sheet_rows(state, cash), f"account-{game.code}"):
        return sheet
    start = to_datetime(state.started_at or state.settings.starts_at)
    context = {
        "game": game,
        "currency": state.settings.currency,
        "day": start.astimezone(state.settings.zone).date(),
        "tables": account.tables(state, cash),
        "notes": list(account.notes(state, cash)),
        "lists": account.lists(cash),
    }
    return render(request, "clock/cash/account.html", context)
