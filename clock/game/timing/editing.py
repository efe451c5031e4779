"""Taking the organiser's own rows into a game."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.events.timing import Replanned, blinds_of
from clock.game.refusals import Refusal
from clock.game.state import State
from clock.game.timing.aiming import chips_to_plan_for
from clock.game.timing.replanning import unchanged
from clock.game.timing.timer import start_of
from structure.planning.colour_ups import chip_still_needed, colour_ups
from structure.planning.levels import copied_antes, usual_minutes, with_overtime
from structure.planning.rows import Level, Row, Structure, as_planned, levels_in, planned_rows
from structure.planning.structures import own_structure
from structure.planning.windows import level_followed


def locked_rows(state: State, now: int) -> int:
    """How many rows can no longer be edited."""
    row = state.position(now).row
    return 0 if state.status == "ready" and row == 0 else row + 1


class SetRows(Command):
    WORDS: ClassVar = {"set_rows": _("Levels edited")}

    type: Literal["set_rows"]
    rows: inputs.Rows
    last_rebuy_level: inputs.LevelNumber | None = None
    addon_level: inputs.LevelNumber | None = None

    def decide(self, turn: Turn) -> Replanned:
        state, now = turn.state, turn.now
        locked = locked_rows(state, now)
        past = state.rows[:locked]
        if _as_played(self.rows[:locked]) != _as_played(past):
            raise Refusal(
                "rows_played",
                _("The clock has reached level %(level)s. Only the rows after it can change."),
                level=state.level(now),
            )
        own = [*as_planned(past), *self.rows[locked:]]
        chips_in_play = chips_to_plan_for(state, max(locked - 1, 0))
        fresh = own_structure(own, state.settings, chips_in_play)
        planned = planned_rows(fresh.rows)
        change = replace(unchanged(state, now), cause="set_rows")
        if _without_notes(planned) == _without_notes(planned_rows(state.rows)):
            # The levels are still the plan's, so a new end time goes on re-fitting them.
            rows = (*past, *planned[locked:], *state.rows[len(planned) :])
            structure = replace(state.structure, rows=rows)
            return replace(change, structure=_with_windows(structure, state, self))
        structure = _after(state, locked, fresh, chips_in_play) if locked else fresh
        return replace(
            change,
            position=change.position if locked else start_of(structure.rows, 0),
            structure=_with_windows(structure, state, self),
            own_rows=True,
            has_planned_blinds=state.is_steerable and keeps_blinds(state.rows, planned),
            level_minutes=usual_minutes(planned[locked:]) or state.settings.level_minutes,
        )


def keeps_blinds(old: Sequence[Row], new: Sequence[Row]) -> bool:
    """Whether the levels have the blinds that they had, as far as the new ones go."""
    were, are = (list(map(blinds_of, levels_in(rows))) for rows in (old, new))
    return are == were[: len(are)]


def _with_windows(structure: Structure, state: State, command: SetRows) -> Structure:
    """Where the host has put them, or else where their break or their level has gone."""
    old, new = planned_rows(state.rows), planned_rows(structure.rows)
    last_level = len(levels_in(structure.rows))

    def window(was: int | None, asked: int | None) -> int | None:
        if was is None or asked is None:
            return level_followed(was, old, new)
        if asked > last_level:
            text = _("There is no level %(level)s.")
            raise Refusal("no_such_level", text, level=asked).about("level")
        return asked

    return replace(
        structure,
        last_rebuy_level=window(state.structure.last_rebuy_level, command.last_rebuy_level),
        addon_level=window(state.structure.addon_level, command.addon_level),
    )


def _after(state: State, locked: int, fresh: Structure, chips_in_play: int) -> Structure:
    """The fresh rows after those played, with overtime in the chips that are still in play."""
    done = tuple(colour_up for colour_up in state.structure.colour_ups if colour_up.row < locked)
    gone = {colour_up.value for colour_up in done}
    values = [value for value in state.chip_values if value not in gone]
    rows = fresh.rows
    if gone and values:
        planned = planned_rows(fresh.rows)
        chip = max(chip_still_needed(planned, values), min(values))
        rows = with_overtime(planned, chips_in_play, chip, copied_antes(planned, chip))
    rows = (*state.rows[:locked], *rows[locked:])
    coming = colour_ups(rows, values, first_row=locked)
    return replace(state.structure, rows=rows, colour_ups=done + coming)


def _as_played(rows: Sequence[Row]) -> list[tuple[int, ...]]:
    return [
        (row.minutes, row.small, row.big, row.ante) if isinstance(row, Level) else (row.minutes,)
        for row in rows
    ]


def _without_notes(rows: Sequence[Row]) -> list[Row]:
    return [replace(row, note="") for row in rows]
