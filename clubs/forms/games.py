from copy import deepcopy
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import problems_as_errors
from blindup.common.forms import PlainForm
from clock.forms.fields import GameNameField, PhonesField, validate_distinct
from clock.models import Game
from clubs import members, seasons, setups
from clubs.dates import replies, schedule
from clubs.forms.fields import MemberNamesField, NameField, SeasonField, check_commas
from clubs.games import linking, tv
from clubs.models import Club, SetUp
from payouts.rules.terms import CUT_GOES_TO
from structure.fields import ZoneField
from structure.page_form import PagePlanForm

FEWEST_PLAYERS = 2
LONGEST_QUERY = 200_000


class CutForm(PlainForm):
    """A house's share must not end up in the season pot just because nobody was asked."""

    cut_to = forms.ChoiceField(
        label=_("Where does the cut go?"),
        choices={key: _(cast(str, words)) for key, words in CUT_GOES_TO.options.items()},
        initial="season",
        required=False,
        widget=forms.RadioSelect,
    )


class TonightForm(CutForm):
    setup = forms.TypedChoiceField(label=_("Set-up"), coerce=int, required=False)
    season = SeasonField()
    name = GameNameField(label=_("Name of the game (optional)"), required=False)
    members = forms.TypedMultipleChoiceField(
        label=_("Who is playing?"),
        help_text=_("Or tick nobody, and enter them as they arrive."),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": _("The members have changed. Check the ticks.")},
    )
    newcomers = MemberNamesField(
        label=_("Newcomers"),
        help_text=_("One name on each line. They become members."),
        required=False,
        validators=[validate_distinct],
        widget=forms.Textarea({"rows": 2}),
    )
    phones = PhonesField()
    tz = ZoneField(required=False, widget=forms.HiddenInput)

    def __init__(self, club: Club, data: Any = None, *, ticks: bool = True) -> None:
        super().__init__(data, initial={"phones": club.phones})
        self.club = club
        self.setups = {setup.pk: setup for setup in setups.latest_first(club)}
        self.date = schedule.next_date(club)
        coming = members.by_name(replies.seated(self.date))
        self._names = {one.pk: one.name for one in (*coming, *members.regulars_first(club))}
        self.ticked = [member.pk for member in coming if ticks]
        fields: Any = self.fields
        fields["setup"].choices = [*self.setups.items(), (0, _("The planner’s usual game"))]
        fields["setup"].initial = (self.date and self.date.setup_id) or next(iter(self.setups), 0)
        fields["members"].initial = self.ticked
        fields["members"].choices = list(self._names.items())
        fields["season"].offer(club)
        self._unasked = list(filter(setups.has_unasked_cut, self.setups.values()))
        question = fields.pop("cut_to")
        for setup in self._unasked:
            fields[f"cut_to_{setup.pk}"] = own = deepcopy(question)
            own.label = f"{setup.name} · {question.label}"
        if not self._names:  # All of a new club's players are typed here.
            fields["newcomers"].widget.attrs["rows"] = 8

    def clean_newcomers(self) -> Any:
        with problems_as_errors():
            check_commas(self.data.get("newcomers", ""), members.Directory(self.club))
        return self.cleaned_data["newcomers"]

    def clean(self) -> None:
        # A browser may know a zone that this server does not, and nobody can correct that.
        self.errors.pop("tz", None)
        if self.errors:
            return
        self.names = self._players()
        # With too few names, the set-up says how many are expected at the door.
        players = len(self.names) if len(self.names) >= FEWEST_PLAYERS else None
        for setup in self._unasked:
            if answer := self.cleaned_data.get(f"cut_to_{setup.pk}"):
                setup.query += f"&cut_to={answer}"
        self.setup_used: SetUp | None = self.setups.get(self.cleaned_data["setup"])
        zone = self.cleaned_data.get("tz") or ""
        self._plan = setups.plan_form(self.club, self.setup_used, players, zone)
        if not self._plan.is_valid():
            self.add_error("setup", faults_of(self._plan))

    @property
    def cut_questions(self) -> list[forms.BoundField]:
        """One for each set-up, since one's cut may be the season's and another's a cause's."""
        return [self[f"cut_to_{setup.pk}"] for setup in self._unasked]

    def save(self) -> Game:
        given = self.cleaned_data
        for setup in self._unasked:
            setup.save(update_fields=["query"])
        self.club.setups.filter(pk=given["setup"] or 0).update(used_at=timezone.now())
        season = seasons.chosen_or_new(self.club, given["season"])
        name = given["name"] or self.club.name
        phones = given["phones"]
        Club.objects.filter(pk=self.club.pk).update(phones=phones)
        game = linking.start(season, self._plan.plan(), name=name, names=self.names, phones=phones)
        tv.apply_look(self.setup_used, game)
        return game

    def _players(self) -> list[str]:
        """A member who is typed in as a newcomer plays once, under the club's name for them."""
        directory = members.Directory(self.club)
        typed = (str(directory.find(name) or name) for name in self.cleaned_data["newcomers"])
        ticked = (self._names[member] for member in self.cleaned_data["members"])
        return list(dict.fromkeys([*ticked, *typed]))


def faults_of(plan: PagePlanForm) -> list[str]:
    return [f"{field.label}: {error}" for field in plan for error in field.errors] + [
        str(error) for error in plan.non_field_errors()
    ]


class SetUpForm(PlainForm):
    name = NameField(label=_("Name of this set-up"))
    address = forms.CharField(
        label=_("The planner’s address"),
        help_text=_("Plan the game, then copy the address from the browser’s bar."),
        max_length=LONGEST_QUERY,
        widget=forms.TextInput({"autocomplete": "off", "inputmode": "url"}),
    )

    def clean_address(self) -> dict[str, str]:
        _page, mark, query = self.cleaned_data["address"].partition("#")[0].partition("?")
        fields = setups.fields_of(query)
        if not mark or (query and not fields):
            raise ValidationError(_("That is not the address of a plan."), "address")
        if not (plan := PagePlanForm(fields)).is_valid():
            raise ValidationError(faults_of(plan))
        if fields.get("cut_to") == "season":  # Every plan says that, unasked.
            del fields["cut_to"]
        return fields
