from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import TimeOfDayField, WholeNumberField
from blindup.common.forms import EditForm, PlainForm
from clock.game.floor.names import one_line
from clubs import setups
from clubs.dates import schedule
from clubs.forms.fields import NameField, NoteField
from clubs.models import Club, Date
from structure.fields import DayField, ZoneField
from structure.planning.settings import MOST_PLAYERS

LONGEST_CHAT = 50_000
_ARRANGED = ("date", *schedule.HANDED_ON)


class DateForm(EditForm):
    date = DayField(label=_("Date"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d"))
    start = TimeOfDayField(label=_("Start"), widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    place = NoteField(label=_("Where (optional)"), required=False)
    seats = WholeNumberField(
        label=_("Seats (optional)"), min_value=1, max_value=MOST_PLAYERS, required=False
    )
    repeat = forms.ChoiceField(
        label=_("Repeat"),
        required=False,
        choices={
            "": _("Only once"),
            "week": _("Every week"),
            "fortnight": _("Every two weeks"),
            "month": _("Every month"),
        },
    )
    setup = forms.TypedChoiceField(label=_("Set-up"), coerce=int, empty_value=None, required=False)
    tz = ZoneField(label=_("Time zone"))
    called_off = forms.BooleanField(label=_("This night is called off."), required=False)
    later = forms.BooleanField(label=_("Do the same to all later nights"), required=False)

    wide = ("place", "called_off", "later")

    def __init__(self, club: Club, date: Date | None, data: Any = None) -> None:
        self.club, self.stored = club, date
        self._setups = {setup.pk: setup for setup in setups.latest_first(club)}
        initial = _stored(date) if date else {"tz": timezone.get_current_timezone_name()}
        super().__init__(data, initial=initial, is_stored=date is not None)
        fields: Any = self.fields
        fields["setup"].choices = [("", "–"), *self._setups.items()]
        del fields["repeat" if date else "called_off"]
        if not (date and date.series):
            del fields["later"]

    @classmethod
    def from_json(cls, club: Club, date: Date | None, body: Mapping[str, Any]) -> "DateForm":
        """What is left out stays as it is. A set-up goes by its name."""
        given = {**(_stored(date) if date else {}), **body}
        if name := body.get("setup"):
            given["setup"] = dict(club.setups.values_list("name", "pk")).get(str(name), f"“{name}”")
        return cls(
            club, date, {name: "" if one is None else str(one) for name, one in given.items()}
        )

    def clean_place(self) -> str:
        return one_line(self.cleaned_data["place"])

    def clean(self) -> None:
        if self.errors:
            return
        timed = Date(**{name: self.cleaned_data[name] for name in ("date", "start", "tz")})
        if timed.is_over and not (self.stored and self.stored.starts_at == timed.starts_at):
            self.add_error("date", ValidationError(_("This date has passed."), "passed"))

    def save(self) -> Date:
        given = self.cleaned_data
        arranged = {name: given[name] for name in _ARRANGED}
        arranged["setup"] = self._setups.get(given["setup"])
        if self.stored is None:
            return schedule.add(self.club, repeat=given["repeat"], **arranged)
        changes = arranged | {"called_off": given["called_off"]}
        schedule.change(self.stored, changes, later=given.get("later", False))
        return self.stored


def _stored(date: Date) -> dict[str, Any]:
    stored = {name: getattr(date, name) for name in (*_ARRANGED, "called_off")}
    return stored | {"setup": date.setup_id, "start": f"{date.start:%H:%M}"}


class ReplyForm(PlainForm):
    name = NameField(label=_("Your name"))
    coming = forms.TypedChoiceField(
        choices={"yes": "yes", "no": "no"}, coerce="yes".__eq__, widget=forms.HiddenInput
    )


class ChatForm(PlainForm):
    chat = forms.CharField(
        label=_("The list or the replies from your chat"),
        max_length=LONGEST_CHAT,
        widget=forms.Textarea({"rows": 6}),
    )
    # When the preview was drawn.
    seen = forms.DateTimeField(required=False, widget=forms.HiddenInput)


class ProposalForm(PlainForm):
    name = NameField(label=_("Name"), required=False, widget=forms.TextInput({"list": "members"}))
    coming = forms.TypedChoiceField(
        label=_("Reply"),
        choices={"yes": _("Coming"), "no": _("Not coming"), "": _("No change")},
        coerce="yes".__eq__,
        empty_value=None,
        required=False,
    )


ProposalForms = forms.formset_factory(
    ProposalForm, extra=0, max_num=MOST_PLAYERS, absolute_max=MOST_PLAYERS, validate_max=True
)
