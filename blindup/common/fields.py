"""Form fields that read what people really type.

They are text inputs: a number input would throw away "20k" before the server saw it.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import time
from decimal import Decimal
from typing import Any

from babel.numbers import is_currency
from django import forms
from django.core.exceptions import ValidationError
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _

from blindup.common import formats, typed_input
from blindup.common.problems import Problem
from blindup.common.times_of_day import write_time

MOST_MONEY = Decimal(1_000_000_000)


def as_validation_error(problem: Problem) -> ValidationError:
    return ValidationError(formats.explain(problem), code=problem.code)


@contextmanager
def problems_as_errors() -> Iterator[None]:
    """While a field is cleaned, a rule's refusal is that field's error."""
    try:
        yield
    except Problem as problem:
        raise as_validation_error(problem) from problem


class CheckboxInput(forms.CheckboxInput):
    """Django's own takes the "off" of a typed address for a yes."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return str(data.get(name, "")).lower() not in ("", "off", "no", "false", "0")


class TypedField(forms.Field):
    """Text that `read` turns into a value, or refuses with a `Problem`."""

    inputmode = "text"

    def read(self, text: str) -> Any:
        raise NotImplementedError

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value).strip()
        with problems_as_errors():
            return self.read(text) if text else None

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"inputmode": self.inputmode, "autocomplete": "off"}


class RangedField(TypedField):
    default_error_messages = {"out_of_range": _("Enter a number from %(least)s to %(most)s.")}

    def __init__(
        self, *, min_value: int | Decimal = 0, max_value: int | Decimal, **kwargs: Any
    ) -> None:
        self.min_value, self.max_value = min_value, max_value
        super().__init__(**kwargs)

    def validate(self, value: Any) -> None:
        super().validate(value)
        if value is not None and not self.min_value <= value <= self.max_value:
            limits = {
                "least": formats.number(self.min_value, 2),
                "most": formats.number(self.max_value, 2),
            }
            raise ValidationError(self.error_messages["out_of_range"], "out_of_range", limits)


class WholeNumberField(RangedField):
    read = staticmethod(typed_input.read_whole)
    inputmode = "numeric"

    def prepare_value(self, value: Any) -> Any:
        return formats.number(value) if isinstance(value, int) else value


class OptionalCountField(WholeNumberField):
    """People switch a thing off by emptying its field."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or 0


class MinutesField(RangedField):
    read = staticmethod(typed_input.read_minutes)
    inputmode = "numeric"


class LengthField(MinutesField):
    """Of a level or a break."""

    read = staticmethod(typed_input.read_row_minutes)


class DecimalNumberField(RangedField):
    inputmode = "decimal"

    def read(self, text: str) -> Decimal:
        return typed_input.read_decimal(text, below_a_thousand=self.max_value < 1_000)

    def prepare_value(self, value: Any) -> Any:
        return formats.number(value, 2) if isinstance(value, Decimal) else value


class MoneyField(RangedField):
    inputmode = "decimal"

    def __init__(self, *, max_value: int | Decimal = MOST_MONEY, **kwargs: Any) -> None:
        super().__init__(max_value=max_value, **kwargs)

    @staticmethod
    def read(text: str) -> Decimal:
        return typed_input.read_money(text, formats.typed_thousands_marks())

    def prepare_value(self, value: Any) -> Any:
        return formats.plain_amount(value) if isinstance(value, Decimal) else value

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # For a script that keeps what was typed, to be read again in another language.
        return super().widget_attrs(widget) | {
            "data-thousands": lazy(formats.typed_thousands_marks, str)()
        }


class CheckboxWidget(forms.CheckboxInput):
    """Leaves the reading to its field, so that an address cannot say "maybe".

    Django's templates know a tick box by the name of its class.
    """

    def __init__(self) -> None:
        super().__init__(check_test=lambda value: value == "on")

    def format_value(self, value: Any) -> None:
        return None

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return data.get(name)


class SwitchField(TypedField):
    """On or off. One that is on by default needs a menu: an empty tick box sends nothing."""

    READINGS = {
        **dict.fromkeys(("on", "yes", "true", "1"), True),
        **dict.fromkeys(("off", "no", "false", "0"), False),
    }

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("widget", CheckboxWidget())
        super().__init__(required=False, **kwargs)

    def read(self, text: str) -> bool:
        if typed_input.tidy(text) not in self.READINGS:
            raise ValidationError(_("Enter on or off."), "switch")
        return self.READINGS[typed_input.tidy(text)]

    def to_python(self, value: Any) -> bool:
        return bool(super().to_python(value))

    def prepare_value(self, value: Any) -> str:
        return "on" if self.READINGS.get(typed_input.tidy(str(value))) else "off"

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}


class TimeOfDayField(TypedField):
    read = staticmethod(typed_input.read_time)

    def prepare_value(self, value: Any) -> Any:
        return write_time(value) if isinstance(value, time) else value


class CurrencyField(TypedField):
    SYMBOLS = {"€": "EUR", "$": "USD", "£": "GBP", "¥": "JPY", "₹": "INR"}

    @staticmethod
    def read(text: str) -> str:
        code = CurrencyField.SYMBOLS.get(text, text.upper())
        if not is_currency(code):
            raise ValidationError(_("Enter a currency code, such as EUR, USD or GBP."), "currency")
        return code
