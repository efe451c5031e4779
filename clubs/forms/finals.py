"""A season's final: its rules, and starting it."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from blindup.common import formats
from blindup.common.fields import CheckboxInput, WholeNumberField, problems_as_errors
from blindup.common.forms import EditForm
from clock.forms.fields import PhonesField
from clock.game.state import Final
from clock.models import Game
from clock.storage import writer
from clubs import limits, seasons, setups
from clubs.display.finals import stacks_of
from clubs.forms.fields import AmountField
from clubs.forms.games import faults_of
from clubs.games import finals, tv
from clubs.models import Season, SetUp
from payouts.rules.charges import MOST_CHIPS
from structure.fields import ZoneField
from structure.planning.settings import FEWEST_CHIPS, MOST_PLAYERS


def _chips(label: Any, **options: Any) -> WholeNumberField:
    return WholeNumberField(label=label, max_value=MOST_CHIPS, **options)


class FinalRulesForm(EditForm):
    top = WholeNumberField(
        label=_("Players who qualify"),
        help_text=_("Empty for everyone. Those who tie for the last seat all play."),
        min_value=finals.FEWEST_PLAYERS,
        max_value=MOST_PLAYERS,
        required=False,
    )
    least_nights = WholeNumberField(
        label=_("Nights to reach the final"), max_value=limits.MOST_NIGHTS, required=False
    )
    base = _chips(_("Chips for everyone"), min_value=FEWEST_CHIPS)
    per_point = _chips(_("More for each point"), required=False)
    per_win = _chips(_("More for each win"), required=False)
    per_rank = _chips(_("More for each rank above the last qualifier"), required=False)

    def __init__(self, season: Season, data: Mapping[str, Any] | None = None) -> None:
        self.season = season
        super().__init__(data, initial=season.final, is_stored=season.final is not None)

    def rules(self) -> dict[str, int]:
        return {name: value for name, value in self.cleaned_data.items() if value is not None}

    def save(self) -> Season:
        self.season.final, self.season.imported = self.rules(), None
        self.season.save(update_fields=["final", "imported"])
        return self.season


class StartFinalForm(EditForm):
    """A stack or a pot that the secretary left alone follows the club, however old the page."""

    setup = forms.TypedChoiceField(label=_("Set-up"), coerce=int, required=False)
    from_pot = AmountField(label=_("From the season pot"))
    is_free = forms.BooleanField(
        label=_("Free to enter, with no rebuys or add-on"), required=False, widget=CheckboxInput
    )
    phones = PhonesField()
    tz = ZoneField(required=False, widget=forms.HiddenInput)

    def __init__(self, season: Season, data: QueryDict | None = None) -> None:
        self.season, club, sent = season, season.club, data or QueryDict()
        named = {str(member.pk): member for member in club.members.named()}
        away = {*sent.getlist("absent"), sent.get("cannot_come")} - {sent.get("can_come")}
        self.absent = [member for key, member in named.items() if key in away]
        stacks = stacks_of(season, {member.pk for member in self.absent})
        self._players = {f"stack_{member}": named[str(member)] for member in stacks}
        self._setups = {setup.pk: setup for setup in setups.latest_first(club)}
        self.pot = finals.pot_to_play_for(season)
        initial: dict[str, Any] = dict(zip(self._players, stacks.values(), strict=True))
        self._is_stale = {key for key in sent if key.startswith("stack_")} != initial.keys()
        self.is_redrawn = "cannot_come" in sent or "can_come" in sent
        filled = sent.copy()
        for key in initial.keys() - sent.keys():
            filled[key] = formats.number(initial[key])
        initial |= {"from_pot": self.pot, "is_free": bool(self.pot), "phones": club.phones}
        initial["setup"] = next(iter(self._setups), 0)
        super().__init__(None if data is None else filled, initial=initial, is_stored=False)
        fields: Any = self.fields
        fields["setup"].choices = [*self._setups.items(), (0, _("The planner’s usual game"))]
        fields["from_pot"].show_hidden_initial = True
        for key, member in self._players.items():
            fields[key] = _chips(member.name, min_value=1, show_hidden_initial=True)

    @property
    def rows(self) -> list[tuple[int, forms.BoundField]]:
        return [(member.pk, self[key]) for key, member in self._players.items()]

    def clean_from_pot(self) -> Any:
        with problems_as_errors():
            seasons.check_holds(self.season, self.pot, self.cleaned_data["from_pot"])
        return self.cleaned_data["from_pot"]

    def clean(self) -> None:
        # A browser may know a zone that this server does not, and nobody can correct that.
        self.errors.pop("tz", None)
        if self.errors or self.is_redrawn:
            return
        given = self.cleaned_data
        if self._is_stale:
            raise forms.ValidationError(_("The qualifiers have changed. Check them."), "stale")
        self._stacks = {member.name: given[key] for key, member in self._players.items()}
        self._setup = self._setups.get(given["setup"])
        fields: Mapping[str, Any] = (
            setups.fields_of(self._setup.query) if self._setup else finals.FREEZEOUT
        )
        fields = {**fields, **(finals.FREE if given["is_free"] else {}), "tz": given.get("tz", "")}
        with problems_as_errors():
            finals.check_can_start(self.season, len(self._stacks))
            fields = finals.planner_fields(fields, self._stacks.values(), given["from_pot"])
        self._plan = setups.plan_form(
            self.season.club, SetUp(query=urlencode(fields)), tz=fields["tz"]
        )
        if not self._plan.is_valid():
            self.add_error("setup", faults_of(self._plan))

    def save(self) -> Game:
        game = writer.create(
            self._plan.plan(),
            admin_code=None,
            name=finals.name_of(self.season),
            names=list(self._stacks),
            phones=self.cleaned_data["phones"],
            final=Final(list(self._stacks.values()), self.cleaned_data["from_pot"]),
        )
        finals.link(game, self.season)
        tv.apply_look(self._setup, game)
        return game
