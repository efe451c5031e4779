from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import CheckboxInput, CurrencyField
from blindup.common.forms import DefaultsForm, EditForm, PlainForm
from clock.game.floor.names import same_name_key
from clubs import access
from clubs.forms.fields import NameField
from clubs.models import Club


class ClubForm(PlainForm):
    name = NameField(label=_("Name of the club"))
    currency = CurrencyField(label=_("Currency"))


class ClubJsonForm(DefaultsForm, ClubForm):
    pass


class SettingsForm(EditForm, ClubForm):
    money_is_public = forms.BooleanField(
        label=_("Show each member’s money to everyone who has the address"),
        required=False,
        widget=CheckboxInput,
    )


class _AboutAClub(PlainForm):
    def __init__(self, club: Club, *args: Any) -> None:
        self.club = club
        super().__init__(*args)


class KeyForm(PlainForm):
    """Cleans the key into the club that it opens."""

    key = forms.CharField(
        label=_("Secretary’s key"),
        max_length=200,
        widget=forms.PasswordInput({"autocomplete": "current-password"}, render_value=True),
    )

    def clean_key(self) -> Club:
        if club := access.club_with_key(self.cleaned_data["key"]):
            return club
        raise ValidationError(_("No club here has that key."), "key")


class SignInForm(_AboutAClub, KeyForm):
    def clean_key(self) -> Club:
        if access.is_own_key(self.club, self.cleaned_data["key"]):
            return self.club
        raise ValidationError(_("That is not this club’s key."), "key")


class DeleteClubForm(_AboutAClub):
    name = NameField(label=_("Type the club’s name to delete it"))

    def clean_name(self) -> None:
        if same_name_key(self.cleaned_data["name"]) != same_name_key(self.club.name):
            raise ValidationError(_("That is not the club’s name."), "name")
