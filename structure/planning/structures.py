"""Planned or own rows, completed with overtime, windows and colour-ups."""

from collections.abc import Sequence
from math import gcd
from statistics import median_low

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning import estimates
from structure.planning.chips import chip_values
from structure.planning.colour_ups import chip_still_needed, colour_ups
from structure.planning.faults import Fault, faults_of_levels, planned_faults
from structure.planning.levels import copied_antes, make_levels, planned_antes, with_overtime
from structure.planning.rows import Row, Structure, amounts_of, as_planned, is_overtime, levels_in
from structure.planning.schedule import Outline, make_outline
from structure.planning.settings import Settings
from structure.planning.windows import Windows, own_windows


def structure_and_faults(
    settings: Settings, own: Sequence[Row] | None
) -> tuple[Structure, list[Fault]]:
    chips_in_play = estimates.expected_chips(settings)
    if own is None:
        outline = make_outline(settings)
        return _planned(settings, outline, chips_in_play), planned_faults(settings, outline)
    levels = levels_in(own)
    minutes = median_low(level.minutes for level in levels)
    big_blinds = [level.big for level in levels]
    faults = faults_of_levels(settings, big_blinds, minutes, own_windows(settings, own))
    return own_structure(own, settings, chips_in_play), faults


def own_structure(rows: Sequence[Row], settings: Settings, chips_in_play: int) -> Structure:
    """The organiser's rows with fresh overtime, windows and colour-ups."""
    own = without_overtime(rows)
    smallest = gcd(settings.smallest_chip, *amounts_of(own))
    chip = chip_still_needed(own, [smallest, *values_in_use(settings, chips_in_play)])
    all_rows = with_overtime(own, chips_in_play, chip, copied_antes(own, chip))
    return _structure(all_rows, own_windows(settings, own), settings, chips_in_play)


def values_in_use(settings: Settings, chips_in_play: int | None = None) -> tuple[int, ...]:
    """Those of the host's case, or else the usual ones."""
    chips = chips_in_play or estimates.expected_chips(settings)
    return settings.case_values or chip_values(settings, chips)


def without_overtime(rows: Sequence[Row]) -> list[Row]:
    """Overtime at the end is dropped. Any that has rows after it has become part of the plan."""
    own = list(rows)
    while own and is_overtime(own[-1]):
        own.pop()
    if not levels_in(own):
        raise Problem("no_levels", _("A structure needs at least one level."))
    return as_planned(own)


def _planned(settings: Settings, outline: Outline, chips_in_play: int) -> Structure:
    smallest = settings.smallest_chip
    antes = planned_antes(settings, smallest)
    levels = make_levels(outline.small_blinds, settings.level_minutes, antes)
    planned = outline.schedule.with_breaks(levels)
    larger = (value for value in values_in_use(settings, chips_in_play) if value % smallest == 0)
    chip = chip_still_needed(planned, [smallest, *larger])
    rows = with_overtime(planned, chips_in_play, chip, planned_antes(settings, chip))
    return _structure(rows, outline.schedule.windows, settings, chips_in_play)


def _structure(
    rows: tuple[Row, ...], windows: Windows, settings: Settings, chips_in_play: int
) -> Structure:
    return Structure(
        rows=rows,
        last_rebuy_level=windows.rebuys,
        addon_level=windows.addon,
        colour_ups=colour_ups(rows, chip_values(settings, chips_in_play)),
    )
