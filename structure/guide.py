"""The host's guide. The planner's and the payouts' own rules work out its examples."""

from dataclasses import replace
from decimal import Decimal
from itertools import accumulate, groupby
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from blindup.common import formats
from blindup.common.instants import HOUR_MS, MINUTE_MS, time_of_day
from blindup.hosting.view_limits import limited
from payouts.rules.deals import make_deal
from payouts.rules.money import CENT
from payouts.rules.places import club_places, suggested_places
from payouts.rules.prizes import split_pool
from payouts.rules.shares import SHARE_TABLES, shares_for
from structure.planning import blinds, estimates
from structure.planning.blinds import ladder
from structure.planning.faults import orbit_minutes
from structure.planning.levels import planned_antes
from structure.planning.plan import Plan, make_plan
from structure.planning.rows import Level, level_number, planned_levels, planned_minutes
from structure.planning.settings import AnteRule, Settings

_Facts = dict[str, Any]

_SIMPLE: _Facts = {"level_minutes": 20, "rebuys": "none", "addon_chips": 0, "bonus_chips": 0}
_EVENING = Settings(starts_at=19 * HOUR_MS, ends_at=23 * HOUR_MS, **_SIMPLE)
_REBUY_NIGHT = Settings(starts_at=21 * HOUR_MS, ends_at=26 * HOUR_MS + 30 * MINUTE_MS)
_BREAKS: _Facts = {"break_every": 4, "break_minutes": 10}
_ANTE_LEVEL = 8
_CLUB_FIELD = 50
_DEAL_STACKS = (55_000, 35_000, 10_000)
_DEAL_PRIZES = (Decimal(500), Decimal(300), Decimal(200))


@limited(costly=True)
@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    evening, night = make_plan(_EVENING), make_plan(_REBUY_NIGHT)
    context = {
        "currency": formats.usual_currency(request),
        "evening": evening,
        "night": night,
        "blinds": _blinds(evening),
        "rebuys": _rebuys(night),
        "antes": _antes(evening),
        "breaks": _breaks(evening),
        "chips": _chips(evening),
        "prizes": _prizes(night),
        "deals": _deals(),
    }
    return render(request, "structure/guide.html", context)


def _blinds(plan: Plan) -> _Facts:
    settings, levels = plan.settings, _levels(plan)
    target = estimates.target_big_blind(plan.chips_in_play, settings.speed)
    growth = (target / levels[0].big) ** (1 / (len(levels) - 1))
    rungs = ladder(settings.smallest_chip).between(levels[0].small, levels[-1].small)
    ends = accumulate(level.minutes for level in levels)
    return {
        "query": _query(settings, _SIMPLE),
        "minutes": planned_minutes(levels),
        "levels": levels,
        "table": [
            (level, end, plan.chips_in_play / level.big)
            for level, end in zip(levels, ends, strict=True)
        ],
        "first": levels[0],
        "divisors": estimates.BIG_BLINDS_AT_THE_END,
        "steps": len(levels) - 1,
        "growth": growth,
        "aim": levels[0].small * growth,
        "rungs": [formats.number(rung) for rung in rungs],
        "orbit": orbit_minutes(settings.players),
        "overtime_growth": blinds.OVERTIME_GROWTH,
        "overtime": plan.structure.rows[len(levels)],
    }


def _rebuys(plan: Plan) -> _Facts:
    settings = plan.settings
    forgetful = make_plan(replace(settings, rebuys_expected=Decimal(0), addon_share=Decimal(0)))
    counts_and_chips: dict[str, tuple[Decimal | int, int]] = {
        _("Starting stacks"): (settings.players, settings.stack),
        _("Rebuys"): (estimates.expected_rebuys(settings), settings.chips_per_rebuy),
        _("Add-ons"): (estimates.expected_addons(settings), settings.addon_chips),
        _("Bonuses"): (estimates.bonuses(settings), settings.bonus_chips),
    }
    return {
        "query": _query(settings, {}),
        "sources": [
            {"name": name, "count": count, "each": each, "chips": count * each}
            for name, (count, each) in counts_and_chips.items()
        ],
        "forgetful_last": _levels(forgetful)[-1],
        "forgetful_left": plan.chips_in_play / _levels(forgetful)[-1].big,
    }


def _antes(plan: Plan) -> _Facts:
    settings, level = plan.settings, _levels(plan)[_ANTE_LEVEL - 1]
    percent = {"percent": formats.number(settings.ante_percent)}
    names: dict[AnteRule, str] = {
        "none": _("No ante"),
        "fixed": _("A fixed amount from everyone"),
        "percent": _("%(percent)s%% of the big blind from everyone") % percent,
        "big_blind": _("Big-blind ante"),
    }
    kinds = []
    for rule, name in names.items():
        with_ante = planned_antes(replace(settings, ante=rule), settings.smallest_chip)
        ante = with_ante(_ANTE_LEVEL, level).ante
        payers = 1 if rule == "big_blind" else settings.players
        kinds.append({"name": name, "ante": ante, "pot": level.small + level.big + payers * ante})
    return {"level": level, "kinds": kinds}


def _breaks(plan: Plan) -> _Facts:
    with_breaks = make_plan(replace(plan.settings, **_BREAKS))
    return {"settings": with_breaks.settings, "levels": _levels(with_breaks)}


def _chips(plan: Plan) -> _Facts:
    first, rows = plan.structure.colour_ups[0], plan.structure.rows
    larger = min(chip.value for chip in plan.chips if chip.value > first.value)
    return {
        "larger": larger,
        "change": larger // first.value,
        "per_player": sum(chip.per_player for chip in plan.chips),
        "colour_up": first.value,
        "colour_up_level": level_number(rows, first.row),
    }


def _prizes(plan: Plan) -> _Facts:
    places = len(plan.prizes)
    exact = split_pool(plan.prize_pool, places, CENT)
    fields = range(2, _CLUB_FIELD)
    return {
        "table": [
            (list(players), [formats.number(share, 1) for share in shares_for(paid)])
            for paid, players in groupby(fields, suggested_places)
            if paid <= len(SHARE_TABLES)
        ],
        "club_field": _CLUB_FIELD,
        "club_places": club_places(_CLUB_FIELD),
        "split": list(zip(shares_for(places), exact.prizes, plan.prizes, strict=True)),
    }


def _deals() -> _Facts:
    step = Decimal(1)
    fields: _Facts = {"stack": _DEAL_STACKS, "prize": _DEAL_PRIZES, "rounding": step}
    deal = make_deal(_DEAL_STACKS, _DEAL_PRIZES, step)
    floored = make_deal(_DEAL_STACKS, _DEAL_PRIZES, step, lowest_first=True)
    return {
        "query": urlencode(fields, doseq=True),
        "stacks": _DEAL_STACKS,
        "prizes": _DEAL_PRIZES,
        "methods": {
            _("Even split"): deal.even.amounts,
            _("Chip chop"): deal.chip_chop.amounts,
            _("Chop, lowest prize first"): floored.chip_chop.amounts,
            _("ICM"): deal.icm.amounts,
        },
    }


def _levels(plan: Plan) -> list[Level]:
    return planned_levels(plan.structure.rows)


def _query(settings: Settings, changes: _Facts) -> str:
    start, end = time_of_day(settings.starts_at), time_of_day(settings.ends_at)
    return urlencode({"start": start, "end": end, **changes})
