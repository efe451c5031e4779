"""An upload of results, and the secretary's answers about it."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from blindup.cells.encodings import ENCODINGS
from blindup.common import formats
from blindup.common.fields import CheckboxInput, TypedField, as_validation_error
from blindup.common.formats import day as written
from blindup.common.forms import PlainForm
from blindup.common.problems import Problem, gettext_noop
from blindup.common.typed_input import read_zone
from clock.game.floor.names import same_name_key
from clubs.forms.fields import DateField
from clubs.importing import pending
from clubs.importing.planning import Choices
from clubs.importing.readers import dates, unknown_names
from clubs.importing.readers.found import FoundNight
from clubs.importing.readers.questions import Question, questions
from clubs.models import Club
from clubs.rules.points import from_units

_ORDERS = [("day_first", _("The day comes first")), ("month_first", _("The month comes first"))]
_FIGURES = [
    ("places", pgettext_lazy("figures in a grid", "Places")),
    ("points", pgettext_lazy("figures in a grid", "Points")),
]
_WAYS_TO_SCORE = [("season", _("The season’s way")), ("zero", _("By the formula, with 0 for that"))]


class _FilesInput(forms.FileInput):
    allow_multiple_selected = True


class _FilesField(forms.Field):
    """An empty file is the reader's to explain, like any other that it cannot use."""

    widget = _FilesInput


class _ZoneField(TypedField):
    read = staticmethod(read_zone)


class _DeviceZoneField(TypedField):
    def read(self, text: str) -> str:
        """A script fills it in, so nobody could correct one that is not known."""
        with suppress(Problem):
            return read_zone(text)
        return ""


class _DateField(TypedField):
    widget = DateField.widget

    def read(self, text: str) -> date:
        day_first, month_first = dates.readings(text)
        if not day_first or day_first != month_first:
            raise Problem("not_a_date", gettext_noop("Write the date like 2024-12-31."))
        return day_first


class UploadForm(PlainForm):
    file = _FilesField(
        label=_("Files"),
        required=False,
        help_text=_("Spreadsheets, and saves or exports of The Tournament Director. Or one zip."),
    )
    text = forms.CharField(
        label=_("Or paste from a spreadsheet"),
        required=False,
        strip=False,
        help_text=_("With its headings, such as Date, Player and Place."),
        widget=forms.Textarea({"rows": 4, "spellcheck": "false"}),
    )
    # A save holds the instant of its start, and the day of that depends on where it was.
    zone: forms.Field = _DeviceZoneField(required=False, widget=forms.HiddenInput)
    encoding = forms.ChoiceField(
        label=_("Encoding"),
        choices=list(ENCODINGS.items()),
        required=False,
        help_text=_("If the names have wrong letters, choose the right ones, and the files again."),
    )

    found: pending.Pending

    def clean(self) -> dict[str, Any]:
        files = [(file.name, file.read()) for file in self.cleaned_data.get("file") or []]
        if (text := self.cleaned_data.get("text", "")).strip():
            files.append((str(_("Pasted text")), text.encode()))
        if not files and not self.errors:
            self.add_error("file", _("Choose a file, or paste some results."))
        elif not self.errors:
            try:
                zone, encoding = self.cleaned_data["zone"] or "UTC", self.cleaned_data["encoding"]
                self.found = pending.read(files, zone, encoding)
            except Problem as problem:
                self.add_error("file", as_validation_error(problem))
        return self.cleaned_data


