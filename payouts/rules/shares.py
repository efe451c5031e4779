"""The part of the pool that each place takes, in percent."""

import re
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

from blindup.common.problems import Figure, Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.typed_input import read_decimal, tidy
from payouts.rules.places import MOST_PLACES

SHARE_TABLES = tuple(
    tuple(map(Decimal, shares.split()))
    for shares in (
        "100",
        "65 35",
        "50 30 20",
        "45 27 17 11",
        "40 25 16 11 8",
        "37 22 15 11 8 7",
        "35 21 14 10 8 6.5 5.5",
        "33.5 19.5 13 9.5 7.5 6.5 5.5 5",
        "32 18 12 9 7.5 6.5 5.5 5 4.5",
    )
)
_DECAY = 0.9
_MOST_DECIMALS = 6
_LONGEST_SHARES = 20 * MOST_PLACES

# A dash parts two shares only where it cannot be a minus sign.
_SEPARATOR = r" [-–] |(?<=[\d%])[-–]|[ ;/|:+%·•]"
_ANY_COMMA = re.compile(rf"(?:{_SEPARATOR}|,)+")
_NO_DECIMAL_COMMA = re.compile(rf"(?:{_SEPARATOR}|,(?!\d)|(?<!\d),)+")


def shares_for(places: int, own: tuple[Decimal, ...] = ()) -> tuple[Decimal, ...]:
    """The organiser's shares where they reach this many places, else the usual ones.

    Own shares that reach further are cut short, and keep their proportions.
    """
    if len(own) < places:
        return _usual_shares(places)
    return _in_percent(sorted(own, reverse=True)[:places])


@lru_cache(maxsize=32)
def _usual_shares(places: int) -> tuple[Decimal, ...]:
    if places <= len(SHARE_TABLES):
        return SHARE_TABLES[places - 1]
    return _in_percent([Decimal(place**-_DECAY) for place in range(1, places + 1)])


def _in_percent(weights: list[Decimal]) -> tuple[Decimal, ...]:
    total = sum(weights)
    return tuple(weight * 100 / total for weight in weights)


def read_shares(text: str) -> tuple[Decimal, ...]:
    """Read percentages, first place first. Their total tells what a comma means.

    >>> read_shares("50,30,20") == read_shares("50% / 30% / 20%") == (50, 30, 20)
    True
    >>> read_shares("62,5 37,5")
    (Decimal('62.5'), Decimal('37.5'))
    """
    if len(text) > _LONGEST_SHARES:
        raise _too_many()
    typed = tidy(text).removesuffix(".")
    readings = []
    for separator in (_ANY_COMMA, _NO_DECIMAL_COMMA):
        with suppress(Problem):
            parts = filter(None, separator.split(typed))
            readings.append(tuple(read_decimal(part, below_a_thousand=True) for part in parts))
    if not any(readings):
        raise Problem("not_shares", _("Enter a percentage for each place, such as 50, 30, 20."))
    shares = min(readings, key=lambda one: (abs(sum(one, Decimal(0)) - 100), not all(one)))
    check_shares(shares)
    if any(above < below for above, below in pairwise(shares)):
        raise Problem(
            "shares_order", _("Start with first place: no share may exceed the one before it.")
        )
    return shares


def check_shares(shares: tuple[Decimal, ...]) -> None:
    if len(shares) > MOST_PLACES:
        raise _too_many()
    if (total := sum(shares, Decimal(0))) != 100:
        raise Problem(
            "shares_total",
            _("The shares must add up to 100. These add up to %(total)s."),
            total=Figure(total.normalize()),
        )
    if not all(shares):
        raise Problem("zero_share", _("Leave out the places that have a share of 0."))
    if any(share != round(share, _MOST_DECIMALS) for share in shares):
        raise Problem(
            "too_precise", _("Enter shares with at most %(most)s decimals."), most=_MOST_DECIMALS
        )


def _too_many() -> Problem:
    return Problem("too_many_shares", _("Enter at most %(most)s shares."), most=MOST_PLACES)
