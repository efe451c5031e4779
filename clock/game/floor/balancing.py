"""Keeping the tables even. The app proposes, and nothing moves until the host confirms."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Annotated, Any, ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.events.night import Recorded
from clock.game.events.timing import Noted
from clock.game.floor.choosing import find_in_play, find_several_in_play, label
from clock.game.floor.roster import Player, Seat, still_in
from clock.game.floor.seating import (
    Tables,
    after_changes,
    draw,
    free_seats,
    open_tables,
    seat_at_shortest,
    seats_changed,
    tables_of,
)
from clock.game.refusals import Objection, Refusal
from clock.game.state import State


@dataclass(frozen=True, slots=True)
class Proposal:
    """`table` is the one to break, or to move a player from.

    It is `fixed` if the players fit on fewer tables, but each has somebody who cannot be moved.
    """

    kind: Literal["move", "break_table", "final_table", "fixed"]
    table: int
    to_table: int | None = None


def proposal(state: State) -> Proposal | None:
    """What the tables need next, whether or not it has been put off."""
    tables = tables_of(state.roster)
    if len(tables) < 2:
        return None
    # Of equally short tables the highest goes, which keeps the numbers in use low.
    by_length = sorted(tables, key=lambda table: (len(tables[table]), -table))
    to_break = sorted(tables, reverse=True) if state.settings.tables else by_length
    held = tables_of(one for one in state.roster if one.person.is_fixed)
    players, size = sum(_sizes(tables)), state.seating.table_size
    # The first few through the door have reached no final table.
    is_filling = state.door and players == len(state.roster)
    if players <= (state.seating.final_table_size or size) and not is_filling:
        return Proposal("final_table" if len(held) < 2 else "fixed", to_break[0])
    if ceil(players / size) < len(tables):
        free = next((table for table in to_break if table not in held), None)
        return Proposal("break_table", free) if free else Proposal("fixed", to_break[0])
    shortest = by_length[0]
    givers = [table for table in tables if tables[table] != held.get(table)]
    longest = max(givers, key=lambda table: len(tables[table]), default=shortest)
    # A player alone at a table cannot wait for a wider gap.
    gap = 2 if len(tables[shortest]) == 1 else state.seating.balance_gap
    if len(tables[longest]) - len(tables[shortest]) >= gap and len(tables[shortest]) < size:
        return Proposal("move", longest, shortest)
    return None


def is_put_off(state: State) -> bool:
    """Until the clock starts, the tables of a door are still filling."""
    is_early = state.door and state.started_at is None
    return is_early or state.seating.put_off_at == _sizes(tables_of(state.roster))


class PutOff(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"put_off": _("Seating change put off")}

    type: Literal["put_off"]

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        if proposal(state) is None:
            raise Refusal("no_proposal", _("The tables are fine as they are."))
        seating = replace(state.seating, put_off_at=_sizes(tables_of(state.roster)))
        return Recorded(at=turn.now, cause="put_off", seating=seating)


class Move(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"move": _("Player moved")}

    type: Literal["move"]
    player: inputs.Who
    table: inputs.Index
    seat: inputs.Index

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        taken, name = open_tables(state).get(self.table), state.table_name(self.table)
        if taken is None:
            raise Refusal("no_such_table", _("Table %(table)s is not in use."), table=name)
        if self.seat not in free_seats(taken, state.seating.table_size):
            text = _("Seat %(seat)s at table %(table)s is not free.")
            raise Refusal("seat_taken", text, seat=self.seat, table=name)
        was = find_in_play(state, self.player)
        turn.ask(_objection_to_moving(was))
        person = replace(was.person, seat=Seat(self.table, self.seat))
        event = seats_changed(turn, "move", [person]).about(person)
        return event if was.seat and was.seat.table == self.table else _as_last_moved(event)


class FixSeat(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"seat_fixed": _("Seat fixed"), "seat_freed": _("Seat no longer fixed")}

    type: Literal["fix_seat"]
    player: inputs.Who
    fixed: bool = True

    def decide(self, turn: Turn) -> Recorded | Noted:
        _check_drawn(turn.state)
        was = find_in_play(turn.state, self.player).person
        if was.is_fixed == self.fixed:
            return Noted(at=turn.now)
        cause = "seat_fixed" if self.fixed else "seat_freed"
        person = replace(was, is_fixed=self.fixed)
        return Recorded(at=turn.now, cause=cause, people=(person,)).about(person)


class Swap(Command):
    SENDER = "helper"
    AFTER_THE_END = True
    WORDS: ClassVar = {"swap": _("Seats swapped")}

    type: Literal["swap"]
    players: Annotated[tuple[inputs.Who, inputs.Who], inputs.listed(2)]

    def decide(self, turn: Turn) -> Recorded:
        _check_drawn(turn.state)
        one, other = find_several_in_play(turn.state, self.players)
        turn.ask(_objection_to_moving(one))
        turn.ask(_objection_to_moving(other))
        people = replace(one.person, seat=other.seat), replace(other.person, seat=one.seat)
        return seats_changed(turn, "swap", people).about(*people)


class BreakTable(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"break_table": _("Table broken"), "final_table": _("Final table drawn")}

    type: Literal["break_table"]

    def decide(self, turn: Turn) -> Recorded:
        state, proposed = turn.state, proposal(turn.state)
        if proposed is None or proposed.kind == "move":
            raise Refusal("tables_needed", _("The players do not fit on fewer tables."))
        if proposed.kind == "fixed":
            text = _("The players fit on fewer tables, but some are fixed to their seats.")
            raise Refusal("seats_fixed", text)
        if proposed.kind == "final_table":
            return _final_table(turn)
        tables = tables_of(state.roster)
        del tables[proposed.table]
        movers = [p.person for p in state.roster if p.seat and p.seat.table == proposed.table]
        turn.chance.shuffle(movers)
        people = seat_at_shortest(state, tables, movers, turn.chance)
        return _as_last_moved(seats_changed(turn, "break_table", people), laid_for=0)


def _final_table(turn: Turn) -> Recorded:
    left, was, now = still_in(turn.state.roster), turn.state.seating, turn.now
    size = max(was.table_size, len(left))
    people, buttons = draw(left, size, 1, turn.chance)
    redrawn = replace(
        was, table_size=size, buttons=buttons, drawn_at=now, latest_changes=(), laid_for=0
    )
    seating = after_changes(redrawn, people, now)
    return Recorded(at=now, cause="final_table", people=people, seating=seating)


def _as_last_moved(event: Recorded, **changes: Any) -> Recorded:
    moved = tuple(person.id for person in event.people)
    seating = event.seating and replace(event.seating, last_moved=moved, **changes)
    return replace(event, seating=seating)


def _check_drawn(state: State) -> None:
    if not state.seating.buttons:
        raise Refusal("no_seats", _("The seats have not been drawn."))


def _objection_to_moving(player: Player) -> Objection | None:
    text = _("%(name)s is fixed to their seat.")
    return Objection("seat_fixed", text, name=label(player)) if player.person.is_fixed else None


def _sizes(tables: Tables) -> tuple[int, ...]:
    return tuple(map(len, tables.values()))
