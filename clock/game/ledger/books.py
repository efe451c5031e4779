"""The fold of the terms over the facts: the only code that counts chips, bounties and money."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Decimal
from itertools import groupby
from typing import NamedTuple

from clock.game.floor.roster import KNOCKOUT_PARTS, Person, Player, Roster, updated, with_id
from clock.game.ledger.facts import (
    ENTRIES,
    Balance,
    Bust,
    Fact,
    ItemName,
    Payment,
    Payout,
    Sale,
    SideFact,
    puts_in,
    puts_out,
)
from clock.game.ledger.items import Item, PriceList
from payouts.rules.charges import Charge
from payouts.rules.money import CENT, NOTHING, split_evenly

_ALSO_FOR_NO_SHOWS = ("bonus", "bounty", "charge")


class Win(NamedTuple):
    """The cash that a winner took for a hand, under the id of its first bust."""

    fact: int
    player: int
    cash: Decimal


class Doubt(NamedTuple):
    """A fact that needs its player in, or for a re-entry out, when they were not. It counts too."""

    fact: int
    player: int


@dataclass(frozen=True, slots=True)
class Books:
    people: tuple[Person, ...]
    facts: tuple[Fact, ...]
    prices: PriceList

    roster: Roster = ()
    players_left: int = 0
    sold: Counter[Item] = field(default_factory=Counter)
    chips_removed: int = 0
    # The bounties of disqualified players, which nobody can win.
    forfeited: Decimal = NOTHING
    wins: tuple[Win, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    payouts: tuple[Payout, ...] = ()
    # They change nothing in the tournament, so `cash/` adds them up.
    side_facts: tuple[SideFact, ...] = ()

    def count(self, name: ItemName) -> int:
        return sum(count for item, count in self.sold.items() if item.name == name)

    @property
    def entries(self) -> int:
        return sum(map(self.count, ENTRIES))

    @property
    def chips_in_play(self) -> int:
        return sum(item.chips * count for item, count in self.sold.items()) - self.chips_removed

    def total(self, part: Callable[[Item], Decimal], *names: ItemName) -> Decimal:
        """Of that part of every sale of these items."""
        parts = (part(item) * count for item, count in self.sold.items() if item.name in names)
        return sum(parts, NOTHING)

    def raised_by(self, charge: Charge) -> Decimal:
        return self.total(lambda item: item.price if item.charge == charge else NOTHING, "charge")


def fold(
    people: tuple[Person, ...], facts: tuple[Fact, ...], prices: PriceList, known: Books | None
) -> Books:
    """It goes on from the `known` books if all that has happened since is more facts and people."""
    if known is None or not _leads_to(known, people, facts, prices):
        known = Books((), (), prices)
    if known.facts is facts and known.people is people:
        return known
    steps = _Steps(known, people)
    for step in _steps(facts[len(known.facts) :]):
        steps.take(step)
    return steps.books(facts)


def _leads_to(
    known: Books, people: tuple[Person, ...], facts: tuple[Fact, ...], prices: PriceList
) -> bool:
    # Somebody who has waited for a seat may have a lower id than those who got in before.
    last = len(known.people) - 1
    are_appended = last < 0 or (last < len(people) and people[last].id == known.people[last].id)
    return are_appended and known.prices == prices and facts[: len(known.facts)] == known.facts


def _steps(facts: Sequence[Fact]) -> Iterator[Fact | list[Bust]]:
    """The busts of one hand that have the same winners are one step."""
    for hand, run in groupby(facts, lambda fact: fact.kind == "bust" and (fact.hand, fact.by)):
        if hand:
            yield [fact for fact in run if fact.kind == "bust"]
        else:
            yield from run


def _return_bounty(player: Player) -> None:
    """One that nobody has won, and nobody can any more, is its owner's."""
    player.bounties_won += player.bounty
    player.bounty = NOTHING


