"""The deal calculator's lists. Rows repeat their field names, so that an address stays plain."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import MoneyField, WholeNumberField, problems_as_errors
from blindup.common.forms import PlainForm
from payouts.fields import MoneyOrNothingField
from payouts.rules.deals import check_stack

LARGEST_STACK = 10**15
_LONGEST_NAME = 60


class RowForm(PlainForm):
    def __init__(self, typed: Mapping[str, str], number: int) -> None:
        super().__init__(typed, auto_id=f"id_%s_{number}")
        self.number = number

    @classmethod
    def for_each(cls, columns: Mapping[str, Sequence[str]]) -> list["RowForm"]:
        """A form for each row. Empty rows at the end are still to be filled in, and are valid."""
        typed = zip_longest(*(columns[name] for name in cls.base_fields), fillvalue="")
        rows = [
            cls(dict(zip(cls.base_fields, values, strict=True)), number)
            for number, values in enumerate(typed, start=1)
        ]
        for row in reversed(rows):
            if any(value.strip() for value in row.data.values()):
                break
            row.empty_permitted = True
        return rows

    @classmethod
    def blank(cls) -> "RowForm":
        """The row that the page's script copies, and numbers, to add one without waiting."""
        row = cls(dict.fromkeys(cls.base_fields, ""), 0)
        row.empty_permitted = True
        return row

    @property
    def title(self) -> str:
        raise NotImplementedError

    def has_changed(self) -> bool:
        return not self.empty_permitted


class _StackField(WholeNumberField):
    def prepare_value(self, value: Any) -> Any:
        """Group the bare digits that a game sends, so that they can be checked at a glance."""
        bare = (
            isinstance(value, str) and value.isdecimal() and len(value) <= len(str(LARGEST_STACK))
        )
        return super().prepare_value(int(value) if bare else value)


class PlayerForm(RowForm):
    # A game's own number for the player, which goes back to it with their amount.
    player = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
    name = forms.CharField(max_length=_LONGEST_NAME, required=False)
    stack = _StackField(
        max_value=LARGEST_STACK,
        error_messages={"required": _("Enter a stack, or remove the player.")},
    )

    def __init__(self, typed: Mapping[str, str], number: int) -> None:
        super().__init__(typed, number)
        self._unnamed = gettext("Player %(number)d") % {"number": number}
        self.fields["name"].widget.attrs.update(placeholder=self._unnamed, autocomplete="off")

    @property
    def title(self) -> str:
        return str(self.data["name"]).strip()[:_LONGEST_NAME] or self._unnamed

    def clean_stack(self) -> int:
        stack: int = self.cleaned_data["stack"]
        with problems_as_errors():
            check_stack(stack)
        return stack


class PrizeForm(RowForm):
    prize = MoneyField(error_messages={"required": _("Enter a prize, or remove the place.")})

    @property
    def title(self) -> str:
        return gettext("Place %(number)d") % {"number": self.number}


class AgreedForm(RowForm):
    """What one player gets in a haggled deal. A slip here leaves the three methods in view."""

    agreed = MoneyOrNothingField(required=False)

    def __init__(self, typed: str, player: RowForm) -> None:
        super().__init__({"agreed": typed}, player.number)
        self._player = player

    @property
    def title(self) -> str:
        return self._player.title
