"""From the organiser's settings to everything that the evening needs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from blindup.common.instants import MINUTE_MS
from payouts.rules.awards import Awards, award_prizes
from structure.planning import estimates
from structure.planning.advice import PlanWarning, ante_warnings, colour_up_hint, money_warnings
from structure.planning.checked_fixes import with_safe_fixes
from structure.planning.chip_case.plan import plan_case
from structure.planning.chips import ChipCount, chip_values, recommended_chips
from structure.planning.faults import find_fix, warning_of
from structure.planning.forecast import Forecast, forecast_finish
from structure.planning.rows import Row, Structure, planned_minutes
from structure.planning.schedule import make_outline
from structure.planning.settings import Settings
from structure.planning.structures import (
    structure_and_faults,
    values_in_use,
    without_overtime,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    settings: Settings
    structure: Structure
    own_rows: bool
    chips_in_play: int
    target_big_blind: int
    prize_pool: Decimal
    prizes: tuple[Decimal, ...]
    prize_step: Decimal
    warnings: tuple[PlanWarning, ...]
    chips: tuple[ChipCount, ...]

    @property
    def ends_at(self) -> int:
        """When the last planned level ends."""
        return self.settings.starts_at + planned_minutes(self.structure.rows) * MINUTE_MS

    @property
    def awards(self) -> Awards:
        return _awards(self.prize_pool, self.settings)

    @property
    def forecast(self) -> Forecast:
        """Counted from the start."""
        rows = self.structure.rows
        return forecast_finish(
            rows,
            row=0,
            remaining_ms=rows[0].minutes * MINUTE_MS,
            players_left=self.settings.players,
            chips_in_play=self.chips_in_play,
        )


def _awards(pool: Decimal, settings: Settings) -> Awards:
    return award_prizes(pool, estimates.expected_entries(settings), settings, settings.players)


def make_plan(settings: Settings, own: Sequence[Row] | None = None) -> Plan:
    """Plan the levels, or take the organiser's own. Those set the end, unless it is fixed."""
    if own is not None:
        own = without_overtime(own)
        if not settings.must_end_on_time:
            last = settings.starts_at + planned_minutes(own) * MINUTE_MS
            settings = replace(settings, ends_at=last)
    structure, chips, warnings = _levels_and_chips(settings, own)
    chips_in_play, pool = estimates.expected_chips(settings), estimates.expected_pool(settings)
    awards = _awards(pool, settings)
    warnings += [
        *ante_warnings(settings, structure.rows, own_rows=own is not None),
        *money_warnings(settings),
        *(PlanWarning(each.code, each.text, each.values) for each in awards.warnings),
    ]
    return Plan(
        settings=settings,
        structure=structure,
        own_rows=own is not None,
        chips_in_play=chips_in_play,
        target_big_blind=round(estimates.planned_target(settings)),
        prize_pool=pool,
        prizes=awards.prizes,
        prize_step=awards.step,
        warnings=tuple(sorted(warnings, key=lambda warning: warning.hint)),
        chips=chips,
    )


def _levels_and_chips(
    settings: Settings, own: Sequence[Row] | None
) -> tuple[Structure, tuple[ChipCount, ...], list[PlanWarning]]:
    """The levels, the chips to play them with, and what is wrong with either."""
    structure, faults = structure_and_faults(settings, own)
    outline = make_outline(settings) if own is None else None
    warnings = [
        warning_of(
            fault, settings, structure, find_fix(fault, settings, outline) if outline else None
        )
        for fault in faults
    ]
    values = chip_values(settings, estimates.expected_chips(settings))
    chips = recommended_chips(settings, values, structure.colour_ups)
    if settings.case:
        dealt = plan_case(settings, structure.rows, own_rows=own is not None)
        warnings = [*dealt.warnings, *warnings]
        if dealt.chips:
            structure, chips = replace(structure, colour_ups=dealt.colour_ups), dealt.chips
    # While anything else is wrong, its cure will move the colour-ups anyway.
    if outline and all(warning.hint for warning in warnings):
        hint = colour_up_hint(structure.rows, structure.colour_ups, values_in_use(settings))
        warnings += [hint] if hint else []
    return structure, chips, with_safe_fixes(warnings, settings, own)
