"""The editor of charges: a row of fields for each. static/js/charges.js adds and removes rows."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from blindup.common import formats
from blindup.common.fields import TypedField
from blindup.common.problems import Problem
from payouts.rules.charge_lists import FIELDS, read_charges, rows_as_text, rows_in
from payouts.rules.charges import MOST_CHARGES, Charge
from payouts.rules.kinds import Charges

_DESTINATIONS = {
    "house": _("The house, or a cause"),
    "season": _("The season pot"),
    "side": _("A side pot"),
    "pool": _("The prize pool"),
}
_OCCASIONS = {
    "entry": _("With each entry"),
    "person": _("Once a night"),
    "rebuy": _("With each rebuy"),
    "none": _("By itself, any number"),
}
_USUAL: dict[Any, dict[str, Any]] = {
    _("Fee"): {"price": 5},
    _("League"): {"price": 2, "to": "season", "with": "person"},
    _("Dealers"): {"price": 5, "optional": True, "chips": 2000},
    _("High hand"): {"price": 5, "to": "side", "with": "person", "optional": True},
    _("Last longer"): {"price": 5, "to": "side", "with": "person", "optional": True},
}


class ChargeRows(forms.Widget):
    """Its value is the rows as they were typed, in JSON. With no script, they come one by one."""

    template_name = "payouts/charges/rows.html"
    use_fieldset = True

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        sent = [at for at in range(MOST_CHARGES + 1) if f"{name}-{at}-name" in data]
        if not sent:
            return data.get(name)
        rows = ({key: data.get(f"{name}-{at}-{key}", "").strip() for key in FIELDS} for at in sent)
        filled = (row for row in rows if row["name"] or row["price"])
        return rows_as_text([{key: text for key, text in row.items() if text} for row in filled])

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        rows = []
        with suppress(Problem):
            rows = rows_in(value or "")[: MOST_CHARGES + 1]
        return super().get_context(name, value, attrs) | {
            "rows": rows,
            "most": MOST_CHARGES,
            "destinations": _DESTINATIONS,
            "occasions": _OCCASIONS,
            "usual": [
                (label, rows_as_text([{"name": str(label), **row}]))
                for label, row in _USUAL.items()
            ],
        }


class ChargesField(TypedField):
    """A tuple of `Charge`. Left empty, it is `()`."""

    widget = ChargeRows

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, **kwargs)

    def read(self, text: str) -> tuple[Charge, ...]:
        return read_charges(text, formats.typed_thousands_marks())

    def to_python(self, value: Any) -> Any:
        return super().to_python(self.prepare_value(value)) or ()

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, tuple):
            return Charges().as_text(value)
        return rows_as_text(value) if isinstance(value, list) else value

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}
