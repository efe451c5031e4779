"""Whether a box of chips can pay a set of amounts exactly.

When each value divides the next, as in most cases, the bounds here are exact and the search never
turns back. Other values (10 beside 25) make it a packing problem, so the work is capped.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import gcd
from operator import mul

# A number of chips for each value, from the smallest value up.
Counts = tuple[int, ...]
# Pairs of an amount and how many times it is paid.
Payments = tuple[tuple[int, int], ...]

FULL_EFFORT = 60_000
QUICK_EFFORT = 600


class OutOfEffort(Exception):
    pass


@dataclass(slots=True)
class Effort:
    """The steps that a search may still take."""

    steps: int

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfEffort


def larger_units(values: Sequence[int]) -> list[int]:
    """For each value, the step in which the larger ones pay; 0 where there are none.

    >>> larger_units((10, 25, 100))
    [25, 100, 0]
    """
    return [gcd(*values[index + 1 :]) for index in range(len(values))]


def spare_value(values: Sequence[int], bank: Counts, payments: Payments) -> list[int]:
    """For each value, what it and the smaller chips are worth beyond what only they can pay."""
    held = accumulate(map(mul, values, bank))
    return [
        worth - sum(times * (amount % unit if unit else amount) for amount, times in payments)
        for worth, unit in zip(held, larger_units(values), strict=True)
    ]


def ways_to_pay(
    amount: int, values: Sequence[int], most: Counts, ceilings: Sequence[int], effort: Effort
) -> Iterator[Counts]:
    """Every way to make the amount, the one with the largest chips first.

    Each value gives at most `most` chips, worth at most its ceiling along with the smaller ones.
    """
    reach = [0]
    for value, count, ceiling in zip(values, most, ceilings, strict=True):
        reach.append(min(reach[-1] + value * count, ceiling))
    units = [1, *accumulate(values, gcd)]
    dead_ends: set[tuple[int, int]] = set()

    def ways(kinds: int, left: int) -> Iterator[Counts]:
        if not kinds:
            yield ()
        elif left % units[kinds] == 0 and left <= reach[kinds] and (kinds, left) not in dead_ends:
            value, found = values[kinds - 1], False
            fewest = max(0, -((reach[kinds - 1] - left) // value))
            for count in range(min(most[kinds - 1], left // value), fewest - 1, -1):
                effort.spend()
                for smaller in ways(kinds - 1, left - count * value):
                    found = True
                    yield (*smaller, count)
            if not found:
                dead_ends.add((kinds, left))

    return ways(len(values), amount)


def left_after(
    values: Sequence[int], bank: Counts, payments: Payments, effort: Effort
) -> Counts | None:
    """The bank once everything is paid, in large chips where it has them; None if it cannot be."""
    seen: set[tuple[Counts, Payments]] = set()
    path = [iter([(bank, payments)])]
    while path:
        state = next(path[-1], None)
        if state is None:
            path.pop()
        elif not state[1]:
            return state[0]
        elif state not in seen:
            seen.add(state)
            path.append(_next_batches(values, *state, effort))
    return None


def take(bank: Counts, way: Counts, times: int) -> Counts:
    return tuple(held - count * times for held, count in zip(bank, way, strict=True))


def _next_batches(
    values: Sequence[int], bank: Counts, payments: Payments, effort: Effort
) -> Iterator[tuple[Counts, Payments]]:
    """What can be left after paying the first amount, once or more, in one way."""
    effort.spend(3 * len(values))
    (amount, times), *later = payments
    if min(spare_value(values, bank, payments)) < 0:
        return
    ceilings = spare_value(values, bank, ((amount, times - 1), *later))
    for way in ways_to_pay(amount, values, bank, ceilings, effort):
        most = min(times, *(held // count for held, count in zip(bank, way, strict=True) if count))
        for paid in range(most, 0, -1):
            effort.spend(len(values))
            still = [(amount, times - paid)] if paid < times else []
            yield take(bank, way, paid), (*still, *later)
