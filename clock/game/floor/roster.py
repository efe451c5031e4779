"""Everyone who has entered, with a name or without. Every counter is derived from here."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from operator import attrgetter
from typing import Annotated, Protocol, TypeVar

from blindup.common.ranges import MOST_COUNT, MOST_ID, Count, Id, Instant, Serial, between
from clock.game.floor.names import PlayerName
from payouts.rules.money import NOTHING, Sum
from structure.planning.rows import ExtraChips

MOST_WINNERS = 10
# Any number of winners up to ten divides this.
KNOCKOUT_PARTS = 2520


@dataclass(frozen=True, slots=True, order=True)
class Seat:
    table: Annotated[int, between(1, MOST_COUNT)]
    seat: Annotated[int, between(1, MOST_COUNT)]


@dataclass(frozen=True, slots=True)
class Exit:
    """A knock-out. Later ones have a higher `rank`, and tied players share one."""

    order: Serial
    at: Instant
    level: Count
    # Puts a corrected place between two others, so that nobody else's exit need change.
    finer: tuple[Annotated[int, between(-MOST_COUNT, MOST_ID)], ...] = ()

    @property
    def rank(self) -> tuple[int, ...]:
        return (self.order, *self.finer)


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    id: Id
    name: PlayerName = ""
    rebuys: Count = 0
    addons: Count = 0
    bonuses: Count = 0
    # Kept beside the counts because prices and terms can change during the night.
    spent_on_rebuys: Sum = NOTHING
    spent_on_addons: Sum = NOTHING
    rebuys_without_bounty: Count = 0
    # Beyond a starting stack for the entry and each rebuy. Below zero, short of that.
    extra_chips: ExtraChips = 0
    paid: Sum = NOTHING
    bounty: Sum = NOTHING
    bounties_won: Sum = NOTHING
    bounty_forfeited: Sum = NOTHING
    knockout_parts: Annotated[int, between(0, MOST_ID)] = 0
    seat: Seat | None = None
    exit: Exit | None = None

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


def player_with_id(roster: Roster, player_id: int) -> Player | None:
    return with_id(roster, player_id)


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
    ranks = {player.id: player.exit.rank for player in roster if player.exit}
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
