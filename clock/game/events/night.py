"""What has happened to the people and the money, and how a night has ended."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, Self

from blindup.common.ranges import Count, Id, Instant, text
from clock.game.floor.names import PlayerName
from clock.game.floor.roster import Arrival, Person, Player
from clock.game.ledger.facts import Fact, ItemName
from clock.game.ledger.ledger import new_name
from clock.game.state import Deal, FinalCount, Phones, Seating, State
from clock.game.timing.timer import Timer
from payouts.rules.charges import ChargeName
from payouts.rules.money import SignedSum
from payouts.rules.terms import Terms

MOST_SUBJECTS = 10

# A key of some command's `WORDS`.
Cause = Annotated[str, text(40, pattern="^[a-z_]+$")]


@dataclass(frozen=True, slots=True)
class Stakes:
    """What has fixed the last players' places and shares."""

    deal: Deal | None
    final_count: FinalCount | None


@dataclass(frozen=True, slots=True, kw_only=True)
class Recorded:
    """A change of the ledger, and of the seating that goes with it."""

    type: Literal["recorded"] = "recorded"
    at: Instant
    cause: Cause
    # Each is added, or takes the place of the one with its id.
    people: tuple[Person, ...] = ()
    facts: tuple[Fact, ...] = ()
    removed: tuple[Id, ...] = ()
    struck: tuple[Id, ...] = ()
    seating: Seating | None = None
    stakes: Stakes | None = None
    cancels_deal: bool = False
    reopens: bool = False
    # Each joins the end of the queue, or takes the place of the one with its id.
    queued: tuple[Arrival, ...] = ()
    unqueued: tuple[Id, ...] = ()

    # For the log: whom it was about at the time. The winner of a bounty is no subject.
    names: tuple[PlayerName, ...] = ()
    subjects: tuple[Id, ...] = ()
    more_subjects: Count = 0
    amount: SignedSum | None = None
    place: Count | None = None
    # For the log: what a correction has changed, as it was.
    former: tuple[Fact, ...] = ()
    former_place: Count | None = None

    def about(self, *subjects: Person | Player) -> Self:
        first = subjects[:MOST_SUBJECTS]
        return replace(
            self,
            names=tuple(subject.name for subject in first if subject.name),
            subjects=tuple(subject.id for subject in first),
            more_subjects=len(subjects) - len(first),
        )

    def apply(self, state: State) -> State:
        if self.stakes:
            state = replace(state, deal=self.stakes.deal, final_count=self.stakes.final_count)
        if self.cancels_deal:
            state = state.without_deal()
        if self.reopens:
            state = replace(state, finished_at=None, final_count=None)
        if self.cause == "draw_seats" and self.seating:
            state = _with_table_size(state, self.seating.table_size)
        ledger = state.ledger.with_people(self.people, self.removed)
        ledger = ledger.with_facts(self.facts, self.struck)
        state = replace(state, ledger=ledger, seating=self.seating or state.seating)
        return self._with_queue(state) if self.queued or self.unqueued else state

    def _with_queue(self, state: State) -> State:
        by_id = {one.id: one for one in (*state.waiting, *self.queued)}
        waiting = tuple(one for one in by_id.values() if one.id not in self.unqueued)
        last_id = max([state.ledger.last_person_id, *by_id])
        return replace(state, waiting=waiting, ledger=state.ledger.but(last_person_id=last_id))


def _with_table_size(state: State, size: int) -> State:
    """The house rule follows a draw for tables of another size."""
    if size == state.seating.table_size:
        return state
    return replace(state, settings=replace(state.settings, table_size=size))


@dataclass(frozen=True, slots=True, kw_only=True)
class TermsSet:
    type: Literal["terms_set"] = "terms_set"
    at: Instant
    cause: Cause
    terms: Terms
    # The items whose past sales keep their prices, and those whose past sales all take the new one.
    from_now: tuple[ItemName, ...] = ()
    for_all: tuple[ItemName, ...] = ()
    names_rebuy_price: bool = False
    # Charges, by their old names and their new.
    renamed: tuple[tuple[ChargeName, ChargeName], ...] = ()
    cancels_deal: bool = False
    # Those whose seats the room no longer has, in their new ones.
    people: tuple[Person, ...] = ()
    seating: Seating | None = None

    def apply(self, state: State) -> State:
        after = replace(
            state.without_deal() if self.cancels_deal else state,
            settings=state.settings.with_terms(self.terms),
            rebuy_priced=state.rebuy_priced or self.names_rebuy_price,
        )
        ledger = state.ledger.with_new_terms(state.items, after.items, self.from_now, self.for_all)
        if self.terms.sells_bounty != state.settings.sells_bounty:
            # They made up for bounties that everybody had.
            ledger = ledger.with_facts((), (f.id for f in ledger.facts if f.kind == "balance"))
        renamed = dict(self.renamed)
        return replace(
            after,
            ledger=ledger.with_charges(self.terms, renamed).with_people(self.people),
            seating=self.seating or state.seating,
            waiting=tuple(_following(one, renamed) for one in state.waiting),
        )


def _following(arrival: Arrival, renamed: dict[str, str]) -> Arrival:
    names = (new_name(name, renamed) for name in arrival.take)
    return replace(arrival, take=tuple(filter(None, names)))


@dataclass(frozen=True, slots=True, kw_only=True)
class DealAgreed:
    type: Literal["deal_agreed"] = "deal_agreed"
    at: Instant
    deal: Deal

    def apply(self, state: State) -> State:
        return replace(state, deal=self.deal)


@dataclass(frozen=True, slots=True, kw_only=True)
class PhonesSet:
    type: Literal["phones_set"] = "phones_set"
    at: Instant
    phones: Phones

    def apply(self, state: State) -> State:
        return replace(state, phones=self.phones)


@dataclass(frozen=True, slots=True, kw_only=True)
class Finished:
    type: Literal["finished"] = "finished"
    at: Instant
    final_count: FinalCount | None = None

    def apply(self, state: State) -> State:
        state = replace(state, timer=Timer(state.position(self.at)), hand=None)
        return replace(state, finished_at=self.at, final_count=self.final_count)
