"""What is known of a night, which is all that its points may depend on.

Points and knock-outs are in the units of `clubs.rules.points`.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

NOTHING = Decimal(0)

Figures = dict[str, float]


def as_figures(values: Mapping[str, float | Decimal]) -> Figures:
    return {name: round(float(value), 4) for name, value in values.items()}


def shifted(figures: Figures | None, name: str, change: Decimal) -> Figures | None:
    """A fee follows the correction of the cost that it is part of."""
    if not figures or name not in figures:
        return figures
    return figures | as_figures({name: max(0, figures[name] + float(change))})


@dataclass(frozen=True)
class Result:
    member: int
    place: int | None
    knockouts: int = 0
    rebuys: int = 0
    addons: int = 0
    buyin_cost: Decimal = NOTHING
    rebuy_cost: Decimal = NOTHING
    addon_cost: Decimal = NOTHING
    prize: Decimal = NOTHING
    bounties: Decimal = NOTHING
    round_out: int = 0
    brought: int | None = None
    """Points that came with the night. They add to those of a formula that came with it."""
    adjustment: int = 0
    reentries: int = 0
    side_pots: Decimal = NOTHING
    is_guest: bool = False
    figures: Figures | None = None
    """What only a formula reads, by the names of `formulas.variables`."""

    @property
    def won(self) -> Decimal:
        return self.prize + self.bounties + self.side_pots

    @property
    def spent(self) -> Decimal:
        return self.buyin_cost + self.rebuy_cost + self.addon_cost


@dataclass(frozen=True)
class Night:
    results: tuple[Result, ...]
    buy_in: Decimal = NOTHING
    pot: Decimal | None = None
    """The sum of the prizes, unless it is given."""
    paid_places: int | None = None
    """The last place with a prize, unless it is given."""
    players: int | None = None
    """Needed only where some who played have no result."""
    formula: str = ""
    keeps_points: bool = False
    """Whether its own formula and brought points count, and not the season's way."""
    weight: int = 1
    figures: Figures | None = None
    """As a result's. Only a game or a save has them, and none that 1.1.0 stored.

    Such a save gets empty ones when its secretary lets a formula count that 1.1.0 could not read.
    """

    @property
    def field_size(self) -> int:
        last_place = max((result.place or 0 for result in self.results), default=0)
        return max(self.players or 0, len(self.results), last_place)

    def without_guests(self) -> "Night":
        """As if the members had played alone, for the same prize pool."""
        members = [result for result in self.results if not result.is_guest]
        gone = sorted(one.place for one in self.results if one.is_guest and one.place)
        paid = self.paid_places
        return replace(
            self,
            results=tuple(replace(one, place=moved_up(one.place, gone)) for one in members),
            players=self.field_size - len(self.results) + len(members),
            pot=sum((one.prize for one in self.results), NOTHING) if self.pot is None else self.pot,
            paid_places=paid and paid - bisect_left(gone, paid + 1),
        )


def moved_up(place: int | None, gone: Sequence[int]) -> int | None:
    """A place, once those in these places have gone. They come in order.

    >>> [moved_up(place, [1, 3]) for place in (2, 3, 5, None)]
    [1, 2, 3, None]
    """
    return place and max(1, place - bisect_left(gone, place))
