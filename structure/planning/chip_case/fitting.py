"""The night that a chip case can play: its stack, smallest chip, add-on and bonus, together."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from heapq import nsmallest
from math import gcd, log

from structure.planning.blinds import first_small_blind, ladder
from structure.planning.chip_case.deal import Demand, any_deal
from structure.planning.chip_case.search import QUICK_EFFORT, Effort
from structure.planning.colour_ups import most_in_play
from structure.planning.faults import SHALLOW_BIG_BLINDS
from structure.planning.rows import Row, amounts_of, levels_in
from structure.planning.settings import (
    EXTRA_CHIPS,
    FEWEST_CHIPS,
    LARGEST_SMALLEST_CHIP,
    MOST_CHIPS,
    Settings,
)

AMOUNTS = ("stack", "smallest_chip", *EXTRA_CHIPS)

_NIGHTS_TRIED = 150
# How much of the add-on and the bonus may be kept, and what the loss weighs. A stack half as deep
# weighs about 2, so they shrink before the stack gets shallow, and are dropped last of all.
_KEPT = {
    Fraction(1): 0,
    Fraction(2, 3): 0.4,
    Fraction(1, 2): 0.7,
    Fraction(1, 3): 1.1,
    Fraction(0): 5,
}
_DEPTH_WEIGHT = 3
_SIZE_WEIGHT = 0.1


def first_chip(settings: Settings, rows: Sequence[Row] = ()) -> int:
    """The largest chip of the case that pays every blind and ante, or 0 if none does."""
    step = gcd(settings.smallest_chip, *amounts_of(rows))
    return max((value for value in settings.case_values if step % value == 0), default=0)


def best_fit(
    wish: Settings, free: Collection[str] = AMOUNTS, own: Sequence[Row] = ()
) -> Settings | None:
    """The playable night nearest to the wish that the case covers, with the `free` amounts changed.

    It leaves room for every colour-up, so that it still fits when the levels change.
    """
    values, bank = wish.case_values, wish.case_counts
    limit = most_in_play(values, bank, values[:-1])
    nights = (
        (cost, night, demand)
        for cost, night in _playable_nights(wish, free, own, limit // wish.players)
        if (demand := Demand.of(night, first_chip(night, own))).total <= limit
    )
    for _cost, night, demand in nsmallest(_NIGHTS_TRIED, nights, key=lambda found: found[0]):
        if any_deal(values, bank, demand, Effort(QUICK_EFFORT)):
            return night
    return None


def smallest_nights(wish: Settings, free: Collection[str], own: Sequence[Row]) -> list[Settings]:
    """For each chip that can be the smallest, the playable night with the fewest chips in play."""
    found = []
    for chip in _chips(wish, free, own):
        stacks = _stacks(replace(wish, smallest_chip=chip), free, own, MOST_CHIPS)
        nights = (_resized(wish, free, chip, stack, Fraction(0)) for stack, _depth in stacks)
        if night := next(filter(None, nights), None):
            found.append(night)
    return found


def _playable_nights(
    wish: Settings, free: Collection[str], own: Sequence[Row], largest_stack: int
) -> Iterator[tuple[float, Settings]]:
    """Each with how far it is from the wish."""
    for chip in _chips(wish, free, own):
        for stack, depth in _stacks(replace(wish, smallest_chip=chip), free, own, largest_stack):
            cost = (
                _DEPTH_WEIGHT * max(0, log(wish.depth / depth))
                + _SIZE_WEIGHT * abs(log(stack / wish.stack))
                + _SIZE_WEIGHT**2 * abs(log(chip / wish.smallest_chip))
            )
            for kept, loss in _KEPT.items():
                if night := _resized(wish, free, chip, stack, kept):
                    yield cost + loss, night


def _chips(wish: Settings, free: Collection[str], own: Sequence[Row]) -> list[int]:
    if "smallest_chip" not in free:
        return [wish.smallest_chip] if first_chip(wish, own) else []
    step = gcd(*amounts_of(own))
    owned = wish.case_values
    paying = [value for value in owned if step % value == 0 and value <= LARGEST_SMALLEST_CHIP]
    return paying[-1:] if own else paying


def _stacks(
    wish: Settings, free: Collection[str], own: Sequence[Row], largest: int
) -> Iterator[tuple[int, int]]:
    """Round stacks that are deep enough, the smallest first, each with its depth in big blinds."""
    chip = wish.smallest_chip
    own_big_blind = levels_in(own)[0].big if own else 0
    full = max(wish.stack, 2 * wish.depth * chip, wish.depth * own_big_blind)
    if "stack" not in free:
        stacks: Sequence[int] = [wish.stack] if wish.stack >= FEWEST_CHIPS * chip else []
    else:
        highest = min(ladder(chip).at_least(full), largest, MOST_CHIPS)
        stacks = ladder(chip).between(FEWEST_CHIPS * chip, highest)
    for stack in stacks:
        depth = stack // (own_big_blind or 2 * first_small_blind(replace(wish, stack=stack)))
        if depth >= min(SHALLOW_BIG_BLINDS, wish.depth):
            yield stack, depth


def _resized(
    wish: Settings, free: Collection[str], chip: int, stack: int, kept: Fraction
) -> Settings | None:
    """The free extras keep their proportion to the stack. None if the chip cannot pay the rest."""

    def sized(name: str, share: Fraction) -> int:
        amount: int = getattr(wish, name) or 0
        if name not in free or not amount:
            return amount
        scaled = amount * share * stack / wish.stack
        if scaled in (0, amount) and scaled % chip == 0:
            return int(scaled)
        return max(ladder(chip).between(chip, min(int(scaled), MOST_CHIPS)), default=chip)

    rebuy = sized("rebuy_chips", Fraction(1))
    addon, bonus = sized("addon_chips", kept), sized("bonus_chips", kept)
    if gcd(stack, rebuy, addon, bonus, *(charge.chips for charge in wish.charges)) % chip:
        return None
    return replace(
        wish,
        stack=stack,
        smallest_chip=chip,
        rebuy_chips=rebuy or None,
        addon_chips=addon,
        bonus_chips=bonus,
    )
