"""The waiting requests in words, as staff see them."""

from collections.abc import Iterator
from decimal import Decimal

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from blindup.common import formats
from clock.game.command import Command
from clock.game.events.night import Recorded
from clock.game.floor.choosing import find, label
from clock.game.floor.entries import Enter, Rename
from clock.game.floor.roster import with_id
from clock.game.ledger.facts import Fact, Sale
from clock.game.ledger.items import Item
from clock.game.public_view import Json
from clock.game.refusals import Refusal
from clock.game.rights import Actor
from clock.game.state import State
from clock.models import Game, Request
from clock.phones import claims, granting, requests

# Each detail tries its command out. The later cards get theirs as they move up.
IN_DETAIL = 20

TITLES = {
    "claim": _("%(name)s wants to check in"),
    "out": _("%(name)s is out"),
    "rebuy": _("%(name)s wants a rebuy"),
    "reenter": _("%(name)s wants to enter again"),
    "buy": _("%(name)s wants to buy: %(item)s"),
    "addon": _("%(name)s wants the add-on"),
    "call": _("%(name)s is calling you to the table"),
    "confirm": _("Is this %(name)s? They ask to see what they owe"),
}
_TAKES_OVER = _("%(name)s wants to check in on another phone")


def cards(game: Game, reader: Actor) -> list[Json]:
    waiting = game.requests.waiting().select_related("holder")
    theirs = enumerate(one for one in waiting if requests.may_answer(reader, one))
    return [_card(game, request, in_detail=index < IN_DETAIL) for index, request in theirs]


def _card(game: Game, request: Request, *, in_detail: bool) -> Json:
    player = with_id(game.state.listed, request.player or 0)
    name, seat = (player.name, player.seat) if player else (request.name, None)
    return {
        "id": request.pk,
        "kind": request.kind,
        "player": request.player,
        "name": name,
        "table": seat and seat.table,
        "seat": seat and seat.seat,
        "at": request.at,
        "by": request.by,
        "item": request.item,
        "takes_over": request.takes_over,
        "title": gettext(_TAKES_OVER if request.takes_over else TITLES[request.kind])
        % {"name": name, "item": request.item},
        "detail": " ".join(_sentences(game, request)) if in_detail else "",
    }


def _sentences(game: Game, request: Request) -> Iterator[str]:
    state = game.state
    try:
        if request.kind != "claim":
            command = requests.command_for(game, request)
        else:
            command = claims.command_for(game, request)
            yield from _about_the_phone(game, request, command)
        if command is None:
            return
        event, objection = granting.forced(state, command)
        if isinstance(event, Recorded):
            yield from _outcome(event.apply(state), command, event)
        if objection:
            yield formats.explain(objection)
    except Refusal as refusal:
        yield formats.explain(refusal)


def _about_the_phone(game: Game, request: Request, command: Command | None) -> Iterator[str]:
    if request.takes_over:
        yield gettext("Yes checks the first phone out.")
    if mistyped := claims.left_behind(game, request):
        if command is None:
            text = gettext("This phone had typed %(name)s, who stays in the game.")
        elif isinstance(command, Rename) and command.name:
            text = gettext("This phone had typed %(name)s. Yes renames that entry.")
        else:
            text = gettext("This phone had typed %(name)s. Yes takes that name off the list.")
        yield text % {"name": mistyped.name}


def _outcome(after: State, command: Command, event: Recorded) -> Iterator[str]:
    currency = after.settings.currency
    if event.cause == "queued":
        yield gettext("Every seat is taken, so they wait, and pay nothing yet.")
    elif isinstance(command, Enter):
        yield _entry(after, command)
    if sold := [item for fact in event.facts for item in _sold_in(after, fact)]:
        price, chips = sum(one.price for one in sold), sum(one.chips for one in sold)
        figures = {"price": formats.money(Decimal(price), currency), "chips": formats.number(chips)}
        yield gettext("%(price)s for %(chips)s chips.") % figures if chips else figures["price"]
    new = {fact.id for fact in event.facts[:1]}
    for win in after.books.wins:
        if win.fact in new:
            yield _win(label(find(after, win.player)), win.cash, currency)


def _sold_in(after: State, fact: Fact) -> Iterator[Item]:
    if isinstance(fact, Sale):
        holds_bounty = find(after, fact.player).holds_bounty
        yield from after.books.prices.all_sold_in(fact, holds_bounty=holds_bounty)


def _entry(state: State, command: Enter) -> str:
    if command.bonus:
        return gettext("This is one more entry, with the bonus.")
    if state.status == "ready":
        return gettext("This is one more entry.")
    return gettext("This is a late entry.")


def _win(name: str, cash: Decimal, currency: str) -> str:
    if not cash:
        return gettext("%(name)s took the chips.") % {"name": name}
    figures = {"name": name, "amount": formats.money(cash, currency)}
    return gettext("%(name)s took the chips and wins %(amount)s.") % figures
