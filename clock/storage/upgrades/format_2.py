"""How formats 1 and 2 stored people and money: whole players, and in format 2 some facts too.

Only what the upgrade reads is here.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from blindup.common.ranges import MOST_COUNT, MOST_ID, Count, Id, Instant, Serial, between
from clock.game.events.night import Cause
from clock.game.floor.names import PlayerName
from clock.game.floor.roster import Seat
from clock.game.state import Seating
from payouts.rules.money import NOTHING, Price, SignedSum, Sum
from structure.planning.rows import Chips, ExtraChips


@dataclass(frozen=True, slots=True)
class Exit:
    order: Serial
    at: Instant
    level: Count
    finer: tuple[Annotated[int, between(-MOST_COUNT, MOST_ID)], ...] = ()

    @property
    def rank(self) -> tuple[int, ...]:
        """Later knock-outs have a higher one, and tied players share theirs."""
        return (self.order, *self.finer)


@dataclass(frozen=True, slots=True, kw_only=True)
class Player:
    id: Id
    name: PlayerName = ""
    rebuys: Count = 0
    addons: Count = 0
    bonuses: Count = 0
    spent_on_rebuys: Sum = NOTHING
    spent_on_addons: Sum = NOTHING
    # Beyond a starting stack for the entry and each rebuy, less what a disqualification took.
    extra_chips: ExtraChips = 0
    paid: Sum = NOTHING
    bounty: Sum = NOTHING
    bounties_won: Sum = NOTHING
    bounty_forfeited: Sum = NOTHING
    seat: Seat | None = None
    exit: Exit | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Bust:
    kind: Literal["knockout", "before_rebuy", "disqualified"]
    id: Id
    player: Id
    at: Instant
    hand: Id
    by: tuple[Id, ...] = ()
    chips_removed: Chips = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Purchase:
    kind: Literal["rebuy", "addon"]
    id: Id
    player: Id
    price: Price
    bounty: Price = NOTHING
    extra_chips: ExtraChips = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Payment:
    kind: Literal["paid_mark", "payment"]
    id: Id
    player: Id
    amount: SignedSum


Fact = Annotated[Bust | Purchase | Payment, Field(discriminator="kind")]


@dataclass(frozen=True, slots=True)
class Repricing:
    """A price that took the place of their own for the purchases until then."""

    kind: Literal["rebuy", "addon"]
    price: Price
    last_fact_id: Serial


@dataclass(frozen=True, slots=True)
class Handover:
    payer: Id | None
    payee: Id | None
    amount: Sum


@dataclass(frozen=True, slots=True, kw_only=True)
class Change:
    """An event of the roster, the prices or the settling up. An opening state is read as one."""

    at: Instant
    cause: Cause = "correct"
    players: tuple[Player, ...] = ()
    removed: tuple[Id, ...] = ()
    seating: Seating | None = None
    facts: tuple[Fact, ...] = ()
    struck: tuple[Fact, ...] = ()
    cancels_deal: bool = False
    names: tuple[PlayerName, ...] = ()
    subjects: tuple[Id, ...] = ()
    more_subjects: Count = 0
    amount: SignedSum | None = None
    place: Count | None = None

    repriced: tuple[Player, ...] = ()
    repricings: tuple[Repricing, ...] = ()
    names_rebuy_price: bool = False
    handover: Handover | None = None
    box_holder: Id | None = None

    handovers: tuple[Handover, ...] = ()
    last_player_id: Serial = 0
