"""Points and knock-outs as whole ten-thousandths, in which no sum can lose a fraction."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

UNIT = 10_000
MOST_POINTS = 1_000_000_000
MOST_UNITS = MOST_POINTS * UNIT


def to_units(value: Decimal | float) -> int:
    """Halves go away from zero.

    >>> to_units(2), to_units(1 / 3), to_units(Decimal("-0.00005"))
    (20000, 3333, -1)
    """
    if value == (whole := int(value)):
        return whole * UNIT
    return int((Decimal(str(value)) * UNIT).to_integral_value(ROUND_HALF_UP))


def from_units(units: int) -> Decimal:
    """
    >>> str(from_units(1_000_000)), str(from_units(25_000))
    ('100', '2.5')
    """
    return Decimal(units) / UNIT


def as_number(units: int) -> int | float:
    """As JSON should hold it.

    >>> as_number(30_000), as_number(3_333)
    (3, 0.3333)
    """
    return units / UNIT if units % UNIT else units // UNIT


def in_hundredths(units: int) -> int:
    """As people are shown it. Halves go away from zero.

    >>> in_hundredths(11_250), in_hundredths(-49)
    (11300, 0)
    """
    return (abs(units) + 50) // 100 * (100 if units > 0 else -100)


def decimals_needed(amounts: Iterable[int]) -> int:
    """The fewest decimals that show all of these, to the hundredth.

    >>> decimals_needed([10_000, 25_000]), decimals_needed([3_333]), decimals_needed([9_999])
    (1, 2, 0)
    """
    fractions = {in_hundredths(units) % UNIT for units in amounts}
    return max((len(f"{fraction:04}".rstrip("0")) for fraction in fractions), default=0)
