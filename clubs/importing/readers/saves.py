"""A night from a .tdt save of The Tournament Director, versions 3.0 to 3.7."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

from blindup.cells.literals import read_entry, too_much_in_a_save
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers import found, save_chops, save_figures
from clubs.importing.readers.found import Finding, FoundNight, Note, Person
from clubs.importing.readers.save_chops import Award, Chop
from clubs.importing.readers.save_figures import bounty_of
from clubs.importing.readers.save_parts import LATEST_INSTANT, Part, total
from clubs.importing.readers.unknown_names import names_lacking
from clubs.rules.bounty_chips import Holder
from clubs.rules.formulas.parsing import LONGEST_FORMULA
from clubs.rules.nights import NOTHING, Night, Result
from clubs.rules.points import to_units
from payouts.rules.money import CENT

# A real save is under a megabyte, unless it holds sounds.
MOST_MEGABYTES = 20

_STILL_IN = LATEST_INSTANT + 1


def is_save(text: str) -> bool:
    return text[:100].lstrip().startswith("{") and "Tournament" in text[:500]


def read_save(file: str, text: str, zone: str) -> Iterator[Finding]:
    if len(text) > MOST_MEGABYTES * 2**20:
        raise too_much_in_a_save()
    save = Part(read_entry(text.lstrip(), "T", ("Players", "Financials", "Prizes", "Tables")))
    if not save:
        raise Problem("not_a_save", _("This is not a save of The Tournament Director 3."))
    players = [one for one in save["Players"]["Players"].items() if one["Buyins"]]
    if not (started_at := save["StartTime"].instant()):
        raise Problem("never_started", _("This tournament was never started."))
    if not players:
        raise Problem("no_players", _("Nobody bought in to this tournament."))
    if len(players) > found.MOST_PLAYERS:
        raise found.too_many_players()
    out_at = {player["UUID"].id(): _out_at(player) for player in players}
    chops = [save_chops.read_chop(one, out_at) for one in save["Players"]["Chops"]["Chops"].items()]
    yield from (Note(file, remark) for remark in _remarks(save, chops))
    chops = [chop for chop in chops if save_chops.stands(chop, out_at)]
    dealt = {name for chop in chops for name in chop}
    still_in = sum(at == _STILL_IN and name not in dealt for name, at in out_at.items())
    night = _night(save, players, chops)
    yield FoundNight(
        file=file,
        people=tuple(map(_person, players)),
        night=night,
        date=datetime.fromtimestamp(started_at // 1000, ZoneInfo(zone)).date(),
        name=found.label(save["Title"].text()),
        season=found.label(save["SeasonName"].text()),
        identity=f"td:{save['UUID'].id() or started_at}",
        started_at=started_at,
        still_in=still_in if still_in > 1 else 0,
        unknown_names=names_lacking(night),
    )


def _remarks(save: Part, chops: list[Chop]) -> Iterator[Problem]:
    for chop, known in zip(save["Players"]["Chops"]["Chops"].items(), chops, strict=True):
        if not known and total(chop["Portions"].items(), "CashReal"):
            text = _("The players made a deal. The prizes here are those before it.")
            yield Problem("chop", text)
    for one in save["Players"]["Players"].items():
        if not one["Buyins"] and (one["PointsAdjustment"] or one["CashAdjustment"]):
            text = _("%(name)s did not play, so their adjustment is left out.")
            yield Problem("absent", text, name=_person(one).name)


def _person(player: Part) -> Person:
    """Nobody can mend a save by hand, so a name that will not do costs no result."""
    name, uuid = player["Name"], player["UUID"].id()
    for text in (name["Nickname"].text(), f"{name['Firstname'].text()} {name['Lastname'].text()}"):
        with suppress(Problem):
            return Person(found.person_name(text), uuid)
    return Person(f"#{uuid[:8]}", uuid)


def _out_at(player: Part) -> int:
    return _last_bust(player)["Time"].instant() or _STILL_IN


def _last_bust(player: Part) -> Part:
    return player["Buyins"].items()[-1]["BustOut"]


def _night(save: Part, players: list[Part], chops: list[Chop]) -> Night:
    names, money = [player["UUID"].id() for player in players], save["Financials"]
    places = save_chops.places(list(zip(names, map(_out_at, players), strict=True)), chops)
    won = save_chops.awards(
        save["Prizes"]["Prizes"].items(), chops, dict(zip(names, places, strict=True))
    )
    hits, chips = _hits(save, players), save_figures.bounty_chips(save, players)
    last = max(map(_last_bust, players), key=lambda bust: bust["Time"].instant())
    start, end = save["StartTime"].instant(), last["Time"].instant() or save["EndTime"].instant()
    results = tuple(
        replace(
            _result(player, won[name], hits[name], chips[name], money["PointsForHit"].number()),
            member=index,
            place=place,
            figures=save_figures.of_the_player(player, chips[name], start, end),
        )
        for index, (player, name, place) in enumerate(zip(players, names, places, strict=True))
    )
    prizes = [prize for prize in save["Prizes"]["Prizes"].items() if prize["CalculatedAmount"]]
    formula = _formula(money["PointsForPlaying"])
    usual = save_figures.usual_profile(money["Buyins"])
    return Night(
        results,
        buy_in=_money(usual["Fee"].number() + bounty_of(usual)) or results[0].buyin_cost,
        pot=_money(total(prizes, "CalculatedAmount")),
        paid_places=max((one["Recipient"].whole() for one in prizes if not one["Type"]), default=0),
        formula=formula,
        keeps_points=bool(formula) or any(result.brought for result in results),
        figures=save_figures.of_the_night(save, players, last),
    )


def _result(player: Part, won: Award, hits: Decimal, chips: Holder, hit_points: Decimal) -> Result:
    buyins, addons = player["Buyins"].items(), player["AddOns"].items()
    knockouts = hits + player["HitsAdjustment"].number()
    points = won.points + total([*buyins, *addons], "Points") + knockouts * hit_points
    costs = [buyin["Amount"].number() + bounty_of(buyin) for buyin in buyins]
    return Result(
        member=0,
        place=None,
        knockouts=to_units(_in_range(knockouts)),
        rebuys=len(buyins) - 1,
        addons=len(addons),
        buyin_cost=_money(costs[0]),
        rebuy_cost=_money(sum(costs[1:], NOTHING)),
        addon_cost=_money(total(addons, "Amount")),
        prize=_money(won.cash),
        bounties=_money(sum(chips.kept, chips.money_won)),
        side_pots=_money(player["CashAdjustment"].number()),
        round_out=_last_bust(player)["Round"].whole(),
        brought=to_units(_in_range(points)) or None,
        adjustment=to_units(player["PointsAdjustment"].number()),
    )


def _hits(save: Part, players: list[Part]) -> dict[str, Decimal]:
    hits: dict[str, Decimal] = defaultdict(Decimal)
    has_full_credit = save["Players"]["Config"]["FullCreditHit"]
    for buyin in (buyin for player in players for buyin in player["Buyins"].items()):
        for hitman in (hitmen := buyin["BustOut"]["HitmanUUID"].ids()):
            hits[hitman] += 1 if has_full_credit else Decimal(1) / len(hitmen)
    return hits


def _formula(part: Part) -> str:
    text = str(part.value) if isinstance(part.value, float) else part["Text"].text() or part.text()
    # One that is too long stays too long, and so marks the night and costs no result.
    return text[: 2 * LONGEST_FORMULA] if text.strip("0.") else ""


def _money(amount: Decimal) -> Decimal:
    return _in_range(amount).quantize(CENT)


def _in_range(total: Decimal) -> Decimal:
    return Part(str(total), "Players").number()
