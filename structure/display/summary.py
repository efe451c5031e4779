"""The plan in a few lines: when it ends, its terms for the printed page, and its prizes."""

from decimal import Decimal
from itertools import zip_longest

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from blindup.common.formats import duration, money, number
from blindup.common.instants import MINUTE_MS, time_of_day
from structure.display.answers import finish_of
from structure.planning import estimates
from structure.planning.plan import Plan
from structure.planning.rows import planned_levels, planned_minutes

# A forecast is no more exact than this.
_ROUND_TIME_MS = 5 * MINUTE_MS


def outlook(plan: Plan) -> str:
    return f"{duration(planned_minutes(plan.structure.rows))} · {ending(plan)}"


def levels_in_short(plan: Plan) -> str:
    levels = planned_levels(plan.structure.rows)
    count, lengths = len(levels), {level.minutes for level in levels}
    if len(lengths) > 1:
        return ngettext("%(count)s level", "%(count)s levels", count) % {"count": count}
    text = ngettext("%(count)s level of %(length)s", "%(count)s levels of %(length)s", count)
    return text % {"count": count, "length": duration(*lengths)}


def ending(plan: Plan, *, with_range: bool = True) -> str:
    """The forecast, unless the host has asked for an end that comes before it has run out."""
    settings, finish = plan.settings, finish_of(plan)
    if settings.must_end_on_time and finish["late"] > settings.ends_at:
        text = _("stops at %(time)s") if settings.hard_stop else _("steered to end by %(time)s")
        return text % {"time": time_of_day(settings.ends_at, settings.zone)}
    ranged = _("likely over at %(likely)s (%(early)s–%(late)s)")
    return (ranged if with_range else _("likely over at %(likely)s")) % {
        name: time_of_day(round(instant / _ROUND_TIME_MS) * _ROUND_TIME_MS, settings.zone)
        for name, instant in finish.items()
    }


def terms(plan: Plan) -> list[tuple[str, str]]:
    """What a player wants to know from the sheet on the wall. What is switched off is left out."""
    settings = plan.settings

    def offer(chips: int, price: Decimal) -> str:
        figures = {"chips": number(chips), "price": money(price, settings.currency)}
        return _("%(chips)s chips for %(price)s") % figures

    lines = [
        (pgettext("time of day", "Start"), time_of_day(settings.starts_at, settings.zone)),
        (_("Players"), number(settings.players)),
        (_("Starting stack"), number(settings.stack)),
        (_("Buy-in"), money(settings.buy_in, settings.currency)),
        (_("Bounty"), money(settings.bounty, settings.currency) if settings.bounty else ""),
        (
            _("Rebuy"),
            ""
            if settings.rebuys == "none"
            else offer(settings.chips_per_rebuy, settings.rebuy_price),
        ),
        (
            _("Add-on"),
            offer(settings.addon_chips, settings.addon_price) if settings.addon_chips else "",
        ),
        (_("Bonus chips"), number(settings.bonus_chips) if estimates.bonuses(settings) else ""),
        (_("Re-entries per player"), number(settings.reentries) if settings.reentries else ""),
        *(
            (
                one.name,
                offer(one.chips, one.price) if one.chips else money(one.price, settings.currency),
            )
            for one in settings.charges
        ),
    ]
    return [(name, text) for name, text in lines if text]


def prize_lines(plan: Plan) -> list[str]:
    """For each place its money and its thing, or nothing."""
    awards, currency = plan.awards, plan.settings.currency
    amounts = [money(prize, currency) if prize else "" for prize in awards.prizes]
    lines = [" + ".join(filter(None, won)) for won in zip_longest(amounts, awards.things)]
    while any(lines) and not lines[-1]:
        lines.pop()
    return lines
