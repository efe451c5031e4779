"""Points and nights in the reader's language."""

from functools import lru_cache

from babel.numbers import format_decimal
from django.utils.translation import get_language

from blindup.common import formats
from clubs.rules.points import decimals_needed, from_units, in_hundredths


def points(units: int, decimals: int | None = None) -> str:
    """With this many decimals, or else as few as it needs. Never more than two."""
    places = decimals_needed([units]) if decimals is None else decimals
    return _points(in_hundredths(units), places, get_language())


def signed(units: int, decimals: int | None = None) -> str:
    return ("+" if units >= 0 else "−") + points(abs(units), decimals)


def knockouts(units: int) -> str:
    """Three thirds read as 1."""
    return points(round(units, -2))


# A season's table repeats a few figures thousands of times.
@lru_cache(maxsize=10_000)
def _points(units: int, decimals: int, _language: str) -> str:
    pattern = "#,##0." + "0" * decimals if decimals else "#,##0"
    return format_decimal(from_units(units), pattern, locale=formats.current_locale())
