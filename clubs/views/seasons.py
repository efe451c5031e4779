"""The secretary's pages for a season: its scoring, its adjustments and its pot."""

from dataclasses import dataclass
from functools import partial
from itertools import zip_longest

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from blindup.common import formats
from clubs import scores, seasons
from clubs.changes import changing
from clubs.forms.seasons import (
    AdjustmentForm,
    CarryOverForm,
    PotEntryForm,
    SeasonForm,
    with_own_points,
)
from clubs.models import Adjustment, Club
from clubs.rules.points import decimals_needed
from clubs.rules.scoring import points_by_place
from clubs.views.editing import number_in, submit
from clubs.views.guards import secretary_page, show

FIELD_SIZES = (6, 10, 20, 50)
PLACES_SHOWN = 10


@dataclass(frozen=True, slots=True)
class _Preview:
    """Points by place for each of the field sizes, and for the last place."""

    places: list[tuple[int | None, ...]]
    last: list[int]
    decimals: int
    fault: str
    sizes: tuple[int, ...] = FIELD_SIZES


@secretary_page
def scoring(request: HttpRequest, club: Club, season_id: int = 0) -> HttpResponse:
    def build(data: QueryDict | None) -> SeasonForm:
        known = club.seasons.kept().get(pk=season_id) if season_id else None
        return SeasonForm(known or seasons.next_season(club), data)

    if "preview" in request.POST:
        form, saved = build(request.POST), None
    else:
        form, saved = submit(request, club, build, SeasonForm.save, SeasonForm.work_out)
    if saved:
        return redirect(saved)
    own_points = with_own_points(form.season).kept().count() if season_id else 0
    context = {
        "form": form,
        "season": form.season,
        "preview": _preview(form),
        "own_points": own_points,
    }
    return show(request, club, "clubs/scoring.html", context)


def _preview(form: SeasonForm) -> _Preview | None:
    if set(form.errors) - {"name", "best", "least_nights", "missed"}:
        return None
    chosen = scores.scoring_of(form.filled() if form.is_bound else form.season)
    columns = [points_by_place(chosen, players) for players in FIELD_SIZES]
    places = list(zip_longest(*(column.points[:PLACES_SHOWN] for column in columns)))
    decimals = decimals_needed(points for column in columns for points in column.points)
    fault = next((formats.explain(column.fault) for column in columns if column.fault), "")
    return _Preview(places, [column.points[-1] for column in columns], decimals, fault)


@secretary_page
def adjustments(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    season, night_id = club.seasons.kept().get(pk=season_id), number_in(request, "night")

    def build(data: QueryDict | None) -> AdjustmentForm:
        held = club.seasons.kept().get(pk=season_id)
        return AdjustmentForm(held, held.nights.kept().get(pk=night_id) if night_id else None, data)

    form, _nothing = submit(request, club, build, AdjustmentForm.save)
    if form.is_valid():
        return redirect(request.get_full_path())
    made = season.adjustments.filter(night=form.night).select_related("member")
    context = {"form": form, "season": season, "night": form.night, "adjustments": made}
    return show(request, club, "clubs/adjustments.html", context)


@secretary_page
@require_POST
def remove_adjustment(request: HttpRequest, club: Club, adjustment_id: int) -> HttpResponse:
    with changing(club):
        adjustment = Adjustment.objects.filter(season__club=club, pk=adjustment_id).first()
        if adjustment is None:
            return redirect(club)
        adjustment.delete()
        if adjustment.night:
            adjustment.night.mark_worked_on()
            scores.rescore([adjustment.night])
    query = {"night": adjustment.night_id} if adjustment.night_id else None
    return redirect(
        reverse("clubs:adjustments", args=[club.code, adjustment.season_id], query=query)
    )


@secretary_page
def pot(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    season = club.seasons.kept().get(pk=season_id)
    form, carrying = PotEntryForm(season, pays_out="out" in request.GET), CarryOverForm(season)
    if "to" in request.POST:
        carrying, _nothing = submit(
            request, club, partial(CarryOverForm, season), CarryOverForm.save
        )
    elif request.method == "POST":
        form, _nothing = submit(request, club, partial(PotEntryForm, season), PotEntryForm.save)
    if form.is_valid() or carrying.is_valid():
        # One payment out is mostly followed by another.
        return redirect(request.path + ("?out" if request.POST.get("direction") == "-1" else ""))
    context = {
        "form": form,
        "season": season,
        "pot": seasons.pot_of(season),
        "cuts": season.nights.played().filter(cut_is_for_pot=True).exclude(cut=0),
        "entries": season.pot_entries.order_by("date", "pk"),
        "final": seasons.final_of(season),
        "carried_over": seasons.carried_out_of(season).select_related("season"),
        "carrying": carrying,
    }
    return show(request, club, "clubs/pot.html", context)


@secretary_page
@require_POST
def remove_pot_entry(
    request: HttpRequest, club: Club, season_id: int, entry_id: int
) -> HttpResponse:
    with changing(club):
        season = club.seasons.get(pk=season_id)
        if entry := season.pot_entries.filter(pk=entry_id).first():
            entry.delete()
            if entry.amount > 0:
                seasons.check_not_overdrawn(season)
    return redirect("clubs:pot", club.code, season_id)