class ApiImportForm(UploadForm):
    """One answer of each kind stands for every file."""

    season = forms.CharField(required=False)
    zone = _ZoneField(required=False)
    date = _DateField(required=False)
    dates = forms.ChoiceField(choices=_ORDERS, required=False)
    grid = forms.ChoiceField(choices=_FIGURES, required=False)
    unknown_names = forms.ChoiceField(choices=_WAYS_TO_SCORE, required=False)
    preview = forms.BooleanField(required=False, widget=CheckboxInput)

    def __init__(self, club: Club, *args: Any) -> None:
        super().__init__(*args)
        self.club = club

    def clean_season(self) -> int | None:
        if not (typed := self.cleaned_data["season"]):
            return None
        seasons = self.club.seasons.kept()
        ids = {same_name_key(one.name): one.pk for one in seasons}
        ids |= {str(one.pk): one.pk for one in seasons}
        if same_name_key(typed) not in ids:
            raise forms.ValidationError(_("The club has no such season."))
        return ids[same_name_key(typed)]

    def choices(self) -> Choices:
        answers = {asked: self.cleaned_data[asked.kind] for asked in questions(self.found.nights)}
        return Choices(self.cleaned_data["season"], answers)


class AnswersForm(PlainForm):
    """Without data, it holds what can be guessed."""

    season = forms.TypedChoiceField(label=_("Season"), required=False, coerce=int, empty_value=None)

    def __init__(self, club: Club, found: pending.Pending, data: Mapping[str, Any] | None) -> None:
        self.found = found
        asked = questions(found.nights)
        self.asked = {f"answer-{at}": question for at, question in enumerate(asked)}
        guesses = {
            name: dates.date_in(question.file) or ""
            for name, question in self.asked.items()
            if question.kind == "date"
        }
        super().__init__(guesses if data is None else data)
        seasons = club.seasons.kept().order_by("-pk").values_list("pk", "name")
        self.fields["season"].choices = [  # type: ignore[attr-defined]
            ("", _("Each night’s own")),
            *seasons,
        ]
        for name, question in self.asked.items():
            self.fields[name] = _field_for(question, asked[question])

    def questions(self) -> list[forms.BoundField]:
        return [self[name] for name in self.asked]

    def upload_again(self) -> UploadForm:
        """The server has kept no file, so another encoding needs them once more."""
        form = UploadForm(initial={"zone": self.found.zone, "encoding": self.found.encoding})
        form.fields["file"].required = True
        return form

    def names_to_check(self) -> list[str]:
        names = {person.name for night in self.found.nights for person in night.people}
        return sorted(name for name in names if not name.isascii())

    def choices(self) -> Choices:
        """An answer that has an error counts as none."""
        self.is_valid()
        answers = {question: self.cleaned_data.get(name) for name, question in self.asked.items()}
        return Choices(self.cleaned_data.get("season"), answers)

    def is_ticked(self, pair: tuple[str, str]) -> bool:
        return tick_name(pair) in self.data


def tick_name(pair: tuple[str, str]) -> str:
    """The checkbox that makes two names one person. Its name holds if the list changes."""
    return "same-" + sha256(ascii(pair).encode()).hexdigest()[:12]


def _field_for(question: Question, example: FoundNight) -> forms.Field:
    values = {"file": question.file}
    if question.kind == "date":
        return _DateField(label=_("%(file)s: when was it played?") % values, required=False)
    if question.kind == "dates":
        assert example.date
        assert example.month_first_date
        label = _("%(file)s: which date is meant?") % values
        choices: list[Any] = [
            (order, f"{written(day)} – {words}")
            for (order, words), day in zip(
                _ORDERS, (example.date, example.month_first_date), strict=True
            )
        ]
    elif question.kind == "unknown_names":
        text = _("A formula uses %(names)s, which Blind Up cannot know. How are its nights scored?")
        label = text % {"names": question.names}
        choices = _WAYS_TO_SCORE[: 2 if unknown_names.with_zeros(example) else 1]
    else:
        values["name"] = example.people[0].name
        values["figure"] = formats.number(from_units(example.night.results[0].brought or 0), 4)
        label, choices = (
            _("%(file)s: %(name)s has %(figure)s. What are these figures?") % values,
            _FIGURES,
        )
    return forms.ChoiceField(label=label, choices=choices, required=False, widget=forms.RadioSelect)
