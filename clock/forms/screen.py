"""The settings of a game's screens, from the host's page or from a script."""

from collections.abc import Callable, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.utils.functional import lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from blindup.common import pictures
from blindup.common.fields import MinutesField, as_validation_error, problems_as_errors
from blindup.common.forms import EditForm
from blindup.common.problems import Problem
from clock.game import rights
from clock.models import Game
from clock.tv import settings, storing, themes
from clock.tv.encoding import encoded

_FOR_HELPERS = {"message", "message_minutes", "countdown_seconds"}
# These stand until they are changed. The others say what to do now.
_LASTING = {"theme", "accent", "panels", "rules"}
_PICTURE_TYPES = {"accept": "image/png,image/jpeg,image/webp"}
_translated = lazy(gettext, str)


class _TextField(forms.Field):
    def __init__(self, read: Callable[[str], str], **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self._read = read

    def to_python(self, value: Any) -> str:
        if not isinstance(value, str | None):
            raise ValidationError(_("Enter a valid value."), "invalid")
        with problems_as_errors():
            return self._read(value.strip()) if value and value.strip() else ""


class _ListField(forms.Field):
    """Words in order, as a list or with commas between them."""

    widget = hidden_widget = forms.MultipleHiddenInput

    def prepare_value(self, value: Any) -> Any:
        return value or [""]

    def to_python(self, value: Any) -> list[str]:
        items = [value] if isinstance(value, str) else value or []
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise ValidationError(_("Enter a valid value."), "invalid")
        return list(dict.fromkeys(" ".join(items).replace(",", " ").split()))


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return files.getlist(name)


class ScreenForm(EditForm):
    """Only the fields that were sent are changed, so the page can have a form for each part."""

    message = _TextField(
        settings.clean_message,
        label=_("Message"),
        help_text=_("Up to 200 characters, on the TV and on every phone."),
        widget=forms.Textarea({"rows": 2, "dir": "auto"}),
    )
    message_minutes = MinutesField(
        label=_("Minutes on screen"),
        help_text=_("0 leaves it up until you take it down."),
        max_value=settings.MOST_MESSAGE_MINUTES,
    )
    countdown_seconds = forms.TypedChoiceField(
        label=_("Call the clock"),
        choices=[(seconds, seconds) for seconds in (0, *settings.COUNTDOWNS)],
        coerce=int,
        error_messages={"invalid_choice": _("Choose 30 or 60 seconds, or 0 to stop.")},
    )
    rules = _TextField(
        settings.clean_rules,
        label=_("House rules"),
        help_text=_("Up to 4,000 characters, on the phones and the printed poster."),
        widget=forms.Textarea({"rows": 8, "dir": "auto"}),
    )
    theme = forms.ChoiceField(
        label=_("Theme"),
        choices=[(name, _translated(theme.label)) for name, theme in themes.THEMES.items()],
        widget=forms.RadioSelect,
    )
    accent = _TextField(
        themes.read_colour,
        label=_("Accent colour"),
        help_text=_("It is made lighter or darker until it reads. Empty is the theme’s own."),
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}),
    )
    panels = _ListField(label=_("Panels"))
    logo = forms.FileField(label=_("Logo"), widget=forms.FileInput(_PICTURE_TYPES))
    pictures = forms.Field(label=_("Sponsors’ pictures"), widget=_FilesInput(_PICTURE_TYPES))
    remove_pictures = _ListField()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sent = {name for name in self.fields if name in self.data or name in self.files}
        for name, field in self.fields.items():
            field.required, field.show_hidden_initial = False, name in _LASTING & set(self.initial)

    @property
    def panels_shown(self) -> str:
        """The page draws the panels' ticks itself, and needs this beside them."""
        return self["panels"].as_hidden(only_initial=True)

    @property
    def right_needed(self) -> str:
        return rights.MESSAGE if self.sent <= _FOR_HELPERS else rights.MANAGE

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that were sent, changed and valid."""
        names = self.sent - self.left_alone - {"logo", "pictures", "remove_pictures"}
        given = self.cleaned_data
        return {name: given[name] for name in names if given.get(name) is not None}

    def clean_countdown_seconds(self) -> int:
        return self.cleaned_data["countdown_seconds"] or 0

    def clean_theme(self) -> str:
        return self.cleaned_data["theme"] or settings.USUAL["theme"]

    def clean_panels(self) -> list[str]:
        panels: list[str] = self.cleaned_data["panels"]
        if unknown := next((name for name in panels if name not in settings.PANELS), None):
            text = _("There is no panel called “%(name)s”.")
            raise ValidationError(text, "unknown_panel", {"name": unknown[:40]})
        return panels

    def clean_logo(self) -> bytes | None:
        self._refuse_text("logo")
        return _picture(self.cleaned_data["logo"]) if self.cleaned_data["logo"] else None

    def clean_pictures(self) -> list[bytes]:
        self._refuse_text("pictures")
        with problems_as_errors():
            storing.check_picture_count(len(self.cleaned_data["pictures"]))
        return list(map(_picture, self.cleaned_data["pictures"]))

    def saved(self, game: Game) -> Game | None:
        """The game after the change, or None with the errors in the form."""
        if not self.is_valid():
            return None
        given = self.cleaned_data
        try:
            return storing.change(
                game,
                self.changes,
                logo=given["logo"],
                pictures=given["pictures"],
                remove=given["remove_pictures"],
            )
        except Problem as problem:
            self.add_error("pictures", as_validation_error(problem))
            return None

    def beside(self, current: Mapping[str, Any]) -> "ScreenForm":
        """To be shown with its errors, and with these settings in the fields that were not sent."""
        data: Any = self.data
        self.data = data = data.copy()
        for name, value in current.items():
            if name not in self.sent:
                data.setlist(name, value if isinstance(value, list) else [value])
        return self

    def _refuse_text(self, name: str) -> None:
        if self.data.get(name):
            raise ValidationError(_("Send a picture as a file in a multipart form."), "not_a_file")


def _picture(file: "UploadedFile[bytes]") -> bytes:
    """Among several, the error must say which."""
    try:
        return encoded(file.read(pictures.MOST_BYTES + 1))
    except Problem as problem:
        reason = as_validation_error(problem).message
        raise ValidationError(f"{file.name}: {reason}", problem.code) from problem
