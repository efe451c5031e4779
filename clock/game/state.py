"""All that is true of a game after some number of events."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Literal

from blindup.common.instants import MINUTE_MS
from blindup.common.ranges import MOST_COUNT, Count, Id, Instant, between
from clock.game.floor.roster import Arrival, Person, Player, Roster, Seat, updated, with_id
from clock.game.ledger.books import Books
from clock.game.ledger.facts import ItemName, Sale
from clock.game.ledger.items import Items, PriceList, items_of
from clock.game.ledger.ledger import Ledger
from clock.game.timing.timer import (
    ADJOURNED_MS,
    Position,
    Timer,
    end_for_today,
    no_further_than,
    start_of,
)
from payouts.rules.money import NOTHING, Sum
from structure.planning import estimates
from structure.planning.levels import in_chips, usual_minutes
from structure.planning.rows import (
    Chips,
    ChipValue,
    Row,
    Structure,
    level_number,
    planned_minutes,
    row_of_level,
)
from structure.planning.settings import Settings

USUAL_TABLE_SIZE = 9

Status = Literal["ready", "running", "paused", "finished"]
Split = Literal["places", "icm"]
Phones = Literal["off", "ask", "trust"]


@dataclass(frozen=True, slots=True)
class SeatChange:
    player: Id
    to: Seat
    at: Instant


@dataclass(frozen=True, slots=True, kw_only=True)
class Seating:
    table_size: Annotated[int, between(2, 10)] = USUAL_TABLE_SIZE
    # None is as many as any other table seats.
    final_table_size: Annotated[int, between(2, 10)] | None = None
    # Tables that differ by this many players need a move.
    balance_gap: Annotated[int, between(2, 3)] = 2
    # One for each table at the draw, so none means that seats are not in use.
    buttons: tuple[Seat, ...] = ()
    drawn_at: Instant | None = None
    latest_changes: tuple[SeatChange, ...] = ()
    # The sizes of the tables when the admin put a proposal off.
    put_off_at: tuple[Count, ...] = ()
    # Tables are open for this many players, even while they are empty, until one is broken.
    laid_for: Count = 0
    # Whom the latest move or broken table sent to another table.
    last_moved: tuple[Id, ...] = ()

    @property
    def ordinary_size(self) -> int:
        """Without the chair that a final table has been given."""
        return self.table_size - (self.final_table_size == self.table_size)


@dataclass(frozen=True, slots=True)
class Share:
    player: Id
    amount: Sum


@dataclass(frozen=True, slots=True)
class Deal:
    shares: tuple[Share, ...]
    left_to_play_for: Sum
    # An even split ties its players, whoever got the odd coin.
    is_even: bool = False


@dataclass(frozen=True, slots=True)
class Stack:
    player: Id
    chips: Chips


@dataclass(frozen=True, slots=True)
class FinalCount:
    """The stacks of the players who were still in at the end."""

    stacks: tuple[Stack, ...]
    split: Split


@dataclass(frozen=True, slots=True)
class Hand:
    """The one that is being played hand for hand."""

    number: Annotated[int, between(1, MOST_COUNT)]
    # An id that no fact has. What happens in this hand, or is reported in it, has a later moment.
    mark: Id
    # Begun short of the money, hand for hand ends with the hand that reaches it.
    until_the_money: bool


@dataclass(frozen=True, kw_only=True)
class State:
    settings: Settings
    structure: Structure
    own_rows: bool
    chip_values: tuple[ChipValue, ...]
    # The plan's target. None is when the organiser's own rows run out, however late they start.
    end_time: Instant | None
    timer: Timer
    ledger: Ledger
    seating: Seating = Seating()
    deal: Deal | None = None
    started_at: Instant | None = None
    finished_at: Instant | None = None
    final_count: FinalCount | None = None
    # Whether the host has named a price for rebuys since the game was planned.
    rebuy_priced: bool = False
    # The latest level at whose start the coming blinds were looked at.
    steered_level: Count = 0
    # The furthest row that the clock had reached when it was last set.
    furthest_row: Count = 0
    # Whether own rows differ from the planner's in lengths, breaks and notes alone.
    has_planned_blinds: bool = False
    # The hard stop. A game stored by 1.1.0 or before has none of its own, and stops at its target.
    stop_at: Instant | None = None
    # Whether guests can claim a name, and whether what they ask for waits for staff.
    phones: Phones = "off"
    hand: Hand | None = None
    # For each earlier one, the marks between which it was played.
    hands_played: tuple[tuple[Id, Id], ...] = ()
    # Whether people enter as they arrive, so that the plan's players are only expected.
    door: bool = False
    # For a seat, first come first.
    waiting: tuple[Arrival, ...] = ()
    # In a season's final each player starts with a stack of their own.
    is_final: bool = False
    # The part of the added money that was the season's pot, which no other game may have again.
    from_pot: Sum = NOTHING

    @cached_property
    def items(self) -> Items:
        return items_of(self.settings, self.rebuy_price)

    @cached_property
    def books(self) -> Books:
        prices = PriceList(
            self.items,
            self.ledger.former_terms,
            has_progressive_bounties=self.settings.bounty_kind == "progressive",
            charges={charge.name: charge for charge in self.settings.charges},
            sells_bounty=self.settings.sells_bounty,
        )
        return self.ledger.books(prices)

    @property
    def roster(self) -> Roster:
        return self.books.roster

    @cached_property
    def listed(self) -> Roster:
        """The roster, with those who wait for their first entry."""
        new = [self.person_of(one) for one in self.waiting if one.item == "entry"]
        return updated(self.roster, (Player(one, one.id, one.name) for one in new))

    @property
    def seats_free(self) -> int | None:
        """None in a room with no limit. Below 0, there are extra chairs."""
        seats = len(self.settings.tables) * self.seating.table_size
        return seats - self.books.players_left if seats else None

    def table_name(self, number: int) -> str:
        names = self.settings.tables
        return names[number - 1] if 0 < number <= len(names) else str(number)

    def person_of(self, arrival: Arrival) -> Person:
        known = with_id(self.ledger.people, arrival.id)
        return known or Person(arrival.id, arrival.name, is_guest=arrival.is_guest)

    @property
    def box_holder(self) -> int | None:
        """Who held the cash box at the latest transfer."""
        steps = (one for one in reversed(self.books.payouts) if not one.is_winnings)
        return next((one.box_holder for one in steps), None)

    @property
    def rows(self) -> tuple[Row, ...]:
        return self.structure.rows

    @property
    def status(self) -> Status:
        if self.finished_at is not None:
            return "finished"
        if self.started_at is None:
            return "ready"
        return "running" if self.timer.is_running else "paused"

    @property
    def dealt(self) -> dict[int, Decimal]:
        """What a recorded deal gives each of its players, by id."""
        return {share.player: share.amount for share in self.deal.shares} if self.deal else {}

    @property
    def rebuy_price(self) -> Decimal:
        """A game planned without rebuys has no price for one, so it costs the buy-in."""
        is_priced = self.rebuy_priced or self.settings.rebuys != "none"
        return self.settings.rebuy_price if is_priced else self.settings.buy_in

    @property
    def pot_played_for(self) -> Decimal:
        """A host who lowers the added money leaves the rest in the season's pot."""
        return min(self.from_pot, self.settings.added_money)

    def without_deal(self) -> "State":
        """With the prizes as listed, where a deal or ICM had shared them."""
        count = self.final_count and replace(self.final_count, split="places")
        return replace(self, deal=None, final_count=count)

    def count_without(self, player_id: int) -> FinalCount | None:
        """The count at the end with a player struck from it, so that ICM gives them nothing."""
        if (count := self.final_count) is None:
            return None
        stacks = tuple(stack for stack in count.stacks if stack.player != player_id)
        return replace(count, stacks=stacks) if any(stack.chips for stack in stacks) else None

    def position(self, now: int) -> Position:
        """The clock stands from the stop on, so nothing happens that no screen shows."""
        if self.stop_at is not None and self.has_stopped(now):
            return self._position_before(self.stop_at)
        return self._position_at(now)

    def _position_before(self, stop: int) -> Position:
        """A row that would begin just at the stop does not."""
        return self._position_at(stop - 1)

    def _position_at(self, instant: int) -> Position:
        """Hand for hand, the clock runs only through breaks."""
        ahead = self.timer.position(self.rows, instant)
        return no_further_than("level", self.rows, self.timer.banked, ahead) if self.hand else ahead

    def waits_for_hand(self, now: int) -> bool:
        return self.hand is not None and self.rows[self.position(now).row].kind == "level"

    def level(self, now: int) -> int:
        """The number of the level being played, or of the one before a break."""
        return level_number(self.rows, self.position(now).row)

    def reached_row(self, now: int) -> int:
        return max(min(self.furthest_row, len(self.rows) - 1), self.position(now).row)

    def with_timer(self, timer: Timer, at: int) -> "State":
        """With what the old timer knew and the new one does not."""
        furthest_row = self.reached_row(at) if self.started_at else 0
        return replace(self, timer=timer, furthest_row=furthest_row)

    def with_stop(self, stop_at: int | None, at: int) -> "State":
        """The clock goes on from where it is, whichever side of either stop that is."""
        if stop_at == self.stop_at:
            return self
        timer = self.timer.set_to(self.position(at), at)
        return replace(self.with_timer(timer, at), stop_at=stop_at)

    @property
    def is_steerable(self) -> bool:
        return self.has_planned_blinds or not self.own_rows

    def stop(self, now: int) -> int | None:
        return (self.stop_at or self._end(now)) if self.settings.hard_stop else None

    def stop_stands_ms(self, now: int) -> int:
        """How long after its time the stop is still tonight's. Play must have begun before it."""
        has_begun = self.started_at is not None and self.started_at < (self.stop(now) or 0)
        return ADJOURNED_MS if has_begun else 0

    def stop_in_force(self, now: int) -> int | None:
        stop = self.stop(now)
        return stop if stop and now < stop + self.stop_stands_ms(now) else None

    def has_stopped(self, now: int) -> bool:
        stop = self.stop_in_force(now)
        return stop is not None and stop <= now

    def row_at_stop(self, now: int) -> int:
        """The level of the last hands. A stop that comes in a break keeps the one before."""
        row = self._position_before(self.stop(now) or now).row
        return row_of_level(self.rows, level_number(self.rows, row)) or 0

    def row_on_show(self, now: int) -> int:
        return self.row_at_stop(now) if self.has_stopped(now) else self.position(now).row

    def target(self, now: int) -> int:
        """What the blinds are aimed at. Unlike the stop, it follows a game to another day."""
        if self.finished_at is not None:
            return self._end(now)
        return self.stop_in_force(now) or end_for_today(self._end(now), self.rows, self.timer, now)

    def planned_end(self, now: int) -> int:
        return self.stop(now) or self.target(now)

    def _end(self, now: int) -> int:
        return self.end_time or (self.started_at or now) + planned_minutes(self.rows) * MINUTE_MS


