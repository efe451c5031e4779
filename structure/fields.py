"""Form fields that only the planner needs."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import TypedField
from blindup.common.typed_input import read_zone
from structure.planning.chip_case.notation import read_case, split_case, write_case
from structure.planning.rows import Row
from structure.planning.settings import OwnedChips
from structure.sheets.packing import unpack_rows

# Within the instants that a command or a saved game may hold, which start in 2001.
YEARS = range(2002, 2200)


class ZoneField(TypedField):
    read = staticmethod(read_zone)


class DayField(TypedField):
    """Year first, as a date input sends it: 03/04 would have two readings."""

    widget = forms.DateInput({"type": "date"})

    @staticmethod
    def read(text: str) -> date:
        try:
            day = date.fromisoformat(text)
        except ValueError:
            day = None
        if day is None or day.year not in YEARS:
            raise ValidationError(_("Enter a date, such as 2030-12-31."), "date")
        return day


class RowsField(TypedField):
    """The organiser's own rows, as the editor packs them."""

    widget = forms.HiddenInput

    def read(self, text: str) -> tuple[Row, ...]:
        return unpack_rows(text)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}

    def prepare_value(self, value: Any) -> Any:
        return value or ""


class CaseField(TypedField):
    """Text such as `25x120,100x120:black`. JSON may send a list of `{value, count, colour}`."""

    @staticmethod
    def read(text: str) -> tuple[OwnedChips, ...]:
        return read_case(split_case(text))

    def to_python(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            value = ";".join(map(_as_text, value))
        return super().to_python(value) or ()

    def prepare_value(self, value: Any) -> Any:
        return write_case(value) if isinstance(value, tuple) else value


def _as_text(chips: object) -> str:
    if isinstance(chips, Mapping):
        value = "?" if chips.get("value") is None else chips["value"]
        return f"{value}x{chips.get('count')}:{chips.get('colour') or ''}"
    return str(chips)
