"""The seat draw, and a seat for whoever arrives after it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from math import ceil, inf
from typing import Annotated, ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Chance, Command, Turn
from clock.game.events.night import Recorded
from clock.game.floor.roster import Person, Player, Seat, still_in
from clock.game.ledger.ledger import Ledger
from clock.game.refusals import Refusal
from clock.game.state import USUAL_TABLE_SIZE, SeatChange, Seating, State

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
        # Once play has begun, a new draw is for those who have come.
        left = still_in(turn.state.roster)
        laid_for = was.laid_for if turn.state.started_at is None or not left else 0
        tables = tables_for(turn.state, max(len(left), laid_for, 1), size)
        people, buttons = draw(left, size, tables, turn.chance)
        seating = Seating(
            table_size=size,
            final_table_size=_final_table_size(was, size, self.final_table_size),
            balance_gap=self.balance_gap or was.balance_gap,
            buttons=buttons,
            drawn_at=turn.now,
            laid_for=laid_for,
        )
        return Recorded(at=turn.now, cause="draw_seats", people=people, seating=seating)


def _final_table_size(seating: Seating, table_size: int, wanted: int | None) -> int | None:
    if wanted not in (None, table_size, table_size + 1):
        text = _("The final table seats as many as the others, or one more.")
        raise Refusal("final_table_size", text).about("final_table_size")
    size = wanted or seating.final_table_size
    return size if size == table_size + 1 else None


def resized(seating: Seating, table_size: int | None) -> Seating:
    size = table_size or USUAL_TABLE_SIZE
    final_size = _final_table_size(seating, size, None)
    return replace(seating, table_size=size, final_table_size=final_size, put_off_at=())


def with_door(state: State, chance: Chance) -> State:
    """An opening state without its entries, and with tables laid for those who are expected."""
    expected, size = state.settings.players, state.seating.table_size
    _nobody, buttons = draw([], size, tables_for(state, expected, size), chance)
    seating = replace(state.seating, buttons=buttons, laid_for=expected)
    return replace(state, door=True, ledger=Ledger(), seating=seating)


def tables_for(state: State, players: int, table_size: int) -> int:
    """How many they need, of those that the room has."""
    needed = ceil(players / table_size)
    return min(needed, len(state.settings.tables) or needed)


def draw(
    players: Sequence[Player], table_size: int, tables: int, chance: Chance
) -> tuple[tuple[Person, ...], tuple[Seat, ...]]:
    """The players dealt round that many tables, and a first button for each.

    Whoever is fixed keeps their seat, and so their table is among those.
    """
    fixed = {p.id: p for p in players if p.person.is_fixed and p.seat and p.seat.seat <= table_size}
    movers, taken = [one for one in players if one.id not in fixed], tables_of(fixed.values())
    others = islice((n for n in count(1) if n not in taken), max(tables - len(taken), 0))
    taken = {table: taken.get(table, set()) for table in sorted([*taken, *others])}
    seats = list(islice(_dealt_round(taken), len(movers)))
    buttons = tuple(
        Seat(table, chance.choice(sorted(theirs) or range(1, table_size + 1)))
        for table, theirs in taken.items()
    )
    chance.shuffle(seats)
    seated = (replace(one.person, seat=seat) for one, seat in zip(movers, seats, strict=True))
    return tuple(seated), buttons


def _dealt_round(tables: Tables) -> Iterator[Seat]:
    """Takes the lowest free seat at a shortest table, again and again."""
    for depth in count(1):
        for table, taken in tables.items():
            if len(taken) < depth:
                taken.add(seat := _lowest_free(taken))
                yield Seat(table, seat)


def _lowest_free(taken: Container[int]) -> int:
    return next(number for number in count(1) if number not in taken)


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


def open_tables(state: State) -> Tables:
    """Those in use, and the empty ones that are laid for people who are still expected."""
    laid = tables_for(state, state.seating.laid_for, state.seating.table_size)
    return {table: set() for table in range(1, laid + 1)} | tables_of(state.roster)


def seat_arrivals(state: State, arrivals: Sequence[Person], chance: Chance) -> list[Person]:
    if not state.seating.buttons:
        return list(arrivals)
    homeless = (one if one.is_fixed else replace(one, seat=None) for one in arrivals)
    return seat_again(state, open_tables(state), homeless, chance)


def seat_again(
    state: State, tables: Tables, people: Iterable[Person], chance: Chance
) -> list[Person]:
    """Each in their old seat if it is still there and free, and else as any arrival."""
    tables = {table: set(taken) for table, taken in tables.items()}
    size, at_home, others = state.seating.table_size, [], []
    for person in people:
        old = person.seat
        if old and old.table in tables and old.seat in free_seats(tables[old.table], size):
            tables[old.table].add(old.seat)
            at_home.append(person)
        else:
            others.append(person)
    return at_home + seat_at_shortest(state, tables, others, chance)


def seat_at_shortest(
    state: State, tables: Tables, people: Iterable[Person], chance: Chance
) -> list[Person]:
    """Give each a random free seat at a shortest table, opening another when all are full.

    If the room has no other, they get an extra chair.
    """
    tables = {table: set(taken) for table, taken in tables.items()}
    size, most, seated = state.seating.table_size, len(state.settings.tables), []
    for person in people:
        if all(len(taken) >= size for taken in tables.values()) and len(tables) < (most or inf):
            tables[_lowest_free(tables)] = set()
        fewest = min(map(len, tables.values()))
        shortest = [table for table in tables if len(tables[table]) == fewest]
        table = chance.choice(shortest) if fewest else min(shortest)
        seat = chance.choice(free_seats(tables[table], size) or [_lowest_free(tables[table])])
        tables[table].add(seat)
        seated.append(replace(person, seat=Seat(table, seat)))
    return seated


def into_the_room(state: State, chance: Chance) -> list[Person]:
    """New seats for those at a table that the room no longer has, or on an extra chair."""
    most, size = len(state.settings.tables) or inf, state.seating.table_size
    outside = [p for p in state.roster if p.seat and (p.seat.table > most or p.seat.seat > size)]
    tables = {table: taken for table, taken in open_tables(state).items() if table <= most}
    tables = {table: taken.intersection(range(size + 1)) for table, taken in tables.items()}
    return seat_at_shortest(state, tables, (one.person for one in outside), chance)


def tables_of(players: Iterable[Player]) -> Tables:
    tables = defaultdict(set)
    for player in players:
        if player.seat:
            tables[player.seat.table].add(player.seat.seat)
    return dict(sorted(tables.items()))


def free_seats(taken: set[int], table_size: int) -> list[int]:
    return [seat for seat in range(1, table_size + 1) if seat not in taken]
