"""The planner's fields, made from the declarations. `forms.PlanForm` joins them up."""

from collections.abc import Callable
from functools import partial

from django import forms

from blindup.common.declarations import Kind, Lines, Setting
from blindup.common.fields import CurrencyField, TimeOfDayField
from blindup.common.forms import DefaultsForm
from blindup.common.problems import gettext_noop as _
from blindup.common.problems import pgettext_noop as pgettext
from payouts.fields import field_for, words_of
from structure.fields import CaseField, DayField, ZoneField
from structure.planning.settings import SETTINGS

# What the planner asks for. The first three become `starts_at` and `ends_at`.
ASKED = {
    "start": Setting(Kind(), pgettext("time of day", "Start"), group="first"),
    "end": Setting(Kind(), _("End by"), group="first"),
    "date": Setting(Kind(), _("Date"), _("Empty for today."), group="advanced", wide=True),
    **{name: setting for name, setting in SETTINGS.items() if setting.label},
}
# An address may repeat these, once for each line.
LISTS = [name for name, setting in ASKED.items() if isinstance(setting.kind, Lines)]
# These read their text in a way of their own.
_OWN_FIELDS: dict[str, Callable[..., forms.Field]] = {
    "start": TimeOfDayField,
    "end": TimeOfDayField,
    "date": partial(DayField, required=False),
    "tz": ZoneField,
    "case": partial(CaseField, required=False),
    "currency": CurrencyField,
}


class PlanFields(DefaultsForm):
    """Has a field for everything in `ASKED`."""


PlanFields.declared_fields.update(
    (name, _OWN_FIELDS[name](**words_of(setting)) if name in _OWN_FIELDS else field_for(setting))
    for name, setting in ASKED.items()
)
