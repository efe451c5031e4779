from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.utils import flatatt
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import TypedField, as_validation_error, problems_as_errors
from clock.access.admin_codes import plain_code
from clock.display.listings import filled
from clock.game.floor.names import LONGEST_NAME, clean_name, objection_to_names
from clock.game.inputs import read_name_list


def typed_as(keyboard: str, **attrs: object) -> forms.TextInput:
    """For a field that a command checks: plain text, with the right keyboard on a phone."""
    return forms.TextInput({"inputmode": keyboard, "autocomplete": "off", **attrs})


class LongSelect(forms.Select):
    """Django renders a template for each option, which takes a second over 2,000 players."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = filled(
            '<option value="{}"{}>{}</option>',
            ((key, " selected" * (key == value), words) for key, words in self.choices),
        )
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


class LongTickList(forms.CheckboxSelectMultiple):
    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        boxes = filled(
            '<label><input type="checkbox" name="{}" value="{}"{}> <bdi>{}</bdi></label>',
            (
                (name, key, " checked" * (key in (value or ())), words)
                for key, words in self.choices
            ),
        )
        return format_html('<div class="tick-list">{}</div>', boxes)


class AdminCodeField(TypedField):
    """A new admin code."""

    @staticmethod
    def read(text: str) -> str:
        code = plain_code(text)
        if not (code.isalnum() and 4 <= len(code) <= 12):
            raise ValidationError(_("Use 4 to 12 letters or digits."), "admin_code")
        return code

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {**super().widget_attrs(widget), "autocapitalize": "none", "spellcheck": "false"}


class GameNameField(TypedField):
    read = staticmethod(clean_name)

    def to_python(self, value: Any) -> str:
        return super().to_python(value) or ""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {"maxlength": LONGEST_NAME}


class NamesField(forms.Field):
    """Players' names, as a list or as pasted text."""

    widget = forms.Textarea

    def to_python(self, value: Any) -> tuple[str, ...]:
        with problems_as_errors():
            return () if value in self.empty_values else read_name_list(value)


def validate_distinct(names: tuple[str, ...]) -> None:
    if objection := objection_to_names(names):
        raise as_validation_error(objection)


PHONES_CHOICES = [
    ("off", _("Guests only watch")),
    ("ask", _("Players check in and ask, and you say Yes or No")),
    ("trust", _("Players check in, and their own busts and purchases count at once")),
]


class PhonesField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Players’ phones"),
            choices=PHONES_CHOICES,
            initial="off",
            empty_value="off",
            required=False,
            widget=forms.RadioSelect,
        )
