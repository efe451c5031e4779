from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import Exists, OuterRef
from django.forms import model_to_dict
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blindup.common import typed_input
from blindup.common.fields import MoneyField, WholeNumberField, problems_as_errors
from blindup.common.forms import EditForm, PlainForm
from blindup.common.problems import Problem, gettext_noop
from clock.game.floor.names import same_name_key
from clubs import limits, scores, seasons
from clubs.forms.fields import (
    DateField,
    MemberField,
    NameField,
    NoteField,
    PointsTableField,
    UnitsField,
    offer_today,
)
from clubs.models import Night, Result, Season
from clubs.models.nights import NightQuerySet
from clubs.rules.formulas.parsing import compile_formula

METHOD_NAMES = {
    "beaten": _("One for each player beaten"),
    "square_root": _("Square root"),
    "logarithm": _("Logarithm"),
    "neau": _("Dr. Neau’s"),
    "table": _("A table"),
    "formula": _("Your own formula"),
}


class _RuleField(forms.ChoiceField):
    """Left out, as by a page from before it existed, the rule stays as it is."""

    def __init__(self, label: Any, **choices: Any) -> None:
        super().__init__(label=label, choices=choices, required=False, widget=forms.RadioSelect)


class SeasonForm(EditForm):
    rare = ("rank_by", "missed", "ties", "guests", "doubling")
    together = ("method", "formula", "table", "rest")

    name = NameField(label=_("Name of the season"))
    method = forms.ChoiceField(
        label=_("Points for a place"), choices=METHOD_NAMES, widget=forms.RadioSelect
    )
    formula = forms.CharField(
        label=_("Formula"),
        help_text=_("In The Tournament Director’s language: n is the players, and r the place."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "autocapitalize": "none"}),
    )
    table = PointsTableField(
        label=_("Points from first place down"),
        help_text=_("With spaces between them, such as 10 7 5 3."),
        required=False,
    )
    rest = UnitsField(label=_("For every other place"), required=False)
    turning_up = UnitsField(label=_("For turning up"), required=False)
    knockout = UnitsField(label=_("For each knock-out"), required=False)
    best = WholeNumberField(
        label=_("Best nights that count"),
        help_text=_("Leave it empty to count them all."),
        max_value=limits.MOST_NIGHTS,
        required=False,
    )
    least_nights = WholeNumberField(
        label=_("Nights to qualify"), max_value=limits.MOST_NIGHTS, required=False
    )
    rank_by = _RuleField(
        _("Members are ranked by"),
        total=_("The total of the nights that count"),
        mean=_("The average of the nights that count"),
    )
    missed = UnitsField(label=_("Points for a night not played"), required=False)
    ties = _RuleField(
        _("Players who tie"),
        mean=_("Share the points of the places they span"),
        higher=_("Each get the whole points of their place"),
    )
    guests = _RuleField(
        _("Guests"),
        counted=_("Count in the field, and keep their places"),
        skipped=_("Are skipped, and the members move up"),
    )
    doubling = _RuleField(
        _("A night that counts double"),
        all=_("Doubles all points"),
        place=_("Does not double knock-outs or turning up"),
    )
    # Not stored: it takes the nights off the points that came with them.
    score_all = forms.BooleanField(required=False, widget=forms.HiddenInput)

    def __init__(self, season: Season, data: Mapping[str, Any] | None = None) -> None:
        self.season = season
        stored = model_to_dict(season, list(self.base_fields))
        initial = {name: value or None for name, value in stored.items()}
        super().__init__(data, initial=initial, is_stored=bool(season.pk))

    @classmethod
    def from_json(cls, season: Season, body: Mapping[str, Any]) -> "SeasonForm":
        """What the body leaves out stays as it is. A formula or a table chooses its method."""
        data = {field.name: field.value() for field in cls(season)}
        given = {name: _as_typed(body[name]) for name in data if name in body}
        for method in ("table", "formula"):
            if given.get(method):
                data["method"] = method
            elif method in given and data["method"] == method:
                data["method"] = "beaten"
        return cls(season, data | given)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = self.season.club.seasons.kept().exclude(pk=self.season.pk)
        taken = {same_name_key(other.name) for other in others}
        is_new = name != self.initial["name"] or not self.season.pk
        if is_new and same_name_key(name) in taken:
            raise ValidationError(_("The club has a season of this name."), "taken")
        return name

    def clean_formula(self) -> str:
        formula: str = self.cleaned_data["formula"].replace("\r\n", "\n").rstrip()
        if self.cleaned_data.get("method") != "formula":
            return self.season.formula
        if not formula:
            raise ValidationError(forms.Field.default_error_messages["required"], "required")
        with problems_as_errors():
            compile_formula(formula)
        return formula

    def clean(self) -> None:
        if self.cleaned_data.get("method") != "table":
            for name in ("table", "rest"):
                self.errors.pop(name, None)
                self.cleaned_data[name] = getattr(self.season, name)
        elif not (self.cleaned_data.get("table") or self.has_error("table")):
            self.add_error("table", forms.Field.default_error_messages["required"])

    @property
    def shows_rare(self) -> bool:
        """Whether one of them is in use, or has an error."""
        usual = Season()
        return any(
            self[name].errors or getattr(self.season, name) != getattr(usual, name)
            for name in self.rare
        )

    def filled(self) -> Season:
        """The season with all that could be read, still to be saved."""
        empty: dict[str, object] = {"name": "", "formula": "", "table": [], "best": None}
        for name, value in self.cleaned_data.items():
            if name != "score_all" and (value or not isinstance(self.fields[name], _RuleField)):
                setattr(self.season, name, value or empty.get(name, 0))
        return self.season

    def work_out(self) -> None:
        """Call it before `save`, and before the club is held."""
        before, season = scores.scoring_of(self.season), self.filled()
        is_scored_anew = season.pk and scores.scoring_of(season) != before
        scores_all = season.pk and self.cleaned_data["score_all"]
        own = with_own_points(season) if scores_all else []
        self._freed = {night.pk for night in own}
        nights = list(season.nights.all()) if is_scored_anew or self._freed else []
        for night in nights:
            night.keeps_points &= night.pk not in self._freed
        self._scores = scores.work_out(nights)

    def save(self) -> Season:
        limits.check_room(self.season.club, seasons=int(not self.season.pk))
        self.season.imported = None
        self.season.save()
        self.season.nights.filter(pk__in=self._freed).update(keeps_points=False)
        self._scores.store()
        return self.season


