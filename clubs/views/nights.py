"""A club's nights: reading them, typing one in, and putting one right."""

from django.db.models import Count, Prefetch, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.hosting.view_limits import limited
from clock.models import Game
from clock.views.guards import enter_as_admin
from clubs import scores, seasons
from clubs.changes import changing
from clubs.forms.nights import NightForm
from clubs.games import disputes, linking, results
from clubs.members import Directory, by_name
from clubs.models import Club, Night, Result
from clubs.rules.points import decimals_needed
from clubs.views.editing import number_in, submit
from clubs.views.guards import club_page, secretary_page, show


@limited(costly=True)
@club_page
def nights(request: HttpRequest, club: Club) -> HttpResponse:
    kept, wanted = seasons.latest_first(club), number_in(request, "season")
    season = next((one for one in kept if one.pk == wanted), next(iter(kept), None))
    listed = with_winners(club.nights.kept().filter(season=season))
    return show(
        request, club, "clubs/nights.html", {"season": season, "seasons": kept, "nights": listed}
    )


def with_winners(nights: QuerySet[Night]) -> QuerySet[Night]:
    """Latest first."""
    winners = Result.objects.filter(place=1).exclude(member=None).select_related("member")
    return (
        nights.annotate(listed=Count("results"))
        .prefetch_related(Prefetch("results", winners, "winners"))
        .order_by(*Night._meta.ordering or ())
        .reverse()
    )


@club_page
def night(request: HttpRequest, club: Club, night_id: int) -> HttpResponse:
    night = club.nights.kept().get(pk=night_id)
    game = linking.game_of(night)
    if game and not night.finished:
        listed = results.read(night, game.state, Directory(club))
    else:
        listed = list(night.results.best_first().select_related("member"))
    context = {
        **night_context(night, listed),
        "game": game,
        "game_has_moved_on": game and night.edited and game.version > night.game_version,
        "is_now_readable": scores.now_readable(night) is not None,
        "adjustments": night.adjustments.select_related("member"),
    }
    return show(request, club, "clubs/night.html", context)


def night_context(night: Night, listed: list[Result]) -> dict[str, object]:
    return {
        "night": night,
        "results": listed,
        "field": max(len(listed), night.players or 0),
        "decimals": decimals_needed(result.points for result in listed),
        "has_money": night.finished and any(result.spent or result.won for result in listed),
        "fault": scores.explain_fault(night),
    }


@secretary_page
def edit(request: HttpRequest, club: Club, night_id: int = 0) -> HttpResponse:
    page = number_in(request, "page")
    if request.method == "GET" and night_id:
        linking.catch_up(club.nights.kept().get(pk=night_id))

    def build(data: QueryDict | None) -> NightForm:
        if night_id:
            return NightForm(club.nights.kept().get(pk=night_id), page, data)
        opened_from = club.seasons.kept().filter(pk=number_in(request, "season"))
        season_id = opened_from.values_list("pk", flat=True).first()
        return NightForm(Night(club=club, season_id=season_id), page, data)

    if wants_more := "more" in request.POST:
        form, saved = build(build(request.POST).rows.with_more(request.POST)), None
    else:
        form, saved = submit(request, club, build, NightForm.save)
    if saved:
        return redirect(saved)
    context = {
        "form": form,
        "night": form.night,
        "page": page,
        "wants_more": wants_more,
        "members": by_name(club.members.named()),
        "follows_a_game": night_id and not form.night.edited and form.night.games.exists(),
    }
    return show(request, club, "clubs/edit_night.html", context)


@secretary_page
@require_POST
def count_as_it_stands(request: HttpRequest, club: Club, night_id: int) -> HttpResponse:
    night = club.nights.kept().get(pk=night_id)
    linking.catch_up(night)
    with changing(club):
        if "score" in request.POST:
            scores.let_formula_count(club.nights.kept().get(pk=night_id))
        elif night.results.count() > 1:  # Whoever came alone has won nothing.
            club.nights.filter(pk=night_id).update(finished=True)
    return redirect(night)


@secretary_page
@require_POST
def follow_again(request: HttpRequest, club: Club, night_id: int) -> HttpResponse:
    night = club.nights.kept().get(pk=night_id)
    with linking.holding(_game_of(night), club) as game:
        night.refresh_from_db()
        results.store(night, game)
    return redirect(night)


@secretary_page
@require_POST
def answer_dispute(request: HttpRequest, club: Club, night_id: int) -> HttpResponse:
    night = club.nights.kept().get(pk=night_id)
    disputes.answer(night, take="take" in request.POST, about=request.POST.get("game", ""))
    return redirect(night)


@secretary_page
@require_POST
def host(request: HttpRequest, club: Club, night_id: int) -> HttpResponse:
    """The key runs the club's games from any device."""
    return enter_as_admin(_game_of(club.nights.kept().get(pk=night_id)))


def _game_of(night: Night) -> Game:
    if game := linking.game_of(night):
        return game
    raise Problem("no_game", _("This night’s game has gone. Its results so far are kept."))
