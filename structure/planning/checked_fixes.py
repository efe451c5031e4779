"""Every fix is tried before it is offered, which is why no chain of fixes can loop.

A fix must cure its own fault and bring in none that is graver. So each tap either shortens the
list of faults or trades one for lesser ones, and that has to end.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from structure.planning import remarks as hints
from structure.planning.advice import Fix, PlanWarning
from structure.planning.chip_case.plan import check_case
from structure.planning.rows import ColourUp, Row
from structure.planning.settings import Settings
from structure.planning.structures import structure_and_faults, values_in_use

_GRAVEST_FIRST = (
    *("chips_short", "shallow_start", "too_many_levels", "will_overrun", "short_levels"),
    *("window_moved", "late_window", "few_small_chips", hints.CODE),
)


@dataclass(frozen=True, slots=True)
class _Trial:
    codes: frozenset[str]
    rows: Sequence[Row]
    colour_ups: Sequence[ColourUp]


def with_safe_fixes(
    warnings: Sequence[PlanWarning], settings: Settings, own: Sequence[Row] | None
) -> list[PlanWarning]:
    """A hint about colour-ups gets its fix here, and is left out if no other breaks do better."""
    present = {warning.code for warning in warnings}

    def cures(code: str, trial: _Trial) -> bool:
        graver = _GRAVEST_FIRST[: _GRAVEST_FIRST.index(code)]
        return code not in trial.codes and (trial.codes - present).isdisjoint(graver)

    checked = []
    for warning in warnings:
        if warning.code == hints.CODE:
            for fix in hints.other_breaks(settings):
                trial = _try(fix, settings, own)
                if cures(hints.CODE, trial) and hints.suits_colour_ups(
                    trial.rows, trial.colour_ups
                ):
                    checked.append(replace(warning, fix=fix))
                    break
        elif warning.fix and not cures(warning.code, _try(warning.fix, settings, own)):
            checked.append(replace(warning, fix=None))
        else:
            checked.append(warning)
    return checked


def _try(fix: Fix, settings: Settings, own: Sequence[Row] | None) -> _Trial:
    fixed = fix.applied_to(settings)
    structure, faults = structure_and_faults(fixed, own)
    rows = structure.rows
    codes, colour_ups = check_case(fixed, rows) if fixed.case else ([], structure.colour_ups)
    if hints.colour_up_hint(rows, colour_ups, values_in_use(fixed)):
        codes.append(hints.CODE)
    return _Trial(frozenset((*faults, *codes)), rows, colour_ups)
