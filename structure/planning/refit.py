"""Planning the coming levels again in the middle of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning import blinds, estimates
from structure.planning.blinds import ladder
from structure.planning.colour_ups import chip_still_needed, colour_ups
from structure.planning.levels import (
    AnteSetter,
    copied_antes,
    make_levels,
    planned_antes,
    usual_small_blind,
    with_overtime,
)
from structure.planning.rows import (
    Break,
    ColourUp,
    Level,
    Row,
    Structure,
    is_overtime,
    levels_in,
    numbered,
)
from structure.planning.schedule import (
    Breaks,
    Schedule,
    fit,
    merge_break,
    minutes_after,
    regular_breaks,
)
from structure.planning.settings import Settings
from structure.planning.windows import Windows

MOST_MINUTES = 48 * 60


def refit(
    structure: Structure,
    settings: Settings,
    *,
    kept_rows: int,
    minutes: int,
    chips_in_play: int,
    chip_values: Iterable[int],
) -> Structure:
    """Keep the first rows, and fill the `minutes` after them with levels aimed at the target.

    Breaks, windows and notes stay with the same level numbers. Only a window that would reach
    the last level is brought forward.
    """
    if minutes > MOST_MINUTES:
        raise Problem("too_far", _("Choose an end within the next two days."))
    kept = structure.rows[:kept_rows]
    values = sorted(chip_values) or [settings.smallest_chip]
    done, in_play = chips_on_the_tables(structure, len(kept), values)
    chip = in_play[0]

    schedule = _schedule(structure, settings, len(kept), minutes)
    target = estimates.target_big_blind(chips_in_play, settings.speed) / 2
    small_blinds = _small_blinds(structure.rows, schedule, target, chip)
    antes = antes_as_in(structure.rows, settings, values, chip)
    levels = make_levels(small_blinds, settings.level_minutes, antes, played=schedule.played)
    planned = [*kept, *schedule.with_breaks(levels)]
    last_chip = chip_still_needed(planned, in_play)
    last_antes = antes_as_in(structure.rows, settings, values, last_chip)
    rows = with_overtime(planned, chips_in_play, last_chip, last_antes)
    return Structure(
        rows=_with_notes_of(structure.rows, rows),
        last_rebuy_level=schedule.windows.rebuys,
        addon_level=schedule.windows.addon,
        colour_ups=done + colour_ups(rows, in_play, first_row=len(kept)),
    )


def least_minutes(structure: Structure, settings: Settings, kept_rows: int) -> int:
    """The least time that `refit` accepts: one level, and any break that comes before it."""
    played = len(levels_in(structure.rows[:kept_rows]))
    breaks = _coming_breaks(structure, settings, kept_rows, played + 1)
    return minutes_after(breaks, played) + settings.level_minutes


def chips_on_the_tables(
    structure: Structure, kept_rows: int, values: Sequence[int]
) -> tuple[tuple[ColourUp, ...], list[int]]:
    """The colour-ups within the kept rows, and which of these rising values they leave."""
    done = tuple(colour_up for colour_up in structure.colour_ups if colour_up.row < kept_rows)
    gone = max((colour_up.value for colour_up in done), default=0)
    return done, [value for value in values if value > gone] or [5 * gone]


def antes_as_in(
    rows: Sequence[Row], settings: Settings, values: Sequence[int], chip: int
) -> AnteSetter:
    """By the settings if the levels follow them, in whichever chip was smallest at the time."""
    rules = [planned_antes(settings, value) for value in values]
    follows_settings = all(
        any(rule(number, replace(level, ante=0)).ante == level.ante for rule in rules)
        for number, level in enumerate(levels_in(rows), start=1)
    )
    return planned_antes(settings, chip) if follows_settings else copied_antes(rows, chip)


def _schedule(structure: Structure, settings: Settings, kept_rows: int, minutes: int) -> Schedule:
    played = len(levels_in(structure.rows[:kept_rows]))
    last_level = played + minutes // settings.level_minutes
    breaks = _coming_breaks(structure, settings, kept_rows, last_level)
    windows = Windows(structure.last_rebuy_level, structure.addon_level)
    addon_break = min(minutes_after(breaks, windows.addon or 0), settings.addon_break_minutes)
    return fit(minutes, settings.level_minutes, breaks, windows, addon_break, played)


def _coming_breaks(
    structure: Structure, settings: Settings, kept_rows: int, last_level: int
) -> Breaks:
    """Those already in the rows, then the ones that a longer night has room for."""
    rows = structure.rows
    played = len(levels_in(rows[:kept_rows]))
    taken = _breaks_in(numbered(rows[:kept_rows]))
    planned = max((n for n, row in numbered(rows) if not is_overtime(row)), default=0)
    beyond = range(max(planned, played + (played in taken)), last_level)
    further = regular_breaks(beyond, *_rhythm(rows, settings, planned))
    if structure.addon_level is not None and structure.addon_level >= beyond.start:
        further = merge_break(further, structure.addon_level, settings.addon_break_minutes)
    return {**further, **_breaks_in(list(numbered(rows))[kept_rows:])}


def _rhythm(rows: Sequence[Row], settings: Settings, planned: int) -> tuple[int, int]:
    """After how many levels a break comes, and its minutes: as set, or as own rows show."""
    breaks = _breaks_in(numbered(rows))
    every = min(breaks, default=0)
    regular = every and len(breaks) > 1 and list(breaks) == list(range(every, planned, every))
    if regular and not settings.break_every:
        return every, min(minutes_after(breaks, number) for number in breaks)
    return settings.break_every, settings.break_minutes


def _small_blinds(rows: Sequence[Row], schedule: Schedule, target: float, chip: int) -> list[int]:
    levels = levels_in(rows)
    if schedule.played:
        current = usual_small_blind(levels[schedule.played - 1])
        return blinds.climb(current, schedule.levels, target, chip)
    first = ladder(chip, fine=True).nearest(usual_small_blind(levels[0]))
    return [first, *blinds.climb(first, schedule.levels - 1, target, chip)]


def _breaks_in(numbered_rows: Iterable[tuple[int, Row]]) -> Breaks:
    breaks: dict[int, tuple[Break, ...]] = {}
    for number, row in numbered_rows:
        if isinstance(row, Break):
            breaks[number] = (*breaks.get(number, ()), row)
    return breaks


def _with_notes_of(old: Sequence[Row], new: Sequence[Row]) -> tuple[Row, ...]:
    """Each level keeps the note of its number. Those past the new end go to the last levels."""
    notes = [(number, level.note) for number, level in enumerate(levels_in(old)) if level.note]
    places = [index for index, row in enumerate(new) if isinstance(row, Level)]
    rows, free = list(new), len(places)
    for number, note in reversed(notes):
        if (free := min(number, free - 1)) >= 0:
            rows[places[free]] = replace(rows[places[free]], note=note)
    return tuple(rows)
