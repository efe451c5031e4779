"""The cash page, for the host and the helpers who take cash."""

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
from clock.display import account, cash_lists
from clock.display.listings import wanted_sheet
from clock.forms import cash_page
from clock.forms.cash_page import BoxForm, CommandForm
from clock.game.cash.accounts import cash_of, keeps_accounts, transfers
from clock.game.cash.cash_table import cash_table
from clock.game.cash.expenses import expenses, house_holds
from clock.game.cash.side_pots import side_pots
from clock.game.commands import read_command
from clock.game.floor.roster import with_id
from clock.game.ledger.facts import Method
from clock.game.refusals import Objection, Refusal
from clock.game.rights import CASH
from clock.game.state import State
from clock.models import Game
from clock.storage import writer
from clock.views.guards import page_for
from payouts.rules.money import NOTHING

_PLACES_ON_PAGE = {
    **dict.fromkeys(("cash_in", "cash_out", "share_gap"), "cash-table"),
    "settle": "settle-up",
    "pay_out": "heading",
    "award": "heading",
    "spend": "expenses",
}


@require_http_methods(["GET", "HEAD", "POST"])
@page_for(CASH)
def cash(request: HttpRequest, game: Game) -> HttpResponse:
    # The open page asks this to follow the game.
    if request.method != "POST" and request.GET.get("since") == str(game.version):
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    page = _Page(request, game)
    return page.record() if request.method == "POST" else page.answer()


class _Page:
    def __init__(self, request: HttpRequest, game: Game) -> None:
        self.request, self.game, self.state = request, game, game.state
        self.method: Method = "transfer" if request.GET.get("method") == "transfer" else "cash"
        self.books, self.pots = cash_of(self.state), side_pots(self.state)
        self.accounts = cash_lists.by_name(self.books)
        self.players = [(str(one.player.id), name) for name, one in self.accounts]
        pots = {pot.name for pot in self.pots}
        in_a_pot = [
            (str(a.player.id), n) for n, a in self.accounts if pots & a.player.charges.keys()
        ]
        forms = (
            cash_page.PaymentForm(request.POST, self.players),
            cash_page.ChipsForm(request.POST, self.players),
            cash_page.AwardForm(request.POST, in_a_pot),
            cash_page.ExpenseForm(request.POST, ()),
        )
        self.forms: dict[str, CommandForm] = {form.button: form for form in forms}
        self.sent = next((form for form in forms if form.is_bound), None)

    def record(self) -> HttpResponse:
        request, form = self.request, self.sent
        if form and not form.is_valid():
            return self.answer()
        fields = form.command(self.method) if form else cash_page.tap(request.POST)
        if "player" in fields and fields["player"] not in dict(self.players):
            return self.answer(_("That player is no longer in the game."))
        try:
            command = read_command({"id": uuid.uuid4().hex, "method": self.method, **fields})
            writer.execute(self.game, command, passes.actor_in(request, self.game))
        except ValidationError:
            return self.answer(_("This page is out of date. Reload it."))
        except Refusal as refusal:
            if form is None:
                return self.answer(formats.explain(refusal))
            field = refusal.field if refusal.field in form.fields else "amount"
            if isinstance(refusal, Objection) and "force" in form.fields:
                field = "force"
            form.add_error(field, formats.explain(refusal))
            return self.answer()
        usual = f"player-{fields['player']}" if "player" in fields else "heading"
        return redirect(f"{request.get_full_path()}#{_PLACES_ON_PAGE.get(command.type, usual)}")

    def answer(self, refusal: str = "") -> HttpResponse:
        request, state, books, accounts = self.request, self.state, self.books, self.accounts
        currency, steps = state.settings.currency, cash_lists.pool_in_steps(state)
        # A script reads the CSV as one table, so only the workbook has the pool beneath it.
        beneath = [(), *steps] if wanted_format(request) == "xlsx" else []
        rows = chain(cash_lists.sheet_rows(accounts), beneath)
        if sheet := wanted_sheet(request, rows, f"cash-{self.game.code}"):
            return sheet
        form = BoxForm(request.GET.get("box", _last_holder(state)), self.players)
        holder = with_id(state.roster, int((form.is_valid() and form.data["box"]) or 0))
        due, has_charges = cash_lists.due_lines(accounts, currency), bool(state.settings.charges)
        # Whoever records no money has Settle up, which lists the same.
        due_in = "due_at_the_head" if has_charges or keeps_accounts(state) else "due_folded"
        context = {
            "game": self.game,
            "currency": currency,
            "method": self.method,
            "books": books,
            "steps": steps,
            "notes": list(account.notes(state, books)),
            due_in: due,
            "has_charges": has_charges,
            "lines": cash_lists.ledger_lines(accounts, currency),
            "total_won": sum((one.won for one in books.accounts), NOTHING),
            "everyone": books.owed and f"{cash_page.EVERYONE}:{books.owed}",
            "forms": self.forms,
            "form": form,
            "transfers": cash_lists.transfer_lines(transfers(books, holder), holder, currency),
            "refusal": refusal,
            **self._beside_the_tournament(),
        }
        status = 400 if refusal or self.sent or form.errors else 200
        return render(request, "clock/cash/page.html", context, status=status)

    def _beside_the_tournament(self) -> dict[str, object]:
        state, currency = self.state, self.state.settings.currency
        table, spent, left = cash_table(state), expenses(state), house_holds(state)
        return {
            "pots": self.pots,
            "in_pots": sum(pot.holds for pot in self.pots),
            "award_lines": cash_lists.award_lines(state, self.pots),
            "has_table": any(table) or "table" in self.request.GET or self.forms["chips"].is_bound,
            "table": table,
            "table_lines": cash_lists.table_lines(self.accounts, table, currency),
            "gap_words": cash_lists.gap_in_words(table.gap, currency),
            "can_share_gap": table.gap and any(table.handed_in.values()),
            "has_house": left or spent or self.forms["spend"].is_bound,
            "expenses": spent,
            "house_holds": left,
        }


def _last_holder(state: State) -> str:
    """Who held the box when a transfer was last ticked off, so every device lists the same."""
    holder = with_id(state.roster, state.box_holder or 0)
    return str(holder.id) if holder else ""
