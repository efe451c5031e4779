"""What a house sells on top of the buy-in: a fee, the league's share, a side pot."""

from dataclasses import dataclass
from typing import Annotated, Literal

from blindup.common.ranges import between, text
from payouts.rules.money import Price

MOST_CHARGES = 12
MOST_CHIPS = 1_000_000_000
LONGEST_CHARGE_NAME = 40
# What players ask for an optional bounty by.
BOUNTY = "bounty"

ChargeName = Annotated[str, text(LONGEST_CHARGE_NAME)]
Destination = Literal["pool", "season", "house", "side"]
Occasion = Literal["entry", "person", "rebuy", "none"]


@dataclass(frozen=True, slots=True)
class Charge:
    """Its sales and its fund go by its name. Games store it, so field names are for keeps."""

    name: ChargeName
    price: Price
    to: Destination = "house"
    # `with` to people and scripts.
    sold_with: Occasion = "entry"
    optional: bool = False
    chips: Annotated[int, between(0, MOST_CHIPS)] = 0
    shown: bool = False

    @property
    def is_automatic(self) -> bool:
        """Then it is part of the sale that it comes with, and nobody buys it by name."""
        return not self.optional and self.sold_with != "none"
