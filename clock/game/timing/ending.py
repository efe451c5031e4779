"""Ending when promised: steering the coming blinds, and the hard stop."""

from dataclasses import replace

from blindup.common.instants import MINUTE_MS
from blindup.common.problems import gettext_noop as _
from clock.game.commands.base import Undo
from clock.game.commands.timing import SetEnding
from clock.game.events.timing import EndingSet, Noted, Steered, rows_key
from clock.game.refusals import Objection, object_unless
from clock.game.state import State
from clock.game.timing.aiming import Field, aimed, time_to_end
from clock.game.timing.timer import time_until_rows_end
from structure.planning.rows import level_number, row_of_level


def set_ending(state: State, command: SetEnding, now: int) -> EndingSet | Noted:
    was = state.settings
    keep_time = was.keep_time if command.keep_time is None else command.keep_time
    hard_stop = was.hard_stop if command.hard_stop is None else command.hard_stop
    if (keep_time, hard_stop) == (was.keep_time, was.hard_stop):
        return Noted(at=now)
    stop_at = state.planned_end(now) if hard_stop else None
    return EndingSet(at=now, keep_time=keep_time, hard_stop=hard_stop, stop_at=stop_at)


def steering_due_at(state: State, now: int) -> int | None:
    """When the server should next send `steer`, unless a command comes first."""
    if not is_steered(state) or state.status != "running" or state.has_stopped(now):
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


def check_steering_undone(before: State, after: State, command: Undo, now: int) -> None:
    """Taking back the wish to steer takes back all that it did, to levels in play too."""
    reached = before.reached_row(now) + 1
    if before.rows[:reached] != after.rows[:reached]:
        text = _("The clock has moved on under the new plan, so undoing it may change the blinds.")
        object_unless(command.force, Objection("plan_in_use", text))
