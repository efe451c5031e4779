"""A save's bounty chips, and what else only a formula reads."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from operator import itemgetter

from clubs.importing.readers.save_parts import Part, total
from clubs.rules.bounty_chips import BountyChips, Holder, player_figures
from clubs.rules.nights import NOTHING, Figures, as_figures


def bounty_of(purchase: Part) -> Decimal:
    """Of a buy-in or a profile. It is paid on top of the fee."""
    return purchase["PersonalBounty"].number() or purchase["BountyChipCost"].number()


def usual_profile(config: Part) -> Part:
    return next(iter(config["Profiles"].items()[config["DefIndex"].whole() :]), Part(None))


def bounty_chips(save: Part, players: Iterable[Part]) -> BountyChips:
    chips = BountyChips(is_restricted=bool(save["Financials"]["RestrictedBounty"]))
    steps: list[tuple[int, Holder, Part, bool]] = []
    for player in players:
        holder = chips[player["UUID"].id()]
        for buyin, bought_at, out_at in _stays(player):
            steps.append((bought_at, holder, buyin, False))
            if out_at:
                steps.append((out_at, holder, buyin, True))
    for _at, holder, buyin, is_bust in sorted(steps, key=itemgetter(0)):
        if is_bust:
            chips.bust(holder, buyin["BustOut"]["HitmanUUID"].ids())
        else:
            holder.buy(bounty_of(buyin))
    return chips


def of_the_player(player: Part, holder: Holder, start: int, end: int) -> Figures:
    buyins, addons = player["Buyins"].items(), player["AddOns"].items()
    played, until = 0, end
    for _buyin, bought_at, out_at in reversed(list(_stays(player))):
        played += max(0, (out_at or until) - max(bought_at, start))
        until = bought_at
    return player_figures(
        holder,
        fees=(total(buyins[:1], "Amount"), total(buyins[1:], "Amount")),
        rakes=(_rake(buyins[:1]), _rake(buyins[1:]), _rake(addons)),
        milliseconds=played,
    )


def of_the_night(save: Part, players: Sequence[Part], last_out: Part) -> Figures:
    """Without what the save does not say. `last_out` is the last bust."""
    money = save["Financials"]
    sold = {
        "Buyin": [player["Buyins"].items()[0] for player in players],
        "Rebuy": [one for player in players for one in player["Buyins"].items()[1:]],
        "AddOn": [one for player in players for one in player["AddOns"].items()],
    }
    everything = [one for listed in sold.values() for one in listed]
    guarantee, given = money["GuaranteedPot"].number(), money["HouseContribution"].number()
    figures: dict[str, float | Decimal] = {
        "guaranteedPot": guarantee,
        "houseContribution": given,
        "chipCount": total(everything, "Chips") + money["TotalChipsAdjustment"].number(),
    }
    for kind, listed in sold.items():
        profile = usual_profile(money[f"{kind}s"])
        figures[f"default{kind}Fee"] = profile["Fee"].number()
        figures[f"default{kind}Rake"] = _rake([profile])
        figures[f"default{kind}Chips"] = profile["Chips"].number()
        figures[f"total{kind}sChips"] = total(listed, "Chips")
    # The night's buy-in holds this fee and its bounty, and can be corrected.
    has_fee = figures.pop("defaultBuyinFee")
    usual = usual_profile(money["Buyins"])
    figures["buyinBounty"] = bounty_of(usual if has_fee or bounty_of(usual) else sold["Buyin"][0])
    # A save does not hold what a fixed rake in percent came to.
    if not money["FixedRake"]["Type"]:
        fixed = _sum_of(money["FixedRake"]["Real"])
        raised = total(everything, "Amount") - _rake(everything) - fixed + given
        figures["totalFixedRake"], figures["fixedRake"] = fixed, fixed / len(players)
        figures["preGuaranteedPot"], figures["houseAdds"] = raised, max(guarantee - raised, NOTHING)
    if seats := _seats_at_the_last_table(save["Tables"]["Tables"].items(), last_out["Seat"]):
        figures["finalTableSize"] = seats
    return as_figures(figures)


def _seats_at_the_last_table(tables: Sequence[Part], seat: Part) -> int:
    last = [table for table in tables if table["UUID"].id() == seat["TableUUID"].id()]
    return max((table["NumberOfSeats"].whole() for table in last or tables), default=0)


def _stays(player: Part) -> Iterator[tuple[Part, int, int]]:
    """Each buy-in, its instant, and that of its bust or 0. They never run backwards."""
    latest = 0
    for buyin in player["Buyins"].items():
        bought_at, out_at = max(latest, buyin["Time"].instant()), buyin["BustOut"]["Time"].instant()
        latest = max(bought_at, out_at)
        yield buyin, bought_at, out_at and latest


def _rake(purchases: Iterable[Part]) -> Decimal:
    return sum((_sum_of(one["Rake"]) for one in purchases), NOTHING)


def _sum_of(rakes: Part) -> Decimal:
    return sum((rake.number() for rake in rakes.items()), NOTHING)
