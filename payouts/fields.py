"""Form fields for the terms of a payout, and the field for any declared setting."""

import re
from collections.abc import Mapping
from dataclasses import is_dataclass
from decimal import Decimal
from functools import partial
from typing import Any

from django import forms
from django.utils.choices import CallableChoiceIterator
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from blindup.common import formats
from blindup.common.declarations import (
    Choice,
    Length,
    Lines,
    Minutes,
    Number,
    Setting,
    Switch,
    Text,
    Whole,
    Words,
)
from blindup.common.fields import (
    DecimalNumberField,
    LengthField,
    MinutesField,
    MoneyField,
    OptionalCountField,
    SwitchField,
    TypedField,
    WholeNumberField,
)
from blindup.common.problems import Problem
from payouts.charges_field import ChargesField
from payouts.rules.kinds import Amount, Charges, Shares, Step
from payouts.rules.money import AUTO, CENT, NOTHING, STEPS, Rounding, read_rounding, read_step
from payouts.rules.shares import read_shares


def _step_choices(auto: bool) -> list[tuple[str, str]]:
    steps = [
        (str(step), str(_("No rounding")) if step == CENT else formats.number(step))
        for step in STEPS
    ]
    return [(AUTO, str(_("Automatic"))), *steps] if auto else steps


class RoundingField(TypedField):
    """One of `STEPS`, as a Decimal, or with `auto` also `AUTO`. It takes "10.00" for "10"."""

    widget = forms.Select

    def __init__(self, *, auto: bool = False, **kwargs: Any) -> None:
        self.auto = auto
        super().__init__(**{"label": _("Round to"), **kwargs})
        self.widget.choices = CallableChoiceIterator(partial(_step_choices, auto))

    def read(self, text: str) -> Rounding:
        return read_rounding(text) if self.auto else read_step(text)

    def prepare_value(self, value: Any) -> Any:
        try:
            return str(self.read(str(value)))
        except Problem:
            return value

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}


class SharesField(TypedField):
    """Percentages that add up to 100, as a tuple of Decimals. Left empty, it is `()`."""

    read = staticmethod(read_shares)

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def to_python(self, value: Any) -> Any:
        return super().to_python(self.prepare_value(value)) or ()

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return value
        mark = formats.decimal_mark()
        between = "; " if mark == "," else ", "
        return between.join(str(share).replace(".", mark) for share in value)


class _Lines(forms.Textarea):
    """One to a line, or in an address one to a parameter."""

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        values = data.getlist(name) if hasattr(data, "getlist") else [data.get(name)]
        return values[0] if len(values) == 1 else values


class LinesField(TypedField):
    """The items of a list, as a tuple. Left empty, it is `()`."""

    widget = _Lines(attrs={"rows": 4})

    def __init__(self, kind: Lines, **kwargs: Any) -> None:
        self.kind = kind
        super().__init__(required=False, **kwargs)

    def read(self, text: str) -> tuple[Any, ...]:
        return self.kind.read(text, formats.typed_thousands_marks())

    def to_python(self, value: Any) -> Any:
        return super().to_python(self.prepare_value(value)) or ()

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self._line, value)) if isinstance(value, list | tuple) else value

    def _line(self, item: object) -> str:
        return (
            self.kind.write(item, formats.decimal_mark())
            if is_dataclass(item)
            else self.kind.line_of(item)
        )


class MoneyOrNothingField(MoneyField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or NOTHING


class _NumberOrNothingField(DecimalNumberField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or Decimal(0)


class _LineField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Without the control characters for which a saved game would be refused."""
        return re.sub(r"[\x01-\x1f\x7f-\x9f\ufffe\uffff]", " ", super().to_python(value) or "")


def field_for(setting: Setting) -> forms.Field:
    words = words_of(setting)
    match setting.kind:
        case Switch(menu_label, on, off) if setting.default:
            menu = forms.Select(choices=[("on", _(on)), ("off", _(off))])
            return SwitchField(widget=menu, **words | {"label": _lazy(menu_label or setting.label)})
        case Switch():
            return SwitchField(**words)
        case Choice(options):
            return forms.ChoiceField(choices={key: _lazy(options[key]) for key in options}, **words)
        case Step():
            return RoundingField(auto=True, **words)
        case Text(longest):
            return _LineField(max_length=longest, required=False, **words)
        case Shares():
            return SharesField(**words)
        case Charges():
            return ChargesField(**words)
        case Lines() as lines:
            return LinesField(lines, **words)
    return _figure_field(setting, required=setting.default is not None, **words)


def _figure_field(setting: Setting, **options: Any) -> forms.Field:
    """Left empty, it gives a default of None or 0, and switches off a count that may be 0."""
    match setting.kind:
        case Length(least, most):
            return LengthField(min_value=least, max_value=most, **options)
        case Minutes(least, most):
            return MinutesField(min_value=least, max_value=most, **options)
        case Whole(0, most) if setting.default is not None:
            return OptionalCountField(max_value=most, **options)
        case Whole(least, most):
            return WholeNumberField(min_value=least, max_value=most, **options)
        case Number(low, most):
            field = _NumberOrNothingField if setting.default == 0 else DecimalNumberField
            return field(min_value=low, max_value=most, **options)
        case Amount():
            return (MoneyOrNothingField if setting.default == 0 else MoneyField)(**options)
    raise TypeError(f"There is no field for {setting.kind}.")


def words_of(setting: Setting) -> dict[str, Any]:
    return {"label": _lazy(setting.label), "help_text": setting.help and _(setting.help)}


def _lazy(words: Words) -> Any:
    return _(words) if isinstance(words, str) else pgettext_lazy(*words)