@dataclass(frozen=True, slots=True)
class Final:
    """What a season's final opens with. There is a stack for each planned player."""

    stacks: Sequence[int]
    from_pot: Decimal


def opening_state(
    settings: Settings,
    structure: Structure,
    *,
    own_rows: bool,
    chip_values: tuple[int, ...],
    final: Final | None = None,
) -> State:
    """Ready on the first row, with the planned players and their bonuses in play."""
    if own_rows and (minutes := usual_minutes(structure.rows)):
        settings = replace(settings, level_minutes=minutes)
    return State(
        settings=settings,
        structure=structure,
        own_rows=own_rows,
        chip_values=chip_values,
        end_time=None if own_rows and not settings.must_end_on_time else settings.ends_at,
        stop_at=settings.ends_at if settings.hard_stop else None,
        timer=Timer(start_of(structure.rows, 0)),
        ledger=_opening_ledger(settings, final.stacks if final else ()),
        is_final=final is not None,
        from_pot=final.from_pot if final else NOTHING,
        seating=Seating(table_size=settings.table_size or USUAL_TABLE_SIZE),
    )


def _opening_ledger(settings: Settings, stacks: Sequence[int]) -> Ledger:
    people = [Person(number) for number in range(1, settings.players + 1)]
    buyers: dict[ItemName, list[Person]] = {
        "entry": people,
        "bonus": people[: estimates.bonuses(settings)],
    }
    sold = ((item, person) for item, theirs in buyers.items() for person in theirs)
    sales = [
        Sale(id=number, moment=(number,), at=settings.starts_at, level=1, player=one.id, item=item)
        for number, (item, one) in enumerate(sold, start=1)
    ]
    for index, stack in enumerate(stacks):
        sales[index] = replace(sales[index], chips=in_chips(stack, settings.smallest_chip))
    return Ledger().with_people(people).with_facts(sales)
