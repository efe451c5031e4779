"""The gentlest rise of the blinds that ends a game in time.

docs/reference/forecast.md has the method.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from blindup.common.instants import MINUTE_MS
from structure.planning import blinds
from structure.planning.blinds import ladder
from structure.planning.colour_ups import colour_ups
from structure.planning.forecast import FITTED, Course, field_size, pace_of, stretched
from structure.planning.levels import AnteSetter, usual_small_blind, with_overtime
from structure.planning.refit import antes_as_in, chips_on_the_tables
from structure.planning.rows import Level, Row, Structure, is_overtime, levels_in
from structure.planning.settings import Settings

# About the 80th percentile of the finish, on the scale of the forecast's range.
_AIM = 0.22

# From one level to the next, gentlest first. Under a tenth, the clock would seem to stand still.
_GROWTHS = [1.1 + step / 100 for step in range(91)]
# Outside these, the usual rungs are too far apart: they repeat, or fall short of a double.
_GENTLE, _STEEP = 1.25, 1.75


def aimed_finish(
    rows: Sequence[Row], row: int, remaining_ms: int, players_left: int, chips_in_play: int
) -> int:
    """Clock milliseconds within which the game will very likely be over."""
    if players_left < 2:
        return 0
    coming = rows[row:]
    minutes = [remaining_ms / MINUTE_MS, *(later.minutes for later in coming[1:])]
    course = Course.of(minutes, [pace_of(each, chips_in_play) for each in coming])
    # Without the forecast's rule of thumb, which holds for usual blinds and flatters steep ones.
    size = field_size(players_left)
    return round(course.minute_of(stretched(FITTED.minutes * size, _AIM, size)) * MINUTE_MS)


def steer(
    structure: Structure,
    settings: Settings,
    *,
    kept_rows: int,
    ms_after_kept: int,
    is_in_time: Callable[[Sequence[Row]], bool],
    chips_in_play: int,
    chip_values: Iterable[int],
) -> Structure:
    """New blinds after the kept rows. Breaks, lengths, notes and windows stay as they are."""
    values = sorted(chip_values) or [settings.smallest_chip]
    done, in_play = chips_on_the_tables(structure, kept_rows, values)
    chip = in_play[0]
    antes = antes_as_in(structure.rows, settings, values, chip)

    def rows_at(growth: float) -> tuple[Row, ...]:
        rows = _rising(structure.rows, kept_rows, ms_after_kept, growth, chips_in_play, chip, antes)
        return with_overtime(rows, chips_in_play, chip, antes)

    # When nothing is in time, the search ends on the steepest.
    gentlest = bisect_left(_GROWTHS[:-1], True, key=lambda growth: is_in_time(rows_at(growth)))
    rows = rows_at(_GROWTHS[gentlest])
    coming = colour_ups(rows, in_play, first_row=kept_rows)
    return replace(structure, rows=rows, colour_ups=done + coming)


def _rising(
    rows: Sequence[Row],
    kept_rows: int,
    ms_left: int,
    growth: float,
    chips_in_play: int,
    chip: int,
    antes: AnteSetter,
) -> list[Row]:
    steered = list(rows[:kept_rows])
    played = levels_in(steered)
    number, before = len(played), played[-1]
    blinds_were = [level.big for level in levels_in(rows)]
    aim = usual_small_blind(before)
    highest = max(chips_in_play / blinds.LAST_BIG_BLINDS_IN_PLAY / 2, aim)
    for row in rows[kept_rows:]:
        if isinstance(row, Level):
            # A game that outlasts its end time is hurried as overtime always is.
            rise = growth if ms_left > 0 else max(growth, blinds.OVERTIME_GROWTH)
            # A blind repeats only where the plan repeated it, or once it exceeds all the chips.
            may_repeat = (
                blinds_were[number] == blinds_were[number - 1] or before.big > chips_in_play
            )
            aim, number = min(aim * rise, highest), number + 1
            is_fine = not _GENTLE < rise < _STEEP
            small = _rung(usual_small_blind(before), aim, chip, fine=is_fine, may_repeat=may_repeat)
            row = before = antes(number, replace(row, small=small, big=2 * small, ante=0))
        steered.append(row)
        ms_left -= row.minutes * MINUTE_MS
    while len(steered) > kept_rows + 1 and _is_needless(steered[-2], steered[-1], highest):
        steered.pop()
    return steered


def _rung(current: float, aim: float, chip: int, *, fine: bool, may_repeat: bool) -> int:
    """The one nearest the aim that is above the current blind, and at most its double."""
    rungs = ladder(chip, fine=fine)
    nearest = rungs.nearest(aim)
    if nearest > current:
        return rungs.step(current, aim)
    finest = ladder(chip, fine=True)
    return finest.at_least(current) if may_repeat else finest.step(current, current)


def _is_needless(before: Row, last: Row, highest: float) -> bool:
    """Overtime ends with the first level that is as high as any need be."""
    is_high_enough = isinstance(before, Level) and usual_small_blind(before) >= highest
    return is_high_enough and is_overtime(last) and not last.note
