"""Ending when promised: steering the coming blinds, and the hard stop."""

from dataclasses import replace
from typing import ClassVar, Literal

from blindup.common.instants import MINUTE_MS
from blindup.common.problems import gettext_noop as _
from clock.game.command import Command, Turn
from clock.game.events.timing import EndingSet, Noted, Steered, rows_key
from clock.game.state import State
from clock.game.timing.aiming import Field, aimed, time_to_end
from clock.game.timing.timer import time_until_rows_end
from structure.planning.rows import level_number, row_of_level


class SetEnding(Command):
    WORDS: ClassVar = {"ending_set": _("Ending changed")}

    type: Literal["set_ending"]
    keep_time: bool | None = None
    hard_stop: bool | None = None

    def decide(self, turn: Turn) -> EndingSet | Noted:
        state, now = turn.state, turn.now
        was = state.settings
        keep_time = was.keep_time if self.keep_time is None else self.keep_time
        hard_stop = was.hard_stop if self.hard_stop is None else self.hard_stop
        if (keep_time, hard_stop) == (was.keep_time, was.hard_stop):
            return Noted(at=now)
        stop_at = state.planned_end(now) if hard_stop else None
        return EndingSet(at=now, keep_time=keep_time, hard_stop=hard_stop, stop_at=stop_at)


class Steer(Command):
    """The server sends this as each level starts. At any other time it does nothing."""

    SENDER = "server"
    WORDS: ClassVar = {
        "steered_up": _("Coming blinds raised to end on time"),
        "steered_down": _("Coming blinds eased"),
    }

    type: Literal["steer"]

    def decide(self, turn: Turn) -> Steered | Noted:
        return steer(turn.state, turn.now)


def steering_due_at(state: State, now: int) -> int | None:
    """When the server should next send `steer`, unless a command comes first."""
    if not is_steered(state) or state.status != "running" or state.hand or state.has_stopped(now):
        return None
    if state.level(now) != state.steered_level:
        return now
    next_level = row_of_level(state.rows, state.steered_level + 1)
    if next_level is None:
        return None
    return now + time_until_rows_end(state.rows, state.position(now), next_level)


def steer(state: State, now: int) -> Steered | Noted:
    """Once for each level, and with new blinds only if they move the finish by half a level."""
    if steering_due_at(state, now) != now:
        return Noted(at=now)
    position = state.position(now)
    level = level_number(state.rows, position.row)
    looked = Steered(at=now, level=level, basis=rows_key(state.structure))
    # After Previous, the levels that were reached come again as they were, and so does the next.
    next_level = row_of_level(state.rows, level_number(state.rows, state.reached_row(now)) + 1)
    if next_level is None or next_level + 1 == len(state.rows):
        return looked
    time_left = time_to_end(state, state.target(now), now)
    field = Field.of(state, position)
    structure = aimed(state, field, kept_rows=next_level + 1, time_left=time_left)
    moved_by = field.finish_under(structure.rows) - field.finish_under(state.rows)
    if abs(moved_by) <= state.rows[next_level].minutes * MINUTE_MS / 2:
        return looked
    return replace(looked, structure=structure, is_faster=moved_by < 0)


def is_steered(state: State) -> bool:
    return state.settings.keep_time and state.is_steerable
