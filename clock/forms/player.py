"""The fields of the dialogs about one player. The commands that they are sent as check them."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from blindup.common.forms import PlainForm
from clock.forms.fields import LongSelect, typed_as


class EntryForm(PlainForm):
    chips = forms.CharField(
        label=_("Chips"),
        help_text=_("For a smaller stack than the others started with."),
        widget=typed_as("numeric", **{"data-only": "enter"}),
    )
    price = forms.CharField(
        label=_("Price"),
        help_text=_("In place of the buy-in. 0 is a free seat."),
        widget=typed_as("decimal", **{"data-only": "enter"}),
    )
    guest = forms.BooleanField(
        label=_("A guest, who is in none of the club’s tables"),
        widget=forms.CheckboxInput({"data-only": "enter"}),
    )
    method = forms.ChoiceField(
        label=_("Paid now"),
        choices={"": _("Not yet"), "cash": _("In cash"), "transfer": _("By transfer")},
        widget=forms.Select({"data-only": "enter"}),
    )


class PaymentForm(PlainForm):
    amount = forms.CharField(
        label=_("Amount paid"),
        help_text=_("For a refund, put a minus in front."),
        # An iPhone's keyboard for figures has no minus.
        widget=typed_as("text", autofocus=True),
    )


class AmountForm(PlainForm):
    amount = forms.CharField(label=_("Amount"), widget=typed_as("text"))


class ForgottenForm(PlainForm):
    """Its `type` is that of the command. The styles show the fields which that one takes."""

    type = forms.ChoiceField(label=_("What was forgotten"))
    player = forms.ChoiceField(label=_("Player"), widget=LongSelect)
    item = forms.ChoiceField(label=_("Charge"))
    by = forms.ChoiceField(label=_("Who won the hand?"), widget=LongSelect)
    amount = forms.CharField(label=_("Amount paid"), widget=typed_as("text"))

    def __init__(
        self,
        kinds: Sequence[tuple[str, str]],
        offers: Sequence[tuple[str, str]],
        players: Sequence[tuple[int, str]],
        own: int,
        *,
        has_winners: bool,
    ) -> None:
        super().__init__(auto_id="forgotten-%s", initial={"player": own})
        winners = [("", _("Nobody")), *players] if has_winners else []
        choices: dict[str, Any] = {"type": kinds, "player": players, "item": offers, "by": winners}
        for name, offered in choices.items():
            cast(forms.ChoiceField, self.fields[name]).choices = offered
            if not offered:
                del self.fields[name]


class DisqualifyForm(PlainForm):
    chips = forms.CharField(
        label=_("Their chips, which leave play"), widget=typed_as("numeric", autofocus=True)
    )