class _Steps:
    """One run of the fold. It changes only its own copies of the players."""

    def __init__(self, start: Books, people: tuple[Person, ...]) -> None:
        self.start, self.people, self.prices = start, people, start.prices
        self.players: dict[int, Player] = {}
        self.sold = start.sold.copy()
        self.players_left = start.players_left
        self.chips_removed, self.forfeited = start.chips_removed, start.forfeited
        self.wins: list[Win] = []
        self.doubts: list[Doubt] = []
        self.payouts: list[Payout] = []
        self.side_facts: list[SideFact] = []
        if people is not start.people:
            self._meet(people)

    def books(self, facts: tuple[Fact, ...]) -> Books:
        start = self.start
        for player in self.players.values():
            player.seat = None if player.exit else player.person.seat
        changed = self.players.values()
        return Books(
            self.people,
            facts,
            self.prices,
            roster=updated(start.roster, changed) if start.roster else tuple(changed),
            players_left=self.players_left,
            sold=self.sold,
            chips_removed=self.chips_removed,
            forfeited=self.forfeited,
            wins=start.wins + tuple(self.wins),
            doubts=start.doubts + tuple(self.doubts),
            payouts=start.payouts + tuple(self.payouts),
            side_facts=start.side_facts + tuple(self.side_facts),
        )

    def take(self, step: Fact | list[Bust]) -> None:
        if isinstance(step, Sale):
            self._sell(step)
        elif isinstance(step, list):
            self._lose(step)
        elif isinstance(step, Payment):
            player = self._player(step.player)
            player.paid += step.amount
            if step.method == "transfer":
                player.paid_by_transfer += step.amount
        elif isinstance(step, Payout):
            self._pay_out(step)
        elif isinstance(step, Balance):
            player = self._player(step.player)
            player.bounty += step.bounty
            player.bounties_won += step.bounties_won
            player.has_played = True
            self.forfeited += step.forfeited
        elif isinstance(step, SideFact):
            self.side_facts.append(step)
            if step.player:
                self._player(step.player).has_played = True

    def _meet(self, people: Sequence[Person]) -> None:
        """Nobody has left, since that would have taken their entry out of the facts."""
        known = self.start.people
        for was, person in zip(known, people, strict=False):
            if was is not person:
                player = self._player(person.id)
                player.person, player.name = person, person.name
        for person in people[len(known) :]:
            self.players[person.id] = Player(person, person.id, person.name)

    def _player(self, player_id: int) -> Player:
        if player_id not in self.players:
            if (known := with_id(self.start.roster, player_id)) is None:
                raise KeyError(player_id)
            self.players[player_id] = copy(known)
        return self.players[player_id]

    def _at_the_table(self, player_id: int, fact: Fact) -> Player:
        player = self._player(player_id)
        if not player.is_in:
            self.doubts.append(Doubt(fact.id, player_id))
        return player

    def _sell(self, sale: Sale) -> None:
        player = self._player(sale.player)
        was_in = player.is_in
        if not self._fits(sale, player):
            self.doubts.append(Doubt(sale.id, player.id))
        if sale.item == "reentry" and not was_in:
            _return_bounty(player)
            player.holds_bounty = False
        player.has_played |= "entry" in player.bought and sale.item not in _ALSO_FOR_NO_SHOWS
        for item in self.prices.all_sold_in(sale, holds_bounty=player.holds_bounty):
            self._hand_over(item, player)
        player.holds_bounty |= sale.item == "bounty"
        if puts_in(sale):
            player.exit = None
            self.players_left += player.is_in - was_in

    def _fits(self, sale: Sale, player: Player) -> bool:
        may_return = player.exit is not None and not player.is_disqualified
        match sale.item:
            case "entry":
                return True
            case "reentry":
                return may_return
            case "rebuy":
                return player.is_in or may_return
            case "charge":
                return player.is_in or not self.prices.sold_in(sale).chips
        return player.is_in

    def _hand_over(self, item: Item, player: Player) -> None:
        name = item.name
        self.sold[item] += 1
        player.bought = player.bought | {name: player.bought.get(name, 0) + 1}
        player.spent = player.spent | {name: player.spent.get(name, NOTHING) + item.price}
        if charge := item.charge:
            player.charges = player.charges | {charge.name: player.charges.get(charge.name, 0) + 1}
        player.cost += item.price
        player.bounty += item.bounty

    def _lose(self, hand: list[Bust]) -> None:
        """A bounty that nobody claims stays on its head."""
        first, heads = hand[0], NOTHING
        winners = [self._at_the_table(winner, first) for winner in first.by]
        takers = [one for one in winners if one.holds_bounty or not self.prices.sells_bounty]
        for bust in hand:
            # Whoever is out can rebuy, and only a winner of that hand makes it a second bust.
            is_bare_rebuy = bust.outcome == "rebuy" and not winners
            loser = (
                self._player(bust.player)
                if is_bare_rebuy
                else self._at_the_table(bust.player, bust)
            )
            if bust.outcome == "disqualified":
                self.forfeited += loser.bounty
                self.chips_removed += bust.chips_removed
                loser.bounty = NOTHING
            elif takers:
                heads, loser.bounty = heads + loser.bounty, NOTHING
            elif winners:
                _return_bounty(loser)
            if puts_out(bust):
                self.players_left -= loser.is_in
                loser.exit = bust
            loser.last_bust, loser.has_played = bust, True
        parts = sum(bust.is_credited for bust in hand) * KNOCKOUT_PARTS
        for winner in winners:
            winner.knockout_parts += parts // len(winners)
            winner.has_played = True
        if takers:
            self._reward(takers, hand, heads)

    def _reward(self, winners: list[Player], hand: list[Bust], heads: Decimal) -> None:
        shares = split_evenly(heads, len(winners)) if len(winners) > 1 else (heads,)
        for winner, share in zip(winners, shares, strict=True):
            is_halved = self.prices.has_progressive_bounties
            cash = (share / 2).quantize(CENT, ROUND_DOWN) if is_halved else share
            winner.bounties_won += cash
            winner.bounty += share - cash
            self.wins.append(Win(hand[0].id, winner.id, cash))

    def _pay_out(self, payout: Payout) -> None:
        self.payouts.append(payout)
        for party, amount in ((payout.player, -payout.amount), (payout.payer, payout.amount)):
            if party is not None:
                player = self._player(party)
                player.has_played = True
                if payout.is_winnings:
                    player.paid_out -= amount
                else:
                    player.transferred = (player.transferred or NOTHING) + amount
