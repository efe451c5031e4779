"""One starting stack for everyone out of a chip case, with enough left for the purchases."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import accumulate
from math import ceil
from operator import add, mul

from structure.planning import estimates
from structure.planning.chip_case.search import (
    FULL_EFFORT,
    Counts,
    Effort,
    OutOfEffort,
    Payments,
    larger_units,
    left_after,
    spare_value,
    take,
    ways_to_pay,
)
from structure.planning.chips import BROKEN_RULE, HANDFUL, pile_cost
from structure.planning.settings import Settings

# With fewer small chips than this, a player cannot post the blinds without asking for change.
FEWEST_SMALL_CHIPS = 4
_STARTS_KEPT = 100
_PILES_TRIED = 25


@dataclass(frozen=True, slots=True)
class Demand:
    """What an evening takes out of the case."""

    players: int
    stack: int
    purchases: Payments = ()
    # The value of which every stack must hold `FEWEST_SMALL_CHIPS`, if any.
    small_chip: int = 0

    @classmethod
    def of(cls, settings: Settings, small_chip: int = 0) -> "Demand":
        purchases = (
            (settings.bonus_chips, estimates.bonuses(settings)),
            (settings.stack, estimates.expected_reentries(settings)),
            (settings.chips_per_rebuy, ceil(estimates.expected_rebuys(settings))),
            (settings.addon_chips, ceil(estimates.expected_addons(settings))),
            *estimates.chips_of_charges(settings),
        )
        expected = tuple(pair for pair in purchases if all(pair))
        return cls(settings.players, settings.stack, expected, small_chip)

    @property
    def total(self) -> int:
        return self.players * self.stack + sum(amount * times for amount, times in self.purchases)


@dataclass(frozen=True, slots=True)
class Deal:
    """Each player's stack, and what is still in the case after the last purchase."""

    stack: Counts
    left: Counts


def any_deal(values: Sequence[int], bank: Counts, demand: Demand, effort: Effort) -> Deal | None:
    """A deal in the largest chips, if there is one."""
    if demand.small_chip:
        return _small_chips_first(values, bank, demand, effort)
    with suppress(OutOfEffort):
        effort.spend(3 * len(values))
        everything = ((demand.stack, demand.players), *demand.purchases)
        if min(spare_value(values, bank, everything)) >= 0:
            most, ceilings = _limits(values, bank, demand)
            stacks = ways_to_pay(demand.stack, values, most, ceilings, effort)
            return _first_deal(stacks, values, bank, demand, effort)
    return None


def handiest_deal(values: Sequence[int], bank: Counts, demand: Demand, chip: int) -> Deal | None:
    """The deal nearest to what hosts give out, when the blinds start in chips of this value."""
    possible = any_deal(values, bank, demand, Effort(FULL_EFFORT))
    if possible is None:
        return None
    with suppress(OutOfEffort):
        least = _small_chips(values, demand)
        handy = _handy_stacks(values, bank, demand, chip)
        stacks = (stack for stack in handy if min(take(stack, least, 1)) >= 0)
        return _first_deal(stacks, values, bank, demand, Effort(FULL_EFFORT)) or possible
    return possible


def _small_chips(values: Sequence[int], demand: Demand) -> Counts:
    return tuple(FEWEST_SMALL_CHIPS * (value == demand.small_chip) for value in values)


def _small_chips_first(
    values: Sequence[int], bank: Counts, demand: Demand, effort: Effort
) -> Deal | None:
    first = _small_chips(values, demand)
    left, rest = take(bank, first, demand.players), demand.stack - sum(map(mul, values, first))
    if min(rest, *left) < 0:
        return None
    deal = any_deal(values, left, replace(demand, stack=rest, small_chip=0), effort)
    return Deal(tuple(map(add, first, deal.stack)), deal.left) if deal else None


def _limits(values: Sequence[int], bank: Counts, demand: Demand) -> tuple[Counts, list[int]]:
    """One player's share of each value, and of the worth that the purchases can spare."""
    most = tuple(
        min(held // demand.players, demand.stack // value)
        for value, held in zip(values, bank, strict=True)
    )
    return most, [spare // demand.players for spare in spare_value(values, bank, demand.purchases)]


def _first_deal(
    stacks: Iterable[Counts], values: Sequence[int], bank: Counts, demand: Demand, effort: Effort
) -> Deal | None:
    for stack in stacks:
        left = left_after(values, take(bank, stack, demand.players), demand.purchases, effort)
        if left is not None:
            return Deal(stack, left)
    return None


def _handy_stacks(
    values: Sequence[int], bank: Counts, demand: Demand, chip: int
) -> Iterator[Counts]:
    """The best few stacks, best first, built pile by pile from the smallest value up."""
    most, ceilings = _limits(values, bank, demand)
    worth = list(accumulate(map(mul, values, most)))
    finished = []
    # Cost, the amount still to deal, and the piles so far.
    starts: list[tuple[int, int, Counts]] = [(0, demand.stack, ())]
    for index, (value, unit) in enumerate(zip(values, larger_units(values), strict=True)):
        longer: dict[int, tuple[int, int, Counts]] = {}
        for cost, left, piles in starts:
            fewest = max(0, -((worth[-1] - worth[index] - left) // value))
            room = min(left, ceilings[index] - (demand.stack - left)) // value
            for count in range(fewest, min(most[index], room, fewest + _PILES_TRIED) + 1):
                rest = left - count * value
                if rest and rest % unit:
                    continue
                added = _cost(count, value, chip, last=not rest, change=unit // value)
                option = (cost + added, rest, (*piles, count))
                if rest:
                    longer[rest] = min(option, longer.get(rest, option))
                else:
                    too_many = sum(piles) + count > HANDFUL
                    finished.append((option[0] + too_many * BROKEN_RULE, option[2]))
        starts = nsmallest(_STARTS_KEPT, longer.values())
    for _cost_of_stack, piles in nsmallest(_STARTS_KEPT, finished):
        yield piles + (0,) * (len(values) - len(piles))


def _cost(count: int, value: int, chip: int, *, last: bool, change: int) -> int:
    if value < chip:
        # No blind needs these, so they are only dealt to make up the amount.
        return count and 3 * BROKEN_RULE + count**2
    cannot_post = value == chip and not count
    cost = pile_cost(count, first=value == chip, last=last, change=change)
    return cost + cannot_post * 10 * BROKEN_RULE
