"""The Independent Chip Model (Malmuth-Harville), free of floating-point noise."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from math import prod

from payouts.rules.race import ERROR_BOUND, race_equities

# As many as a final table of nine different stacks has.
_MOST_EXACT_STATES = 512


def icm_equities(stacks: Sequence[int], prizes: Sequence[int]) -> list[Fraction]:
    """Each stack's worth in cents, given the prizes in cents, largest first.

    Rounding changes at multiples of half a cent. If the integral puts an equity too near to one,
    it is worked out again in fractions. In too large a field it is taken to be that multiple.

    >>> [str(equity) for equity in icm_equities([3, 1], [12, 2])]
    ['19/2', '9/2']
    """
    doubt = ERROR_BOUND * sum(prizes)
    by_stack = dict(zip(stacks, race_equities(stacks, prizes), strict=True))
    sizes = sorted(by_stack, reverse=True)
    estimates = list(accumulate((by_stack[size] for size in sizes), min))
    settled = [_on_half_cent(estimate, doubt) for estimate in estimates]

    groups = Counter(stacks)
    in_doubt = any((2 * equity).is_integer() for equity in settled)
    if in_doubt and prod(count + 1 for count in groups.values()) <= _MOST_EXACT_STATES:
        equities = _in_fractions(groups, prizes)
    else:
        equities = dict(zip(sizes, map(Fraction, settled), strict=True))
    return [equities[stack] for stack in stacks]


def _on_half_cent(estimate: float, doubt: float) -> float:
    nearest = round(2 * estimate) / 2
    return nearest if abs(estimate - nearest) <= doubt else estimate


def _in_fractions(groups: Counter[int], prizes: Sequence[int]) -> dict[int, Fraction]:
    """Award one place after another. A state counts the players of each stack still unplaced."""
    won = dict.fromkeys(groups, Fraction(0))
    chances = {tuple(groups.values()): Fraction(1)}
    for prize in prizes:
        following: defaultdict[tuple[int, ...], Fraction] = defaultdict(Fraction)
        takes = dict.fromkeys(groups, Fraction(0))
        for state, chance in chances.items():
            held = [stack * count for stack, count in zip(groups, state, strict=True)]
            for index, stack in enumerate(groups):
                if held[index]:
                    onward = chance * Fraction(held[index], sum(held))
                    takes[stack] += onward
                    following[(*state[:index], state[index] - 1, *state[index + 1 :])] += onward
        won = {stack: won[stack] + prize * takes[stack] for stack in groups}
        chances = following
    return {stack: won[stack] / count for stack, count in groups.items()}
