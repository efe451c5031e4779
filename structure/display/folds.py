"""The folded parts of the form, each with one line that says what is set in it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django.forms import BoundField
from django.utils.functional import Promise
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from blindup.common.declarations import Choice, Setting, Switch
from blindup.common.formats import duration, money, number
from blindup.common.instants import time_of_day
from structure.forms import PlanForm
from structure.plan_fields import ASKED
from structure.planning import estimates
from structure.planning.plan import Plan

_Summary = Callable[[Plan], str]


class Shown(NamedTuple):
    field: BoundField
    setting: Setting
    is_hidden: bool


@dataclass(frozen=True, slots=True)
class Fold:
    name: str
    title: Promise
    guide_section: str
    fields: list[Shown]
    summary: str
    has_errors: bool


@dataclass(frozen=True, slots=True)
class Group:
    """What lies behind one of the two buttons: some fields, and then folds."""

    fields: list[Shown]
    folds: list[Fold]

    @property
    def has_errors(self) -> bool:
        return _any_wrong(self.fields) or any(fold.has_errors for fold in self.folds)


def switch_folds(form: PlanForm, plan: Plan | None) -> list[Fold]:
    return [_fold(form, plan, *fold) for fold in _SWITCHES]


def groups_of(form: PlanForm, plan: Plan | None) -> dict[str, Group]:
    return {
        name: Group(_shown(form, name), [_fold(form, plan, *fold) for fold in folds])
        for name, folds in _FOLDS.items()
    }


def _fold(
    form: PlanForm, plan: Plan | None, name: str, title: Promise, section: str, summarise: _Summary
) -> Fold:
    fields = _shown(form, name)
    has_errors = _any_wrong(fields)
    summary = summarise(plan) if plan else gettext("Needs correcting") if has_errors else ""
    return Fold(name, title, section, fields, summary, has_errors)


def _shown(form: PlanForm, group: str) -> list[Shown]:
    # Only a menu or a tick box hides a field, so that nothing jumps while a figure is typed.
    menus = (name for name, one in ASKED.items() if isinstance(one.kind, Choice | Switch))
    chosen = {name: form.cleaned_data[name] for name in menus if name in form.cleaned_data}
    return [Shown(form[name], one, not one.applies(chosen)) for name, one in _group(group)]


def _any_wrong(fields: list[Shown]) -> bool:
    return any(shown.field.errors for shown in fields)


def _group(group: str) -> list[tuple[str, Setting]]:
    members = ((name, setting) for name, setting in ASKED.items() if setting.group == group)
    return sorted(members, key=lambda member: not member[1].leads)


def _rebuys(plan: Plan) -> str:
    settings = plan.settings
    if settings.rebuys == "none":
        return pgettext("rebuys", "None")
    values = {
        "price": money(settings.rebuy_price, settings.currency),
        "cap": number(settings.rebuy_cap),
        "time": duration(settings.rebuy_minutes),
    }
    if settings.rebuys == "capped":
        return gettext("%(price)s, up to %(cap)s each in the first %(time)s") % values
    return gettext("%(price)s, for the first %(time)s") % values


def _addon(plan: Plan) -> str:
    settings = plan.settings
    if not settings.addon_chips:
        return pgettext("add-on", "None")
    values = {
        "price": money(settings.addon_price, settings.currency),
        "chips": number(settings.addon_chips),
        "time": duration(settings.addon_minutes),
    }
    if settings.addon_break_minutes and not plan.own_rows:
        return gettext("%(price)s for %(chips)s chips, at the break") % values
    return gettext("%(price)s for %(chips)s chips, after %(time)s") % values


def _bonus(plan: Plan) -> str:
    if not (players := estimates.bonuses(plan.settings)):
        return pgettext("bonus", "None")
    text = ngettext(
        "%(chips)s for %(count)s player", "%(chips)s each for %(count)s players", players
    )
    return text % {"chips": number(plan.settings.bonus_chips), "count": number(players)}


def _ante(plan: Plan) -> str:
    settings = plan.settings
    texts = {
        "none": pgettext("ante", "None"),
        "percent": gettext("%(percent)s%% from level %(level)d"),
        "fixed": gettext("%(chips)s from level %(level)d"),
        "big_blind": gettext("Big blind from level %(level)d"),
    }
    return texts[settings.ante] % {
        "percent": number(settings.ante_percent, 2),
        "chips": number(settings.ante_fixed),
        "level": settings.ante_from,
    }


def _breaks(plan: Plan) -> str:
    settings = plan.settings
    if every := settings.break_every:
        text = ngettext("%(time)s every %(count)d level", "%(time)s every %(count)d levels", every)
        return text % {"time": duration(settings.break_minutes), "count": every}
    if settings.addon_chips and settings.addon_break_minutes:
        return gettext("At the add-on")
    return pgettext("breaks", "None")


def _house_rules(plan: Plan) -> str:
    count = sum(getattr(plan.settings, name) != one.default for name, one in _group("house"))
    if not count:
        return pgettext("house rules", "None")
    return ngettext("%(count)d rule", "%(count)d rules", count) % {"count": count}


def _ending(plan: Plan) -> str:
    settings = plan.settings
    if settings.must_end_on_time:
        return time_of_day(settings.ends_at, settings.zone)
    return gettext("Any time")


def _advanced(plan: Plan) -> str:
    return {
        "slow": gettext("Slow speed"),
        "standard": gettext("Standard speed"),
        "fast": gettext("Fast speed"),
    }[plan.settings.speed]


# The settings' group, its title, its section of the guide and its summary.
_Declared = tuple[str, Promise, str, _Summary]
_SWITCHES: tuple[_Declared, ...] = (
    ("rebuys", gettext_lazy("Rebuys"), "rebuys", _rebuys),
    ("addon", gettext_lazy("Add-on"), "rebuys", _addon),
    ("bonus", gettext_lazy("Bonus chips"), "chips", _bonus),
)
# By the group whose own fields stand above them.
_FOLDS: dict[str, tuple[_Declared, ...]] = {
    "levels": (
        ("ante", gettext_lazy("Ante"), "antes", _ante),
        ("breaks", gettext_lazy("Breaks"), "breaks", _breaks),
        ("advanced", gettext_lazy("Speed and date"), "blinds", _advanced),
    ),
    "prizes": (
        ("house", gettext_lazy("House rules"), "prizes", _house_rules),
        ("ending", gettext_lazy("We must be out by …"), "clock", _ending),
    ),
}
