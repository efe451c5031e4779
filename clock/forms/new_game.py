"""What a new game is asked, on the start page and in the JSON interface."""

from django import forms
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import SwitchField, problems_as_errors
from blindup.common.forms import DefaultsForm, PlainForm
from clock.forms.fields import (
    AdminCodeField,
    GameNameField,
    NamesField,
    PhonesField,
    validate_distinct,
)
from structure.planning.rows import Row
from structure.sheets.records import rows_from_json


class NameForm(PlainForm):
    name = GameNameField(
        label=_("Name of the game (optional)"),
        required=False,
        widget=forms.TextInput({"placeholder": _("Friday night poker")}),
    )


class StartForm(NameForm):
    """What the start page asks, beside the plan in its address."""

    admin_code = AdminCodeField(
        label=_("Admin code (optional)"),
        help_text=_(
            "Choose 4 to 12 letters or digits. Whoever knows them can run the clock from another"
            " device. Guests do not need them."
        ),
        required=False,
    )
    names = NamesField(
        label=_("One name on each line, or a pasted list"),
        help_text=_("Names can be added later too. Each name too many adds a player."),
        required=False,
        validators=[validate_distinct],
        widget=forms.Textarea({"rows": 6}),
    )
    only_named = forms.BooleanField(
        label=_("These are all the players: leave out the entries with no name"), required=False
    )
    phones = PhonesField()


class NewGameForm(DefaultsForm):
    """What a script may say about a new game, beside the planner's fields."""

    admin_code = AdminCodeField(required=False)
    name = GameNameField(required=False)
    rows = forms.Field(required=False)
    force = forms.BooleanField(required=False)
    names = NamesField(required=False)
    phones = PhonesField()
    door = SwitchField()

    def clean_rows(self) -> tuple[Row, ...] | None:
        rows = self.cleaned_data["rows"]
        with problems_as_errors():
            return None if rows is None else rows_from_json(rows)

    def clean_names(self) -> tuple[str, ...]:
        names: tuple[str, ...] = self.cleaned_data["names"]
        if not self.cleaned_data["force"]:
            validate_distinct(names)
        return names
