"""A night from a .tdt save of The Tournament Director, versions 3.0 to 3.7."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from blindup.cells.literals import Value, read_entry, too_much_in_a_save
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers import found
from clubs.importing.readers.found import Finding, FoundNight, Note, Person
from clubs.rules.formulas.parsing import LONGEST_FORMULA
from clubs.rules.nights import NOTHING, Night, Result
from clubs.rules.points import to_units
from payouts.rules.money import CENT

# A real save is under a megabyte, unless it holds sounds.
MOST_MEGABYTES = 20

# The year 3000, in milliseconds.
_LATEST_INSTANT = 32_503_680_000_000
_STILL_IN = _LATEST_INSTANT + 1
_LONGEST_ID = 64


@dataclass(frozen=True)
class Part:
    """An object in a save. What is missing is empty or 0: versions differ in what they omit."""

    value: Value
    name: str = "T"

    def __getitem__(self, key: str) -> "Part":
        return Part(self.value.get(key) if isinstance(self.value, dict) else None, key)

    def __bool__(self) -> bool:
        return bool(self.value)

    def items(self) -> list["Part"]:
        """Of a list, or of a map, which is an object or a list of pairs."""
        if isinstance(self.value, dict):
            return [Part(item, self.name) for item in self.value.values()]
        items = self.value if isinstance(self.value, list) else [self.value] if self else []
        return [Part(_without_key(item), self.name) for item in items]

    def text(self) -> str:
        return self.value.replace("\0", "").strip() if isinstance(self.value, str) else ""

    def number(self, most: int = found.MOST_FIGURE) -> Decimal:
        try:
            number = Decimal(str(self.value or 0))
            if abs(number) <= most:
                return number
        except ArithmeticError:
            pass
        text = _("%(name)s in this save is not a number that can be used.")
        raise Problem("damaged", text, name=self.name)

    def whole(self, most: int = found.MOST_FIGURE) -> int:
        return max(0, int(self.number(most)))

    def instant(self) -> int:
        return self.whole(_LATEST_INSTANT)


def _without_key(item: Value) -> Value:
    return item[1] if isinstance(item, list) and len(item) == 2 else item


@dataclass
class _Won:
    knockouts: Decimal = NOTHING
    bounties: Decimal = NOTHING
    prize: Decimal = NOTHING
    points: Decimal = NOTHING


def is_save(text: str) -> bool:
    return text[:100].lstrip().startswith("{") and "Tournament" in text[:500]


def read_save(file: str, text: str, zone: str) -> Iterator[Finding]:
    if len(text) > MOST_MEGABYTES * 2**20:
        raise too_much_in_a_save()
    save = Part(read_entry(text.lstrip(), "T", ("Players", "Financials", "Prizes")))
    if not save:
        raise Problem("not_a_save", _("This is not a save of The Tournament Director 3."))
    players = [one for one in save["Players"]["Players"].items() if one["Buyins"]]
    if not (started_at := save["StartTime"].instant()):
        raise Problem("never_started", _("This tournament was never started."))
    if not players:
        raise Problem("no_players", _("Nobody bought in to this tournament."))
    if len(players) > found.MOST_PLAYERS:
        raise found.too_many_players()
    if save["Players"]["Chops"]["Chops"]:
        text = _("The players made a deal. The prizes here are those before it.")
        yield Note(file, Problem("chop", text))
    still_in = [_out_at(player) for player in players].count(_STILL_IN)
    yield FoundNight(
        file=file,
        people=tuple(map(_person, players)),
        night=_night(save, players),
        date=datetime.fromtimestamp(started_at // 1000, ZoneInfo(zone)).date(),
        name=found.label(save["Title"].text()),
        season=found.label(save["SeasonName"].text()),
        identity=f"td:{_id(save['UUID']) or started_at}",
        started_at=started_at,
        still_in=still_in if still_in > 1 else 0,
    )


def _id(part: Part) -> str:
    return re.sub(r"[^\w-]", "", part.text()[:_LONGEST_ID]).lower()


def _person(player: Part) -> Person:
    """Nobody can mend a save by hand, so a name that will not do costs no result."""
    name, uuid = player["Name"], _id(player["UUID"])
    for text in (name["Nickname"].text(), f"{name['Firstname'].text()} {name['Lastname'].text()}"):
        with suppress(Problem):
            return Person(found.person_name(text), uuid)
    return Person(f"#{uuid[:8]}", uuid)


def _out_at(player: Part) -> int:
    bust_out = player["Buyins"].items()[-1]["BustOut"]
    return bust_out["Time"].instant() or _STILL_IN


def _night(save: Part, players: list[Part]) -> Night:
    won, times = _winnings(save, players), sorted(map(_out_at, players))
    results = tuple(
        _result(
            index,
            player,
            place=len(times) - bisect_right(times, _out_at(player)) + 1,
            won=won[_id(player["UUID"])],
            hit_points=save["Financials"]["PointsForHit"].number(),
        )
        for index, player in enumerate(players)
    )
    prizes = [prize for prize in save["Prizes"]["Prizes"].items() if prize["CalculatedAmount"]]
    formula = _formula(save["Financials"]["PointsForPlaying"])
    return Night(
        results,
        buy_in=_usual_fee(save["Financials"]["Buyins"]) or results[0].buyin_cost,
        pot=_money(_sum(prizes, "CalculatedAmount")),
        paid_places=max((one["Recipient"].whole() for one in prizes if not one["Type"]), default=0),
        formula=formula,
        keeps_points=bool(formula) or any(result.brought for result in results),
    )


def _result(index: int, player: Part, place: int, won: _Won, hit_points: Decimal) -> Result:
    buyins, addons = player["Buyins"].items(), player["AddOns"].items()
    knockouts = won.knockouts + player["HitsAdjustment"].number()
    points = won.points + _sum([*buyins, *addons], "Points") + knockouts * hit_points
    return Result(
        member=index,
        place=place,
        knockouts=to_units(_in_range(knockouts)),
        rebuys=len(buyins) - 1,
        addons=len(addons),
        buyin_cost=_money(_sum(buyins[:1], "Amount")),
        rebuy_cost=_money(_sum(buyins[1:], "Amount")),
        addon_cost=_money(_sum(addons, "Amount")),
        prize=_money(won.prize),
        bounties=_money(won.bounties),
        round_out=buyins[-1]["BustOut"]["Round"].whole(),
        brought=to_units(_in_range(points)) or None,
        adjustment=to_units(player["PointsAdjustment"].number()),
    )


def _winnings(save: Part, players: list[Part]) -> dict[str, _Won]:
    won: dict[str, _Won] = defaultdict(_Won)
    has_full_credit = save["Players"]["Config"]["FullCreditHit"]
    for buyin in (buyin for player in players for buyin in player["Buyins"].items()):
        hitmen = list(filter(None, map(_id, buyin["BustOut"]["HitmanUUID"].items())))
        for hitman in hitmen:
            won[hitman].knockouts += 1 if has_full_credit else Decimal(1) / len(hitmen)
            won[hitman].bounties += buyin["PersonalBounty"].number() / len(hitmen)
    for prize in save["Prizes"]["Prizes"].items():
        winners = list(filter(None, map(_id, prize["AwardedToPlayers"].items())))
        points = prize["CalculatedPoints"].number() or prize["Points"].number()
        for winner in winners:
            won[winner].prize += prize["CalculatedAmount"].number() / len(winners)
            won[winner].points += points / len(winners)
    return won


def _formula(part: Part) -> str:
    text = str(part.value) if isinstance(part.value, float) else part["Text"].text() or part.text()
    # One that is too long stays too long, and so marks the night and costs no result.
    return text[: 2 * LONGEST_FORMULA] if text.strip("0.") else ""


def _usual_fee(buyins: Part) -> Decimal:
    return _money(_sum(buyins["Profiles"].items()[buyins["DefIndex"].whole() :][:1], "Fee"))


def _sum(parts: Iterable[Part], key: str) -> Decimal:
    return sum((part[key].number() for part in parts), NOTHING)


def _money(amount: Decimal) -> Decimal:
    return _in_range(amount).quantize(CENT)


def _in_range(total: Decimal) -> Decimal:
    return Part(str(total), "Players").number()
