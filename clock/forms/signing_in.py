from django import forms
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import TypedField
from blindup.common.forms import PlainForm
from clock.access.admin_codes import plain_code
from clock.forms.fields import AdminCodeField


class _AnyCodeField(TypedField):
    """Takes any text: whatever is not the code is simply wrong."""

    read = staticmethod(plain_code)


class SignInForm(PlainForm):
    admin_code = _AnyCodeField(
        label=_("Admin code"),
        help_text=_("The one chosen at the start, or the second code in an admin’s Settings."),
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
