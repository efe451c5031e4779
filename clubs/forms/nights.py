"""A night that is typed in or put right: its details, and a page of its results."""

from collections import Counter
from hashlib import sha256
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms import model_to_dict
from django.utils.translation import gettext_lazy as _

from blindup.common.fields import CheckboxInput, WholeNumberField
from blindup.common.forms import EditForm
from blindup.common.problems import Problem, gettext_noop
from clock.game.floor.names import same_name_key
from clubs import limits, scores, seasons
from clubs.adjustments import follow_players
from clubs.bulk import replace_results
from clubs.forms.fields import AmountField, DateField, NameField, SeasonField, offer_today
from clubs.forms.results import ROWS_ON_A_PAGE, ResultRows, has_typing
from clubs.members import Directory
from clubs.models import Night, Result
from structure.planning.settings import MOST_PLAYERS

# Changing one of these says that the game's own figures are wrong.
_FROM_THE_GAME = ("buy_in", "cut", "players")


class NightForm(EditForm):
    asks_for_players = False

    date = DateField(label=_("Date"))
    season = SeasonField()
    name = NameField(label=_("Name (optional)"), required=False)
    weight = forms.TypedChoiceField(
        label=_("It counts"),
        choices=[(1, _("Once")), (2, _("Double")), (0, _("Not at all"))],
        coerce=int,
    )
    buy_in = AmountField(label=_("Buy-in"))
    players = WholeNumberField(
        label=_("Players"),
        help_text=_("Only if more played than are listed."),
        max_value=MOST_PLAYERS,
        required=False,
    )
    cut = AmountField(label=_("Cut from the prize pool"))
    cut_is_for_pot = forms.BooleanField(
        label=_("The cut goes to the season pot"), required=False, widget=CheckboxInput
    )
    keeps_points = forms.BooleanField(
        label=_("Keep the points that came with this night"),
        help_text=_("Without the tick it is scored the season’s way."),
        required=False,
        widget=CheckboxInput,
    )
    # A digest of who stood in which row when the page was drawn, to refuse edits to rows that have
    # moved since. For a new night it is random, and identifies the page.
    shown = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, night: Night, page: int = 0, data: Any = None) -> None:
        self.night = night
        stored = night.results.select_related("member").order_by("place", "pk") if night.pk else []
        self._stored: list[Result] = list(stored)
        self.pages = range(max(1, -(-len(self._stored) // ROWS_ON_A_PAGE)))
        page, shown = min(page, self.pages[-1]), self._shown()
        if night.pk and data and data.get("shown") != shown and not has_typing(data):
            data = ResultRows(night, self._stored, page, None).in_place_of_those_in(data)
            data["shown"] = shown
        self.rows = ResultRows(night, self._stored, page, data)
        initial = model_to_dict(night, [name for name in self.base_fields if name != "season"])
        super().__init__(data, initial=initial | {"shown": shown}, is_stored=bool(night.pk))
        if not night.pk:
            offer_today(self)
        fields: Any = self.fields
        if night.pk and not night.date:
            fields["date"].required = False
        fields["season"].offer(night.club, night.season if night.season_id else None)
        fields["season"].disabled = fields["weight"].disabled = night.is_final
        if not (night.pk and night.has_own_points):
            del self.fields["keeps_points"]

    def clean(self) -> None:
        if self.night.pk and self.data.get("shown") != self.initial["shown"]:
            text = _("This night has changed since the page was opened. Open it again.")
            raise ValidationError(text, "stale")
        if not self.rows.is_valid():
            raise ValidationError(_("Correct the results that are marked."), "rows")
        self._directory = Directory(self.night.club)
        self._results = self.rows.results(self._directory, self.cleaned_data.get("buy_in", 0))
        if not self._results:
            raise ValidationError(_("A night needs at least one result."), "empty")
        if not (self.errors or self.cleaned_data["date"] or self.cleaned_data["name"]):
            self.add_error("name", _("A night without a date needs a name."))
        self._check_members()
        self._check_last_place()
        if self.rows.changes("place"):
            self._check_ties()
        if 0 < (self.cleaned_data.get("players") or 0) < len(self._results):
            self.add_error("players", _("More players than this are listed."))

    def save(self) -> Night:
        if not self.night.pk:
            return self._store()
        with seasons.not_overdrawing(self.night.season):
            return self._store()

    def _store(self) -> Night:
        night, given = self.night, dict(self.cleaned_data)
        if not night.pk:
            night.identity = self._identity()
        more = len(self._results) - len(self._stored)
        limits.check_room(night.club, nights=int(not night.pk), results=more)
        given |= {"season": seasons.chosen_or_new(night.club, given["season"])}
        given |= {"players": given["players"] or None}
        del given["shown"]
        if self.rows.changes() or any(given[one] != getattr(night, one) for one in _FROM_THE_GAME):
            night.edited = night.finished = True
        for name, value in given.items():
            setattr(night, name, value)
        night.save()
        night.mark_worked_on()
        night.adjustments.update(season=night.season)
        self._store_results()
        scores.rescore([night])
        return night

    def _identity(self) -> str:
        """One page may store several nights, but only one for each date."""
        identity = f"typed:{_digest(self.cleaned_data['shown'], self.cleaned_data['date'])}"
        if self.night.club.nights.filter(identity=identity).exists():
            text = gettext_noop(
                "This page has already stored a night on this date. Edit that night,"
                " or open a new page for another."
            )
            raise Problem("stored", text)
        return identity

    def _store_results(self) -> None:
        night = self.night
        for result in self._results:
            member = result.member
            if member and not member.pk:
                result.member = self._directory.find_or_add(member.name, came_with=night)
        follow_players(night, self._results, by="pk")
        for result in self._results:
            result.pk, result.night = None, night
        replace_results(night, self._results)

    def _check_members(self) -> None:
        named = [result.member for result in self._results if result.member]
        counts = Counter(member.pk or same_name_key(member.name) for member in named)
        for member in named:
            if counts[member.pk or same_name_key(member.name)] > 1:
                raise ValidationError(_("%(name)s is listed twice."), "twice", {"name": member})

    def _check_last_place(self) -> None:
        """The last place is the size of the field, so 66 for 6 would change everyone's points."""
        listed = len(self._results)
        known = [listed, self.cleaned_data.get("players") or 0]
        field = max(known + [result.place or 0 for result in self._stored])
        beyond = {row: place for row in self.rows if (place := row.typed_place or 0) > field}
        for row in beyond:
            row.add_error("place", _("Is this right?"))
        if beyond:
            self.asks_for_players = True
            text = _("Only %(listed)s are listed. If %(place)s played, enter that under “Players”.")
            raise ValidationError(text, "beyond", {"listed": listed, "place": max(beyond.values())})

    def _check_ties(self) -> None:
        tied = Counter(result.place for result in self._results if result.place)
        for place, count in sorted(tied.items()):
            if any(place + step in tied for step in range(1, count)):
                text = _("%(count)s players share place %(place)s, so the next place is %(next)s.")
                figures = {"count": count, "place": place, "next": place + count}
                raise ValidationError(text, "tie", figures)

    def _shown(self) -> str:
        if not self.night.pk:
            return self.night.identity
        return _digest([(one.member_id, one.player_id, one.place) for one in self._stored])


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]
