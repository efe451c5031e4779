"""The names that a formula may use, and their values on a night."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from decimal import Decimal

from clubs.rules.formulas.functions import Scope
from clubs.rules.nights import Night, Result
from clubs.rules.points import UNIT

Figure = float | Decimal
Player = tuple[tuple[str, float], ...]

USUAL_FINAL_TABLE = 9


def _paid_places(night: Night) -> int:
    if night.paid_places is not None:
        return night.paid_places
    return max((result.place or 0 for result in night.results if result.prize), default=0)


def _usual_fee(night: Night) -> float:
    return max(0, round(float(night.buy_in) - (night.figures or {}).get("buyinBounty", 0), 2))


def _total(field: str) -> Callable[[Night], Figure]:
    return lambda night: sum(getattr(result, field) for result in night.results)


def _total_of(name: str) -> Callable[[Night], Figure]:
    return lambda night: round(sum(_figure(result, name) for result in night.results), 2)


def _figure(result: Result, name: str) -> float:
    if result.figures and name in result.figures:
        return float(result.figures[name])
    return float(_OF_THE_PLAYER[name](result)) if name in _OF_THE_PLAYER else 0.0


# Every night has these. A result's `figures` say better where a cost includes a bounty.
_OF_THE_FIELD: dict[str, Callable[[Night], Figure]] = {
    "n": lambda night: night.field_size,
    "buyins": lambda night: night.field_size + _total("reentries")(night),
    "pot": lambda night: _total("prize")(night) if night.pot is None else night.pot,
    "totalRebuys": _total("rebuys"),
    "totalAddOns": _total("addons"),
    "totalBuyinsAmount": _total_of("bc"),
    "totalRebuysAmount": _total_of("rc"),
    "totalAddOnsAmount": _total("addon_cost"),
    "inTheMoneyRank": _paid_places,
    "defaultBuyinFee": _usual_fee,
    "entryPrice": lambda night: night.buy_in,
    "numberOfLeagueMembers": lambda night: night.field_size - _total("is_guest")(night),
    "true": lambda _night: 1,
    "false": lambda _night: 0,
}
_OF_THE_PLAYER: dict[str, Callable[[Result], Figure]] = {
    "numberOfHits": lambda result: result.knockouts / UNIT,
    "numberOfRebuys": lambda result: result.rebuys,
    "reentries": lambda result: result.reentries,
    "numberOfAddOns": lambda result: result.addons,
    "bc": lambda result: result.buyin_cost,
    "rc": lambda result: result.rebuy_cost,
    "addOnCost": lambda result: result.addon_cost,
    "totalCost": lambda result: result.spent,
    "prizeWinnings": lambda result: result.prize,
    "bountyWinnings": lambda result: round(float(result.bounties) - _figure(result, "bmk"), 2),
    "totalWinnings": lambda result: result.won,
    "take": lambda result: result.won - result.spent,
    "roundOut": lambda result: result.round_out,
    "inLeague": lambda result: not result.is_guest,
    "totalRake": lambda result: round(sum(_figure(result, one) for one in ("br", "rr", "ar")), 2),
}
_OF_THE_PLACE = ("rank", "position", "inTheMoney", "finalTable", "leagueRank")

# Only a game or a save has these. A result's are stored by the thousand, so by their short names.
_RECORDED_OF_THE_PLAYER = ("playingTime", "nbc", "bcc", "nb", "nbk", "bmk", "br", "rr", "ar")
_RECORDED_TOTALS = {
    "bountyTotal": "bcc",
    "totalBuyinsRake": "br",
    "totalRebuysRake": "rr",
    "totalAddOnsRake": "ar",
}
_RECORDED_OF_THE_FIELD = (
    *("guaranteedPot", "preGuaranteedPot", "houseAdds", "houseContribution"),
    *("defaultBuyinChips", "defaultRebuyChips", "defaultAddOnChips"),
    *("defaultBuyinRake", "defaultRebuyRake", "defaultAddOnRake"),
    *("defaultRebuyFee", "defaultAddOnFee", "totalFixedRake", "fixedRake"),
    *("totalBuyinsChips", "totalRebuysChips", "totalAddOnsChips", "chipCount"),
    "finalTableSize",
)
_RECORDED = (*_RECORDED_OF_THE_PLAYER, *_RECORDED_TOTALS, *_RECORDED_OF_THE_FIELD)
_PERSONAL = {*_OF_THE_PLAYER, *_RECORDED_OF_THE_PLAYER}

_OTHER_NAMES = {
    "n": ("numberOfPlayers",),
    "buyins": ("entries",),
    "pot": ("prizePool", "pp"),
    "totalRebuys": ("totalNumberOfRebuys", "tnr"),
    "totalAddOns": ("totalNumberOfAddOns", "tna"),
    "inTheMoneyRank": ("mr",),
    "numberOfLeagueMembers": ("nm",),
    "rank": ("r",),
    "numberOfHits": ("nh",),
    "numberOfRebuys": ("rebuys", "nr"),
    "numberOfAddOns": ("addons", "na"),
    "bc": ("buyinCost",),
    "rc": ("rebuyCost",),
    "addOnCost": ("ac",),
    "totalCost": ("tc",),
    "prizeWinnings": ("pw",),
    "bountyWinnings": ("bw",),
    "totalWinnings": ("tw",),
    "take": ("t",),
    "inTheMoney": ("m", "placed"),
    "roundOut": ("ro",),
    "totalRake": ("tr",),
    "nbc": ("numberOfBountyChips",),
    "bcc": ("bountyChipCost",),
    "nb": ("numberOfBountiesWon",),
    "nbk": ("numberOfBountiesKept",),
    "bmk": ("bountyMoneyKept",),
    "br": ("buyinRake",),
    "rr": ("rebuyRake",),
    "ar": ("addOnRake",),
}

# Every spelling, and the variable that it stands for.
VARIABLES = {
    spelling: name
    for name in (*_OF_THE_FIELD, *_OF_THE_PLAYER, *_OF_THE_PLACE, *_RECORDED)
    for spelling in (name, *_OTHER_NAMES.get(name, ()))
}
# Stored formulas may have these as names of their own, so one that a formula assigns is its own.
YIELDING = {
    *_RECORDED,
    *("entryPrice", "numberOfLeagueMembers", "inLeague", "leagueRank", "finalTable", "totalRake"),
    *("buyins", "reentries"),
}


class Values:
    """Of these names alone, so that players who differ in nothing that counts are run once."""

    def __init__(self, night: Night, names: Collection[str]) -> None:
        wanted = {*names, "n", "inTheMoneyRank", "finalTableSize"}
        self._personal = _PERSONAL & (wanted | {"inLeague"} if "leagueRank" in names else wanted)
        self._guests = sorted(one.place for one in night.results if one.is_guest and one.place)
        known: dict[str, Figure] = {"finalTableSize": USUAL_FINAL_TABLE}
        known |= {name: of(night) for name, of in _OF_THE_FIELD.items() if name in wanted}
        for name in wanted & _RECORDED_TOTALS.keys():
            known[name] = _total_of(_RECORDED_TOTALS[name])(night)
        known |= night.figures or {}
        self._field = {name: float(known[name]) for name in wanted & known.keys()}

    def of_the_player(self, result: Result) -> Player:
        return tuple((name, _figure(result, name)) for name in self._personal)

    def scope(self, player: Player, place: int) -> Scope:
        scope = self._field | dict(player)
        scope["rank"] = float(place)
        scope["position"] = scope["n"] - place + 1
        scope["inTheMoney"] = float(place <= scope["inTheMoneyRank"])
        scope["finalTable"] = float(place <= scope["finalTableSize"])
        scope["leagueRank"] = scope.get("inLeague", 0.0) * (
            place - bisect_left(self._guests, place)
        )
        return scope


def unrecorded(figures: Mapping[str, float] | None) -> set[str]:
    """The variables that a night with these figures says nothing of."""
    if not figures:
        return {*_RECORDED, "totalRake", "finalTable"}
    lacking = set(_RECORDED_OF_THE_FIELD) - figures.keys()
    return lacking | {"finalTable"} if "finalTableSize" in lacking else lacking


def mixes_place_and_player(names: Collection[str]) -> bool:
    is_personal = "leagueRank" in names or not _PERSONAL.isdisjoint(names)
    return is_personal and any(name in names for name in _OF_THE_PLACE)
