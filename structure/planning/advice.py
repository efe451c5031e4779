"""What a warning is, and the warnings about odd antes, prices, ends and colour-ups."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from blindup.common.instants import time_of_day
from blindup.common.problems import gettext_noop as _
from payouts.rules.money import NOTHING
from structure.planning import estimates
from structure.planning.colour_ups import first_spare_row
from structure.planning.forecast import Forecast
from structure.planning.levels import in_chips
from structure.planning.rows import Break, ColourUp, Row, level_number, planned_levels
from structure.planning.settings import Settings

AWKWARD_COLOUR_UP = "awkward_colour_up"
_MOST_AT_A_BREAK = 2
_FEWEST_ANTES_IN_A_STACK = 5


@dataclass(frozen=True, slots=True)
class Fix:
    """New values by field name, and a label whose placeholders have the same names."""

    text: str
    changes: Mapping[str, int | str | Decimal]

    def applied_to(self, settings: Settings) -> Settings:
        changes: Mapping[str, Any] = self.changes
        return replace(settings, **changes)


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


def ante_warnings(
    settings: Settings, rows: Sequence[Row], *, own_rows: bool
) -> Iterator[PlanWarning]:
    for number, level in enumerate(planned_levels(rows), start=1):
        # Late in a game the blinds pass the starting stack too, and an ante may go with them.
        if level.ante > level.big and level.ante * _FEWEST_ANTES_IN_A_STACK > settings.stack:
            text = _(
                "The ante of %(ante)s at level %(level)s is too large for a stack of %(stack)s."
            )
            values = {"ante": level.ante, "level": number, "stack": settings.stack}
            yield PlanWarning("large_ante", text, values)
            break
    levels = len(planned_levels(rows))
    if settings.ante != "none" and not own_rows and settings.ante_from > levels:
        text = _("The ante would start at level %(level)s, but the plan ends with level %(last)s.")
        fix = Fix(_("Start the ante at level %(ante_from)s"), {"ante_from": max(levels // 4, 1)})
        yield PlanWarning("late_ante", text, {"level": settings.ante_from, "last": levels}, fix)
    charged = in_chips(settings.ante_fixed, settings.smallest_chip)
    if settings.ante == "fixed" and not own_rows and charged != settings.ante_fixed:
        text = _("An ante of %(ante)s cannot be paid in chips of %(chip)s, so it is %(charged)s.")
        values = {"ante": settings.ante_fixed, "chip": settings.smallest_chip, "charged": charged}
        fix = Fix(_("Use an ante of %(ante_fixed)s"), {"ante_fixed": charged})
        yield PlanWarning("ante_rounded", text, values, fix)


def money_warnings(settings: Settings) -> Iterator[PlanWarning]:
    steps = estimates.expected_pool_steps(settings)
    if settings.kept_back and steps.pool == steps.added_money + steps.made_up:
        text = _("Keeping back %(kept)s leaves nothing for prizes of the %(pool)s expected.")
        yield PlanWarning(
            "pool_kept_back", text, {"kept": settings.kept_back, "pool": steps.kept_back}
        )
    on_sale = {"rebuy_price": settings.rebuys != "none", "addon_price": settings.addon_chips > 0}
    priced = [name for name, is_sold in on_sale.items() if is_sold and getattr(settings, name)]
    if priced and not settings.buy_in:
        text = _("The buy-in is free, but rebuys or the add-on still cost money.")
        fix = Fix(_("Make them free too"), dict.fromkeys(priced, NOTHING))
        yield PlanWarning("paid_extras", text, fix=fix)


def unkept_end_warning(settings: Settings, typed_end: int, forecast: Forecast) -> PlanWarning:
    """Own levels set their own end. That is only a hint while the game should be over in time."""
    end = time_of_day(typed_end, settings.zone)
    text = _("Your own levels are not fitted to end by %(end)s, so the game may go on after that.")
    fix = Fix(_("Stop at the end time"), {"hard_stop": "on"})
    is_in_time = settings.starts_at + forecast.likely <= typed_end
    return PlanWarning("end_not_kept", text, {"end": end}, fix, hint=is_in_time)


def colour_up_hint(
    rows: Sequence[Row], colour_ups: Sequence[ColourUp], values: Sequence[int]
) -> PlanWarning | None:
    """One value is quickly changed between two hands. More than that stops the game."""
    for row, count in Counter(each.row for each in colour_ups).items():
        level = {"level": level_number(rows, row)}
        if count > 1 and not isinstance(rows[row], Break):
            text = _(
                "Several chip values come off in the middle of play, as level %(level)s starts."
            )
            return PlanWarning(AWKWARD_COLOUR_UP, text, level, hint=True)
        if count > _MOST_AT_A_BREAK:
            text = _("Three or more chip values come off at the break after level %(level)s.")
            return PlanWarning(AWKWARD_COLOUR_UP, text, level, hint=True)
    for smallest in colour_ups[:1]:
        last_use = first_spare_row(rows, smallest.value, values) - 1
        if last_use > 0 and isinstance(rows[last_use - 1], Break):
            text = _("The chips of %(chip)s miss a break, since level %(level)s still needs them.")
            figures = {"chip": smallest.value, "level": level_number(rows, last_use)}
            return PlanWarning(AWKWARD_COLOUR_UP, text, figures, hint=True)
    return None
