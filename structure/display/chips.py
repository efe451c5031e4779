"""The recommended chips, each with its colour and the time when it leaves."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blindup.common.formats import listing, number
from structure.planning.chips import ChipCount, colour_of
from structure.planning.colour_ups import first_spare_row
from structure.planning.plan import Plan
from structure.planning.rows import Break, ColourUp, level_number
from structure.planning.settings import OwnedChips


@dataclass(frozen=True, slots=True)
class ChipLine:
    count: ChipCount
    colour: str
    owned: int


@dataclass(frozen=True, slots=True)
class ColourUpLine:
    value: int
    advice: str


def chip_lines(plan: Plan) -> list[ChipLine]:
    case = plan.settings.case
    owned = {chips.value: chips.count for chips in case}
    return [
        ChipLine(count, colour_of(count.value, case), owned.get(count.value, 0))
        for count in plan.chips
    ]


def chips_in_words(case: Iterable[OwnedChips]) -> str:
    phrases = [
        ngettext("%(count)s chip of %(value)s", "%(count)s chips of %(value)s", chips.count)
        % {"count": number(chips.count), "value": number(chips.value)}
        for chips in case
    ]
    return listing(phrases)


def colour_up_lines(plan: Plan) -> list[ColourUpLine]:
    return [ColourUpLine(found.value, _advice(plan, found)) for found in plan.structure.colour_ups]


def _advice(plan: Plan, colour_up: ColourUp) -> str:
    rows = plan.structure.rows
    spare = first_spare_row(rows, colour_up.value, [count.value for count in plan.chips])
    levels = {
        "spare": level_number(rows, spare - 1) + 1,
        "level": level_number(rows, colour_up.row),
    }
    if isinstance(rows[colour_up.row], Break):
        text = _("Not needed from level %(spare)d. Take off at the break after level %(level)d.")
    else:
        text = _("Take off as level %(level)d starts.")
    return text % levels
