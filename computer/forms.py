from pathlib import Path
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blindup.common import formats
from blindup.common.fields import problems_as_errors
from blindup.common.forms import PlainForm
from blindup.hosting import owner
from computer import copies, restoring

_REASONS = {"upgrade": _("before an upgrade"), "restore": _("before a restore")}


class KeyForm(PlainForm):
    key = forms.CharField(
        label=_("Owner’s key"),
        widget=forms.PasswordInput({"autocomplete": "off"}),
    )

    def clean_key(self) -> str:
        """The whole link will do too."""
        key: str = self.cleaned_data["key"].rpartition("=")[2]
        if not owner.is_key(key):
            raise forms.ValidationError(_("That is not the owner’s key of this computer."))
        return key


class RestoreForm(PlainForm):
    file = forms.FileField(label=_("A file that you downloaded"), required=False)
    copy = forms.ChoiceField(
        label=_("Or a copy that Blind Up made"),
        required=False,
        error_messages={"invalid_choice": _("That copy has been replaced. Choose another.")},
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._copies = {one.file.name: one for one in copies.newest_first()}
        field: Any = self.fields["copy"]
        field.choices = [("", "–"), *((name, _label(one)) for name, one in self._copies.items())]

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["file"]) == bool(self.cleaned_data["copy"]):
            self.add_error("file", _("Choose either a file or a copy."))

    def restore(self) -> bool:
        """False, with the reason among the errors, if nothing was changed."""
        if not self.is_valid():
            return False
        name = self.cleaned_data["copy"]
        source: Path = self._copies[name].file if name else self.cleaned_data["file"]
        try:
            with problems_as_errors(), source.open("rb") as backup:
                restoring.restore(backup)
        except forms.ValidationError as error:
            self.add_error("copy" if name else "file", error)
        return not self.errors


def _label(copy: copies.Copy) -> str:
    made = timezone.localtime(copy.at)
    parts = [formats.day(made), f"{made:%H:%M}", _REASONS.get(copy.reason)]
    return ", ".join(map(str, filter(None, parts)))
