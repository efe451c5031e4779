"""Tonight's game, its set-ups and their TV looks, and adding another game to a club."""

from functools import partial
from uuid import uuid4

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from blindup.common import formats, redrawing
from blindup.common.problems import Problem
from blindup.hosting.rates import NEW_GAMES
from blindup.hosting.view_limits import limited
from clock.game.commands import read_command
from clock.game.rights import HOST
from clock.models import Game
from clock.storage import writer
from clock.tv import pairing
from clock.views.guards import admin_page, enter_as_admin, find_game
from clubs import access, limits, seasons, setups
from clubs.changes import changing, create_club
from clubs.forms.club import ClubForm
from clubs.forms.games import CutForm, SetUpForm, TonightForm
from clubs.games import linking, tv
from clubs.models import Club, Night
from clubs.views.editing import submit
from clubs.views.finding import known_clubs
from clubs.views.guards import new_key_page, secretary_page, show


@limited(makes=NEW_GAMES)
@secretary_page
def tonight(request: HttpRequest, club: Club) -> HttpResponse:
    build = partial(TonightForm, club, ticks="door" not in request.GET)
    form, game = submit(request, club, build, TonightForm.save)
    if game:
        pairing.note_start(request, game)
        return enter_as_admin(game)
    context = {"form": form, "unfinished": club.nights.unfinished()}
    return show(request, club, "clubs/tonight.html", context)


@secretary_page
def all_setups(request: HttpRequest, club: Club) -> HttpResponse:
    form, kept = submit(
        request,
        club,
        SetUpForm,
        lambda form: setups.keep(club, form.cleaned_data["name"], form.cleaned_data["address"]),
    )
    if kept:
        return redirect(request.path)
    context = {"form": form, "setups": setups.latest_first(club)}
    return show(request, club, "clubs/setups.html", context)


@secretary_page
@require_POST
def delete_setup(request: HttpRequest, club: Club, setup_id: int) -> HttpResponse:
    with changing(club):
        club.setups.filter(pk=setup_id).delete()
    return redirect("clubs:setups", club.code)


@limited(makes=limits.NEW_CLUBS)
@admin_page
def add_to_a_club(request: HttpRequest, game: Game) -> HttpResponse:
    """Only for someone who is both the game's host and the club's secretary."""
    if (night := linking.night_of(game)) and not night.is_deleted:
        return redirect(night.club)
    clubs = [club for club in known_clubs(request) if access.is_secretary(request, club)]
    starts_one = request.method == "POST" and "club" not in request.POST
    initial = {"name": game.name, "currency": game.state.settings.currency}
    form, refusal = ClubForm(request.POST if starts_one else None, initial=initial), None
    try:
        if form.is_valid():
            with transaction.atomic():
                club, key = create_club(**form.cleaned_data)
                _add(request, game, club, 0)
            return new_key_page(request, club, key)
        for club in clubs:
            if request.POST.get("club") == club.code:
                return redirect(_add(request, game, club, _season_chosen(request, club)))
    except Problem as problem:
        refusal = formats.explain(problem)
    copied = Night.objects.kept().filter(identity=linking.identity_of(game), club__in=clubs)
    context = {
        "game": game,
        "form": form,
        "refusal": refusal,
        "cut_form": _cut_form(game, "new"),
        "clubs": [
            (
                club,
                seasons.on_offer(club),
                _season_chosen(request, club),
                copied.filter(club=club).first(),
                _cut_form(game, club.code),
            )
            for club in clubs
        ],
    }
    status = 400 if form.errors or refusal else 200
    return render(request, "clubs/game/add.html", context, status=status)


def _season_chosen(request: HttpRequest, club: Club) -> int:
    offered = {str(pk): pk for pk, _name in seasons.on_offer(club)}
    sent = request.POST or redrawing.current.get().sent
    return offered.get(sent.get(f"season-{club.code}", ""), next(iter(offered.values())))


def _cut_form(game: Game, place: str) -> CutForm | None:
    terms = game.state.settings
    form = CutForm(auto_id=f"{place}-%s", initial={"cut_to": terms.cut_to})
    return form if terms.has_cut else None


def _add(request: HttpRequest, game: Game, club: Club, season_id: int) -> Night:
    """A club's first game becomes its first set-up."""
    answer = CutForm(request.POST)
    if answer.is_valid() and answer.cleaned_data["cut_to"] not in ("", game.state.settings.cut_to):
        sent = {"id": uuid4().hex, "type": "set_terms", **answer.cleaned_data}
        writer.execute(game, read_command(sent), HOST)
    with linking.holding(game, club) as latest:
        if not club.setups.exists():
            tv.keep_as_setup(club, latest)
        return linking.link(latest, seasons.chosen_or_new(club, season_id))


@secretary_page
@require_POST
def keep_look(request: HttpRequest, club: Club) -> HttpResponse:
    """A club that has no set-up gets its first from the game."""
    game, chosen = find_game(request.POST.get("game", "")), request.POST.get("setup", "")[:18]
    night = linking.night_of(game) if game else None
    if game is None or night is None or night.club != club or (chosen and not chosen.isdecimal()):
        raise Http404
    with changing(club):
        if setup := club.setups.get(pk=int(chosen)) if chosen else club.setups.first():
            tv.keep_look(setup, game)
        else:
            tv.keep_as_setup(club, game)
    return redirect(reverse("clock:screen", args=[game.code], query={"saved": "club"}))