def with_own_points(season: Season) -> NightQuerySet:
    """The nights that could be scored the season's way, which takes their places."""
    placed = Result.objects.filter(night=OuterRef("pk")).exclude(place=None)
    return season.nights.filter(Exists(placed), keeps_points=True)


def _as_typed(value: object) -> str:
    if isinstance(value, list):
        return "; ".join(map(typed_input.as_typed, value))
    return "" if value is None else typed_input.as_typed(value)


def _add(lines: Any, most: int, **line: object) -> None:
    """To one of a season's lists."""
    if lines.count() >= most:
        raise Problem("full", gettext_noop("A season has at most %(most)s of these."), most=most)
    lines.create(**line)


class AdjustmentForm(PlainForm):
    member = MemberField(label=_("Member"))
    points = UnitsField(label=_("Points"), help_text=_("A minus takes them away."))
    reason = NoteField(label=_("Reason"), help_text=_("Everyone can read it."))

    def __init__(self, season: Season, night: Night | None, data: Any = None) -> None:
        self.season, self.night = season, night
        super().__init__(data)
        members = season.club.members.all()
        choice: Any = self.fields["member"]
        choice.offer(members.filter(results__night=night) if night else members)

    def save(self) -> None:
        line = {name: self.cleaned_data[name] for name in ("member", "points", "reason")}
        _add(self.season.adjustments, limits.MOST_ADJUSTMENTS, night=self.night, **line)
        if self.night:
            self.night.mark_worked_on()
            scores.rescore([self.night])


class PotEntryForm(PlainForm):
    direction = forms.TypedChoiceField(
        label=_("In or out"),
        choices=[(1, _("Paid in")), (-1, _("Paid out"))],
        coerce=int,
    )
    amount = MoneyField(label=_("Amount"))
    date = DateField(label=_("Date"))
    note = NoteField(label=_("What for"), required=False)

    def __init__(self, season: Season, data: Any = None, *, pays_out: bool = False) -> None:
        self.season = season
        super().__init__(data, initial={"direction": -1 if pays_out else 1})
        offer_today(self)

    def clean_amount(self) -> Any:
        amount = self.cleaned_data["amount"]
        if self.cleaned_data.get("direction") == -1:
            with problems_as_errors():
                seasons.check_holds(self.season, seasons.pot_of(self.season), amount)
        return amount

    def save(self) -> None:
        given = self.cleaned_data
        _add(
            self.season.pot_entries,
            limits.MOST_POT_ENTRIES,
            amount=given["amount"] * given["direction"],
            date=given["date"],
            note=given["note"],
        )


class CarryOverForm(PlainForm):
    """One line, in the pot that gets the money, so that removing it gives the money back."""

    to = forms.TypedChoiceField(label=_("Carry what is left over to"), coerce=int)

    def __init__(self, season: Season, data: Any = None) -> None:
        self.season = season
        super().__init__(data)
        others = [one for one in seasons.latest_first(season.club) if one != season]
        field: Any = self.fields["to"]
        field.choices = [(one.pk, one.name) for one in others]

    def save(self) -> None:
        if (left := seasons.pot_of(self.season)) > 0:
            to = self.season.club.seasons.kept().get(pk=self.cleaned_data["to"])
            note = _("Carried over from %(season)s") % {"season": self.season.name}
            line = {"amount": left, "date": timezone.localdate(), "note": note}
            _add(to.pot_entries, limits.MOST_POT_ENTRIES, carried_from=self.season, **line)
