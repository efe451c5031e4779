"""What only a formula reads of a game, as a save of The Tournament Director would have it.

There a fee leaves out the bounty and any charge, and a re-entry is paid for as a rebuy.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from decimal import Decimal

from clock.game.cash.counters import pool_steps
from clock.game.ledger.facts import ENTRIES, Bust, ItemName, Sale, puts_in, puts_out
from clock.game.ledger.items import Item
from clock.game.state import State
from clubs.rules.bounty_chips import BountyChips, player_figures
from clubs.rules.nights import Figures, as_figures
from payouts.rules.money import NOTHING

_KINDS: dict[ItemName, str] = {
    "entry": "Buyin",
    "reentry": "Rebuy",
    "rebuy": "Rebuy",
    "addon": "AddOn",
}


@dataclass
class _Tally:
    fees: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    rakes: dict[str, Decimal] = field(default_factory=lambda: defaultdict(Decimal))
    in_since: int | None = None
    played: int = 0

    def stop(self, at: int) -> None:
        if self.in_since is not None:
            self.played += max(0, at - self.in_since)
        self.in_since = None


def of_the_night(state: State) -> Figures:
    terms, steps, books = state.settings, pool_steps(state), state.books
    figures: dict[str, float | Decimal] = {
        "guaranteedPot": terms.guarantee,
        "preGuaranteedPot": steps.pool - steps.made_up,
        "houseAdds": steps.made_up,
        "houseContribution": steps.added_money,
        "totalFixedRake": steps.kept_back,
        "fixedRake": steps.kept_back / (len(state.roster) or 1),
        "buyinBounty": terms.bounty,
        "defaultRebuyFee": _fee(state.items["rebuy"]),
        "defaultAddOnFee": _fee(state.items["addon"]),
        "chipCount": books.chips_in_play,
        "finalTableSize": state.seating.final_table_size or state.seating.table_size,
    }
    for name in ("entry", "rebuy", "addon"):
        kind, item = _KINDS[name], state.items[name]
        sold = (one.chips * n for one, n in books.sold.items() if _KINDS.get(one.name) == kind)
        figures[f"default{kind}Rake"] = _rake(item, state)
        figures[f"default{kind}Chips"] = item.chips
        figures[f"total{kind}sChips"] = sum(sold)
    return as_figures(figures)


def of_the_players(state: State) -> dict[int, Figures]:
    """By player id, of a game that has its end."""
    start, chips = state.started_at or 0, BountyChips(is_restricted=state.settings.sells_bounty)
    tallies = {player.id: _Tally() for player in state.roster}
    for fact in state.books.facts:
        if isinstance(fact, Sale):
            tally = tallies[fact.player]
            _sell(fact, state, tally, chips)
            if puts_in(fact) and tally.in_since is None and start:
                tally.in_since = max(fact.at, start)
        elif isinstance(fact, Bust):
            if fact.outcome == "disqualified":
                chips[fact.player].on_head.clear()
            chips.bust(chips[fact.player], fact.by)
            if puts_out(fact):
                tallies[fact.player].stop(fact.at)
    for tally in tallies.values():
        tally.stop(state.finished_at or 0)
    return {
        player: player_figures(
            chips[player],
            fees=(tally.fees["Buyin"], tally.fees["Rebuy"]),
            rakes=(tally.rakes["Buyin"], tally.rakes["Rebuy"], tally.rakes["AddOn"]),
            milliseconds=tally.played,
        )
        for player, tally in tallies.items()
    }


def _sell(sale: Sale, state: State, tally: _Tally, chips: BountyChips) -> None:
    holder = chips[sale.player]
    if sale.item == "reentry":
        holder.take_back()
        holder.may_win = False
    for item in state.books.prices.all_sold_in(sale, holds_bounty=holder.may_win):
        if item.bounty:
            holder.buy(item.bounty)
        if kind := _KINDS.get(item.name):
            tally.fees[kind] += _fee(item)
            tally.rakes[kind] += _rake(item, state)


def _fee(item: Item) -> Decimal:
    return max(item.price - item.bounty, NOTHING)


def _rake(item: Item, state: State) -> Decimal:
    terms, fee = state.settings, _fee(item)
    if item.name in ENTRIES:
        flat = min(terms.cut_per_entry, fee)
        return flat + (fee - flat) * terms.cut_percent / 100
    own_percent = terms.extras_cut_percent
    return fee * (terms.cut_percent if own_percent is None else own_percent) / 100
