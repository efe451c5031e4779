"""The names that a formula may use, and their values on a night."""

from collections.abc import Callable, Collection, Iterable
from decimal import Decimal

from clubs.rules.nights import Night, Result
from clubs.rules.points import UNIT

Figure = float | Decimal


def _paid_places(night: Night) -> int:
    if night.paid_places is not None:
        return night.paid_places
    return max((result.place or 0 for result in night.results if result.prize), default=0)


def _total(field: str) -> Callable[[Night], Figure]:
    return lambda night: sum(getattr(result, field) for result in night.results)


_OF_THE_FIELD: dict[str, Callable[[Night], Figure]] = {
    "n": lambda night: night.field_size,
    "buyins": lambda night: night.field_size + _total("reentries")(night),
    "pot": lambda night: _total("prize")(night) if night.pot is None else night.pot,
    "totalRebuys": _total("rebuys"),
    "totalAddOns": _total("addons"),
    "totalBuyinsAmount": _total("buyin_cost"),
    "totalRebuysAmount": _total("rebuy_cost"),
    "totalAddOnsAmount": _total("addon_cost"),
    "inTheMoneyRank": _paid_places,
    "defaultBuyinFee": lambda night: night.buy_in,
}
_OF_THE_PLAYER: dict[str, Callable[[Result], Figure]] = {
    "numberOfHits": lambda result: result.knockouts / UNIT,
    "numberOfRebuys": lambda result: result.rebuys,
    "reentries": lambda result: result.reentries,
    "numberOfAddOns": lambda result: result.addons,
    "buyinCost": lambda result: result.buyin_cost,
    "rebuyCost": lambda result: result.rebuy_cost,
    "addOnCost": lambda result: result.addon_cost,
    "totalCost": lambda result: result.spent,
    "prizeWinnings": lambda result: result.prize,
    "bountyWinnings": lambda result: result.bounties,
    "totalWinnings": lambda result: result.won,
    "take": lambda result: result.won - result.spent,
    "roundOut": lambda result: result.round_out,
}
_OF_THE_PLACE = ("rank", "position", "inTheMoney")
_CONSTANTS = {"true": 1.0, "false": 0.0}
_OTHER_NAMES = {
    "n": ("numberOfPlayers",),
    "buyins": ("entries",),
    "pot": ("prizePool", "pp"),
    "totalRebuys": ("totalNumberOfRebuys", "tnr"),
    "totalAddOns": ("totalNumberOfAddOns", "tna"),
    "inTheMoneyRank": ("mr",),
    "rank": ("r",),
    "numberOfHits": ("nh",),
    "numberOfRebuys": ("rebuys", "nr"),
    "numberOfAddOns": ("addons", "na"),
    "buyinCost": ("bc",),
    "rebuyCost": ("rc",),
    "addOnCost": ("ac",),
    "totalCost": ("tc",),
    "prizeWinnings": ("pw",),
    "bountyWinnings": ("bw",),
    "totalWinnings": ("tw",),
    "take": ("t",),
    "inTheMoney": ("m", "placed"),
    "roundOut": ("ro",),
}

# Every spelling, and the variable that it stands for.
VARIABLES = {
    spelling: name
    for name in (*_OF_THE_FIELD, *_OF_THE_PLAYER, *_OF_THE_PLACE, *_CONSTANTS)
    for spelling in (name, *_OTHER_NAMES.get(name, ()))
}


def of_the_field(night: Night) -> dict[str, float]:
    return _CONSTANTS | {name: float(value(night)) for name, value in _OF_THE_FIELD.items()}


def of_the_player(result: Result, names: Iterable[str]) -> dict[str, float]:
    """Only these names, so that players who differ in nothing that counts are worked out once."""
    return {name: float(_OF_THE_PLAYER[name](result)) for name in names if name in _OF_THE_PLAYER}


def mixes_place_and_player(names: Collection[str]) -> bool:
    return any(name in names for name in _OF_THE_PLACE) and any(
        name in names for name in _OF_THE_PLAYER
    )


def of_the_place(place: int, field: dict[str, float]) -> dict[str, float]:
    values = (place, field["n"] - place + 1, place <= field["inTheMoneyRank"])
    return dict(zip(_OF_THE_PLACE, map(float, values), strict=True))
