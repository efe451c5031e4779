"""Amounts as whole cents, in which no sum can lose a fraction."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated, Any, Final, Literal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import MOST_COUNT, decimal, places_of, such_that
from blindup.common.typed_input import read_money

CENT = Decimal("0.01")
NOTHING = Decimal("0.00")
LARGEST_AMOUNT = Decimal(10**15)
_LARGEST_SUM = LARGEST_AMOUNT * MOST_COUNT

# What amounts may be rounded to, finest first. A cent is no rounding at all.
STEPS = (CENT, *map(Decimal, (1, 5, 10, 20, 50, 100)))

# The rounding that picks its own step, up to `COARSEST_AUTO_STEP`.
AUTO: Final = "auto"
COARSEST_AUTO_STEP = Decimal(10)

A_PRICE = decimal(0, LARGEST_AMOUNT, places=2)
A_STEP = such_that(lambda step: step in STEPS and places_of(step) <= 2)

Rounding = Decimal | Literal["auto"]
Price = Annotated[Decimal, A_PRICE]
Sum = Annotated[Decimal, decimal(0, _LARGEST_SUM, places=2)]
SignedSum = Annotated[Decimal, decimal(-_LARGEST_SUM, _LARGEST_SUM, places=2)]
PrizeShare = Annotated[Decimal, decimal(Decimal("0.000001"), 100, places=6)]
RoundingStep = Annotated[Decimal, A_STEP]


def to_cents(amount: Decimal) -> int:
    return int(amount * 100)


def from_cents(cents: int) -> Decimal:
    return cents * CENT


def percent_of(amount: Decimal, percent: Decimal) -> Decimal:
    """To the cent, halves up."""
    return (amount * percent / 100).quantize(CENT, ROUND_HALF_UP)


def read_step(text: str) -> Decimal:
    """One of `STEPS`.

    >>> read_step("10,00")
    Decimal('10')
    """
    try:
        return STEPS[STEPS.index(read_money(text))]
    except ValueError:
        message = _("Round to 1, 5, 10, 20, 50 or 100, or to 0.01 for no rounding.")
        raise Problem("not_a_step", message) from None


def read_rounding(text: str) -> Rounding:
    """One of `STEPS`, or `AUTO`, which is also how its word begins in every language."""
    return AUTO if text.strip().lower().startswith(AUTO) else read_step(text)


def rounding_terms(choice: Rounding) -> dict[str, Any]:
    """A choice of rounding as the two settings that keep it."""
    step = COARSEST_AUTO_STEP if choice == AUTO else choice
    return {"rounding": step, "auto_rounding": choice == AUTO}


def rounding_choice(rounding: Decimal, auto_rounding: bool) -> Rounding:
    return AUTO if auto_rounding else rounding


def steps_down_from(step: Decimal) -> list[Decimal]:
    """This step and the finer ones, coarsest first."""
    return [finer for finer in reversed(STEPS) if finer <= step]


def nearest(numerator: int, denominator: int, step: int) -> int:
    """The multiple of `step` that is nearest to a fraction, halves up.

    >>> nearest(150, 2, step=10), nearest(149, 2, step=10)
    (80, 70)
    """
    return (2 * numerator + denominator * step) // (2 * denominator * step) * step


def split_evenly(amount: Decimal, count: int) -> tuple[Decimal, ...]:
    """Equal parts, with the odd cents going to the first ones.

    >>> [str(part) for part in split_evenly(Decimal("10.01"), 3)]
    ['3.34', '3.34', '3.33']
    """
    each, odd = divmod(to_cents(amount), count)
    return tuple(from_cents(each + (index < odd)) for index in range(count))
