"""A save's places and prizes. A chop is any bust of several at once, or a deal."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from clubs.importing.readers.save_parts import Part, total
from clubs.rules.nights import NOTHING

# A chop's portions, by the ids of their players.
Chop = dict[str, Part]


@dataclass
class Award:
    cash: Decimal = NOTHING
    points: Decimal = NOTHING


def read_chop(chop: Part, players: Mapping[str, object]) -> Chop:
    """A portion is of the player whose id it holds, or under whose id it stands."""
    return {
        name: portion
        for key, portion in chop["Portions"].pairs()
        for name in [one.id() for one in (key, *portion.items()) if one.id() in players][:1]
    }


def stands(chop: Chop, out_at: Mapping[str, int]) -> bool:
    """Those who went out together and then bought in again have shared nothing."""
    return len({out_at[name] for name in chop}) == 1 or bool(total(chop.values(), "CashReal"))


def places(out_at: Sequence[tuple[str, int]], chops: Iterable[Chop]) -> list[int]:
    """Of those who went out together, the lowest relative rank is best, and equal ones tie."""
    ranks = {name: one["RelativeRank"].number() for chop in chops for name, one in chop.items()}
    keys = [(at, -ranks.get(name, NOTHING)) for name, at in out_at]
    order = sorted(keys)
    return [len(order) - bisect_right(order, key) + 1 for key in keys]


def awards(
    prizes: Iterable[Part], chops: Iterable[Chop], place_of: Mapping[str, int]
) -> dict[str, Award]:
    """By player. A chop shares out the prizes of the places that it spans."""
    won: dict[str, Award] = defaultdict(Award)
    by_place = defaultdict(list)
    for prize in prizes:
        by_place[0 if prize["Type"] else prize["Recipient"].whole()].append(prize)
    for chop in chops:
        first = min(map(place_of.__getitem__, chop), default=0)
        shared = [one for at in range(first, first + len(chop)) for one in by_place.pop(at, ())]
        _share(chop, total(shared, "CalculatedAmount"), sum(map(_points, shared), NOTHING), won)
    for prize in (one for listed in by_place.values() for one in listed):
        winners = prize["AwardedToPlayers"].ids()
        for winner in winners:
            won[winner].cash += prize["CalculatedAmount"].number() / len(winners)
            won[winner].points += _points(prize) / len(winners)
    return won


def _share(chop: Chop, cash: Decimal, points: Decimal, won: dict[str, Award]) -> None:
    """Evenly, where the portions say nothing."""
    has_amounts = any(portion["CashReal"] for portion in chop.values())
    # Three thirds are written as 33.33 each, so they are taken as parts of their own sum.
    percent = total(chop.values(), "PointsPercent")
    whole = percent if abs(percent - 100) < 1 else 100
    for name, portion in chop.items():
        won[name].cash += portion["CashReal"].number() if has_amounts else cash / len(chop)
        share = portion["PointsPercent"].number() / whole if percent else Decimal(1) / len(chop)
        won[name].points += points * share


def _points(prize: Part) -> Decimal:
    return prize["CalculatedPoints"].number() or prize["Points"].number()
