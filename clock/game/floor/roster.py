"""The people of a game, with a name or without, and what the ledger makes of each."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from operator import attrgetter
from typing import Annotated, Literal, Protocol, TypeVar

from blindup.common.ranges import MOST_COUNT, Id, between
from clock.game.floor.names import PlayerName
from clock.game.ledger.facts import Bust, ItemName, Method
from payouts.rules.charges import ChargeName
from payouts.rules.money import NOTHING, Price, Sum
from structure.planning.rows import Chips

# Any number of winners up to ten divides this.
KNOCKOUT_PARTS = 2520


@dataclass(frozen=True, slots=True, order=True)
class Seat:
    table: Annotated[int, between(1, MOST_COUNT)]
    seat: Annotated[int, between(1, MOST_COUNT)]


@dataclass(frozen=True, slots=True)
class Person:
    """A human, who owes, is owed and may hold a phone. Each stack of theirs is a sale."""

    id: Id
    name: PlayerName = ""
    # Once they are out, where they last sat.
    seat: Seat | None = None
    # They play and are paid, but are in none of a club's tables.
    is_guest: bool = False
    # To their seat, as a dealer or a wheelchair is. No proposal and no draw moves them.
    is_fixed: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Arrival:
    """Somebody who wants a seat, and what they have chosen. Until they get one, it is no fact."""

    id: Id
    item: Literal["entry", "reentry", "rebuy"] = "entry"
    # Of a newcomer. The others are in the roster.
    name: PlayerName = ""
    is_guest: bool = False
    take: tuple[ChargeName, ...] = ()
    price: Price | None = None
    chips: Chips | None = None
    has_bonus: bool = False
    # What they have handed over already, and how. It is recorded once they have a seat.
    paid: Sum = NOTHING
    method: Method = "cash"


@dataclass(slots=True)
class Player:
    """A person with their totals. It is never stored, and only the fold sets its fields."""

    person: Person
    id: int
    name: str
    seat: Seat | None = None
    # The bust that they are out by. Its moment gives their place.
    exit: Bust | None = None
    last_bust: Bust | None = None
    bought: dict[ItemName, int] = field(default_factory=dict)
    spent: dict[ItemName, Decimal] = field(default_factory=dict)
    # How many of each charge, by its name.
    charges: dict[str, int] = field(default_factory=dict)
    cost: Decimal = NOTHING
    paid: Decimal = NOTHING
    # The part of that which is not in the box.
    paid_by_transfer: Decimal = NOTHING
    # Winnings that they have been handed.
    paid_out: Decimal = NOTHING
    # Handed over in settling up, less what was received. None until they have taken part.
    transferred: Decimal | None = None
    bounty: Decimal = NOTHING
    # Whether their latest entry took the optional bounty.
    holds_bounty: bool = False
    bounties_won: Decimal = NOTHING
    knockout_parts: int = 0
    # Whether there is more to them than an entry, a bonus, charges and payments.
    has_played: bool = False

    @property
    def is_in(self) -> bool:
        return self.exit is None and "entry" in self.bought

    @property
    def is_disqualified(self) -> bool:
        return self.exit is not None and self.exit.outcome == "disqualified"

    @property
    def reentries(self) -> int:
        return self.bought.get("reentry", 0)

    @property
    def rebuys(self) -> int:
        return self.bought.get("rebuy", 0)

    @property
    def addons(self) -> int:
        return self.bought.get("addon", 0)

    @property
    def bonuses(self) -> int:
        return self.bought.get("bonus", 0)

    @property
    def knockouts(self) -> Fraction:
        """A shared one is split evenly."""
        return Fraction(self.knockout_parts, KNOCKOUT_PARTS)

    @property
    def knockout_count(self) -> float:
        """As it is written: a whole number, unless one was shared."""
        whole, part = divmod(self.knockout_parts, KNOCKOUT_PARTS)
        return self.knockout_parts / KNOCKOUT_PARTS if part else whole


Roster = tuple[Player, ...]
"""In order of id."""


class _HasId(Protocol):
    @property
    def id(self) -> int: ...


_Record = TypeVar("_Record", bound=_HasId)


def still_in(roster: Iterable[Player]) -> list[Player]:
    return [player for player in roster if player.exit is None]


def has_names(roster: Roster) -> bool:
    return any(player.name for player in roster)


def with_id(records: Sequence[_Record], wanted: int) -> _Record | None:
    """Among records in order of id."""
    index = _index(records, wanted)
    return records[index] if index < len(records) and records[index].id == wanted else None


def updated(
    roster: tuple[_Record, ...], changed: Iterable[_Record], removed: Iterable[int] = ()
) -> tuple[_Record, ...]:
    """The roster, or any records in order of id, with these replaced or added and those gone."""
    records = list(roster)
    for record in changed:
        index = _index(records, record.id)
        is_known = index < len(records) and records[index].id == record.id
        records[index : index + is_known] = [record]
    for gone in removed:
        del records[_index(records, gone)]
    return tuple(records)


def places_of_players_out(roster: Roster) -> dict[int, int]:
    """Places by player id. Being derived, they renumber when somebody enters or comes back."""
    ranks = {player.id: player.exit.moment for player in roster if player.exit}
    return places_by_rank(ranks, first=len(roster) - len(ranks) + 1)


def places_by_rank(ranks: dict[int, tuple[int, ...]], first: int = 1) -> dict[int, int]:
    """The highest rank comes first, and equal ranks share a place.

    >>> places_by_rank({1: (5,), 2: (9,), 3: (9,)})
    {1: 3, 2: 1, 3: 1}
    """
    place, place_of_rank = first, {}
    for rank, tied in sorted(Counter(ranks.values()).items(), reverse=True):
        place_of_rank[rank] = place
        place += tied
    return {player_id: place_of_rank[rank] for player_id, rank in ranks.items()}


def _index(records: Sequence[_HasId], wanted: int) -> int:
    return bisect_left(records, wanted, key=attrgetter("id"))
