"""The planner's form on the pages, which is kinder than the one for scripts.

A time without its am or pm makes the nearest evening, and a warning's fix is applied if it changes
nothing that the host has said.
"""

from collections.abc import Collection, Mapping
from dataclasses import replace
from datetime import time
from itertools import product
from typing import Any
from urllib.parse import parse_qsl
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from blindup.common import formats
from blindup.common.instants import to_datetime
from blindup.common.times_of_day import has_am_or_pm, readings
from structure.forms import PlanForm
from structure.planning.advice import unkept_end_warning
from structure.planning.defaults import USUAL, defaults_for
from structure.planning.night import minutes_between, nearest_evening
from structure.planning.plan import Plan
from structure.planning.rows import levels_in

# What a fix may change while the host has not typed it. The page's script has the same list.
FITTED = ("level_minutes", "break_every", "rebuy_minutes", "rebuy_price", "addon_price")
_TIMES: tuple[str, ...] = ("start", "end")
# An end that makes a longer night more likely lies before the start, by mistake.
_LONGEST_UNASKED_MINUTES = 18 * 60


class PagePlanForm(PlanForm):
    # For the start and the end, where they have two readings, the one that was not taken.
    other_readings: dict[str, time]

    def __init__(
        self, data: Mapping[str, Any], currency: str = "EUR", following: Collection[str] = ()
    ) -> None:
        self.following = [*following, *_as_filled_in(data)]
        self._free = [
            name
            for name in (*FITTED, "addon_minutes")
            if name in self.following or data.get(name) is None
        ]
        # What the fixes changed, as it would be typed.
        self.fitted: dict[str, str] = {}
        self._plan: Plan | None = None
        super().__init__(data, currency, self.following)

    def full_clean(self) -> None:
        """Each fix is checked to leave fewer or lesser faults, so this ends."""
        super().full_clean()
        rows = self.cleaned_data.get("rows")
        if self.errors or not self._free or (rows is not None and not levels_in(rows)):
            return
        while changes := self._free_fix():
            self.cleaned_data |= changes
            self.fitted |= {
                name: str(self.fields[name].prepare_value(value)) for name, value in changes.items()
            }
            self.data, self._plan = {**self.data, **self.fitted}, None

    def left_open(self) -> list[str]:
        """The add-on's time is open only with that of the rebuys, which it must not precede."""
        names = (*FITTED, "addon_minutes") if "rebuy_minutes" in self._free else FITTED
        return [*super().left_open(), *(name for name in names if name in self._free)]

    def clean_start(self) -> Any:
        return self._named.get("start", self.cleaned_data["start"])

    def clean_end(self) -> Any:
        return self._named.get("end", self.cleaned_data["end"])

    def changes_to_mean(self, name: str, value: time) -> dict[str, object]:
        """What makes the start or the end this time, with no further question."""
        times = {"start": self.initial["start"], "end": self.initial["end"], name: value}
        minutes = minutes_between(times["start"], times["end"])
        is_asked = name == "end" and minutes > _LONGEST_UNASKED_MINUTES
        return {name: value, **({"length": minutes} if is_asked else {})}

    def plan(self) -> Plan:
        self._plan = self._plan or self._plan_with_its_end()
        return self._plan

    def _free_fix(self) -> Mapping[str, object]:
        fixes = (warning.fix.changes for warning in self.plan().warnings if warning.fix)
        return next((changes for changes in fixes if changes.keys() <= set(self._free)), {})

    def _plan_with_its_end(self) -> Plan:
        plan = super().plan()
        typed_end = self._night()[1]
        if "end" not in self._named or plan.settings.ends_at == typed_end:
            return plan
        warning = unkept_end_warning(plan.settings, typed_end, plan.forecast)
        return replace(plan, warnings=(warning, *plan.warnings))

    def _settled(self, named: dict[str, Any], typed: Mapping[str, Any]) -> dict[str, Any]:
        choices = {name: readings(typed[name]) for name in _TIMES if name in named}
        if _on_the_24_hour_clock(choices, typed):
            choices["start"] = (named["start"],)
        nights = {}
        for times in product(*choices.values()):
            reading = dict(zip(choices, times, strict=True))
            night = defaults_for(named | reading, self._now) | reading
            nights[night["start"], night["end"]] = reading
        now = to_datetime(self._now, ZoneInfo(named.get("tz", USUAL.tz))).time()
        taken = nights[nearest_evening(nights, None if "date" in named else now)]
        self.other_readings = {
            name: other for name in choices for other in choices[name] if other != taken[name]
        }
        return named | taken

    def _doubt(self) -> None:
        """Only a script is asked about a missing "pm"."""

    def _check_night(self) -> None:
        super()._check_night()
        if "end" in self.switched_off() or not self._has("start", "end"):
            return
        minutes = minutes_between(self.cleaned_data["start"], self.cleaned_data["end"])
        is_meant = "end" not in self._named or minutes == self._named.get("length")
        if minutes > _LONGEST_UNASKED_MINUTES and not is_meant:
            text = _("This is not after the start, so the game would last %(length)s.")
            error = text % {"length": formats.duration(minutes)}
            self.add_error("end", ValidationError(error, "next_day"))


def _as_filled_in(data: Mapping[str, Any]) -> list[str]:
    """Without scripts, a page says what it filled in. What comes back the same was not typed."""
    return [name for name, text in parse_qsl(data.get("filled", "")) if data.get(name) == text]


def _on_the_24_hour_clock(
    choices: Mapping[str, tuple[time, ...]], typed: Mapping[str, Any]
) -> bool:
    """Whoever writes "10:00" and "23:00" plays all day."""
    if len(choices) < 2 or len(choices["end"]) > 1 or has_am_or_pm(typed["end"]):
        return False
    return 10 <= choices["start"][0].hour <= 12 < choices["end"][0].hour
