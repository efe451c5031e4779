"""What each place wins, for a plan and for a game alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from typing import TypeVar

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from payouts.rules.money import NOTHING, percent_of
from payouts.rules.places import MOST_PLACES, suggested_places
from payouts.rules.prize_list import ListedPrize
from payouts.rules.prize_table import shares_at
from payouts.rules.prizes import split_pool
from payouts.rules.shares import shares_for
from payouts.rules.terms import Terms

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True, kw_only=True)
class Awards:
    """Everything by place, first place first. `prizes` and `exact` end with the last money."""

    places: int
    prizes: tuple[Decimal, ...]
    # The prizes before rounding, to the cent.
    exact: tuple[Decimal, ...]
    step: Decimal
    # The percentage of each place that is paid by one.
    shares: tuple[Decimal | None, ...]
    things: tuple[str, ...]
    warnings: tuple[Problem, ...] = ()


def award_prizes(pool: Decimal, entries: int, terms: Terms, people: int | None = None) -> Awards:
    """Pay the whole pool, to no more places than there are people. Re-entries make them fewer.

    >>> seats = Terms(prize_list=(ListedPrize(amount=Decimal(110)),) * 3)
    >>> [str(prize) for prize in award_prizes(Decimal(400), 20, seats).prizes]
    ['110.00', '110.00', '110.00', '70.00']
    """
    players = people or entries
    if terms.prize_table:
        terms = replace(terms, places=None, shares=shares_at(terms.prize_table, entries))
    awards = _awards(pool, entries, players, terms)
    asked = len(terms.prize_list) or len(terms.shares) or terms.places or 0
    if not 0 < players < asked:
        return awards
    warning = Problem(
        "too_many_places", _("There are more places than players, so fewer are paid.")
    )
    return replace(awards, warnings=(warning, *awards.warnings))


def _awards(pool: Decimal, entries: int, players: int, terms: Terms) -> Awards:
    most = min(players, MOST_PLACES)
    if not terms.prize_list or not most:
        asked = len(terms.shares) or terms.places or suggested_places(entries)
        return _by_shares(pool, min(asked, most), terms)
    if any(prize.has_money for prize in terms.prize_list):
        awards = _by_list(pool, most, terms)
    else:
        shares = shares_at(terms.prize_table, entries)
        usual = min(len(shares) or suggested_places(entries), most) if pool else 0
        awards = _by_shares(pool, usual, replace(terms, shares=shares))
    things = [prize.thing for prize in terms.prize_list[:most]]
    places = max(len(awards.prizes), len(things))
    return replace(
        awards,
        places=places,
        things=_padded(things, places, ""),
        shares=_padded(awards.shares, places, None),
    )


def _by_shares(pool: Decimal, places: int, terms: Terms) -> Awards:
    payout = split_pool(pool, places, terms.rounding, terms.shares, auto=terms.auto_rounding)
    paid = len(payout.prizes) or places
    shares = shares_for(paid, terms.shares) if paid else ()
    return Awards(
        places=places,
        prizes=payout.prizes,
        exact=tuple(percent_of(pool, share) for share in shares[: len(payout.prizes)]),
        step=payout.step,
        shares=_padded(shares, places, None),
        things=("",) * places,
    )


def _by_list(pool: Decimal, most: int, terms: Terms) -> Awards:
    listed = terms.prize_list
    # One place more than is listed, for what a satellite has left over.
    prizes, rest = [NOTHING] * (len(listed) + 1), pool
    for index, prize in enumerate(listed):
        prizes[index] += min(prize.amount or NOTHING, rest)
        rest -= prizes[index]
    exact = prizes.copy()

    shares = {index: prize.share for index, prize in enumerate(listed) if prize.share}
    largest_first = sorted(shares, key=lambda index: -shares[index])
    split = _by_shares(rest, len(shares), replace(terms, shares=tuple(shares.values())))
    for index, rounded, unrounded in zip(largest_first, split.prizes, split.exact, strict=False):
        prizes[index], exact[index] = rounded, unrounded
    if not shares:
        after = 1 + max(index for index, prize in enumerate(listed) if prize.has_money)
        prizes[after] = exact[after] = rest + NOTHING

    paid = _among(most, prizes)
    return replace(
        split,
        prizes=paid,
        exact=_padded(_among(most, exact), len(paid), NOTHING),
        shares=tuple(prize.share for prize in listed),
        warnings=tuple(_warnings(pool, listed, paid)),
    )


def _among(players: int, prizes: Sequence[Decimal]) -> tuple[Decimal, ...]:
    """Money for a place that nobody can fill goes to first."""
    paid = [prizes[0] + sum(prizes[players:]), *prizes[1:players]]
    while paid and not paid[-1]:
        paid.pop()
    return tuple(paid)


def _warnings(
    pool: Decimal, listed: Sequence[ListedPrize], paid: Sequence[Decimal]
) -> Iterator[Problem]:
    amounts = sum(prize.amount or NOTHING for prize in listed)
    if amounts > pool:
        message = _("The amounts need a pool of %(needed)s, so they are paid from the top down.")
        yield Problem("prizes_short", message, needed=amounts)
    elif amounts and amounts == pool and any(prize.share for prize in listed):
        message = _("The amounts take the whole pool, which leaves nothing for the shares.")
        yield Problem("prizes_short", message)
    # A place that wins only a thing is not outdone by money below it.
    with_money = [
        (place, prize)
        for place, prize in enumerate(paid, start=1)
        if prize or listed[place - 1].has_money
    ]
    for (above, more), (below, less) in pairwise(with_money):
        if less > more:
            message = _("Place %(below)s gets more money than place %(above)s.")
            yield Problem("prizes_out_of_order", message, below=below, above=above)
            return


def _padded(values: Sequence[_T], length: int, filler: _T) -> tuple[_T, ...]:
    return (*values[:length], *[filler] * (length - len(values)))
