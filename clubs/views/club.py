"""Starting a club, its key and its settings."""

from functools import partial

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from blindup.common import formats
from blindup.hosting.view_limits import limited
from clock.access import admin_codes
from clubs import access, deleting, keys, limits, seasons
from clubs.changes import create_club, replace_key
from clubs.forms.club import ClubForm, DeleteClubForm, KeyForm, SettingsForm, SignInForm
from clubs.models import Club
from clubs.views.editing import submit
from clubs.views.finding import known_clubs
from clubs.views.guards import address_of, any_page, new_key_page, secretary_page, show


@never_cache
def mine(request: HttpRequest) -> HttpResponse:
    """Where the header leads, and the planner's link to a club's set-ups."""
    known = known_clubs(request)
    if known and request.GET.get("page") == "setups":
        own = (club for club in known if access.is_secretary(request, club))
        return redirect("clubs:setups", next(own, known[0]).code)
    return redirect(known[0] if len(known) == 1 else "clubs:index")


@limited(makes=limits.NEW_CLUBS)
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    form = _club_form(request, request.POST if request.method == "POST" else None)
    if form.is_valid():
        return new_key_page(request, *create_club(**form.cleaned_data))
    return _index_page(request, form, KeyForm())


@sensitive_post_parameters()
@never_cache
def open_by_key(request: HttpRequest) -> HttpResponse:
    """On another network a laptop has a new address, to which browsers send no cookies."""
    form = KeyForm(request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return _index_page(request, _club_form(request, None), form)
    response = redirect(club := form.cleaned_data["key"])
    access.sign_in(response, club)
    return response


def _club_form(request: HttpRequest, data: QueryDict | None) -> ClubForm:
    return ClubForm(data, initial={"currency": formats.usual_currency(request)})


def _index_page(request: HttpRequest, form: ClubForm, key_form: KeyForm) -> HttpResponse:
    context = {"form": form, "key_form": key_form, "clubs": known_clubs(request)}
    status = 400 if form.errors or key_form.errors else 200
    return render(request, "clubs/index.html", context, status=status)


@sensitive_post_parameters()
@any_page
def sign_in(request: HttpRequest, club: Club) -> HttpResponse:
    form = SignInForm(club, request.POST if request.method == "POST" else None)
    if not form.is_valid():
        return show(request, club, "clubs/sign_in.html", {"form": form})
    wanted, home = request.GET.get("next", ""), club.get_absolute_url()
    response = redirect(wanted if wanted.startswith(home) and wanted.isprintable() else home)
    access.sign_in(response, club)
    return response


@secretary_page
@require_POST
def sign_out(request: HttpRequest, club: Club) -> HttpResponse:
    response = redirect(club)
    access.sign_out(response, club)
    return response


@secretary_page
def settings(request: HttpRequest, club: Club) -> HttpResponse:
    form, is_saved = submit(
        request,
        club,
        lambda data: SettingsForm(data, initial=vars(Club.objects.get(pk=club.pk))),
        lambda form: Club.objects.filter(pk=club.pk).update(**form.cleaned_data),
    )
    if is_saved:
        return redirect(club)
    restorable = {"deleted_at__gte": deleting.cut_off()}
    context = {
        "form": form,
        "address": address_of(request, club),
        "seasons": seasons.latest_first(club),
        "deleted_seasons": club.seasons.filter(**restorable),
        "deleted_nights": club.nights.but_replaced().filter(**restorable).select_related("season"),
    }
    return show(request, club, "clubs/settings.html", context)


@secretary_page
def new_key(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        return show(request, club, "clubs/new_key.html", {"is_made": "made" in request.GET})
    hosted = [game.pk for game in keys.games_of(club) if admin_codes.has_cookie(request, game)]
    response = new_key_page(request, club, replace_key(club), status=200)
    for game in keys.games_of(club).filter(pk__in=hosted):
        admin_codes.sign_in(response, game)
    return response


@secretary_page
def delete(request: HttpRequest, club: Club) -> HttpResponse:
    build = partial(DeleteClubForm, club)
    form, _nothing = submit(request, club, build, lambda _form: deleting.delete_club(club))
    if not form.is_valid():
        return show(request, club, "clubs/delete.html", {"form": form})
    response = redirect("clubs:index")
    access.sign_out(response, club)
    return response
