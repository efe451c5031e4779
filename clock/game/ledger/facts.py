"""What can happen in a night. Facts are stored, so their names and fields are for keeps.

A fact says only what happened. What came of it, such as a bounty won, is for the fold to say.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from blindup.common.ranges import MOST_COUNT, MOST_ID, Count, Id, Instant, between, text
from payouts.rules.charges import ChargeName
from payouts.rules.money import NOTHING, Price, SignedSum, Sum
from structure.planning.rows import Chips

MOST_WINNERS = 10
LONGEST_LABEL = 60

Method = Literal["cash", "transfer"]
Label = Annotated[str, text(LONGEST_LABEL)]
ItemName = Literal["entry", "reentry", "rebuy", "addon", "bonus", "bounty", "charge"]
ENTRIES: tuple[ItemName, ...] = ("entry", "reentry")
Moment = tuple[Annotated[int, between(-MOST_COUNT, MOST_ID)], ...]
"""A place in the order of the night: 7 comes before 7.0 and 7.1, and those before 8.

A fact that is recorded at once has its id. So one can be put between any two, and no other moves.
Facts that share a moment happened as one: busts that tie, a rebuy and the bust before it, or an
entry and what was taken with it.
"""


@dataclass(frozen=True, slots=True, kw_only=True)
class _Fact:
    id: Id
    moment: Moment
    at: Instant
    level: Count
    player: Id


@dataclass(frozen=True, slots=True, kw_only=True)
class Sale(_Fact):
    """An entry, a re-entry or a rebuy puts its buyer in. None is what the item's terms say."""

    kind: Literal["sale"] = "sale"
    item: ItemName
    # Which one, if the item is a charge. Those that come by themselves with a sale are no facts.
    charge: ChargeName = ""
    price: Price | None = None
    chips: Chips | None = None
    bounty: Price | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Bust(_Fact):
    kind: Literal["bust"] = "bust"
    # Whoever rebuys at once has lost a stack, but was never out.
    outcome: Literal["out", "rebuy", "disqualified"] = "out"
    # The id of the first bust in the same hand.
    hand: Id
    by: tuple[Id, ...] = ()
    # Otherwise the winners take the bounty, and have no more knock-outs to their names.
    is_credited: bool = True
    chips_removed: Chips = 0
    # If a disqualification has taken the place of a knock-out, who had won that.
    was_out_to: tuple[Id, ...] | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Payment(_Fact):
    """To the house. Below zero, a refund."""

    kind: Literal["payment"] = "payment"
    amount: SignedSum
    is_mark: bool = False
    method: Method = "cash"
    # The id of the purchase, if that was paid at once.
    pays_for: Id | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Payout(_Fact):
    """Winnings, or a step of the settling up, to the player. Below zero, it went the other way."""

    kind: Literal["payout"] = "payout"
    amount: SignedSum
    # None is the cash box.
    payer: Id | None = None
    box_holder: Id | None = None
    # Unlike settling up, paying out winnings sets no debt against them.
    is_winnings: bool = False
    method: Method = "cash"


@dataclass(frozen=True, slots=True, kw_only=True)
class Award(_Fact):
    """From a side pot. With no amount, those of one moment share what it then holds."""

    kind: Literal["award"] = "award"
    pot: Label
    amount: Sum | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class TableChips(_Fact):
    """Bought at the cash table, or handed in there."""

    kind: Literal["cash_in", "cash_out"]
    amount: Price


@dataclass(frozen=True, slots=True, kw_only=True)
class _HouseFact(_Fact):
    """It is no player's."""

    player: Annotated[int, between(0, 0)] = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class GapShared(_HouseFact):
    """The chips that were handed in until now share just what was paid for chips."""

    kind: Literal["gap_shared"] = "gap_shared"


@dataclass(frozen=True, slots=True, kw_only=True)
class Expense(_HouseFact):
    kind: Literal["expense"] = "expense"
    name: Label
    amount: Price
    method: Method = "cash"


@dataclass(frozen=True, slots=True, kw_only=True)
class Balance(_Fact):
    """Bounty money that an upgraded game had given otherwise than its busts do.

    Those of a game add up to nothing.
    """

    kind: Literal["balance"] = "balance"
    bounty: SignedSum = NOTHING
    bounties_won: SignedSum = NOTHING
    forfeited: SignedSum = NOTHING


MovedMoney = Payment | Payout | Expense
SideFact = Award | TableChips | GapShared | Expense
Fact = Annotated[Sale | Bust | Payment | Payout | SideFact | Balance, Field(discriminator="kind")]


def people_in(fact: Fact) -> tuple[int, ...]:
    if isinstance(fact, Bust):
        return (fact.player, *fact.by)
    return (fact.player, fact.payer) if isinstance(fact, Payout) and fact.payer else (fact.player,)


def is_play(fact: Fact) -> bool:
    """Whether it moved chips or bounties, and so needed its people to be at the table."""
    return isinstance(fact, Bust) or (isinstance(fact, Sale) and fact.item != "charge")


def puts_in(fact: Fact) -> bool:
    return isinstance(fact, Sale) and fact.item in ("entry", "reentry", "rebuy")


def puts_out(fact: Fact) -> bool:
    return isinstance(fact, Bust) and fact.outcome != "rebuy"
