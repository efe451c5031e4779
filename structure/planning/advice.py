"""Faults put into words, each with the changes of settings that cure it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from blindup.common.instants import MINUTE_MS, time_of_day
from blindup.common.problems import gettext_noop as _
from structure.planning import estimates
from structure.planning.blinds import UNDERSHOOT
from structure.planning.faults import MISFITS, Fault, orbit_minutes, planned_faults
from structure.planning.rows import Level, Row, Structure
from structure.planning.schedule import Outline, make_outline, minutes_available
from structure.planning.settings import EXTRA_CHIPS, LONGEST_LEVEL, USUAL_SMALLEST_CHIPS, Settings

_ROUND_LENGTHS = (5, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60, 90, 120)


@dataclass(frozen=True, slots=True)
class Fix:
    """New values by the name of their field, and a label with places named after them."""

    text: str
    changes: Mapping[str, int | str | Decimal]

    def applied_to(self, settings: Settings) -> Settings:
        changes: Mapping[str, Any] = self.changes
        return replace(settings, **changes)


def find_fix(fault: Fault, settings: Settings, outline: Outline) -> Fix | None:
    # A new level length must not trade one misfit for another. Other fixes stand by themselves.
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


class Sentence(NamedTuple):
    text: str
    values: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class PlanWarning:
    """Its text is still to be translated and filled, like that of a `Problem`."""

    code: str
    text: str
    values: Mapping[str, object] = field(default_factory=dict)
    fix: Fix | None = None
    hint: bool = False
    more: tuple[Sentence, ...] = ()


def warning_of(
    fault: Fault, settings: Settings, structure: Structure, fix: Fix | None = None
) -> PlanWarning:
    first = next(row for row in structure.rows if isinstance(row, Level))
    values = {
        "finish": _target_reached_at(settings, structure.rows),
        "depth": settings.stack // max(first.big, 1),
        "level": max(structure.last_rebuy_level or 0, structure.addon_level or 0),
        "orbit": orbit_minutes(settings.players),
    }
    return PlanWarning(fault, _TEXTS[fault], values, fix, hint=fault == "short_levels")


def _target_reached_at(settings: Settings, rows: Sequence[Row]) -> str:
    """The time of day at the end of the first level that reaches the target."""
    target = estimates.target_big_blind(estimates.expected_chips(settings), settings.speed)
    instant = settings.starts_at
    for row in rows:
        instant += row.minutes * MINUTE_MS
        if isinstance(row, Level) and row.big >= target * UNDERSHOOT:
            break
    return time_of_day(instant, settings.zone)
