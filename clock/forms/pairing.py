from django import forms
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import TypedField
from blindup.common.forms import PlainForm
from clock.tv import pairing


class _TvCodeField(TypedField):
    read = staticmethod(pairing.read_code)


class TvCodeForm(PlainForm):
    code = _TvCodeField(
        label=_("The code on the TV"),
        widget=forms.TextInput(
            {"autocapitalize": "characters", "autocorrect": "off", "spellcheck": "false"}
        ),
    )
