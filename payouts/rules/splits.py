"""Exact shares of a sum, turned into amounts that can be handed over."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import pairwise

from payouts.rules.money import CENT, from_cents, nearest, steps_down_from, to_cents


@dataclass(frozen=True, slots=True)
class Split:
    """What each player gets, in the order of the stacks: at `step`, and to the nearest cent."""

    amounts: tuple[Decimal, ...]
    exact: tuple[Decimal, ...]
    step: Decimal

    @property
    def is_even(self) -> bool:
        """Whether only the rounding sets the amounts apart."""
        return len(set(self.exact)) == 1


def round_split(
    shares: Sequence[Fraction], stacks: Sequence[int], total: int, coarsest: Decimal
) -> Split:
    """Round shares of `total` cents at the coarsest step that is fair to everybody."""
    biggest_first = sorted(range(len(stacks)), key=lambda player: -stacks[player])
    exact = _rounded(shares, 1)
    for step in steps_down_from(coarsest):
        amounts = _rounded(shares, to_cents(step))
        amounts[biggest_first[0]] += total - sum(amounts)
        if _is_near(amounts, shares, to_cents(step)) and _keeps_order(amounts, stacks):
            return Split(_as_money(amounts), _as_money(exact), step)
    amounts = _spread_odd_cents(shares, biggest_first, total)
    return Split(_as_money(amounts), _as_money(exact), CENT)


def _rounded(shares: Sequence[Fraction], step: int) -> list[int]:
    return [nearest(share.numerator, share.denominator, step) for share in shares]


def _as_money(amounts: Sequence[int]) -> tuple[Decimal, ...]:
    return tuple(map(from_cents, amounts))


def _is_near(amounts: Sequence[int], shares: Sequence[Fraction], step: int) -> bool:
    return all(
        amount >= 0 and amount - step <= share <= amount + step
        for amount, share in zip(amounts, shares, strict=True)
    )


def _keeps_order(amounts: Sequence[int], stacks: Sequence[int]) -> bool:
    by_stack = sorted(zip(stacks, amounts, strict=True))
    return all(less <= more for (_, less), (_, more) in pairwise(by_stack))


def _spread_odd_cents(
    shares: Sequence[Fraction], biggest_first: Sequence[int], total: int
) -> list[int]:
    """For when even the odd cents are too many for one player: nobody takes more than one.

    Spare cents go to the biggest stacks that were rounded down, and missing ones come from the
    smallest that were rounded up.
    """
    amounts = _rounded(shares, 1)
    spare = total - sum(amounts)
    if spare > 0:
        movable = [player for player in biggest_first if amounts[player] < shares[player]]
    else:
        movable = [player for player in biggest_first[::-1] if amounts[player] > shares[player]]
    for player in movable[: abs(spare)]:
        amounts[player] += 1 if spare > 0 else -1
    return amounts
