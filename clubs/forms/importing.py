"""An upload of results, and the secretary's answers about it."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from blindup.cells.encodings import ENCODINGS
from blindup.common import formats
from blindup.common.fields import CheckboxInput, MoneyField, TypedField, as_validation_error
from blindup.common.formats import day as written
from blindup.common.forms import PlainForm
from blindup.common.problems import Problem, gettext_noop
from blindup.common.typed_input import read_zone
from clock.game.floor.names import same_name_key
from clubs.forms.fields import DateField, NameField
from clubs.forms.labels import COLUMNS, ROWS, chosen_labels
from clubs.importing import pending
from clubs.importing.planning import Choices
from clubs.importing.readers import dates, unknown_names
from clubs.importing.readers.found import MOST_FIGURE, FoundNight
from clubs.importing.readers.questions import Question, questions
from clubs.importing.readers.sheet import Labels
from clubs.models import Club
from clubs.rules.points import from_units

_ORDERS = [("day_first", _("The day comes first")), ("month_first", _("The month comes first"))]
_FIGURES = [
    ("places", pgettext_lazy("figures in a grid", "Places")),
    ("points", pgettext_lazy("figures in a grid", "Points")),
]
_SAME_DAY = [("correction", _("A correction")), ("another", _("Another game"))]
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


class _LabelsField(TypedField):
    def read(self, text: str) -> dict[str, Labels]:
        with suppress(ValueError, AttributeError, TypeError, RecursionError):
            sheets: dict[str, Labels] = json.loads(text)
            pairs = (pair for labels in sheets.values() for pair in labels.items())
            if all(
                re.fullmatch(r"[A-Z]*[0-9]*", key)
                and label in (ROWS if key.isdecimal() else COLUMNS)
                for key, label in pairs
            ):
                return sheets
        text = gettext_noop('Write labels like {"results.csv": {"C": "bonus", "7": "unused"}}.')
        raise Problem("labels", text)


_year_field = partial(
    forms.IntegerField,
    min_value=dates.EARLIEST_YEAR,
    max_value=dates.LATEST_YEAR,
    required=False,
    widget=forms.TextInput({"inputmode": "numeric"}),
)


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
                self.found = pending.read(files, zone, encoding, self.cleaned_data.get("labels"))
            except Problem as problem:
                self.add_error("file", as_validation_error(problem))
        return self.cleaned_data


class ApiImportForm(UploadForm):
    """One answer of each kind stands for every file."""

    season = forms.CharField(required=False)
    season_name = NameField(required=False)
    zone = _ZoneField(required=False)
    date = _DateField(required=False)
    dates = forms.ChoiceField(choices=_ORDERS, required=False)
    grid = forms.ChoiceField(choices=_FIGURES, required=False)
    unknown_names = forms.ChoiceField(choices=_WAYS_TO_SCORE, required=False)
    same_day = forms.ChoiceField(choices=_SAME_DAY, required=False)
    year = _year_field()
    rebuy_cost = MoneyField(max_value=MOST_FIGURE, required=False)
    labels = _LabelsField(required=False)
    accept_differences = forms.BooleanField(required=False, widget=CheckboxInput)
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

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        if not self.errors:
            read = {name for name, _said in self.found.skipped}
            read |= {one.file for one in self.found.nights} | {one.file for one in self.found.sums}
            for name in sorted((given["labels"] or {}).keys() - read)[:1]:
                self.add_error("labels", _("No sheet is called “%(name)s”.") % {"name": name[:200]})
        return given

    def choices(self) -> Choices:
        given = dict(self.cleaned_data)
        given["year"] = given["year"] or (given["date"] and given["date"].year)
        dated = [Question(night.file, "date") for night in self.found.nights]
        answers = {asked: given[asked.kind] for asked in (*questions(self.found.nights), *dated)}
        return Choices(
            given["season"],
            answers,
            season_name=given["season_name"],
            accepts_differences=given["accept_differences"],
            same_day=given["same_day"],
        )


class AnswersForm(PlainForm):
    """Without data, it holds what can be guessed."""

    season = forms.TypedChoiceField(label=_("Season"), required=False, coerce=int, empty_value=None)
    season_name = NameField(label=_("Or name a new season"), required=False)
    accept_differences = forms.BooleanField(
        label=_("Bring it in with Blind Up’s sums"), required=False, widget=CheckboxInput
    )
    same_day = forms.ChoiceField(choices=_SAME_DAY, required=False, widget=forms.RadioSelect)

    def __init__(self, club: Club, sent: pending.Pending, data: Mapping[str, Any] | None) -> None:
        self.sent, self.labels = sent, chosen_labels(sent.sheets, data or {})
        self.found = sent.labelled(self.labels)
        asked = questions(self.found.nights)
        # A question keeps its field's name, whichever others the labels add or take away.
        names = {question: f"answer-{at}" for at, question in enumerate(questions(sent.nights))}
        self.asked = {names.get(one) or f"answer-{_digest(one)}": one for one in asked}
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

    def questions(self, in_doubt: Sequence[FoundNight]) -> list[forms.BoundField]:
        nights = ", ".join(night.label for night in in_doubt[:10]) + ", …" * bool(in_doubt[10:])
        text = _("%(nights)s: the club has other results for that day. What are these?")
        self["same_day"].label = text % {"nights": nights}
        return [self[name] for name in (*self.asked, *(["same_day"] if in_doubt else []))]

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
        given = self.cleaned_data
        return Choices(
            given.get("season"),
            {question: given.get(name) for name, question in self.asked.items()},
            season_name=given.get("season_name", ""),
            accepts_differences=given["accept_differences"],
            same_day=given.get("same_day", ""),
        )

    def is_ticked(self, pair: tuple[str, str]) -> bool:
        return tick_name(pair) in self.data


def tick_name(pair: tuple[str, str]) -> str:
    """The checkbox that makes two names one person. Its name holds if the list changes."""
    return f"same-{_digest(pair)}"


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()[:12]


def _field_for(question: Question, example: FoundNight) -> forms.Field:
    values = {"file": question.file}
    if question.kind == "date":
        return _DateField(label=_("%(file)s: when was it played?") % values, required=False)
    if question.kind == "year":
        return _year_field(label=_("%(file)s: in which year do its dates begin?") % values)
    if question.kind == "rebuy_cost":
        label = _("%(file)s: what did a rebuy cost, if not the buy-in?") % values
        return MoneyField(label=label, max_value=MOST_FIGURE, required=False)
    if question.kind == "dates":
        assert example.date
        assert example.month_first_date
        label = _("%(file)s: which date is meant?") % values
        parts = "MMMd" if example.date.year == dates.NO_YEAR else "yMMMd"
        choices: list[Any] = [
            (order, f"{written(day, parts)} – {words}")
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
