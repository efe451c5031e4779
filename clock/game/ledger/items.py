"""What is for sale, and on what terms it was sold at each moment of the night."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from operator import attrgetter
from typing import NamedTuple

from blindup.common.ranges import Id
from clock.game.ledger.facts import ENTRIES, ItemName, Sale
from payouts.rules.charges import Charge, Occasion
from payouts.rules.money import NOTHING, Price
from structure.planning.rows import Chips
from structure.planning.settings import Settings

# The charges that come with a sale, or can be taken with it.
OCCASIONS: dict[ItemName, tuple[Occasion, ...]] = {
    "entry": ("entry", "person"),
    "reentry": ("entry",),
    "rebuy": ("rebuy",),
}


class Item(NamedTuple):
    """When each is on sale depends on the levels: see `timing.windows`."""

    name: ItemName
    price: Decimal
    chips: int
    # The part of the price that goes on the buyer's head.
    bounty: Decimal = NOTHING
    # How many a person may buy without a question. None is any number.
    limit: int | None = 1
    # A charge's price goes to its own fund. Any other goes to the pool, but for the bounty, and
    # the house takes its cuts from the pool's totals afterwards.
    charge: Charge | None = None


def item_for(charge: Charge) -> Item:
    return Item("charge", charge.price, charge.chips, charge=charge)


Items = dict[ItemName, Item]


def items_of(settings: Settings, rebuy_price: Decimal) -> Items:
    rebuy_bounty = settings.bounty if settings.rebuy_bounty else NOTHING
    rebuy_limit = settings.rebuy_cap if settings.rebuys == "capped" else None
    items = (
        Item("entry", settings.buy_in, settings.stack, settings.bounty),
        Item("reentry", settings.buy_in, settings.stack, settings.bounty, settings.reentries),
        Item("rebuy", rebuy_price, settings.chips_per_rebuy, rebuy_bounty, rebuy_limit),
        Item("addon", settings.addon_price, settings.addon_chips),
        Item("bonus", NOTHING, settings.bonus_chips),
        Item("bounty", settings.bounty, 0, settings.bounty),
    )
    return {item.name: item for item in items}


@dataclass(frozen=True, slots=True, kw_only=True)
class FormerTerms:
    """What an item was until a change that counted only from then on."""

    item: ItemName
    # The change took this id, as a fact would have, so it has its place among them.
    until: Id
    # None follows today's price.
    price: Price | None
    chips: Chips
    bounty: Price


@dataclass(frozen=True, slots=True)
class PriceList:
    """All of the terms that the fold reads."""

    items: Items
    # In order of `until`.
    former: tuple[FormerTerms, ...]
    has_progressive_bounties: bool
    # By name.
    charges: dict[str, Charge]
    sells_bounty: bool

    def sold_in(self, sale: Sale) -> Item:
        """The item on the terms of that moment, and on any of the sale's own."""
        item = self.with_its_bounty(sale)
        if self.sells_bounty and item.bounty and item.name != "bounty":
            return item._replace(price=max(item.price - item.bounty, NOTHING), bounty=NOTHING)
        return item

    def all_sold_in(self, sale: Sale, *, holds_bounty: bool) -> Iterator[Item]:
        """The item and what comes with it. An optional bounty goes on through an entry's rebuys."""
        yield self.sold_in(sale)
        renews = self.sells_bounty and holds_bounty and sale.item == "rebuy"
        if renews and (bounty := self.with_its_bounty(sale).bounty):
            yield Item("bounty", bounty, 0, bounty)
        for charge in self.charges.values():
            if charge.is_automatic and charge.sold_with in OCCASIONS.get(sale.item, ()):
                yield item_for(charge)

    def with_its_bounty(self, sale: Sale) -> Item:
        if sale.item == "charge":
            # A line of the log may be about one that has gone since.
            item = item_for(self.charges.get(sale.charge) or Charge(sale.charge, NOTHING))
        else:
            item = self.items[sale.item]
        if self.former:
            later = self.former[bisect_right(self.former, sale.moment[0], key=_UNTIL) :]
            if then := next((terms for terms in later if terms.item == sale.item), None):
                item = _on_terms(item, then)
        is_usual = sale.price is None and sale.chips is None and sale.bounty is None
        if is_usual:
            return item
        item = _on_terms(item, sale)
        # A free seat has no bounty, or the pool would pay for it.
        return item._replace(bounty=min(item.bounty, item.price)) if item.name in ENTRIES else item


_UNTIL = attrgetter("until")


def _on_terms(item: Item, terms: FormerTerms | Sale) -> Item:
    given = {"price": terms.price, "chips": terms.chips, "bounty": terms.bounty}
    return item._replace(**{name: one for name, one in given.items() if one is not None})  # type: ignore[arg-type]


def with_price(
    former: tuple[FormerTerms, ...], item: ItemName, price: Decimal | None
) -> tuple[FormerTerms, ...]:
    """With a price for the terms of this item that had none, or with None no price for any."""
    return tuple(
        replace(terms, price=price)
        if terms.item == item and None in (price, terms.price)
        else terms
        for terms in former
    )
