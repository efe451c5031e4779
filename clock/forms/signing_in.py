from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import TypedField
from blindup.common.forms import PlainForm
from clock.access.admin_codes import has_chosen_code, plain_code
from clock.forms.fields import AdminCodeField
from clock.models import Game


class _AnyCodeField(TypedField):
    """Takes any text: whatever is not the code is simply wrong."""

    read = staticmethod(plain_code)


class SignInForm(PlainForm):
    admin_code = _AnyCodeField(
        label=_("Admin code"),
        help_text=_("The host finds it, or chooses one, in the game’s Settings."),
        error_messages={"required": _("Enter the admin code.")},
        widget=forms.TextInput(
            {"autocapitalize": "none", "autofocus": True, "spellcheck": "false"}
        ),
    )


class NewCodeForm(PlainForm):
    new_code = AdminCodeField(
        label=_("New admin code"),
        help_text=_("4 to 12 letters or digits. Every other device is signed out."),
        error_messages={"required": _("Enter the new admin code.")},
    )

    def __init__(self, game: Game, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.is_first = not has_chosen_code(game)
        if self.is_first:
            self.fields["new_code"].label = _("An admin code of your own")
            self.fields["new_code"].help_text = _("4 to 12 letters or digits.")
