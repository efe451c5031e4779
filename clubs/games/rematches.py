"""“Play again”, after a club's game, makes another night of that club."""

from django import forms
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from blindup.common import redrawing
from blindup.common.forms import PlainForm
from blindup.common.problems import Problem, gettext_noop
from clock.access import admin_codes
from clock.models import Game
from clubs import access, seasons
from clubs.games import linking
from clubs.models import Night

_OUTSIDE = "none"


class _SeasonForm(PlainForm):
    def __init__(self, night: Night, request: HttpRequest) -> None:
        sent = request.POST or redrawing.current.get().sent
        super().__init__({"season": sent.get("season", night.season_id)})
        kept = [(season.pk, season.name) for season in seasons.latest_first(night.club)]
        self.fields["season"] = forms.ChoiceField(
            label=_("Season in %(club)s") % {"club": night.club.name},
            choices=[*kept, (_OUTSIDE, _("None: outside the club"))],
        )


def addition(game: Game, request: HttpRequest, place: str, **_signal: object) -> str | None:
    """The start page says where the results of the game that follows this one will go."""
    if place != "again" or (night := _kept_night(game)) is None:
        return None
    form = _SeasonForm(night, request) if _may_add(request, game, night) else None
    return render_to_string("clubs/game/again.html", {"form": form})


def after_repeating(game: Game, earlier: Game, request: HttpRequest, **_signal: object) -> None:
    chosen, night = request.POST.get("season"), _kept_night(earlier)
    if chosen == _OUTSIDE:
        return
    if night and _may_add(request, earlier, night):
        with linking.holding(game, night.club) as latest:
            form = _SeasonForm(night, request)
            if form.is_valid():
                season = night.club.seasons.get(pk=form.cleaned_data["season"])
                linking.link(latest, season, earlier=night)
                return
    if chosen:
        raise Problem("stale", gettext_noop("That season can no longer be chosen from here."))


def _kept_night(game: Game) -> Night | None:
    night = linking.night_of(game)
    return None if night is None or night.is_deleted else night


def _may_add(request: HttpRequest, earlier: Game, night: Night) -> bool:
    """Whoever stands in for the secretary as host may play a second game."""
    return admin_codes.is_admin(request, earlier) or access.is_secretary(request, night.club)
