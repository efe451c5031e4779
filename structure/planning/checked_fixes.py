"""Every fix is tried before it is offered, which is why no chain of fixes can loop.

A fix must cure its own fault and bring in none that is graver. So each tap either shortens the
list of faults or trades one for lesser ones, and that has to end.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from blindup.common.problems import gettext_noop as _
from structure.planning.advice import AWKWARD_COLOUR_UP, Fix, PlanWarning, colour_up_hint
from structure.planning.chip_case.plan import check_case
from structure.planning.rows import Break, ColourUp, Row
from structure.planning.settings import Settings
from structure.planning.structures import structure_and_faults, values_in_use

_GRAVEST_FIRST = (
    *("chips_short", "shallow_start", "too_many_levels", "will_overrun", "short_levels"),
    *("window_moved", "late_window", "few_small_chips", AWKWARD_COLOUR_UP),
)

_MINUTES_BETWEEN_BREAKS = range(40, 151)
_USUAL_MINUTES_BETWEEN_BREAKS = 90


@dataclass(frozen=True, slots=True)
class _Outcome:
    codes: frozenset[str]
    rows: Sequence[Row]
    colour_ups: Sequence[ColourUp]


def with_safe_fixes(
    warnings: Sequence[PlanWarning], settings: Settings, own: Sequence[Row] | None
) -> list[PlanWarning]:
    """A hint about colour-ups gets its fix here, and is left out if no other breaks do better."""
    present = {warning.code for warning in warnings}

    def cures(code: str, outcome: _Outcome) -> bool:
        graver = _GRAVEST_FIRST[: _GRAVEST_FIRST.index(code)]
        return code not in outcome.codes and (outcome.codes - present).isdisjoint(graver)

    checked = []
    for warning in warnings:
        if warning.code == AWKWARD_COLOUR_UP:
            for fix in _other_breaks(settings):
                outcome = _outcome_of(fix, settings, own)
                if cures(AWKWARD_COLOUR_UP, outcome) and _suits_colour_ups(outcome):
                    checked.append(replace(warning, fix=fix))
                    break
        elif warning.fix and not cures(warning.code, _outcome_of(warning.fix, settings, own)):
            checked.append(replace(warning, fix=None))
        else:
            checked.append(warning)
    return checked


def _outcome_of(fix: Fix, settings: Settings, own: Sequence[Row] | None) -> _Outcome:
    fixed = fix.applied_to(settings)
    structure, faults = structure_and_faults(fixed, own)
    rows = structure.rows
    codes, colour_ups = check_case(fixed, rows) if fixed.case else ([], structure.colour_ups)
    if colour_up_hint(rows, colour_ups, values_in_use(fixed)):
        codes.append(AWKWARD_COLOUR_UP)
    return _Outcome(frozenset((*faults, *codes)), rows, colour_ups)


def _other_breaks(settings: Settings) -> Iterator[Fix]:
    """The rhythm nearest to the present one comes first."""
    length = settings.level_minutes
    present = settings.break_every * length or _USUAL_MINUTES_BETWEEN_BREAKS
    rhythms = [every for every in range(2, 16) if every * length in _MINUTES_BETWEEN_BREAKS]
    for every in sorted(rhythms, key=lambda every: abs(every * length - present)):
        yield Fix(_("Take a break every %(break_every)s levels"), {"break_every": every})


def _suits_colour_ups(outcome: _Outcome) -> bool:
    """Whether every chip comes off at a break, and no break is one level after another."""
    breaks = [index for index, row in enumerate(outcome.rows) if isinstance(row, Break)]
    spaced = all(later - earlier > 2 for earlier, later in pairwise(breaks))
    return spaced and all(each.row in breaks for each in outcome.colour_ups)
