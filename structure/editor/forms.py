"""The editor's small forms: one length for all levels, and those that a sheet leaves out."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext_lazy as _

from blindup.common.fields import LengthField
from blindup.common.forms import PlainForm
from structure.planning.rows import MOST_MINUTES, Row
from structure.sheets.records import rows_from_json


class SameLengthForm(PlainForm):
    same_minutes = LengthField(label=_("Minutes per level"), min_value=1, max_value=MOST_MINUTES)


class MissingLengthsForm(PlainForm):
    """Asks only about the kinds of row that have no length."""

    level = LengthField(
        label=_("Minutes for levels without a length"), min_value=1, max_value=MOST_MINUTES
    )
    pause = LengthField(
        label=_("Minutes for breaks without a length"), min_value=1, max_value=MOST_MINUTES
    )

    FIELD_OF_KIND = {"level": "level", "break": "pause"}

    def __init__(
        self, items: list[dict[str, Any]], data: Mapping[str, Any] | None = None, **kwargs: Any
    ) -> None:
        super().__init__(data, prefix="missing", **kwargs)
        self._items = items
        asked = {self.FIELD_OF_KIND[item["kind"]] for item in items if not item["minutes"]}
        self.fields = {name: field for name, field in self.fields.items() if name in asked}

    def rows(self) -> tuple[Row, ...]:
        given = {kind: self.cleaned_data.get(name) for kind, name in self.FIELD_OF_KIND.items()}
        return rows_from_json(
            [{**item, "minutes": item["minutes"] or given[item["kind"]]} for item in self._items]
        )
