"""Replay real tournaments through Blind Up's own plans, with and without steering.

    python -m benchmarks.steering TOURNAMENTS.json

docs/reference/forecast.md has the method. The exit status is 1 when steering misses its targets.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean, median

from benchmarks.forecast_data import read_knockouts
from blindup.common.instants import HOUR_MS, MINUTE_MS
from clock.game.cash.counters import count
from clock.game.decisions import decide
from clock.game.events.timing import Paused, Resumed
from clock.game.floor.knockouts import Eliminate
from clock.game.rights import HOST
from clock.game.state import State, opening_state
from clock.game.timing.ending import steer
from structure.planning.forecast import pace_of
from structure.planning.plan import make_plan
from structure.planning.settings import Settings

_LEAST_IN_TIME = 0.8
_MOST_MINUTES_EARLY = 35

_START = 1_800_000_000_000
_PAUSE_AT = _START + 85 * MINUTE_MS


@dataclass(frozen=True, slots=True)
class Case:
    hours: int
    level_minutes: int
    pause_minutes: int

    def __str__(self) -> str:
        pause = f", {self.pause_minutes}-minute pause" if self.pause_minutes else ""
        return f"{self.hours} hours of {self.level_minutes}-minute levels{pause}"


CASES = [Case(*night, pause) for night, pause in product([(4, 15), (5, 20)], [0, 30])]


def minutes_over(knockouts: Sequence[float], case: Case, *, keep_time: bool) -> float:
    """From the end time to the last knock-out, when each comes at the progress that it had."""
    state = Resumed(at=_START).apply(_opening(len(knockouts) + 1, case, keep_time))
    chips, coming = count(state).chips_in_play, list(knockouts)
    now, progress = _START, 0.0
    while True:
        state = steer(state, now).apply(state)
        position = state.position(now)
        until_pause = [_PAUSE_AT - now] if now < _PAUSE_AT else []
        span = min([position.remaining_ms, *until_pause])
        pace = pace_of(state.rows[position.row], chips) / MINUTE_MS
        while coming and pace and coming[0] <= progress + span * pace:
            out_at = now + (coming.pop(0) - progress) / pace
            if not coming:
                return (out_at - state.planned_end(now)) / MINUTE_MS
            state = _with_one_out(state, now)
        now, progress = now + span, progress + span * pace
        if now == _PAUSE_AT and case.pause_minutes:
            state = Paused(at=now).apply(state)
            now += case.pause_minutes * MINUTE_MS
            state = Resumed(at=now).apply(state)


def _opening(players: int, case: Case, keep_time: bool) -> State:
    settings = Settings(
        starts_at=_START,
        ends_at=_START + case.hours * HOUR_MS,
        players=players,
        level_minutes=case.level_minutes,
        rebuys="none",
        addon_chips=0,
        bonus_chips=0,
        keep_time=keep_time,
    )
    plan = make_plan(settings)
    values = tuple(chips.value for chips in plan.chips)
    return opening_state(settings, plan.structure, own_rows=False, chip_values=values)


def _with_one_out(state: State, now: int) -> State:
    command = Eliminate(id="1", type="eliminate")
    return decide(state, command, now, Random(0), HOST).apply(state)


def outcome(nights: Sequence[Sequence[float]], case: Case, keep_time: bool) -> tuple[float, float]:
    """The share of nights over by the end time, and the median minutes after it."""
    over = [minutes_over(night, case, keep_time=keep_time) for night in nights]
    return fmean(minutes <= 0 for minutes in over), median(over)


def _cells(in_time: float, minutes: float) -> str:
    return f"{in_time:.0%} | {abs(minutes):.0f} min {'late' if minutes > 0 else 'early'}"


def main() -> int:
    parser = argparse.ArgumentParser(description="Replay tournaments with and without steering.")
    parser.add_argument("tournaments", type=Path, help="a JSON file of finished tournaments")
    nights = read_knockouts(parser.parse_args().tournaments)
    print("| night | in time, as planned | median finish | in time, steered | median finish |")
    misses = 0
    for case in CASES:
        planned, steered = (outcome(nights, case, keep_time) for keep_time in (False, True))
        print(f"| {case} | {_cells(*planned)} | {_cells(*steered)} |")
        misses += steered[0] < _LEAST_IN_TIME or -steered[1] > _MOST_MINUTES_EARLY
    return 1 if misses else 0


if __name__ == "__main__":
    raise SystemExit(main())
