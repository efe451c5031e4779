"""The seat draw, and a seat for whoever arrives after it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import count
from math import ceil
from typing import Annotated, ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Chance, Command, Turn
from clock.game.events.night import Recorded
from clock.game.floor.roster import Person, Player, Seat, still_in
from clock.game.refusals import Refusal
from clock.game.state import SeatChange, Seating, State

CHANGES_KEPT = 20

Tables = dict[int, set[int]]
"""The seats taken at each table in use."""


class DrawSeats(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"draw_seats": _("Seats drawn")}

    type: Literal["draw_seats"]
    table_size: inputs.TableSize | None = None
    final_table_size: inputs.TableSize | None = None
    balance_gap: Annotated[int, inputs.whole(2, 3)] | None = None

    def decide(self, turn: Turn) -> Recorded:
        was = turn.state.seating
        size = self.table_size or was.table_size
        people, buttons = draw(still_in(turn.state.roster), size, turn.chance)
        seating = Seating(
            table_size=size,
            final_table_size=_final_table_size(was, size, self.final_table_size),
            balance_gap=self.balance_gap or was.balance_gap,
            buttons=buttons,
            drawn_at=turn.now,
        )
        return Recorded(at=turn.now, cause="draw_seats", people=people, seating=seating)


def _final_table_size(seating: Seating, table_size: int, wanted: int | None) -> int | None:
    if wanted not in (None, table_size, table_size + 1):
        text = _("The final table seats as many as the others, or one more.")
        raise Refusal("final_table_size", text).about("final_table_size")
    size = wanted or seating.final_table_size
    return size if size == table_size + 1 else None


def draw(
    players: Sequence[Player], table_size: int, chance: Chance
) -> tuple[tuple[Person, ...], tuple[Seat, ...]]:
    """The players dealt round the fewest tables, and a first button for each table."""
    tables = ceil(len(players) / table_size)
    seats = [Seat(index % tables + 1, index // tables + 1) for index in range(len(players))]
    buttons = tuple(chance.choice(seats[table::tables]) for table in range(tables))
    chance.shuffle(seats)
    seated = (replace(one.person, seat=seat) for one, seat in zip(players, seats, strict=True))
    return tuple(seated), buttons


def first_buttons(state: State) -> list[Seat]:
    """One for each table in use. A button drawn for a no-show passes to the next player."""
    drawn = {button.table: button.seat for button in state.seating.buttons}
    return [
        Seat(table, min(taken, key=lambda seat: (seat < drawn.get(table, 1), seat)))
        for table, taken in tables_of(state.roster).items()
    ]


def seats_changed(turn: Turn, cause: str, people: Sequence[Person]) -> Recorded:
    """The event that stores these people, and has the screens tell them their seats."""
    seating = after_changes(turn.state.seating, people, turn.now)
    return Recorded(at=turn.now, cause=cause, people=tuple(people), seating=seating)


def after_changes(seating: Seating, people: Iterable[Person], now: int) -> Seating | None:
    """The seating once these people have taken their new seats, or None if nobody has one."""
    changes = [SeatChange(person.id, person.seat, now) for person in people if person.seat]
    latest = (*seating.latest_changes, *changes)[-CHANGES_KEPT:]
    return replace(seating, latest_changes=latest, put_off_at=()) if changes else None


def seat_arrivals(state: State, arrivals: Sequence[Person], chance: Chance) -> list[Person]:
    if not state.seating.buttons:
        return list(arrivals)
    return seat_at_shortest(tables_of(state.roster), arrivals, state.seating.table_size, chance)


def seat_again(
    tables: Tables, people: Iterable[Person], table_size: int, chance: Chance
) -> list[Person]:
    """Each in their old seat if it is still there and free, and else as any arrival."""
    tables = {table: set(taken) for table, taken in tables.items()}
    at_home, others = [], []
    for person in people:
        old = person.seat
        if old and old.table in tables and old.seat in free_seats(tables[old.table], table_size):
            tables[old.table].add(old.seat)
            at_home.append(person)
        else:
            others.append(person)
    return at_home + seat_at_shortest(tables, others, table_size, chance)


def seat_at_shortest(
    tables: Tables, people: Iterable[Person], table_size: int, chance: Chance
) -> list[Person]:
    """Give each a random free seat at a shortest table, opening another when all are full."""
    tables = {table: set(taken) for table, taken in tables.items()}
    seated = []
    for person in people:
        fewest = min(map(len, tables.values()), default=table_size)
        if fewest == table_size:
            table = next(number for number in count(1) if number not in tables)
            tables[table] = set()
        else:
            table = chance.choice([table for table in tables if len(tables[table]) == fewest])
        seat = chance.choice(free_seats(tables[table], table_size))
        tables[table].add(seat)
        seated.append(replace(person, seat=Seat(table, seat)))
    return seated


def tables_of(players: Iterable[Player]) -> Tables:
    tables = defaultdict(set)
    for player in players:
        if player.seat:
            tables[player.seat.table].add(player.seat.seat)
    return dict(sorted(tables.items()))


def free_seats(taken: set[int], table_size: int) -> list[int]:
    return [seat for seat in range(1, table_size + 1) if seat not in taken]
