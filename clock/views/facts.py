"""The facts of a night: listed for scripts, and each with a sheet that puts it right."""

from typing import Any, Literal, NotRequired, cast

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from blindup.hosting.operations import operation
from clock.access.passes import Visitor
from clock.display import fact_sheets, log_lines
from clock.display.fact_words import FactWords, facts_for
from clock.forms.player import AmountForm, ForgottenForm
from clock.game.ledger.facts import (
    ENTRIES,
    Award,
    Bust,
    Expense,
    Fact,
    Method,
    MovedMoney,
    Payout,
    Sale,
)
from clock.game.public_view import as_amount
from clock.game.rights import HOST, STAFF
from clock.game.snapshot import SignedMoney
from clock.models import Game
from clock.views.guards import page_for
from clock.views.json_guards import holder_of

_MOST_DIGITS = 9


class ListedFact(TypedDict):
    id: int
    kind: Literal[
        "sale", "bust", "payment", "payout", "award", "cash_in", "cash_out", "gap_shared", "expense"
    ]
    player: int | None
    at: int
    item: NotRequired[str]
    reentry: NotRequired[bool]
    charge: NotRequired[bool]
    by: NotRequired[list[int]]
    amount: NotRequired[SignedMoney]
    method: NotRequired[Method]
    name: NotRequired[str]
    doubt: NotRequired[str]


class Facts(TypedDict):
    facts: list[ListedFact]


@operation("GET /api/games/<code>/facts", holder_of(STAFF))
def get_facts(request: HttpRequest, game: Game, visitor: Visitor) -> Facts:
    """List the facts of the night."""
    words = FactWords(game.state)
    return {"facts": [_listed(words, fact) for fact in facts_for(game.state, visitor.actor)]}


def _listed(words: FactWords, fact: Fact) -> ListedFact:
    listed = ListedFact(
        id=fact.id, kind=cast(Any, fact.kind), player=fact.player or None, at=fact.at
    )
    if isinstance(fact, Sale):
        listed["item"] = fact.charge or ("entry" if fact.item in ENTRIES else fact.item)
        if fact.item == "reentry":
            listed["reentry"] = True
        if fact.charge:
            listed["charge"] = True
    if isinstance(fact, Bust):
        listed["by"] = list(fact.by)
    if isinstance(fact, Payout):
        listed["by"] = [fact.payer] if fact.payer else []
    if isinstance(fact, MovedMoney):
        listed["method"] = fact.method
    if isinstance(fact, Award | Expense):
        listed["name"] = fact.pot if isinstance(fact, Award) else fact.name
    if (amount := words.amount(fact)) is not None:
        listed["amount"] = as_amount(amount)
    if doubt := words.doubt([fact]):
        listed["doubt"] = doubt
    return listed


@require_safe
@page_for("amend")
def facts(request: HttpRequest, game: Game) -> HttpResponse:
    """The list of a `player`'s facts, or the sheet of a `fact` or of a `line` of the log."""
    state, words = game.state, FactWords(game.state)
    if player := _number(request, "player"):
        theirs = [fact for fact in facts_for(state, HOST) if fact.player == player]
        lines = fact_sheets.lines(words, theirs, is_named=False)
        return render(request, "clock/floor/fact_lines.html", {"lines": lines})
    if version := _number(request, "line"):
        ids = log_lines.own_ids(get_object_or_404(game.log, version=version).event)
    else:
        ids = {_number(request, "fact")}
    lines = fact_sheets.lines(words, [fact for fact in facts_for(state, HOST) if fact.id in ids])
    context: dict[str, object] = {"lines": lines}
    if len(lines) == 1:
        sheet = fact_sheets.Sheet(words, lines[0].fact)
        context |= {
            "sheet": sheet,
            "amount_form": AmountForm(auto_id="fact-%s", initial={"amount": sheet.typed_amount}),
            "forgotten_form": ForgottenForm(
                sheet.forgettable,
                sheet.offers,
                sheet.players,
                sheet.fact.player,
                has_winners=sheet.has_winners,
            ),
        }
    return render(request, "clock/floor/fact_sheet.html", context)


def _number(request: HttpRequest, name: str) -> int:
    typed = request.GET.get(name, "0")
    if not (typed.isdecimal() and len(typed) <= _MOST_DIGITS):
        raise Http404
    return int(typed)
