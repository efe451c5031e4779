"""What the desk asks for a seat, and what somebody has bought."""

from collections import defaultdict
from decimal import Decimal

from typing_extensions import TypedDict

from clock.display.fact_words import item_title
from clock.game.cash.purchases import bonus_is_due
from clock.game.floor.roster import Arrival, with_id
from clock.game.ledger.facts import Sale
from clock.game.ledger.recording import stamps
from clock.game.public_view import as_amount
from clock.game.state import State
from payouts.rules.money import NOTHING


class Quote(TypedDict):
    item: str
    # Each part's name and price.
    parts: list[tuple[str, str]]
    chips: int
    # The optional things that were asked for on joining the queue.
    take: tuple[str, ...]
    # Whether the bonus is planned for the next to come.
    bonus: bool
    # What was handed over on joining the queue, for a reader who may see the cash.
    paid: str | None


def quotes(state: State, *, with_cash: bool) -> dict[str, Quote]:
    """By the command that buys the seat, or by the id of somebody who waits for one."""
    newcomer = Arrival(id=0, has_bonus=bonus_is_due(state))
    usual = {"enter": newcomer, "reenter": Arrival(id=0, item="reentry")}
    arrivals = usual | {str(one.id): one for one in state.waiting}
    return {key: _quote(state, arrival, with_cash) for key, arrival in arrivals.items()}


def _quote(state: State, arrival: Arrival, with_cash: bool) -> Quote:
    stamp, known = next(stamps(state, 0, level=0)), with_id(state.roster, arrival.id)
    sale = Sale(
        **stamp, player=arrival.id, item=arrival.item, price=arrival.price, chips=arrival.chips
    )
    sold = list(
        state.books.prices.all_sold_in(sale, holds_bounty=bool(known and known.holds_bounty))
    )
    return {
        "item": arrival.item,
        "parts": [(item_title(one), as_amount(one.price)) for one in sold if one.price],
        "chips": sum(one.chips for one in sold),
        "take": arrival.take,
        "bonus": arrival.has_bonus,
        "paid": as_amount(arrival.paid) if with_cash and arrival.paid else None,
    }


def receipt(state: State, player_id: int) -> dict[str, Decimal]:
    """What they have spent on each thing, in the order in which they first bought it."""
    spent: dict[str, Decimal] = defaultdict(lambda: NOTHING)
    holds_bounty = False
    for sale in state.ledger.facts:
        if isinstance(sale, Sale) and sale.player == player_id:
            holds_bounty = sale.item == "bounty" or (holds_bounty and sale.item != "reentry")
            for item in state.books.prices.all_sold_in(sale, holds_bounty=holds_bounty):
                spent[item_title(item)] += item.price
    return {title: amount for title, amount in spent.items() if amount}
