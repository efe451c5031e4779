"""What can be wrong with a plan's levels, in words, and the changes of settings that cure it."""

from collections.abc import Iterator, Sequence
from typing import Literal

from blindup.common.instants import MINUTE_MS, time_of_day
from blindup.common.problems import gettext_noop as _
from structure.planning import estimates
from structure.planning.advice import Fix, PlanWarning
from structure.planning.blinds import UNDERSHOOT
from structure.planning.rows import Level, Row, Structure, levels_in
from structure.planning.schedule import Outline, make_outline, minutes_available
from structure.planning.settings import EXTRA_CHIPS, LONGEST_LEVEL, USUAL_SMALLEST_CHIPS, Settings
from structure.planning.windows import Windows

SHALLOW_BIG_BLINDS = 40
_MINUTES_A_HAND = 2
_FULL_TABLE = 9

Fault = Literal[
    "too_many_levels",
    "will_overrun",
    "shallow_start",
    "window_moved",
    "late_window",
    "short_levels",
]
MISFITS: frozenset[Fault] = frozenset({"too_many_levels", "will_overrun"})

_TEXTS: dict[Fault, str] = {
    "too_many_levels": _("There are too many levels for these chips, so some blinds repeat."),
    "will_overrun": _(
        "The blinds will still be too low at the last level. "
        "They reach their target only at about %(finish)s."
    ),
    "shallow_start": _(
        "The starting depth in big blinds is only %(depth)s, which leaves little room to play."
    ),
    "window_moved": _(
        "The game is too short for the rebuy or add-on time that is set, "
        "so chips are sold only until the end of level %(level)s."
    ),
    "late_window": _(
        "Chips are on sale until the end of level %(level)s, in the second half of the game."
    ),
    "short_levels": _(
        "A round of the table takes about %(orbit)s min, which is longer than a level."
    ),
}
_ROUND_LENGTHS = (5, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60, 90, 120)


def orbit_minutes(players: int) -> int:
    """How long the button takes to go round a table."""
    return min(players, _FULL_TABLE) * _MINUTES_A_HAND


def planned_faults(settings: Settings, outline: Outline) -> list[Fault]:
    big_blinds = [2 * small for small in outline.small_blinds]
    faults = faults_of_levels(
        settings, big_blinds, settings.level_minutes, outline.schedule.windows
    )
    if len(set(big_blinds)) < len(big_blinds):
        # The levels suffice, so a last blind under the target is only rounding.
        return ["too_many_levels", *(fault for fault in faults if fault != "will_overrun")]
    return faults


def faults_of_levels(
    settings: Settings, big_blinds: Sequence[int], level_minutes: int, windows: Windows
) -> list[Fault]:
    """The faults that any levels can have, whoever chose their blinds."""
    target = estimates.planned_target(settings)
    found: dict[Fault, bool] = {
        "will_overrun": max(big_blinds) < target * UNDERSHOOT,
        "shallow_start": settings.stack < big_blinds[0] * SHALLOW_BIG_BLINDS,
        "window_moved": windows.moved,
        "late_window": not windows.moved and 2 * windows.last > len(big_blinds),
        "short_levels": 2 * level_minutes < orbit_minutes(settings.players),
    }
    return [fault for fault, present in found.items() if present]


def warning_of(
    fault: Fault, settings: Settings, structure: Structure, fix: Fix | None
) -> PlanWarning:
    first = levels_in(structure.rows)[0]
    values = {
        "finish": _target_reached_at(settings, structure.rows),
        "depth": settings.stack // max(first.big, 1),
        "level": max(structure.last_rebuy_level or 0, structure.addon_level or 0),
        "orbit": orbit_minutes(settings.players),
    }
    return PlanWarning(fault, _TEXTS[fault], values, fix, hint=fault == "short_levels")


def find_fix(fault: Fault, settings: Settings, outline: Outline) -> Fix | None:
    # A fix must not trade its fault for another of the same kind.
    unwanted = {fault}
    if fault in MISFITS or fault == "short_levels":
        unwanted |= MISFITS
        candidates = _level_lengths(settings)
    elif fault == "shallow_start":
        candidates = _deeper_starts(settings)
    else:
        unwanted |= {"window_moved", "late_window"}
        candidates = _earlier_windows(settings, outline)
    for fix in candidates:
        fixed = fix.applied_to(settings)
        if unwanted.isdisjoint(planned_faults(fixed, make_outline(fixed))):
            return fix
    return None


def _target_reached_at(settings: Settings, rows: Sequence[Row]) -> str:
    """The time of day at the end of the first level that reaches the target."""
    target = estimates.planned_target(settings)
    instant = settings.starts_at
    for row in rows:
        instant += row.minutes * MINUTE_MS
        if isinstance(row, Level) and row.big >= target * UNDERSHOOT:
            break
    return time_of_day(instant, settings.zone)


def _level_lengths(settings: Settings) -> Iterator[Fix]:
    lengths = sorted(
        range(1, min(LONGEST_LEVEL, minutes_available(settings)) + 1),
        key=lambda length: (length not in _ROUND_LENGTHS, abs(length - settings.level_minutes)),
    )
    for length in lengths:
        yield Fix(_("Use levels of %(level_minutes)s min"), {"level_minutes": length})


def _deeper_starts(settings: Settings) -> Iterator[Fix]:
    for depth in (50, 100):
        yield Fix(_("Start with %(depth)s big blinds"), {"depth": depth})
    amounts = [getattr(settings, name) or 0 for name in ("stack", *EXTRA_CHIPS)]
    amounts += [charge.chips for charge in settings.charges]
    for chip in reversed(USUAL_SMALLEST_CHIPS):
        if chip < settings.smallest_chip and not any(amount % chip for amount in amounts):
            changes = {"smallest_chip": chip, "depth": max(settings.depth, 50)}
            yield Fix(_("Use a smallest chip of %(smallest_chip)s"), changes)


def _earlier_windows(settings: Settings, outline: Outline) -> Iterator[Fix]:
    minutes = max(outline.schedule.levels // 3, 1) * settings.level_minutes
    rebuys = {"rebuy_minutes": min(minutes, settings.rebuy_minutes)}
    addon = {"addon_minutes": minutes}
    if settings.rebuys == "none":
        yield Fix(_("Sell the add-on after %(addon_minutes)s min"), addon)
    elif not settings.addon_chips:
        yield Fix(_("Close rebuys after %(rebuy_minutes)s min"), rebuys)
    else:
        yield Fix(_("End rebuys and the add-on by minute %(addon_minutes)s"), rebuys | addon)
