"""Deleting a night or a season, and restoring it. The route's one id says which it is."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from clubs import deleting, seasons
from clubs.changes import changing
from clubs.models import Club, Night, Season
from clubs.views.guards import secretary_page


@secretary_page
@require_POST
def delete(request: HttpRequest, club: Club, **ids: int) -> HttpResponse:
    with changing(club):
        found = _find(club, **ids)
        if isinstance(found, Night):
            with seasons.not_overdrawing(found.season):
                deleting.delete(found)
        else:
            # A season takes its whole pot with it.
            seasons.check_passed_nothing_on(found)
            deleting.delete(found)
    return redirect(reverse("clubs:settings", args=[club.code], fragment="deleted"))


@secretary_page
@require_POST
def restore(request: HttpRequest, club: Club, **ids: int) -> HttpResponse:
    # `changing` begins by forgetting what is too old to restore.
    with changing(club):
        found = _find(club, **ids)
        season = found.season if isinstance(found, Night) else found
        season_comes_back = season.deleted_at is not None
        deleting.restore(found)
        if isinstance(found, Night):
            seasons.check_final(found)
        if season_comes_back:
            for source in club.seasons.kept().filter(carried_over__season=season):
                seasons.check_not_overdrawn(source)
    return redirect(found)


def _find(club: Club, night_id: int = 0, season_id: int = 0) -> Night | Season:
    nights = club.nights.but_replaced()
    return nights.get(pk=night_id) if night_id else club.seasons.get(pk=season_id)
