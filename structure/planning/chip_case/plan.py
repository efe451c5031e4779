"""A plan's chips, colour-ups and warnings when the host has said what is in their case."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import gcd

from blindup.common.problems import gettext_noop as _
from structure.planning.advice import PlanWarning
from structure.planning.chip_case.deal import FEWEST_SMALL_CHIPS, Deal, Demand, handiest_deal
from structure.planning.chip_case.fitting import first_chip
from structure.planning.chip_case.search import Counts, take
from structure.planning.chip_case.shortage import (
    case_fix,
    missing_chips,
    shortage_warning,
    topped_up,
)
from structure.planning.chips import ChipCount
from structure.planning.colour_ups import affordable, colour_ups, most_in_play, used_after
from structure.planning.rows import ColourUp, Row, amounts_of, levels_in, planned_rows
from structure.planning.settings import Settings


@dataclass(frozen=True, slots=True)
class CasePlan:
    """`chips` is empty if even a fuller case cannot deal the stack."""

    warnings: tuple[PlanWarning, ...]
    chips: tuple[ChipCount, ...] = ()
    colour_ups: tuple[ColourUp, ...] = ()


def plan_case(settings: Settings, rows: Sequence[Row], *, own_rows: bool) -> CasePlan:
    """Deal from the case. One that falls short is dealt as if the missing chips were in it."""
    own = planned_rows(rows) if own_rows else ()
    owned, chip = settings.case_counts, first_chip(settings, rows)
    if not chip:
        text = _("The blinds need chips of %(chip)s, which your case does not have.")
        values = {"chip": gcd(settings.smallest_chip, *amounts_of(rows))}
        return CasePlan((shortage_warning(settings, own, text, values),))
    if deal := _deal(settings, rows, owned):
        hints: tuple[PlanWarning, ...] = ()
        if _has_few(settings, deal, chip):
            text = _("The stacks have hardly any chips of %(chip)s, so players will need change.")
            fix = case_fix(settings, own)
            hints = (PlanWarning("few_small_chips", text, {"chip": chip}, fix, hint=True),)
        return CasePlan(hints, *_dealt(settings, rows, owned, deal))
    if not (fuller := _fuller_case(settings, rows)):
        text = _("No way was found to deal this stack in the values of your case.")
        return CasePlan((shortage_warning(settings, own, text, {}),))
    text = _("Your case is short by %(short)s.")
    warning = shortage_warning(settings, own, text, {"short": missing_chips(settings, fuller[0])})
    return CasePlan((warning,), *_dealt(settings, rows, *fuller))


def check_case(settings: Settings, rows: Sequence[Row]) -> tuple[list[str], tuple[ColourUp, ...]]:
    """The codes of `plan_case`'s warnings without the search for a cure, and the colour-ups."""
    owned, chip = settings.case_counts, first_chip(settings, rows)
    if not (deal := _deal(settings, rows, owned) if chip else None):
        return ["chips_short"], ()
    codes = ["few_small_chips"] if _has_few(settings, deal, chip) else []
    return codes, _dealt(settings, rows, owned, deal)[1]


def _deal(settings: Settings, rows: Sequence[Row], bank: Counts) -> Deal | None:
    """One with enough of the smallest chip, or else one that can at least post the big blind."""
    values, chip = settings.case_values, first_chip(settings, rows)
    if Demand.of(settings).total > most_in_play(values, bank, _leaving(rows, values)):
        return None
    if deal := handiest_deal(values, bank, Demand.of(settings, chip), chip):
        return deal
    if deal := handiest_deal(values, bank, Demand.of(settings), chip):
        piles, big_blind = zip(values, deal.stack, strict=True), levels_in(rows)[0].big
        if sum(count for value, count in piles if value <= big_blind) >= FEWEST_SMALL_CHIPS:
            return deal
    return None


def _fuller_case(settings: Settings, rows: Sequence[Row]) -> tuple[Counts, Deal] | None:
    values, owned = settings.case_values, settings.case_counts
    for small_chip in (0, first_chip(settings, rows)):
        bank = topped_up(values, owned, Demand.of(settings, small_chip), _leaving(rows, values))
        if bank and (deal := _deal(settings, rows, bank)):
            return bank, deal
    return None


def _leaving(rows: Sequence[Row], values: Sequence[int]) -> list[int]:
    return [each.value for each in colour_ups(rows, values)]


def _has_few(settings: Settings, deal: Deal, chip: int) -> bool:
    return deal.stack[settings.case_values.index(chip)] < FEWEST_SMALL_CHIPS


def _dealt(
    settings: Settings, rows: Sequence[Row], bank: Counts, deal: Deal
) -> tuple[tuple[ChipCount, ...], tuple[ColourUp, ...]]:
    values = settings.case_values
    paid = affordable(colour_ups(rows, values), values, bank, Demand.of(settings).total)
    totals = used_after(paid, values, bank, take(bank, deal.left, 1))
    chips = tuple(chips for chips in map(ChipCount, values, deal.stack, totals) if chips.total)
    in_use = {each.value for each in chips}
    return chips, tuple(each for each in paid if each.value in in_use)
