"""The cash ledger and settling up, for the host and the helpers who take cash."""

import uuid
from http import HTTPStatus
from itertools import chain

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from pydantic import ValidationError

from blindup.common import formats
from blindup.common.answers import wanted_format
from clock.access import passes
from clock.display import cash_lists
from clock.display.listings import name_of, wanted_sheet
from clock.forms import cash_page
from clock.forms.cash_page import BoxForm, PaymentForm
from clock.game.cash.accounts import cash_of, transfers
from clock.game.commands import read_command
from clock.game.floor.roster import with_id
from clock.game.refusals import Refusal
from clock.game.rights import CASH
from clock.game.state import State
from clock.models import Game
from clock.storage import writer
from clock.views.guards import page_for


@require_http_methods(["GET", "HEAD", "POST"])
@page_for(CASH)
def cash(request: HttpRequest, game: Game) -> HttpResponse:
    if request.method == "POST":
        return _record(request, game)
    # The open page asks this to follow the game.
    if request.GET.get("since") == str(game.version):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return _page(request, game)


def _record(request: HttpRequest, game: Game) -> HttpResponse:
    posted, form = request.POST, None
    players = [(str(player.id), name_of(player)) for player in game.state.roster]
    if "pay" in posted:
        form = PaymentForm(posted, players)
        if not form.is_valid():
            return _page(request, game, payment=form)
        fields = form.command()
    elif "made" in posted or "unmade" in posted:
        fields = cash_page.transfer_tick(posted)
    else:
        fields = cash_page.paid_mark(posted)
    if "player" in fields and fields["player"] not in dict(players):
        return _page(request, game, _("That player is no longer in the game."))
    try:
        command = read_command({"id": uuid.uuid4().hex, **fields})
        writer.execute(game, command, passes.actor_in(request, game))
    except ValidationError:
        return _page(request, game, _("This page is out of date. Reload it."))
    except Refusal as refusal:
        if form is None:
            return _page(request, game, formats.explain(refusal))
        form.add_error("amount", formats.explain(refusal))
        return _page(request, game, payment=form)
    return redirect(f"{request.get_full_path()}#{_place_on_page(fields)}")


def _place_on_page(fields: cash_page.Fields) -> str:
    if "player" in fields:
        return f"player-{fields['player']}"
    return "settle-up" if fields["type"] == "settle" else "heading"


def _page(
    request: HttpRequest, game: Game, refusal: str = "", payment: PaymentForm | None = None
) -> HttpResponse:
    state, currency = game.state, game.state.settings.currency
    books, steps = cash_of(state), cash_lists.pool_in_steps(state)
    accounts = cash_lists.by_name(books)
    # A script reads the CSV as one table, so only the workbook has the pool beneath it.
    beneath = [(), *steps] if wanted_format(request) == "xlsx" else []
    rows = chain(cash_lists.sheet_rows(accounts), beneath)
    if sheet := wanted_sheet(request, rows, f"cash-{game.code}"):
        return sheet
    players = [(str(account.player.id), name) for name, account in accounts]
    form = BoxForm(request.GET.get("box", _last_holder(state)), players)
    holder = with_id(state.roster, int((form.is_valid() and form.data["box"]) or 0))
    context = {
        "game": game,
        "currency": currency,
        "books": books,
        "steps": steps,
        "lines": cash_lists.ledger_lines(accounts, currency),
        "total_won": sum(account.won for account in books.accounts),
        "everyone": books.owed and f"{cash_page.EVERYONE}:{books.owed}",
        "payment": payment or PaymentForm(None, players),
        "form": form,
        "transfers": cash_lists.transfer_lines(transfers(books, holder), holder, currency),
        "refusal": refusal,
    }
    status = 400 if refusal or payment or form.errors else 200
    return render(request, "clock/floor/cash.html", context, status=status)


def _last_holder(state: State) -> str:
    """Who held the box when a transfer was last ticked off, so every device lists the same."""
    holder = with_id(state.roster, state.box_holder or 0)
    return str(holder.id) if holder else ""
