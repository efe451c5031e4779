"""Changing the coming levels. Past levels and the current one never change."""

from dataclasses import replace
from datetime import time, tzinfo
from typing import Annotated, ClassVar, Literal

from blindup.common.instants import HOUR_MS, MINUTE_MS, time_of_day
from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.events.timing import Replanned
from clock.game.refusals import Refusal
from clock.game.state import State
from clock.game.timing.aiming import Field, aimed, chips_to_plan_for, time_to_end
from clock.game.timing.end_times import end_meant
from clock.game.timing.timer import Timer, start_of, time_until_rows_end
from structure.planning.refit import least_minutes, refit
from structure.planning.rows import Level, Structure, row_of_level
from structure.planning.settings import LONGEST_LEVEL

LONGEST_NIGHT_MS = 24 * HOUR_MS


class Replan(Command):
    WORDS: ClassVar = {"replan": _("Levels planned again")}

    type: Literal["replan"]
    end: inputs.End | None = None
    tz: inputs.Zone | None = None
    level_minutes: Annotated[int, inputs.whole(1, LONGEST_LEVEL, of_minutes=True)] | None = None
    refit: bool = False
    from_row: inputs.Index | None = None

    def decide(self, turn: Turn) -> Replanned:
        state, now = turn.state, turn.now
        _check_row(state, self.from_row, now)
        zone = self.tz or state.settings.zone
        if state.status == "ready" and self.level_minutes:
            state = _with_first_length(state, self.level_minutes)
        end = end_meant(state, self.end, zone, now) if isinstance(self.end, time) else self.end
        change = unchanged(state, now)
        change = replace(
            change,
            end_time=end or change.end_time,
            stop_at=change.stop_at and (end or change.stop_at),
            level_minutes=self.level_minutes or state.settings.level_minutes,
        )
        if end and change.stop_at and end <= now:
            text = _("It is already %(time)s. Choose a time that is still to come.")
            raise Refusal("end_too_near", text, time=time_of_day(now, zone)).about("end")
        kept_rows = change.position.row + 1
        is_refit_alone = not (self.end or self.level_minutes)
        try:
            if is_refit_alone or self.refit or not state.own_rows:
                return _refitted(state, change, kept_rows, zone)
            if end:
                _minutes_to_fill(state, change, kept_rows, zone)
        except Refusal as refusal:
            # A plan needs room for a level. The stop may come in the middle of one.
            if is_refit_alone or not change.stop_at or refusal.code != "end_too_near":
                raise
        if self.level_minutes:
            structure = _with_level_length(state.structure, kept_rows, self.level_minutes)
            return replace(change, structure=structure)
        return change


class Jump(Command):
    WORDS: ClassVar = {"jump": _("Went to another level")}

    type: Literal["jump"]
    level: inputs.LevelNumber
    from_row: inputs.Index | None = None

    def decide(self, turn: Turn) -> Replanned:
        state, now = turn.state, turn.now
        _check_row(state, self.from_row, now)
        row = row_of_level(state.rows, self.level)
        if row is None:
            text = _("There is no level %(level)s.")
            raise Refusal("no_such_level", text, level=self.level).about("level")
        change = replace(unchanged(state, now), cause="jump", position=start_of(state.rows, row))
        if state.own_rows:
            return change
        # Going back replays the levels as they were played.
        kept_rows = max(row, state.reached_row(now)) + 1
        try:
            return _refitted(state, change, kept_rows, state.settings.zone)
        except Refusal:
            # With no night left to plan, the admin still wants to be on that level.
            return change


def unchanged(state: State, now: int) -> Replanned:
    """The event that keeps everything as it is, for a change to start from."""
    return Replanned(
        at=now,
        cause="replan",
        position=state.position(now),
        structure=state.structure,
        own_rows=state.own_rows,
        has_planned_blinds=state.has_planned_blinds,
        end_time=state.end_time and state.target(now),
        stop_at=state.stop(now),
        level_minutes=state.settings.level_minutes,
    )


def _check_row(state: State, seen: int | None, now: int) -> None:
    if seen not in (None, state.position(now).row):
        text = _("The clock has moved on, so the plan would differ from the one shown. Look again.")
        raise Refusal("clock_moved", text)


def _with_first_length(state: State, minutes: int) -> State:
    """Before the start nothing has been played, so the level on show changes too."""
    row, rows = state.timer.banked.row, list(state.rows)
    if not isinstance(rows[row], Level) or rows[row].minutes == minutes:
        return state
    rows[row] = replace(rows[row], minutes=minutes)
    structure = replace(state.structure, rows=tuple(rows))
    return replace(state, structure=structure, timer=Timer(start_of(rows, row)))


def _refitted(state: State, change: Replanned, kept_rows: int, zone: tzinfo) -> Replanned:
    change = replace(change, end_time=change.end_time or state.target(change.at))
    structure = refit(
        state.structure,
        replace(state.settings, level_minutes=change.level_minutes),
        kept_rows=kept_rows,
        minutes=_minutes_to_fill(state, change, kept_rows, zone),
        chips_in_play=chips_to_plan_for(state, change.position.row),
        chip_values=state.chip_values,
    )
    change = replace(change, structure=structure, own_rows=False, has_planned_blinds=False)
    if not state.settings.keep_time:
        return change
    refitted = change.apply(state)
    time_left = time_to_end(state, refitted.target(change.at), change.at)
    field = Field.of(refitted, change.position)
    structure = aimed(refitted, field, kept_rows=kept_rows, time_left=time_left)
    return replace(change, structure=structure)


def _minutes_to_fill(state: State, change: Replanned, kept_rows: int, zone: tzinfo) -> int:
    """From the end of the kept rows to the end time, which must leave room for a level."""
    settings = replace(state.settings, level_minutes=change.level_minutes)
    end = change.end_time or state.target(change.at)
    kept_ms = time_until_rows_end(state.rows, change.position, kept_rows)
    needed_ms = kept_ms + least_minutes(state.structure, settings, kept_rows) * MINUTE_MS
    start = end - time_to_end(state, end, change.at)
    if end < start + needed_ms:
        start = change.at
    if end < start + needed_ms:
        raise Refusal(
            "end_too_near",
            _("That leaves no time for another level. The earliest end that works is %(time)s."),
            time=time_of_day(start + needed_ms + MINUTE_MS - 1, zone),
        ).about("end")
    if end - start > LONGEST_NIGHT_MS:
        raise Refusal("end_too_far", _("The end must be within 24 hours.")).about("end")
    return (end - start - kept_ms) // MINUTE_MS


def _with_level_length(structure: Structure, kept_rows: int, minutes: int) -> Structure:
    coming = (
        replace(row, minutes=minutes) if isinstance(row, Level) else row
        for row in structure.rows[kept_rows:]
    )
    return replace(structure, rows=(*structure.rows[:kept_rows], *coming))
