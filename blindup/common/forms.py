from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.datastructures import MultiValueDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from blindup.common import redrawing


class PlainForm(forms.Form):
    """A form whose errors come from the server, in the page's language, beside their fields."""

    use_required_attribute = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        kwargs.setdefault("label_suffix", "")
        super().__init__(*args, **kwargs)
        self._typing = redrawing.current.get()
        if not self.is_bound:
            self.data = self._typing.as_shown

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        """A hidden field says what its page was about, so it comes back with the typing."""
        name, (sent, changed, _shown) = self.add_prefix(field_name), self._typing
        if not self.is_bound and (name in changed or (field.widget.is_hidden and name in sent)):
            return field.widget.value_from_datadict(sent, MultiValueDict(), name)
        return super().get_initial_for_field(field, field_name)


class DefaultsForm(PlainForm):
    """A form that is always bound: a field left out of the request takes its initial value."""

    def __init__(self, data: Mapping[str, Any], **kwargs: Any) -> None:
        super().__init__(data.copy() if isinstance(data, QueryDict) else dict(data), **kwargs)
        filled: Any = self.data
        for name, field in self.fields.items():
            default = self.get_initial_for_field(field, name)
            if name not in data and default is not None:
                filled[name] = field.prepare_value(default)


class EditForm(PlainForm):
    """Edits what is stored, and changes only what its sender changed.

    `initial` is what is stored now, and each field comes back with what its page showed. One that
    the sender left alone takes what is stored, so the form is checked and saved as a whole. One
    that somebody else has changed too is refused, once. A field that comes without what was shown,
    as from a script, stands as it was sent.

    Build and save it while no other writer can change `initial`. `blindup.common.once` has the
    other half of the rule for forms.
    """

    # Fields that mean something only together. Whoever changes one of them decides them all.
    together: Collection[str] = ()
    # Texts in which each line stands for itself, so that two people's changes both hold.
    by_line: Collection[str] = ()

    def __init__(self, *args: Any, is_stored: bool = True, **kwargs: Any) -> None:
        """Of something that is not stored yet, every field stands as it was sent."""
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.show_hidden_initial = is_stored and not field.widget.is_hidden
        self.left_alone: set[str] = set()
        self._clashes: list[forms.BoundField] = []

    def full_clean(self) -> None:
        if self.is_bound:
            self._catch_up()
        super().full_clean()
        for field in self._clashes:
            self.add_error(field.name, _clash(field))

    def _catch_up(self) -> None:
        """Makes the data what it would be if the page had been opened just now."""
        guarded = (field for field in self if field.field.show_hidden_initial)
        fields = [field for field in guarded if field.html_initial_name in self.data]
        shown = {field.name: _shown(field) for field in fields}
        changed = {one.name for one in fields if _differ(one, one.data, shown[one.name])}
        if changed & set(self.together):
            changed |= set(self.together)
        self.left_alone = shown.keys() - changed
        if not (moved := [one for one in fields if _differ(one, _stored(one), shown[one.name])]):
            return
        data: Any = self.data
        self.data = data = data.copy()
        for field in moved:
            stored = _stored(field)
            if field.name not in changed:
                _put(data, field.html_name, stored)
            elif field.name in self.by_line:
                _put(data, field.html_name, _merged(shown[field.name], field.data, stored))
            elif _differ(field, field.data, stored):
                self._clashes.append(field)
            _put(data, field.html_initial_name, stored)


def _shown(field: forms.BoundField) -> Any:
    hidden = field.field.hidden_widget()
    return hidden.value_from_datadict(field.form.data, field.form.files, field.html_initial_name)


def _stored(field: forms.BoundField) -> Any:
    """As a page would send it."""
    value = field.field.prepare_value(field.initial)
    return value if isinstance(value, list) else "" if value is None else str(value)


def _differ(field: forms.BoundField, one: Any, other: Any) -> bool:
    """By what they mean, so that 20k is 20,000."""

    def meaning(sent: Any) -> object:
        sent = sent.replace("\r\n", "\n") if isinstance(sent, str) else sent
        try:
            return field.field.to_python(sent)
        except ValidationError:
            return sent

    return bool(one != other and meaning(one) != meaning(other))


def _put(data: Any, name: str, value: Any) -> None:
    if isinstance(data, MultiValueDict) and isinstance(value, list):
        data.setlist(name, value)
    else:
        data[name] = value


def _merged(shown: str, sent: str | None, stored: str) -> str:
    """
    >>> _merged("Al\\nAli", "Ali\\nAlf", "Al\\nAli\\nAlly").split()
    ['Ali', 'Ally', 'Alf']
    """
    before, after = shown.splitlines(), (sent or "").splitlines()
    removed, added = set(before) - set(after), set(after) - set(before)
    kept = [line for line in stored.splitlines() if line not in removed]
    return "\n".join(dict.fromkeys([*kept, *(line for line in after if line in added)]))


def _clash(field: forms.BoundField) -> ValidationError:
    stored = _stored(field)
    names = {str(value): name for value, name in getattr(field.field, "choices", ())}
    if isinstance(stored, list) or isinstance(field.field, forms.BooleanField) or not stored:
        text = _("Someone else has changed this meanwhile. Save again to overrule them.")
    else:
        text = _("Someone else has made this “%(value)s” meanwhile. Save again to overrule them.")
    return ValidationError(
        text, "clash", {"value": Truncator(names.get(str(stored), stored)).chars(200)}
    )
