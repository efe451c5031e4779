"""Keeping the tables even. The app proposes, and nothing moves until the host confirms."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Annotated, ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.events.night import Recorded
from clock.game.floor.choosing import find_in_play, find_several_in_play
from clock.game.floor.roster import Seat, still_in
from clock.game.floor.seating import (
    Tables,
    after_changes,
    draw,
    free_seats,
    seat_at_shortest,
    seats_changed,
    tables_of,
)
from clock.game.refusals import Refusal
from clock.game.state import State


@dataclass(frozen=True, slots=True)
class Proposal:
    """`table` is the one to break, or to move a player from."""

    kind: Literal["move", "break_table", "final_table"]
    table: int
    to_table: int | None = None


def proposal(state: State) -> Proposal | None:
    """What the tables need next, whether or not it has been put off."""
    tables = tables_of(state.roster)
    if len(tables) < 2:
        return None
    # Of equally short tables the highest goes, which keeps the numbers in use low.
    shortest = min(tables, key=lambda table: (len(tables[table]), -table))
    longest = max(tables, key=lambda table: len(tables[table]))
    players, size = sum(_sizes(tables)), state.seating.table_size
    if players <= (state.seating.final_table_size or size):
        return Proposal("final_table", shortest)
    if ceil(players / size) < len(tables):
        return Proposal("break_table", shortest)
    # A player alone at a table cannot wait for a wider gap.
    gap = 2 if len(tables[shortest]) == 1 else state.seating.balance_gap
    if len(tables[longest]) - len(tables[shortest]) >= gap:
        return Proposal("move", longest, shortest)
    return None


def is_put_off(state: State) -> bool:
    return state.seating.put_off_at == _sizes(tables_of(state.roster))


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
        taken = tables_of(state.roster).get(self.table)
        if taken is None:
            raise Refusal("no_such_table", _("Table %(table)s is not in use."), table=self.table)
        if self.seat not in free_seats(taken, state.seating.table_size):
            text = _("Seat %(seat)s at table %(table)s is not free.")
            raise Refusal("seat_taken", text, seat=self.seat, table=self.table)
        person = replace(find_in_play(state, self.player).person, seat=Seat(self.table, self.seat))
        return seats_changed(turn, "move", [person]).about(person)


class Swap(Command):
    SENDER = "helper"
    AFTER_THE_END = True
    WORDS: ClassVar = {"swap": _("Seats swapped")}

    type: Literal["swap"]
    players: Annotated[tuple[inputs.Who, inputs.Who], inputs.listed(2)]

    def decide(self, turn: Turn) -> Recorded:
        if not turn.state.seating.buttons:
            raise Refusal("no_seats", _("The seats have not been drawn."))
        one, other = find_several_in_play(turn.state, self.players)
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
        if proposed.kind == "final_table":
            return _final_table(turn)
        tables = tables_of(state.roster)
        del tables[proposed.table]
        movers = [p.person for p in state.roster if p.seat and p.seat.table == proposed.table]
        turn.chance.shuffle(movers)
        people = seat_at_shortest(tables, movers, state.seating.table_size, turn.chance)
        return seats_changed(turn, "break_table", people)


def _final_table(turn: Turn) -> Recorded:
    left, was, now = still_in(turn.state.roster), turn.state.seating, turn.now
    size = max(was.table_size, len(left))
    people, buttons = draw(left, size, turn.chance)
    redrawn = replace(was, table_size=size, buttons=buttons, drawn_at=now, latest_changes=())
    seating = after_changes(redrawn, people, now)
    return Recorded(at=now, cause="final_table", people=people, seating=seating)


def _sizes(tables: Tables) -> tuple[int, ...]:
    return tuple(map(len, tables.values()))
