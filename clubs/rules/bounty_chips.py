"""Who bought, won and kept bounties, counted alike for a game and for a save."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from clubs.rules.nights import NOTHING, Figures, as_figures
from payouts.rules.money import split_evenly


@dataclass
class Holder:
    bought: list[Decimal] = field(default_factory=list)
    on_head: list[Decimal] = field(default_factory=list)
    returned: list[Decimal] = field(default_factory=list)
    may_win: bool = False
    """Where bounties are restricted, only one who has bought a chip may."""
    chips_won: float = 0
    money_won: Decimal = NOTHING

    @property
    def kept(self) -> list[Decimal]:
        """At the end, one that nobody has won is its owner's."""
        return self.returned + self.on_head

    def buy(self, price: Decimal) -> None:
        if price:
            self.bought.append(price)
            self.on_head.append(price)
            self.may_win = True

    def take_back(self) -> None:
        self.returned += self.on_head
        self.on_head = []


class BountyChips(defaultdict[Hashable, Holder]):
    """By player. Tell it of purchases and busts in the order of the night."""

    def __init__(self, *, is_restricted: bool) -> None:
        super().__init__(Holder)
        self.is_restricted = is_restricted

    def bust(self, loser: Holder, by: Sequence[Hashable]) -> None:
        """With no winner named, the bounty stays on its head."""
        takers = [self[one] for one in by if self[one].may_win or not self.is_restricted]
        if takers:
            shares = split_evenly(sum(loser.on_head, NOTHING), len(takers))
            for taker, share in zip(takers, shares, strict=True):
                taker.chips_won += len(loser.on_head) / len(takers)
                taker.money_won += share
            loser.on_head = []
        elif by:
            loser.take_back()


def player_figures(
    holder: Holder,
    fees: tuple[Decimal, Decimal],
    rakes: tuple[Decimal, Decimal, Decimal],
    milliseconds: int,
) -> Figures:
    """`fees` are for the buy-in and the rebuys, and `rakes` from those and the add-ons."""
    others: dict[str, float | Decimal] = {
        "nbc": len(holder.bought),
        "bcc": sum(holder.bought, NOTHING),
        "nb": holder.chips_won,
        "nbk": len(holder.kept),
        "bmk": sum(holder.kept, NOTHING),
        "playingTime": milliseconds // 1000,
        **dict(zip(("br", "rr", "ar"), rakes, strict=True)),
    }
    return as_figures({"bc": fees[0], "rc": fees[1]} | {k: v for k, v in others.items() if v})
