"""The facts that give the totals of an old event's players.

An event's own facts are taken first. Whatever its totals say beyond them is made up from those.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import groupby, takewhile
from typing import Any, Self

from clock.game.cash.accounts import Handover, handover_of
from clock.game.corrections.moving import moved_to
from clock.game.floor.roster import Person, Player, with_id
from clock.game.ledger.facts import Balance, Bust, Fact, ItemName, Moment, Payment, Payout, Sale
from clock.game.ledger.recording import busts_keeping_out, stamps
from clock.game.state import State
from clock.storage.upgrades import format_2
from payouts.rules.money import NOTHING, split_evenly

_OUTCOMES = {"knockout": "out", "before_rebuy": "rebuy", "disqualified": "disqualified"}


def _bought(player: format_2.Player) -> dict[ItemName, int]:
    return {"rebuy": player.rebuys, "addon": player.addons, "bonus": player.bonuses}


def _spent(player: format_2.Player) -> dict[ItemName, Decimal]:
    return {"rebuy": player.spent_on_rebuys, "addon": player.spent_on_addons}


def _rank(player: format_2.Player) -> tuple[int, ...]:
    return player.exit.rank if player.exit else ()


@dataclass
class OldRoster:
    """The players as the old format has them by now."""

    players: dict[int, format_2.Player] = field(default_factory=dict)
    # From the ids of old facts to those of the new. Both rise.
    fact_ids: dict[int, int] = field(default_factory=dict)
    top_rank: tuple[int, ...] = ()

    def copy(self) -> "OldRoster":
        return OldRoster(dict(self.players), dict(self.fact_ids), self.top_rank)

    def update(self, players: Iterable[format_2.Player], removed: Iterable[int] = ()) -> None:
        self.players.update((player.id, player) for player in players)
        for gone in removed:
            del self.players[gone]

    def exit_of(self, player_id: int) -> format_2.Exit | None:
        return self.players[player_id].exit if player_id in self.players else None

    def reprice_rebuys(self, price: Decimal) -> None:
        self.update([replace(p, spent_on_rebuys=p.rebuys * price) for p in self.players.values()])

    def has_all_at(self, item: ItemName, price: Decimal) -> bool:
        return all(_spent(one)[item] == _bought(one)[item] * price for one in self.players.values())


def last_fact_then(fact_ids: dict[int, int], old_id: int, latest: int) -> int:
    """The id of the last new fact at the time when the last old one had this."""
    later = takewhile(lambda one: one > old_id, reversed(fact_ids))
    return min((fact_ids[one] - 1 for one in later), default=latest)


class Rewriting:
    """One old event. `people`, `facts` and `struck` come to hold what the new one changes."""

    def __init__(self, state: State, old: OldRoster, change: format_2.Change, room: int) -> None:
        """There is `room` for so many facts."""
        self.state, self.old, self.change, self.room = state, old, change, room
        self.people: tuple[Person, ...] = ()
        self.facts: dict[int, Fact] = {}
        self.struck: list[int] = []
        self._first_new_id = state.ledger.last_fact_id + 1
        self._stamps = stamps(state, change.at)

    def carry_out(self) -> Self:
        old, change = self.old, self.change
        placed = [one for one in change.players if one.exit and one.exit != old.exit_of(one.id)]
        old.update(change.players, change.removed)
        self._people()
        self._sales_without_facts()
        self._own_facts()
        self._exits_without_facts()
        self._places(placed)
        self._prices()
        self._payments()
        self._transfers()
        if self.state.settings.bounty:
            self._balance()
        return self

    def _check_room(self, wanted: int) -> None:
        if len(self.facts) + wanted > self.room:
            raise ValueError("More facts than a log of this size can give.")

    def _put(self, facts: Sequence[Fact] = (), struck: Sequence[int] = ()) -> None:
        self._check_room(len(facts))
        self.facts.update((fact.id, fact) for fact in facts)
        self.struck += [one for one in struck if one < self._first_new_id]
        for one in struck:
            self.facts.pop(one, None)
        if facts or struck:
            self.state = replace(self.state, ledger=self.state.ledger.with_facts(facts, struck))

    def _now(self, player_id: int) -> Player:
        if (player := with_id(self.state.roster, player_id)) is None:
            raise KeyError(player_id)
        return player

    def _theirs(self, player_id: int) -> list[Fact]:
        return [fact for fact in self.state.ledger.facts if fact.player == player_id]

    def _people(self) -> None:
        change, ledger, entries = self.change, self.state.ledger, list[Fact]()
        explained = Counter[int]()
        for fact in change.facts:
            explained[fact.player] += getattr(fact, "extra_chips", 0) - getattr(
                fact, "chips_removed", 0
            )
        people = []
        for old in change.players:
            was = with_id(ledger.people, old.id)
            person = Person(old.id, old.name, was.seat if was and old.exit else old.seat)
            if person != was:
                people.append(person)
            if was is None:
                extra = old.extra_chips - explained[old.id]
                chips = max(self.state.settings.stack + extra, 0) if extra else None
                entries.append(Sale(**next(self._stamps), player=old.id, item="entry", chips=chips))
        self.people = tuple(people)
        if people or change.removed:
            self.state = replace(self.state, ledger=ledger.with_people(people, change.removed))
        self._put(entries)
        if gone := set(change.removed):  # In format 1, whoever had won no money could be a no-show.
            busts = (one for one in self.state.ledger.facts if isinstance(one, Bust))
            won = (bust for bust in busts if not gone.isdisjoint(bust.by))
            self._put([replace(one, by=tuple(w for w in one.by if w not in gone)) for one in won])

    def _sales_without_facts(self) -> None:
        """Bonuses, and in format 1 every purchase."""
        change, known = self.change, self.old.fact_ids
        coming = Counter((fact.player, fact.kind) for fact in change.facts if fact.id not in known)
        coming.subtract((fact.player, fact.kind) for fact in change.struck)
        added, struck = list[Fact](), list[int]()
        for old in change.players:
            player = self._now(old.id)
            for item, count in _bought(old).items():
                missing = count - player.bought.get(item, 0) - coming[old.id, item]  # type: ignore[index]
                self._check_room(len(added) + missing)
                for _ in range(missing):
                    added += self._sale(player, item)
                if missing < 0:
                    struck += [sale.id for sale in self._sales(old.id, item)[missing:]]
        self._put(added, struck)

    def _sales(self, player_id: int, item: ItemName) -> list[Sale]:
        return [
            one for one in self._theirs(player_id) if isinstance(one, Sale) and one.item == item
        ]

    def _sale(self, player: Player, item: ItemName) -> list[Fact]:
        stamp = next(self._stamps)
        sale = Sale(**stamp, player=player.id, item=item)
        if item == "rebuy":
            sale = self._on_its_terms(sale, 0, self.state.settings.bounty)
        if item == "bonus" and player.exit:
            return [replace(sale, moment=self._sales(player.id, "entry")[0].moment)]
        if self.change.cause != "rebuy" or player.exit:
            return [sale]
        by = tuple(winner.id for winner in self.change.players[1:])
        bust = Bust(
            **stamp, player=player.id, outcome="rebuy", hand=sale.id, by=by, is_credited=False
        )
        return [bust, replace(sale, id=next(self._stamps)["id"])]

    def _on_its_terms(self, rebuy: Sale, extra_chips: int, bounty: Decimal) -> Sale:
        chips, usual = max(self.state.settings.stack + extra_chips, 0), self.state.items["rebuy"]
        is_usual = (chips, bounty) == (usual.chips, usual.bounty)
        return rebuy if is_usual else replace(rebuy, chips=chips, bounty=bounty)

    def _own_facts(self) -> None:
        ids, facts = self.old.fact_ids, list[Fact]()
        for old in sorted(self.change.facts, key=lambda fact: fact.id):
            if old.id not in ids:
                facts.append(self._new_fact(old, facts[-1] if facts else None))
            elif isinstance(old, format_2.Bust):
                was = self.state.ledger.by_id[ids[old.id]]
                if (bust := replace(was, **_result_of(old))) != was:
                    facts.append(bust)
        self._put(facts, [ids[fact.id] for fact in self.change.struck])

    def _new_fact(self, old: format_2.Fact, previous: Fact | None) -> Fact:
        stamp, ids = next(self._stamps), self.old.fact_ids
        ids[old.id] = stamp["id"]
        if isinstance(old, format_2.Payment):
            return Payment(
                **stamp, player=old.player, amount=old.amount, is_mark=old.kind == "paid_mark"
            )
        if isinstance(old, format_2.Bust):
            out = self.old.players[old.player].exit
            stamp |= {"at": old.at, "level": out.level if out else stamp["level"]}
            hand = ids.get(old.hand, stamp["id"])
            return Bust(**stamp, player=old.player, hand=hand, **_result_of(old))
        since = (one for one in self.change.repricings if one.last_fact_id >= old.id)
        price = next((one.price for one in since if one.kind == old.kind), old.price)
        own_price = None if price == self.state.items[old.kind].price else price
        sale = Sale(**stamp, player=old.player, item=old.kind, price=own_price)
        if old.kind == "addon":
            return sale
        bust = previous if isinstance(previous, Bust) else None
        if bust and (bust.outcome, bust.player) == ("rebuy", old.player):
            sale = replace(sale, moment=bust.moment, at=bust.at)
        return self._on_its_terms(sale, old.extra_chips, old.bounty)

    def _exits_without_facts(self) -> None:
        """An event of format 1 lists the winners after the losers, and counted no knock-outs."""
        players, busts, struck = self.change.players, list[Bust](), list[int]()
        is_a_hand = self.change.cause == "eliminate"
        by = tuple(player.id for player in players if is_a_hand and not player.exit)
        for old in sorted(players, key=_rank):
            player = self._now(old.id)
            if old.exit and player.is_in:
                stamp = next(self._stamps)
                stamp |= {"at": old.exit.at, "level": old.exit.level}
                hand = busts[0].id if busts and is_a_hand else stamp["id"]
                busts.append(Bust(**stamp, player=old.id, hand=hand, by=by, is_credited=not by))
            elif player.exit and not old.exit:
                struck += [bust.id for bust in busts_keeping_out(self.state, player)]
        self._put(busts, struck)

    def _places(self, placed: list[format_2.Player]) -> None:
        """Give their places to these players, who have just gone out or been moved."""
        is_alone = self.change.cause == "eliminate" and len(placed) == 1
        if is_alone and len(rank := _rank(placed[0])) > 1:
            # Reported from a phone. It goes where it would today, among requests that still wait.
            then = last_fact_then(self.old.fact_ids, rank[0], self._first_new_id - 1)
            if bust := self._now(placed[0].id).exit:
                gap = self.state.ledger.just_after((then, rank[1]))
                self._put(moved_to(self.state, bust, gap))
        elif is_alone and rank > self.old.top_rank:
            self.old.top_rank = rank
            return
        if placed:
            self.old.top_rank = max(self.old.top_rank, *map(_rank, placed))
            self._put_in_order()

    def _put_in_order(self) -> None:
        """Busts move only to later moments, where none can pass a purchase of its own player."""
        ledger, moved = self.state.ledger, list[Fact]()
        exits = {player.id: player.exit for player in self.state.roster if player.exit}
        ends = {player.id: player.exit for player in self.old.players.values() if player.exit}
        last: Moment = ()
        is_moving = False
        ranks = {player_id: end.rank for player_id, end in ends.items()}
        for _same, tied in groupby(sorted(ranks, key=ranks.__getitem__), ranks.__getitem__):
            busts = [exits[player_id] for player_id in tied]
            latest = max(bust.moment for bust in busts)
            if latest > last:
                last, is_moving = latest, False
            else:
                last = (*last[:-1], last[-1] + 1) if is_moving else (*ledger.just_after(last), 0)
                is_moving = True
            moved += [
                replace(bust, moment=last, level=ends[bust.player].level)
                for bust in busts
                if (bust.moment, bust.level) != (last, ends[bust.player].level)
            ]
        self._put(moved)

    def _prices(self) -> None:
        """Where only the sum is known, each purchase cost an equal part."""
        facts = list[Fact]()
        for old in self.change.players:
            player = self._now(old.id)
            for item, spent in _spent(old).items():
                if player.spent.get(item, NOTHING) != spent:
                    sales = self._sales(old.id, item)
                    prices = zip(sales, split_evenly(spent, len(sales)), strict=True)
                    facts += [replace(sale, price=price) for sale, price in prices]
        self._put(facts)

    def _payments(self) -> None:
        """Format 1 had only paid marks."""
        facts, struck = list[Fact](), list[int]()
        for old in self.change.players:
            missing = old.paid - self._now(old.id).paid
            for mark in reversed(self._theirs(old.id)) if missing < 0 else ():
                if isinstance(mark, Payment) and mark.is_mark and missing < 0:
                    struck.append(mark.id)
                    missing += mark.amount
            if missing:
                facts.append(
                    Payment(**next(self._stamps), player=old.id, amount=missing, is_mark=True)
                )
        self._put(facts, struck)

    def _transfers(self) -> None:
        change = self.change
        if change.handover and change.cause == "transfer_not_made":
            undone = Handover(change.handover.payer, change.handover.payee, change.handover.amount)
            made = [one.id for one in self.state.books.payouts if handover_of(one) == undone]
            self._put(struck=made[:1])
            return
        self._put(
            [
                Payout(
                    **next(self._stamps),
                    player=one.payee or one.payer or 0,
                    amount=one.amount if one.payee else -one.amount,
                    payer=one.payer if one.payee else None,
                    box_holder=change.box_holder,
                )
                for one in ([change.handover] if change.handover else change.handovers)
            ]
        )

    def _balance(self) -> None:
        """A change of the past may have moved anybody's bounty, so all are balanced afresh."""
        players: Iterable[format_2.Player] = self.change.players
        ids = (min(fact.id, fact.moment[0]) for fact in self.facts.values())
        if self.struck or self.change.removed or any(one < self._first_new_id for one in ids):
            self._put(struck=[one.id for one in self.state.ledger.facts if one.kind == "balance"])
            players = self.old.players.values()
        gaps = [
            (old.id, old.bounty - now.bounty, old.bounties_won - now.bounties_won)
            for old, now in ((old, self._now(old.id)) for old in players)
        ]
        balances = [
            Balance(**next(self._stamps), player=player, bounty=bounty, bounties_won=won)
            for player, bounty, won in gaps
            if bounty or won
        ]
        if balances:
            forfeited = sum((one.bounty_forfeited for one in self.old.players.values()), NOTHING)
            balances[0] = replace(balances[0], forfeited=forfeited - self.state.books.forfeited)
        self._put(balances)


def _result_of(old: format_2.Bust) -> dict[str, Any]:
    return {"outcome": _OUTCOMES[old.kind], "by": old.by, "chips_removed": old.chips_removed}
