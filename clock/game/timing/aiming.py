"""Blinds aimed at a game's end time, given the players and chips that it has now."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from blindup.common.instants import HOUR_MS
from clock.game.cash.counters import count
from clock.game.state import State
from clock.game.timing.outlook import chips_expected, with_those_to_come
from clock.game.timing.timer import Position, start_of, time_until_rows_end
from structure.planning.rows import Row, Structure
from structure.planning.steering import aimed_finish, steer

# Nobody starts a real game this much before the time they planned.
TRIAL_RUN_MS = 2 * HOUR_MS


@dataclass(frozen=True, slots=True)
class Field:
    """Where a game stands, with the players and the chips that its blinds must finish."""

    position: Position
    players: int
    chips: int

    @classmethod
    def of(cls, state: State, position: Position) -> Self:
        counters = with_those_to_come(state, count(state), position.row)
        chips = counters.chips_in_play + chips_expected(state, counters, position.row)
        return cls(position, counters.players_left, chips)

    def finish_under(self, rows: Sequence[Row]) -> int:
        """The clock milliseconds in which the game would very likely be over."""
        at = self.position
        return aimed_finish(rows, at.row, at.remaining_ms, self.players, self.chips)


def aimed(state: State, field: Field, *, kept_rows: int, time_left: int) -> Structure:
    return steer(
        state.structure,
        state.settings,
        kept_rows=kept_rows,
        ms_after_kept=time_left - time_until_rows_end(state.rows, field.position, kept_rows),
        is_in_time=lambda rows: field.finish_under(rows) <= time_left,
        chips_in_play=field.chips,
        chip_values=state.chip_values,
    )


def chips_to_plan_for(state: State, row: int) -> int:
    return Field.of(state, start_of(state.rows, row)).chips


def time_to_end(state: State, end: int, now: int) -> int:
    """A game set up or tried out in the afternoon is planned as if it began at its start time."""
    settings = state.settings
    if state.started_at is None:
        return end - max(now, settings.starts_at)
    early_by = settings.starts_at - state.started_at
    is_trial = early_by > TRIAL_RUN_MS and end == settings.ends_at
    return end - now - (early_by if is_trial else 0)
