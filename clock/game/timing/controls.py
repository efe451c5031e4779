"""The clock's controls."""

from blindup.common.instants import MINUTE_MS, SECOND_MS
from clock.game import commands
from clock.game.events import ClockSet, Event, Finished, Noted, Paused, Resumed
from clock.game.state import State
from clock.game.timing.timer import LONGEST_ROW_MS, Position, start_of
from structure.planning.rows import row_of_level

# An end that is taken back this soon was a slip of the finger, and play never stopped.
SLIP_MS = MINUTE_MS


def resume(state: State, now: int) -> Event:
    return Noted(at=now) if state.timer.is_running else Resumed(at=now, keeps_stop=True)


def pause(state: State, now: int) -> Event:
    return Paused(at=now) if state.timer.is_running else Noted(at=now)


def step(state: State, command: commands.Step, now: int) -> Event:
    """At either end of the rows there is nowhere to go, so the row starts again."""
    row = state.row_on_show(now)
    if command.from_row not in (None, row):
        return Noted(at=now)
    later = row + 1
    if state.has_stopped(now):  # The last hands have no break.
        later = row_of_level(state.rows, state.level(now) + 1) or row
    target = min(later, len(state.rows) - 1) if command.type == "next" else max(row - 1, 0)
    return ClockSet(at=now, cause=command.type, position=start_of(state.rows, target))


def adjust(state: State, command: commands.Adjust, now: int) -> Event:
    here = state.position(now)
    wanted = here.remaining_ms + command.seconds * SECOND_MS
    return ClockSet(
        at=now,
        cause="less_time" if command.seconds < 0 else "more_time",
        position=Position(here.row, min(max(wanted, SECOND_MS), LONGEST_ROW_MS)),
    )


def undoing(state: State, action: Event, now: int, *, is_loaded: bool = False) -> Noted:
    """The event that takes this action back. A game that has been over reopens paused."""
    was_over = isinstance(action, Finished) and (is_loaded or now - action.at > SLIP_MS)
    has_moved = isinstance(action, ClockSet) and state.started_at is not None
    return Noted(
        at=now,
        cause="undo",
        paused_at=action.at if was_over else None,
        furthest_row=state.reached_row(now) if has_moved else 0,
    )
