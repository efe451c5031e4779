"""A night's money as docs/hosting tells it, in whole cents. It uses none of the game's rules.

A step is a command: its type and its fields, with players by name. `comeback` is the rebuy of a
player who is out. The model only ever goes forward, and knows nothing of corrections.
"""

from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

SHARES = (50, 30, 20)


class Step(NamedTuple):
    kind: str
    fields: dict

    def but(self, **fields):
        return Step(self.kind, self.fields | fields)


def cents(amount):
    return int(Decimal(amount) * 100)


def percent_of(total, percent):
    return int(total * Decimal(percent) / 100 + Decimal("0.5"))


def evenly(total, ways):
    return [total // ways + (index < total % ways) for index in range(ways)]


def in_ranks(sizes):
    """Those of one size together, the largest first."""
    return [
        [name for name in sizes if sizes[name] == size]
        for size in sorted(set(sizes.values()), reverse=True)
    ]


@dataclass
class Purchase:
    buyer: str
    item: str
    price: int
    bounty: int = 0
    is_own_price: bool = False
    # The optional bounty, where it was not taken.
    spared: int = 0


@dataclass
class Model:
    terms: dict
    playing: list = field(default_factory=list)
    # Those who tie stand together. The latest to go out come first.
    ranks: list = field(default_factory=list)
    purchases: list = field(default_factory=list)
    heads: Counter = field(default_factory=Counter)
    won: Counter = field(default_factory=Counter)
    paid: Counter = field(default_factory=Counter)
    # How often each player has asked for each charge, by its position in the terms.
    taken: Counter = field(default_factory=Counter)
    holders: set = field(default_factory=set)
    agreed: dict = field(default_factory=dict)
    is_over: bool = False

    @classmethod
    def after(cls, terms, names, steps=()):
        model = cls(dict(terms))
        for step in [*(Step("enter", {"name": name}) for name in names), *steps]:
            model.take(step)
        return model

    def take(self, step):
        getattr(self, f"_{step.kind}")(**step.fields)

    def allows(self, step):
        """Whether a host could record this without noticing that something is amiss."""
        kind, fields = step
        losers, winners = fields.get("players", []), fields.get("by", [])
        if kind == "comeback":
            return fields["player"] in self.out
        if kind in ("enter", "reenter", "buy", "set_entry"):
            return self._allows_sale(kind, fields)
        if kind in ("addon", "bonus") and self.bought(kind, fields["player"]):
            return False
        if kind in ("addon", "bonus", "rebuy"):
            losers = [fields["player"]]
        if kind == "deal":
            to_win = sum(self.listed_prizes[: len(self.playing)])
            return {*losers} == {*self.playing} and sum(map(cents, fields["amounts"])) == to_win
        if "stacks" in fields:
            return {stack["player"] for stack in fields["stacks"]} == {*self.playing}
        if kind == "eliminate" and len(losers) >= len(self.playing):
            return False
        return {*losers, *winners} <= {*self.playing} and not {*losers} & {*winners}

    def _allows_sale(self, kind, fields):
        if kind == "enter":
            return all(
                self.may_take(fields["name"], one, "entry", "person")
                for one in fields.get("take", ())
            )
        if kind == "reenter":
            name, take = fields["player"], fields.get("take", ())
            return name in self.out and all(self.may_take(name, one, "entry") for one in take)
        if kind == "buy":
            return fields["player"] in self.playing and self.may_take(
                fields["player"], fields["item"]
            )
        theirs = [one for one in self.entries if one.buyer == fields["player"]]
        return bool(theirs and theirs[-1].price)

    def may_take(self, name, item, *coming):
        """`coming` are the occasions that they are about to have."""
        if item == "bounty":
            return self.sells_bounty and (bool(coming) or name not in self.holders)
        if item not in self.on_offer:
            return False
        at, charge = self.charge(item)
        occasions = self.occasions(name, charge["with"]) + (charge["with"] in coming)
        return charge["with"] == "none" or self.taken[name, at] < occasions

    def _sell(self, buyer, item, price, has_bounty=False, is_own_price=False):
        price, bounty = cents(price), cents(self.terms["bounty"]) if has_bounty else 0
        bounty = min(bounty, price)
        is_spared = self.sells_bounty and (item != "rebuy" or buyer not in self.holders)
        spared, bounty = (bounty, 0) if is_spared else (0, bounty)
        self.purchases.append(Purchase(buyer, item, price - spared, bounty, is_own_price, spared))
        self.heads[buyer] += bounty

    def _buy(self, player, item):
        if item == "bounty":
            bounty = cents(self.terms["bounty"])
            self.purchases.append(Purchase(player, item, bounty, bounty))
            self.heads[player] += bounty
            self.holders.add(player)
        else:
            self.taken[player, self.charge(item)[0]] += 1

    def _hand_over(self, losers, winners):
        if not winners:
            return
        takers = [name for name in winners if name in self.holders or not self.sells_bounty]
        for loser in [] if takers else losers:
            self.won[loser] += self.heads.pop(loser, 0)
        total = sum(self.heads.pop(loser, 0) for loser in losers)
        for winner, share in zip(takers, evenly(total, len(takers)) if takers else [], strict=True):
            in_cash = share // 2 if self.terms["bounty_kind"] == "progressive" else share
            self.won[winner] += in_cash
            self.heads[winner] += share - in_cash

    def _enter(self, name, take=(), price=None, method=None, guest=False, item="entry"):
        cost = self.cost(name)
        self.playing.append(name)
        self._sell(
            name, item, self.terms["buy_in"] if price is None else price, True, price is not None
        )
        for one in take:
            self._buy(name, one)
        if method:
            self._pay(name, Decimal(self.cost(name) - cost) / 100)

    def _reenter(self, player, **fields):
        self.ranks = [[name for name in rank if name != player] for rank in self.ranks]
        self.won[player] += self.heads.pop(player, 0)
        self.holders.discard(player)
        self._enter(player, item="reentry", **fields)

    def _set_entry(self, player, price):
        """The random nights name no price below the bounty, which so stays as it was."""
        entry = [one for one in self.entries if one.buyer == player][-1]
        entry.price = self.of_an_entry(price)
        entry.is_own_price = price != self.terms["buy_in"]

    def _eliminate(self, players, by, tie=False):
        self._hand_over(players, by)
        self.playing = [name for name in self.playing if name not in players]
        self.ranks[:0] = [list(players)] if tie else [[name] for name in players]

    def _rebuy(self, player, by=()):
        self._hand_over([player], by)
        self._sell(player, "rebuy", self.terms["rebuy_price"], self.terms["rebuy_bounty"])

    def _comeback(self, player):
        self.ranks = [[name for name in rank if name != player] for rank in self.ranks]
        self.playing.append(player)
        self._rebuy(player)

    def _addon(self, player):
        self._sell(player, "addon", self.terms["addon_price"])

    def _bonus(self, player):
        self._sell(player, "bonus", 0)

    def _pay(self, player, amount):
        self.paid[player] += cents(amount)

    def _set_prices(self, from_now=False, **prices):
        self.terms |= prices
        for name, price in prices.items():
            for purchase in [] if from_now else self.bought(name.removesuffix("_price")):
                purchase.price = cents(price) - purchase.spared

    def _set_terms(self, **terms):
        self.terms |= terms
        for purchase in self.entries:
            if not purchase.is_own_price:
                purchase.price = self.of_an_entry(self.terms["buy_in"])

    def _draw_seats(self, table_size):
        """Seats move no money."""

    def _deal(self, players, amounts):
        self.agreed = dict(zip(players, map(cents, amounts), strict=True))

    def _finish(self, stacks=()):
        sizes = {stack["player"]: stack["chips"] for stack in stacks} or self.agreed
        self.ranks[:0] = in_ranks(sizes) or [self.playing]
        self.playing, self.is_over = [], True

    def bought(self, item, buyer=None):
        return [one for one in self.purchases if one.item == item and buyer in (None, one.buyer)]

    def cost(self, name):
        charges = sum(self.charged(name, at) for at in range(len(self.terms["charges"])))
        return charges + sum(one.price for one in self.purchases if one.buyer == name)

    def of_an_entry(self, buy_in):
        return cents(buy_in) - cents(self.terms["bounty"]) * self.sells_bounty

    def charge(self, name):
        return next(one for one in enumerate(self.terms["charges"]) if one[1]["name"] == name)

    def occasions(self, name, kind):
        items = {"entry": ["entry", "reentry"], "person": ["entry"], "rebuy": ["rebuy"], "none": []}
        return sum(len(self.bought(item, name)) for item in items[kind])

    def charged(self, name, at):
        charge = self.terms["charges"][at]
        is_asked_for = charge["name"] in self.on_offer
        times = self.taken[name, at] if is_asked_for else self.occasions(name, charge["with"])
        return times * cents(charge["price"])

    @property
    def sells_bounty(self):
        return bool(self.terms["bounty_optional"] and self.terms["bounty"])

    @property
    def on_offer(self):
        charges = (one for one in self.terms["charges"] if one["optional"] or one["with"] == "none")
        return [one["name"] for one in charges] + ["bounty"] * self.sells_bounty

    @property
    def entries(self):
        return [one for one in self.purchases if one.item in ("entry", "reentry")]

    @property
    def funds(self):
        """Each charge's: its name, where it goes, and its sum."""
        return [
            (one["name"], one["to"], sum(self.charged(name, at) for name in self.names))
            for at, one in enumerate(self.terms["charges"])
        ]

    @property
    def names(self):
        return [one.buyer for one in self.bought("entry")]

    @property
    def out(self):
        return [name for rank in self.ranks for name in rank]

    @property
    def cut_and_pool(self):
        terms, entries = self.terms, self.entries
        buy_ins = sum(one.price - one.bounty for one in entries)
        extras = sum(one.price - one.bounty for one in self.purchases) - buy_ins
        cut = sum(min(cents(terms["cut_per_entry"]), one.price - one.bounty) for one in entries)
        cut += percent_of(buy_ins - cut, terms["cut_percent"])
        cut += percent_of(extras, terms.get("extras_cut_percent", terms["cut_percent"]))
        left = buy_ins + extras - cut - cents(terms["kept_back"]) + cents(terms["added_money"])
        left += sum(amount for _name, to, amount in self.funds if to == "pool")
        return cut, max(left, cents(terms["guarantee"]))

    @property
    def listed_prizes(self):
        _, pool = self.cut_and_pool
        others = [percent_of(pool, share) for share in SHARES[1:]]
        return [pool - sum(others), *others]

    @property
    def places(self):
        places = {}
        for rank in self.ranks:
            places |= dict.fromkeys(rank, len(self.playing) + len(places) + 1)
        return places

    @property
    def prizes(self):
        """Each decided place with what it gets, whoever has the odd cent of a tie."""
        prizes = []
        for rank in filter(None, self.ranks):
            place = self.places[rank[0]]
            shares = evenly(sum(self.listed_prizes[place - 1 :][: len(rank)]), len(rank))
            prizes += [
                (place, self.agreed.get(name, share))
                for name, share in zip(rank, shares, strict=True)
            ]
        return sorted(prizes)

    @property
    def figures(self):
        cut, pool = self.cut_and_pool
        unpaid = [self.cost(name) - self.paid[name] for name in self.names]
        return {
            "pool": pool,
            "cut": cut,
            "entries": len(self.entries),
            "charges": self.funds,
            "in the box": self.paid.total(),
            "still owed": sum(amount for amount in unpaid if amount > 0),
            "prizes": self.prizes,
        } | {
            name: {
                "place": self.places.get(name),
                "cost": self.cost(name),
                "owes": self.cost(name) - self.paid[name],
                "head": self.heads[name],
                "bounties": self.won[name] + self.heads[name] * self.is_over,
            }
            for name in self.names
        }
