"""The planner's form, for a query string or a JSON object."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from math import gcd
from typing import Any
from zoneinfo import ZoneInfo

from django.core.exceptions import ValidationError
from django.forms import HiddenInput
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from blindup.common import formats, typed_input
from blindup.common.fields import MinutesField, as_validation_error
from blindup.common.instants import MINUTE_MS, to_instant
from blindup.common.problems import Problem, gettext_noop
from payouts.rules.charge_lists import about_charge
from payouts.rules.money import rounding_terms
from payouts.rules.pool import impossible_terms
from payouts.rules.terms import Terms
from structure.fields import RowsField
from structure.half_day import Doubt, doubt_about
from structure.plan_fields import ASKED, LISTS, PlanFields
from structure.planning import night
from structure.planning.defaults import chip_paying, defaults_for, followed, seem_to_follow
from structure.planning.plan import Plan, make_plan
from structure.planning.rows import amounts_of, planned_minutes
from structure.planning.settings import EXTRA_CHIPS, FEWEST_CHIPS, Settings

# Left empty, these are worked out as if they had been left out.
_AUTOMATIC = {"start", "tz", "currency", "rounding"}
_AUTOMATIC |= {name for name, setting in ASKED.items() if setting.default is True}


class PlanForm(PlanFields):
    """Fields in `following` are worked out afresh: the start from now, others from the rest."""

    rows = RowsField(label=gettext_lazy("Your own levels"), required=False)
    # Stands in for an end that is left out, so that a preset needs no start of its own.
    length = MinutesField(
        label=gettext_lazy("Length"),
        widget=HiddenInput,
        required=False,
        min_value=1,
        max_value=night.DAY_MINUTES,
    )

    def __init__(
        self, data: Mapping[str, Any], currency: str = "EUR", following: Collection[str] = ()
    ) -> None:
        self._now = to_instant(timezone.now())
        given = self._given(data)
        typed = {name: text for name, text in given.items() if name not in following}
        self._named = self._settled(self._readable(typed), typed)
        self._named |= followed(self._readable(given), following)
        initial = {**defaults_for(self._named, self._now), **self._named, "currency": currency}
        super().__init__(typed, initial=initial)

    def settings(self) -> Settings:
        values = dict(self.cleaned_data)
        starts_at, ends_at = self._night()
        del values["start"], values["end"], values["date"], values["rows"], values["length"]
        values |= rounding_terms(values["rounding"])
        return Settings(starts_at=starts_at, ends_at=ends_at, **values)

    def plan(self) -> Plan:
        """The plan of a valid form. Own rows without a level raise a `Problem`."""
        settings = self.settings()
        own_rows = self.cleaned_data["rows"]
        if own_rows is not None and "smallest_chip" not in self._named:
            payable = gcd(settings.smallest_chip, *amounts_of(own_rows))
            settings = replace(settings, smallest_chip=chip_paying(payable, payable))
        if own_rows and "end" not in self._named:
            last = settings.starts_at + planned_minutes(own_rows) * MINUTE_MS
            settings = replace(settings, ends_at=last)
        plan = make_plan(settings, own_rows)
        if doubt := self._doubt():
            return replace(plan, warnings=(doubt.as_warning(), *plan.warnings))
        return plan

    def typed(self) -> dict[str, str]:
        """What each field holds, whether it was sent or filled in."""
        return {name: str(self.data.get(name, "")) for name in self.fields}

    def readable(self) -> dict[str, Any]:
        """Every field's value once the form is checked, with the usual one for a mistyped field."""
        return {**self.initial, **self.cleaned_data}

    def left_open(self) -> list[str]:
        """The fields that were filled in for tonight. Kept, they would be wrong next time."""
        return [name for name in ("start", "end") if name not in self._named]

    def in_proportion(self) -> list[str]:
        """The fields of a valid form that seem to have followed the others."""
        return seem_to_follow(self.cleaned_data)

    def clean(self) -> dict[str, Any]:
        for name in self.switched_off():
            if self.errors.pop(name, None):
                self.cleaned_data[name] = self.initial[name]
        self._check_chips()
        self._check_night()
        self._check_windows()
        self._check_cuts()
        self._check_prizes()
        return self.cleaned_data

    def switched_off(self) -> list[str]:
        """The fields that have no say, given the others."""
        values = self.cleaned_data
        off = [name for name, setting in ASKED.items() if not setting.applies(values)]
        must_end = values.get("keep_time") or values.get("hard_stop")
        return [*off, "end"] if values.get("rows") and not must_end else off

    def _given(self, data: Mapping[str, Any]) -> dict[str, Any]:
        names = (name for name in self.base_fields if data.get(name) is not None)
        typed = {name: _as_typed(data[name]) for name in names}
        for name in typed.keys() & {*LISTS, "charges"}:
            lines = self.base_fields[name]
            sent = lines.widget.value_from_datadict(data, MultiValueDict(), name)
            typed[name] = _as_typed(lines.prepare_value(sent))
        return {name: text for name, text in typed.items() if text or name not in _AUTOMATIC}

    def _readable(self, typed: Mapping[str, Any]) -> dict[str, Any]:
        values = {}
        for name, text in typed.items():
            with suppress(ValidationError):
                values[name] = self.base_fields[name].clean(text)
        return {name: value for name, value in values.items() if value is not None}

    def _settled(self, named: dict[str, Any], typed: Mapping[str, Any]) -> dict[str, Any]:
        """The values that are meant. For a script each text has one reading."""
        return named

    def _has(self, *names: str) -> bool:
        return all(name in self.cleaned_data for name in names)

    def _night(self) -> tuple[int, int]:
        start, end, day = (self.cleaned_data[name] for name in ("start", "end", "date"))
        zone = ZoneInfo(self.cleaned_data["tz"])
        return night.night_of(day or night.usual_day(self._now, start, end, zone), start, end, zone)

    def _check_chips(self) -> None:
        if not (chip := self.cleaned_data.get("smallest_chip")):
            return
        figures = {"chip": formats.number(chip), "least": formats.number(FEWEST_CHIPS * chip)}
        if self._has("stack") and self.cleaned_data["stack"] < FEWEST_CHIPS * chip:
            message = _("Enter at least %(least)s, or choose a chip smaller than %(chip)s.")
            self.add_error("stack", message % figures)
        for name in ("stack", *EXTRA_CHIPS):
            if name not in self.switched_off() and (self.cleaned_data.get(name) or 0) % chip:
                self.add_error(
                    name, _("Enter a multiple of the smallest chip, %(chip)s.") % figures
                )

        charges = enumerate(self.cleaned_data.get("charges", ()))
        if odd := [index for index, one in charges if one.chips % chip]:
            text = gettext_noop("Enter a multiple of the smallest chip, %(chip)s.")
            problem = about_charge(odd[0], "chips", Problem("odd_chips", text, chip=chip))
            self.add_error("charges", formats.explain(problem))

    def _doubt(self) -> Doubt | None:
        has_a_say = "end" in self._named and "end" not in self.switched_off()
        if not (has_a_say and self._has("start", "end")):
            return None
        return doubt_about(self.typed(), self.cleaned_data["start"], self.cleaned_data["end"])

    def _check_night(self) -> None:
        if (doubt := self._doubt()) and doubt.on_twelve_hour_clock:
            message = _("Do you mean %(time)s? Add am or pm to say which.")
            self.add_error(doubt.name, message % {"time": doubt.with_am_or_pm})
        is_planned = not self.cleaned_data.get("rows")
        if is_planned and self._has("start", "end", "date", "tz", "level_minutes"):
            starts_at, ends_at = self._night()
            if ends_at - starts_at < self.cleaned_data["level_minutes"] * MINUTE_MS:
                self.add_error("end", _("This leaves no time for one level. Enter a later time."))

    def _check_windows(self) -> None:
        names = ("rebuy_minutes", "addon_minutes")
        if self._has(*names) and set(names).isdisjoint(self.switched_off()):
            closing, addon = (self.cleaned_data[name] for name in names)
            if addon < closing:
                message = _("The add-on cannot come before rebuys close, at minute %(minute)s.")
                self.add_error("addon_minutes", message % {"minute": formats.number(closing)})

    def _check_cuts(self) -> None:
        if self._has("cut_per_entry", "buy_in", "bounty"):
            values = self.cleaned_data
            names = values.keys() & {"cut_per_entry", "charges", "bounty_optional"}
            terms = Terms(**{name: values[name] for name in names})
            problems = impossible_terms(terms, values["buy_in"], values["bounty"])
            for name, problem in problems.items():
                self.add_error(name, as_validation_error(problem))

    def _check_prizes(self) -> None:
        values = self.cleaned_data
        rebuys_count = values.get("rebuys") != "none" and values.get("rebuy_bounty")
        prices = ["buy_in", "rebuy_price"] if rebuys_count else ["buy_in"]
        if self._has("bounty", *prices) and any(values["bounty"] > values[n] for n in prices):
            self.add_error("bounty", _("The bounty cannot be more than a buy-in or a rebuy costs."))
        if values.get("prize_list") or values.get("prize_table"):
            return
        if values.get("places") and len(values.get("shares", ())) not in (0, values["places"]):
            self.add_error("shares", _("Enter one share for each place paid."))
        if self._has("players", "shares") and len(values["shares"]) > values["players"]:
            self.add_error("shares", _("There are more shares than players."))


def _as_typed(value: object) -> object:
    return value if isinstance(value, list | tuple) else typed_input.as_typed(value)
