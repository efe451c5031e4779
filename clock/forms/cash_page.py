"""The cash page's fields, and the commands that its buttons stand for."""

import uuid
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import MoneyField
from blindup.common.forms import PlainForm
from clock.forms.fields import LongSelect

Choices = Sequence[tuple[str, str]]
Fields = dict[str, Any]

EVERYONE = "everyone"


class BoxForm(PlainForm):
    def __init__(self, chosen: str, players: Choices) -> None:
        super().__init__({"box": chosen})
        self.fields["box"] = forms.ChoiceField(
            label=_("Who holds the cash box?"),
            choices=[("", _("None of the players")), *players],
            widget=LongSelect,
            required=False,
        )


class PaymentForm(PlainForm):
    amount = MoneyField(label=_("Amount"))
    # With the rest, this makes the command's id, so that a form sent twice counts once.
    shown = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)

    def __init__(self, data: QueryDict | None, players: Choices) -> None:
        super().__init__(data)
        self.fields["player"] = forms.ChoiceField(
            label=_("Player"), choices=[("", "–"), *players], widget=LongSelect
        )

    def command(self) -> Fields:
        shown, player, amount = (self.cleaned_data[one] for one in ("shown", "player", "amount"))
        signed = f"{-amount if self.data.get('pay') == 'refund' else amount:.2f}"
        command_id = uuid.uuid5(shown, f"{player} {signed}").hex
        return {"id": command_id, "type": "pay", "player": player, "amount": signed}


def paid_mark(posted: QueryDict) -> Fields:
    """From `paid=ID` or `unpaid=ID`, with the debt that the page showed after a colon."""
    who, _colon, owed = (posted.get("paid") or posted.get("unpaid", "")).partition(":")
    whom = {"everyone": True} if who == EVERYONE else {"player": who}
    return {"type": "mark_paid", "paid": "paid" in posted, "owed": owed, **whom}


def transfer_tick(posted: QueryDict) -> Fields:
    """From `made=PAYER:PAYEE:AMOUNT:HOLDER`, or `unmade=` the same. An empty party is the box."""
    parts = (posted.get("made") or posted.get("unmade", "")).split(":", 3)
    given = dict(zip(("payer", "payee", "amount", "box"), parts, strict=False))
    return {"type": "settle", "done": "made" in posted, **given}
