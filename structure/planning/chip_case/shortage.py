"""What to do about a chip case that falls short: play a night that fits it, or buy chips."""

from bisect import bisect_left
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from functools import partial

from blindup.common.problems import gettext_noop as _
from structure.planning.advice import Fix, PlanWarning, Sentence
from structure.planning.chip_case.deal import Demand, any_deal
from structure.planning.chip_case.fitting import AMOUNTS, best_fit, first_chip, smallest_nights
from structure.planning.chip_case.search import FULL_EFFORT, QUICK_EFFORT, Counts, Effort, take
from structure.planning.colour_ups import most_in_play
from structure.planning.faults import MISFITS, find_fix, planned_faults
from structure.planning.rows import Row
from structure.planning.schedule import make_outline
from structure.planning.settings import OwnedChips, Settings

_SMALLEST_CHIPS_TRIED = 3

_AMOUNT_TEXTS = {
    "smallest_chip": _("The smallest chip becomes %(to)s."),
    "rebuy_chips": _("A rebuy becomes %(to)s chips."),
    "addon_chips": _("The add-on becomes %(to)s chips."),
    "bonus_chips": _("The bonus becomes %(to)s chips."),
    "level_minutes": _("Levels last %(to)s min."),
}
_DROPPED_TEXTS = {"addon_chips": _("There is no add-on."), "bonus_chips": _("There is no bonus.")}


def shortage_warning(
    settings: Settings, own: Sequence[Row], text: str, values: Mapping[str, object]
) -> PlanWarning:
    """What is wrong, then all that the fix changes, or else the least there is to buy."""
    if fix := case_fix(settings, own):
        values = {**values, "stack": fix.changes["stack"]}
        return PlanWarning("chips_short", text, values, fix, more=_changes_in_words(settings, fix))
    more: tuple[Sentence, ...] = ()
    if (least := least_to_buy(settings, own=own)) and least[1]:
        night, short = least
        if (night.stack, night.addon_chips) == (settings.stack, settings.addon_chips):
            more = (Sentence(_("No smaller stack is playable."), {}),)
        else:
            advice = _("For the smallest playable night, with a stack of %(stack)s, add %(short)s.")
            more = (Sentence(advice, {"stack": night.stack, "short": short}),)
    return PlanWarning("chips_short", text, values, more=more)


def case_fix(settings: Settings, own: Sequence[Row]) -> Fix | None:
    """Sets every amount at once, and the level length if the new blinds need another."""
    label = _("Use a stack of %(stack)s")
    changes: dict[str, int | str] = {}
    if not (night := best_fit(settings, own=own)) and settings.rebuys != "none":
        label, changes = _("Use a stack of %(stack)s, with no rebuys"), {"rebuys": "none"}
        night = best_fit(replace(settings, rebuys="none"), own=own)
    if not night:
        return None
    changes |= {name: amount for name in AMOUNTS if (amount := getattr(night, name)) is not None}
    if own:
        return Fix(label, changes)
    outline = make_outline(night)
    misfit = next((each for each in planned_faults(night, outline) if each in MISFITS), None)
    levels = find_fix(misfit, night, outline) if misfit else None
    return Fix(label, {**changes, **(levels.changes if levels else {})})


def topped_up(
    values: Sequence[int], bank: Counts, demand: Demand, leaving: Sequence[int]
) -> Counts | None:
    """The case with just enough chips added, in the largest values that will do."""
    counts = [
        max(held, -(-demand.total // value)) for value, held in zip(values, bank, strict=True)
    ]

    def enough(index: int, count: int) -> bool:
        trial = (*counts[:index], count, *counts[index + 1 :])
        return _covers(values, trial, demand, leaving, Effort(QUICK_EFFORT))

    if not _covers(values, tuple(counts), demand, leaving, Effort(FULL_EFFORT)):
        return None
    for index, held in enumerate(bank):
        between = range(held, counts[index])
        fits = partial(enough, index)
        counts[index] = held + (0 if fits(held) else bisect_left(between, True, key=fits))
    return tuple(counts)


def missing_chips(settings: Settings, bank: Counts) -> tuple[OwnedChips, ...]:
    """What this fuller bank has beyond the case."""
    extra = take(bank, settings.case_counts, 1)
    return tuple(chips for chips in map(OwnedChips, settings.case_values, extra) if chips.count)


def least_to_buy(
    wish: Settings, free: Collection[str] = AMOUNTS, own: Sequence[Row] = ()
) -> tuple[Settings, tuple[OwnedChips, ...]] | None:
    """The playable night that needs the fewest new chips, and those chips."""
    values, owned = wish.case_values, wish.case_counts
    options = [
        (night, missing_chips(wish, bank))
        for night in smallest_nights(wish, free, own)[:_SMALLEST_CHIPS_TRIED]
        if (bank := topped_up(values, owned, Demand.of(night, first_chip(night, own)), values[:-1]))
    ]
    return min(options, key=lambda found: sum(chips.count for chips in found[1]), default=None)


def _changes_in_words(settings: Settings, fix: Fix) -> tuple[Sentence, ...]:
    fits = _("A stack of %(stack)s fits.")
    if "rebuys" in fix.changes:
        fits = _("Without rebuys, a stack of %(stack)s fits.")
    changed = (
        Sentence(text if to else _DROPPED_TEXTS[name], {"to": to})
        for name, text in _AMOUNT_TEXTS.items()
        if (to := fix.changes.get(name)) not in (None, getattr(settings, name))
    )
    return (Sentence(fits, {"stack": fix.changes["stack"]}), *changed)


def _covers(
    values: Sequence[int], bank: Counts, demand: Demand, leaving: Sequence[int], effort: Effort
) -> bool:
    if demand.total > most_in_play(values, bank, leaving):
        return False
    return any_deal(values, bank, demand, effort) is not None
