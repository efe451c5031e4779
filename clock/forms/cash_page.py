"""The cash page's fields, and the commands that its buttons stand for."""

import uuid
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import MoneyField
from blindup.common.forms import PlainForm
from clock.forms.fields import GameNameField, LongSelect, LongTickList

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


class CommandForm(PlainForm):
    """It is sent by a button of its own name, whose value says what to do."""

    button: str
    amount = MoneyField(label=_("Amount"))
    # With the rest, this makes the command's id, so that a form sent twice counts once.
    shown = forms.UUIDField(widget=forms.HiddenInput, initial=uuid.uuid4)

    def __init__(self, posted: QueryDict, players: Choices) -> None:
        super().__init__(posted if self.button in posted else None, auto_id=f"{self.button}-%s")
        for field in self.fields.values():
            if isinstance(field, forms.ChoiceField):
                field.choices = [*field.choices, *players]  # type: ignore[misc]

    def command(self, method: str) -> Fields:
        fields = {"method": method} | self._fields(self.data[self.button], **self.cleaned_data)
        return {"id": uuid.uuid5(self.cleaned_data["shown"], str(fields)).hex, **fields}

    def _fields(self, pressed: str, **typed: Any) -> Fields:
        raise NotImplementedError


def _player_field() -> forms.Field:
    return forms.ChoiceField(label=_("Player"), choices=[("", "–")], widget=LongSelect)


def _plain(amount: Decimal) -> str:
    return f"{amount:.2f}"


class PaymentForm(CommandForm):
    button = "pay"
    player = _player_field()

    def _fields(self, pressed: str, **typed: Any) -> Fields:
        amount = -typed["amount"] if pressed == "refund" else typed["amount"]
        return {"type": "pay", "player": typed["player"], "amount": _plain(amount)}


class ChipsForm(CommandForm):
    button = "chips"
    player = _player_field()
    at_once = forms.BooleanField(label=_("Pays for the chips now"), required=False)

    def _fields(self, pressed: str, **typed: Any) -> Fields:
        kind = "cash_in" if pressed == "cash_in" else "cash_out"
        fields = {"type": kind, "player": typed["player"], "amount": _plain(typed["amount"])}
        return fields if typed["at_once"] else fields | {"method": None}


class AwardForm(CommandForm):
    """Its buttons send what the pot was shown to hold, a colon and the pot's name."""

    button = "award"
    players = forms.MultipleChoiceField(
        label=_("Who won?"),
        widget=LongTickList,
        error_messages={"required": _("Say which player.")},
    )
    amount = MoneyField(
        label=_("Amount for each"), help_text=_("Empty to share all of it."), required=False
    )
    # The page shows it once there is an objection.
    force = forms.BooleanField(label=_("Give it anyway"), required=False)

    def _fields(self, pressed: str, **typed: Any) -> Fields:
        holds, _colon, pot = pressed.partition(":")
        players, amount = typed["players"], typed["amount"]
        amounts = [] if amount is None else [_plain(amount)] * len(players)
        given = {"players": players, "amounts": amounts, "force": typed["force"]}
        return {"type": "award", "pot": pot, "holds": holds, **given}


class ExpenseForm(CommandForm):
    button = "spend"
    name = GameNameField(label=_("What for"))

    def _fields(self, pressed: str, **typed: Any) -> Fields:
        return {"type": "spend", "name": typed["name"], "amount": _plain(typed["amount"])}


def tap(posted: QueryDict) -> Fields:
    """The command of a button that has no fields."""
    if "made" in posted or "unmade" in posted:
        return _transfer_tick(posted)
    if "gap" in posted:
        return {"type": "share_gap", "gap": posted["gap"]}
    if "pay_out" in posted:
        who, _colon, due = posted.get("pay_out", "").partition(":")
        return {"type": "pay_out", "player": who, "due": due}
    return _paid_mark(posted)


def _paid_mark(posted: QueryDict) -> Fields:
    """From `paid=ID` or `unpaid=ID`, with the debt that the page showed after a colon."""
    who, _colon, owed = (posted.get("paid") or posted.get("unpaid", "")).partition(":")
    whom = {"everyone": True} if who == EVERYONE else {"player": who}
    return {"type": "mark_paid", "paid": "paid" in posted, "owed": owed, **whom}


def _transfer_tick(posted: QueryDict) -> Fields:
    """From `made=PAYER:PAYEE:AMOUNT:HOLDER`, or `unmade=` the same. An empty party is the box."""
    parts = (posted.get("made") or posted.get("unmade", "")).split(":", 3)
    given = dict(zip(("payer", "payee", "amount", "box"), parts, strict=False))
    return {"type": "settle", "done": "made" in posted, **given}
