"""How many levels fit in the time, and the breaks between them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import accumulate

from blindup.common.instants import MINUTE_MS
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning import blinds, estimates
from structure.planning.rows import Break, Level, Row
from structure.planning.settings import Settings
from structure.planning.windows import Windows, asked_windows

# The breaks that follow a level, by its number. Only an own structure has two in a row.
Breaks = Mapping[int, tuple[Break, ...]]


@dataclass(frozen=True, slots=True)
class Schedule:
    levels: int
    breaks: Breaks
    windows: Windows
    played: int = 0

    def with_breaks(self, levels: Iterable[Level]) -> list[Row]:
        """Each level after the breaks that come before it, so that no break comes last."""
        rows: list[Row] = []
        for previous, level in enumerate(levels, start=self.played):
            rows += [*self.breaks.get(previous, ()), level]
        return rows


@dataclass(frozen=True, slots=True)
class Outline:
    schedule: Schedule
    small_blinds: tuple[int, ...]


def make_outline(settings: Settings) -> Outline:
    schedule = _plan_schedule(settings)
    first = blinds.first_small_blind(settings)
    target = estimates.planned_target(settings) / 2
    later = blinds.climb(first, schedule.levels - 1, target, settings.smallest_chip)
    return Outline(schedule, (first, *later))


def minutes_available(settings: Settings) -> int:
    return (settings.ends_at - settings.starts_at) // MINUTE_MS


def regular_breaks(numbers: range, every: int, minutes: int) -> Breaks:
    if not (every and minutes):
        return {}
    return {number: (Break(minutes=minutes),) for number in numbers if number % every == 0}


def merge_break(breaks: Breaks, level: int | None, minutes: int) -> Breaks:
    """Add a break after this level. Where there is one already, the longer stands."""
    if level is None or minutes <= minutes_after(breaks, level):
        return breaks
    return {**breaks, level: (Break(minutes=minutes),)}


def minutes_after(breaks: Breaks, level: int) -> int:
    return sum(pause.minutes for pause in breaks.get(level, ()))


def fit(
    minutes: int,
    level_minutes: int,
    breaks: Breaks,
    windows: Windows,
    addon_break: int,
    played: int = 0,
) -> Schedule:
    """As many whole levels as fit. An add-on that is brought forward takes its break along."""
    most = minutes // level_minutes
    resting = list(accumulate(minutes_after(breaks, played + count) for count in range(most)))
    for levels in range(most, 0, -1):
        fitted = windows.within(levels, played)
        needed = levels * level_minutes + resting[levels - 1]
        moved_to = fitted.addon if fitted.addon != windows.addon else None
        if moved_to is not None and moved_to < played + levels:
            needed += max(addon_break - minutes_after(breaks, moved_to), 0)
        if needed <= minutes:
            return Schedule(levels, merge_break(breaks, moved_to, addon_break), fitted, played)
    raise Problem("no_time", _("There is not enough time for one level."))


def _plan_schedule(settings: Settings) -> Schedule:
    minutes = minutes_available(settings)
    windows = asked_windows(settings)
    numbers = range(1, minutes // settings.level_minutes)
    regular = regular_breaks(numbers, settings.break_every, settings.break_minutes)
    breaks = merge_break(regular, windows.addon, settings.addon_break_minutes)
    return fit(minutes, settings.level_minutes, breaks, windows, settings.addon_break_minutes)
