"""A season's final: the secretary's two pages, and starting it from a script."""

from collections.abc import Container
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from pydantic import BaseModel

from blindup.common.json_bodies import Rejected, read_body
from blindup.hosting.rates import NEW_GAMES
from blindup.hosting.view_limits import limited
from clock.game import inputs
from clock.game.state import Final
from clock.models import Game
from clock.tv import pairing
from clock.views import api as games
from clock.views.guards import enter_as_admin
from clubs import seasons
from clubs.changes import changing
from clubs.display.finals import stacks_of
from clubs.forms.finals import FinalRulesForm, StartFinalForm
from clubs.games import finals
from clubs.members import Directory
from clubs.models import Club, Season
from clubs.views.editing import submit
from clubs.views.guards import secretary_page, show


@secretary_page
def rules(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    def build(data: QueryDict | None) -> FinalRulesForm:
        return FinalRulesForm(club.seasons.kept().get(pk=season_id), data)

    if "none" in request.POST:
        with changing(club):
            club.seasons.filter(pk=season_id).update(final=None)
        return redirect("clubs:season", club.code, season_id)
    form, saved = submit(request, club, build, FinalRulesForm.save)
    if saved:
        return redirect(saved)
    return show(request, club, "clubs/final_rules.html", {"form": form, "season": form.season})


@limited(makes=NEW_GAMES)
@secretary_page
def start(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    def build(data: QueryDict | None) -> StartFinalForm:
        return StartFinalForm(club.seasons.kept().get(pk=season_id), data)

    form, game = build(request.POST or None), None
    if night := finals.under_way(form.season):
        return redirect(night)
    if form.season.final is None:
        return redirect("clubs:final-rules", club.code, season_id)
    if not form.is_redrawn:
        form, game = submit(request, club, build, StartFinalForm.save)
    if game:
        pairing.note_start(request, game)
        return enter_as_admin(game)
    context = {
        "form": form,
        "season": form.season,
        "unfinished": form.season.nights.unfinished().filter(is_final=False),
    }
    return show(request, club, "clubs/final.html", context)


class OwnStack(BaseModel):
    player: inputs.Name
    chips: inputs.BoughtChips


class FinalChoices(BaseModel):
    """What `POST /api/games` takes for a final, beside the fields of any game."""

    absent: inputs.Names = ()
    stacks: list[OwnStack] = []
    from_pot: inputs.Money | None = None


def final_from_json(request: HttpRequest, season: Season | None, body: dict[str, Any]) -> Game:
    """Still to be linked to its season."""
    if season is None or season.final is None:
        raise Rejected(400, _("This season has no final."), field="final")
    if body.get("names"):
        raise Rejected(400, _("A final’s players come from the standings."), field="names")
    chosen, pot = read_body(request, FinalChoices), finals.pot_to_play_for(season)
    stacks = _stacks_by_name(season, chosen)
    from_pot = pot if chosen.from_pot is None else chosen.from_pot
    finals.check_can_start(season, len(stacks))
    seasons.check_holds(season, pot, from_pot)
    fields = {**finals.FREEZEOUT, **body, "currency": season.club.currency}
    return games.game_from_json(
        request,
        fields
        | {
            "names": list(stacks),
            "force": True,
            "door": False,
            "name": body.get("name") or finals.name_of(season),
        },
        lambda planned: finals.planner_fields(planned, stacks.values(), from_pot),
        Final(list(stacks.values()), from_pot),
    )


def _stacks_by_name(season: Season, chosen: FinalChoices) -> dict[str, int]:
    directory = Directory(season.club)

    def member_called(name: str, field: str, among: Container[int]) -> int:
        if (member := directory.find(name)) is None or member.pk not in among:
            raise Rejected(400, _("%(name)s is not in the final.") % {"name": name}, field=field)
        return member.pk

    stacks = stacks_of(
        season, {member_called(one, "absent", directory.by_id) for one in chosen.absent}
    )
    stacks |= {member_called(one.player, "stacks", stacks): one.chips for one in chosen.stacks}
    return {directory.by_id[member].name: chips for member, chips in stacks.items()}
