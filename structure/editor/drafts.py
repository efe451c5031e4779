"""Rows as they are typed, mistakes included."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from blindup.common import formats
from blindup.common.fields import LengthField, OptionalCountField, WholeNumberField
from blindup.common.forms import PlainForm
from structure.planning.rows import (
    LARGEST_FIGURE,
    LONGEST_NOTE,
    MOST_MINUTES,
    MOST_ROWS,
    Break,
    Level,
    Row,
    usual_ante_kind,
)
from structure.sheets.records import tidy_note


class Draft(PlainForm):
    """One row. Its data has no prefix, so that it can move up and down the list."""

    small = WholeNumberField(label=_("Small blind"), min_value=1, max_value=LARGEST_FIGURE)
    big = WholeNumberField(label=_("Big blind"), min_value=1, max_value=LARGEST_FIGURE)
    ante = OptionalCountField(label=_("Ante"), max_value=LARGEST_FIGURE, required=False)
    minutes = LengthField(label=_("Minutes"), min_value=1, max_value=MOST_MINUTES)
    note = forms.CharField(label=_("Note"), max_length=LONGEST_NOTE, required=False)
    ante_kind = forms.ChoiceField(
        label=_("The ante is paid by"),
        required=False,
        choices=[
            ("", _("Automatic, by its size")),
            ("everyone", _("Every player")),
            ("big_blind", _("The big blind")),
        ],
    )

    def __init__(self, data: Mapping[str, Any]) -> None:
        super().__init__(dict(data))
        self.is_break = data.get("kind") == "break"
        if self.is_break:
            self.fields = {name: self.fields[name] for name in ("minutes", "note")}

    @classmethod
    def of(cls, row: Row) -> "Draft":
        data = {"kind": row.kind, "minutes": str(row.minutes), "note": row.note}
        if isinstance(row, Level):
            is_usual = not row.ante or row.ante_kind == usual_ante_kind(row.small, row.ante)
            data |= {
                "small": formats.number(row.small),
                "big": formats.number(row.big),
                "ante": formats.number(row.ante) if row.ante else "",
                "ante_kind": "" if is_usual else row.ante_kind,
            }
        return cls(data)

    @cached_property
    def row(self) -> Row | None:
        if not self.is_valid():
            return None
        values = {**self.cleaned_data, "note": tidy_note(self.cleaned_data["note"])}
        if self.is_break:
            return Break(**values)
        values["ante_kind"] = values["ante_kind"] or usual_ante_kind(
            values["small"], values["ante"]
        )
        return Level(**values)


def posted_drafts(posted: Mapping[str, Any]) -> list[Draft]:
    """The rows of the editor's form, whose fields have names such as `row-0-small`."""
    names = ("kind", *Draft.base_fields)
    return [
        Draft({name: posted.get(f"row-{index}-{name}", "") for name in names})
        for index in range(MOST_ROWS)
        if f"row-{index}-kind" in posted
    ]
