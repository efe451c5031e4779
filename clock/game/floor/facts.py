"""What has happened to each player, kept so that one thing can be put right later.

The roster has the running totals. The facts are kept apart from it because an event holds whole
players, and would grow with their past.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Literal

from pydantic import Field

from blindup.common.ranges import Id, Instant
from clock.game.floor.roster import Exit, Seat, updated, with_id
from payouts.rules.money import NOTHING, Price, SignedSum, Sum
from structure.planning.rows import Chips, ExtraChips

Extra = Literal["rebuy", "addon"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Bust:
    kind: Literal["knockout", "before_rebuy", "disqualified"]
    id: Id
    player: Id
    at: Instant
    # The id of the first bust in the same hand.
    hand: Id
    by: tuple[Id, ...] = ()
    # What was on the player's head, and where they sat.
    bounty: Sum = NOTHING
    seat: Seat | None = None
    chips_removed: Chips = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Purchase:
    kind: Extra
    id: Id
    player: Id
    price: Price
    # What a rebuy put on the player's head, and the chips that it gave beyond a starting stack.
    bounty: Price = NOTHING
    extra_chips: ExtraChips = 0
    came_back_from: Exit | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Payment:
    """Below zero, a refund."""

    kind: Literal["paid_mark", "payment"]
    id: Id
    player: Id
    amount: SignedSum


Fact = Annotated[Bust | Purchase | Payment, Field(discriminator="kind")]
"""Ids rise through the night."""


@dataclass(frozen=True, slots=True)
class Story:
    """One player's facts, in order. The id is the player's."""

    id: Id
    facts: tuple[Fact, ...]


Stories = tuple[Story, ...]
"""In order of id."""


def facts_of(stories: Stories, player_id: int) -> tuple[Fact, ...]:
    story = with_id(stories, player_id)
    return story.facts if story else ()


def facts_since(stories: Stories, first_id: int) -> list[Fact]:
    """Everybody's, in order."""
    found = (fact for story in stories for fact in story.facts if fact.id >= first_id)
    return sorted(found, key=attrgetter("id"))


def busts(stories: Stories, since: int = 0) -> list[Bust]:
    return [fact for fact in facts_since(stories, since) if isinstance(fact, Bust)]


def last_bust(stories: Stories, player_id: int) -> Bust | None:
    latest_first = reversed(facts_of(stories, player_id))
    return next((fact for fact in latest_first if isinstance(fact, Bust)), None)


def last_purchase(stories: Stories, player_id: int, kind: Extra) -> Purchase | None:
    latest_first = reversed(facts_of(stories, player_id))
    return next((f for f in latest_first if isinstance(f, Purchase) and f.kind == kind), None)


def retold(stories: Stories, facts: Iterable[Fact], struck: Iterable[Fact] = ()) -> Stories:
    """The stories with these facts replaced or added, and those gone."""
    changes: dict[int, tuple[list[Fact], list[int]]] = defaultdict(lambda: ([], []))
    for fact in facts:
        changes[fact.player][0].append(fact)
    for fact in struck:
        changes[fact.player][1].append(fact.id)
    changed = [
        Story(player_id, updated(facts_of(stories, player_id), *change))
        for player_id, change in changes.items()
    ]
    return updated(stories, changed, [story.id for story in changed if not story.facts])
