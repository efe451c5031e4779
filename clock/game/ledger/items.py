"""What is for sale, and on what terms it was sold at each moment of the night."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from decimal import Decimal
from operator import attrgetter
from typing import Literal, NamedTuple

from blindup.common.ranges import Id
from clock.game.ledger.facts import ItemName, Sale
from payouts.rules.money import NOTHING, Price
from structure.planning.rows import Chips
from structure.planning.settings import Settings

Fund = Literal["pool", "bounties"]


class Item(NamedTuple):
    """When each is on sale depends on the levels: see `timing.windows`."""

    name: ItemName
    price: Decimal
    chips: int
    # The part of the price that goes on the buyer's head.
    bounty: Decimal = NOTHING
    # How many a person may buy without a question. None is any number.
    limit: int | None = 1

    @property
    def funds(self) -> dict[Fund, Decimal]:
        """Where its price goes. The house takes its cuts from the pool's totals afterwards."""
        return {"pool": self.price - self.bounty, "bounties": self.bounty}


Items = dict[ItemName, Item]


def items_of(settings: Settings, rebuy_price: Decimal) -> Items:
    rebuy_bounty = settings.bounty if settings.rebuy_bounty else NOTHING
    rebuy_limit = settings.rebuy_cap if settings.rebuys == "capped" else None
    items = (
        Item("entry", settings.buy_in, settings.stack, settings.bounty),
        Item("rebuy", rebuy_price, settings.chips_per_rebuy, rebuy_bounty, rebuy_limit),
        Item("addon", settings.addon_price, settings.addon_chips),
        Item("bonus", NOTHING, settings.bonus_chips),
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

    def sold_in(self, sale: Sale) -> Item:
        """The item on the terms of that moment, and on any of the sale's own."""
        item = self.items[sale.item]
        if self.former:
            later = self.former[bisect_right(self.former, sale.moment[0], key=_UNTIL) :]
            if then := next((terms for terms in later if terms.item == sale.item), None):
                item = _on_terms(item, then)
        is_usual = sale.price is None and sale.chips is None and sale.bounty is None
        return item if is_usual else _on_terms(item, sale)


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
