"""All that is stored of a night's people and money. It holds no total."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Any

from blindup.common.ranges import Serial
from clock.game.floor.roster import Person, updated
from clock.game.ledger.books import Books, fold
from clock.game.ledger.facts import Award, Fact, ItemName, Moment, Sale
from clock.game.ledger.items import FormerTerms, Items, PriceList, with_price
from payouts.rules.terms import Terms

ORDER = attrgetter("moment", "id")
_MOMENT = attrgetter("moment")


@dataclass(frozen=True, kw_only=True)
class Ledger:
    # In order of id.
    people: tuple[Person, ...] = ()
    # In the order of the night.
    facts: tuple[Fact, ...] = ()
    former_terms: tuple[FormerTerms, ...] = ()
    # Neither falls, so a page that is left open never means a newcomer by an old id.
    last_person_id: Serial = 0
    last_fact_id: Serial = 0

    def books(self, prices: PriceList) -> Books:
        """The latest fold is kept, and handed to each later ledger to go on from."""
        books = vars(self)["_latest"] = fold(self.people, self.facts, prices, self._latest_fold())
        return books

    def but(self, **changes: Any) -> "Ledger":
        changed = replace(self, **changes)
        vars(changed)["_latest"] = self._latest_fold()
        return changed

    def _latest_fold(self) -> Books | None:
        return vars(self).get("_latest")

    @cached_property
    def by_id(self) -> dict[int, Fact]:
        return {fact.id: fact for fact in self.facts}

    def with_people(self, people: Sequence[Person], removed: Collection[int] = ()) -> "Ledger":
        """Whoever is removed takes their facts along."""
        if not (people or removed):
            return self
        gone = set(removed)
        facts = tuple(one for one in self.facts if one.player not in gone) if gone else self.facts
        return self.but(
            people=updated(self.people, people, removed),
            facts=facts,
            last_person_id=max([self.last_person_id, *(person.id for person in people)]),
        )

    def with_facts(self, facts: Sequence[Fact], struck: Iterable[int] = ()) -> "Ledger":
        """With these added, or put in place of those with their ids."""
        gone = {*struck, *(fact.id for fact in facts if fact.id <= self.last_fact_id)}
        if not (facts or gone):
            return self
        kept = [fact for fact in self.facts if fact.id not in gone] if gone else list(self.facts)
        for fact in facts:
            insort(kept, fact, key=ORDER)
        last_id = max([self.last_fact_id, *(fact.id for fact in facts)])
        return self.but(facts=tuple(kept), last_fact_id=last_id)

    def with_new_terms(
        self, old: Items, new: Items, from_now: Collection[ItemName], for_all: Collection[ItemName]
    ) -> "Ledger":
        """Past sales keep their chips and bounties, and with `from_now` their prices too."""
        former, facts, until = self.former_terms, self.facts, self.last_fact_id + 1
        for name, was in old.items():
            price = was.price if name in from_now else None
            if name in from_now or name in for_all:
                former = with_price(former, name, price)
            if name in from_now or (was.chips, was.bounty) != (new[name].chips, new[name].bounty):
                ended = FormerTerms(
                    item=name, until=until, price=price, chips=was.chips, bounty=was.bounty
                )
                former = (*former, ended)
        if for_all:
            facts = tuple(_at_usual_price(fact, for_all) for fact in facts)
        return self.but(former_terms=former, facts=facts, last_fact_id=until)

    def with_charges(self, terms: Terms, renamed: Mapping[str, str]) -> "Ledger":
        """Facts follow their charge to its new name. Sales go once it is not sold by name."""
        by_name = {charge.name for charge in terms.charges if not charge.is_automatic}

        def stands(fact: Fact) -> bool:
            if not isinstance(fact, Sale):
                return True
            if fact.item == "charge":
                return new_name(fact.charge, renamed) in by_name
            return fact.item != "bounty" or terms.sells_bounty

        return self.but(facts=tuple(_renamed(one, renamed) for one in self.facts if stands(one)))

    def since(self, moment: Moment) -> tuple[Fact, ...]:
        """The facts after that moment."""
        return self.facts[bisect_right(self.facts, moment, key=_MOMENT) :]

    def until(self, moment: Moment) -> tuple[Fact, ...]:
        """The facts before that moment."""
        return self.facts[: bisect_left(self.facts, moment, key=_MOMENT)]

    def at(self, moment: Moment) -> tuple[Fact, ...]:
        first = bisect_left(self.facts, moment, key=_MOMENT)
        return self.facts[first : bisect_right(self.facts, moment, key=_MOMENT)]

    def just_before(self, moment: Moment) -> Moment:
        """A moment that is free, as are all that begin with it."""
        stem = (*moment[:-1], moment[-1] - 1)
        return (*stem, 1 + _next_digit(self.until(moment)[-1:], stem, default=-1))

    def just_after(self, moment: Moment) -> Moment:
        """A moment that is free, as are all that begin with it."""
        return (*moment, _next_digit(self.since(moment)[:1], moment, default=1) - 1)


def _next_digit(neighbours: Sequence[Fact], stem: Moment, default: int) -> int:
    """What follows the stem in the moment of a neighbour that has it."""
    digits = (one.moment[len(stem) :] for one in neighbours if one.moment[: len(stem)] == stem)
    return (next(digits, ()) or (default,))[0]


def _at_usual_price(fact: Fact, items: Collection[ItemName]) -> Fact:
    if isinstance(fact, Sale) and fact.price is not None and fact.item in items:
        return replace(fact, price=None)
    return fact


def new_name(charge: str, renamed: Mapping[str, str]) -> str | None:
    """None if another charge has taken its name."""
    return renamed.get(charge, None if charge in renamed.values() else charge)


def _renamed(fact: Fact, names: Mapping[str, str]) -> Fact:
    if isinstance(fact, Sale) and fact.charge in names:
        return replace(fact, charge=names[fact.charge])
    if isinstance(fact, Award) and fact.pot in names:
        return replace(fact, pot=names[fact.pot])
    return fact
