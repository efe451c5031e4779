"""Form fields for the terms of a payout, which the planner and the game ask for too."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from django import forms
from django.utils.choices import CallableChoiceIterator
from django.utils.translation import gettext_lazy as _

from blindup.common import formats
from blindup.common.fields import DecimalNumberField, MoneyField, TypedField
from blindup.common.problems import Problem
from blindup.common.typed_input import as_typed
from payouts.rules.money import AUTO, CENT, NOTHING, STEPS, Rounding, read_rounding, read_step
from payouts.rules.pool import LONGEST_CUT_LABEL
from payouts.rules.prize_list import ListedPrize, read_prize_list, write_prize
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
        super().__init__(label=_("Round to"), **kwargs)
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

    def __init__(self) -> None:
        super().__init__(
            label=_("Own shares, in percent"),
            help_text=_("First place first, such as 50, 30, 20."),
            required=False,
        )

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


class PrizeListField(TypedField):
    """Prizes place by place, as a tuple of `ListedPrize`. Left empty, it is `()`."""

    widget = _Lines(attrs={"rows": 4})

    def __init__(self) -> None:
        super().__init__(
            label=_("Prizes, place by place"),
            help_text=_("One to a line: 50%, 200, Hamper, or 100 + trophy. Replaces the shares."),
            required=False,
        )

    def read(self, text: str) -> tuple[ListedPrize, ...]:
        return read_prize_list(text, formats.typed_thousands_marks())

    def to_python(self, value: Any) -> Any:
        return super().to_python(self.prepare_value(value)) or ()

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self._line, value)) if isinstance(value, list | tuple) else value

    @staticmethod
    def _line(prize: object) -> str:
        if isinstance(prize, ListedPrize):
            return write_prize(prize, formats.decimal_mark())
        return as_typed(prize)


class MoneyOrNothingField(MoneyField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or NOTHING


class _PercentOrNothingField(DecimalNumberField):
    def to_python(self, value: Any) -> Any:
        return super().to_python(value) or Decimal(0)


def pool_fields() -> dict[str, forms.Field]:
    """What a club takes from the pool or adds to it. An empty field does neither."""
    return {
        "cut_per_entry": MoneyOrNothingField(label=_("Cut from each buy-in"), required=False),
        "cut_percent": _PercentOrNothingField(
            label=_("Cut of the buy-ins, in percent"), max_value=100, required=False
        ),
        "extras_cut_percent": DecimalNumberField(
            label=_("Cut of rebuys and add-ons, in percent"),
            help_text=_("If empty, as for the buy-ins."),
            max_value=100,
            required=False,
        ),
        "cut_label": forms.CharField(
            label=_("What the cut is for"),
            help_text=_("Such as “Season pot”."),
            max_length=LONGEST_CUT_LABEL,
            required=False,
        ),
        "added_money": MoneyOrNothingField(
            label=_("Added money"), help_text=_("From a sponsor or the house."), required=False
        ),
        "guarantee": MoneyOrNothingField(
            label=_("Guaranteed pool"), help_text=_("The house makes it up."), required=False
        ),
    }
