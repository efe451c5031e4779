"""Starting a club, its key and its settings."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from blindup.common import formats
from blindup.hosting.view_limits import limited
from clubs import access, deleting, limits, seasons
from clubs.changes import create_club, replace_key
from clubs.forms.club import ClubForm, DeleteClubForm, KeyForm, SettingsForm
from clubs.models import Club
from clubs.views.editing import submit
from clubs.views.guards import address_of, any_page, new_key_page, secretary_page, show


def known_clubs(request: HttpRequest) -> list[Club]:
    codes = access.known_codes(request)
    return sorted(Club.objects.filter(code__in=codes), key=lambda club: codes.index(club.code))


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
    data = request.POST if request.method == "POST" else None
    form = ClubForm(data, initial={"currency": formats.usual_currency(request)})
    if form.is_valid():
        return new_key_page(request, *create_club(**form.cleaned_data))
    context = {"form": form, "clubs": known_clubs(request)}
    return render(request, "clubs/index.html", context, status=400 if form.errors else 200)


@sensitive_post_parameters()
@any_page
def sign_in(request: HttpRequest, club: Club) -> HttpResponse:
    form = KeyForm(club, request.POST if request.method == "POST" else None)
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
        "deleted_nights": club.nights.filter(**restorable).select_related("season"),
    }
    return show(request, club, "clubs/settings.html", context)


@secretary_page
def new_key(request: HttpRequest, club: Club) -> HttpResponse:
    if request.method != "POST":
        return show(request, club, "clubs/new_key.html", {"is_made": "made" in request.GET})
    return new_key_page(request, club, replace_key(club), status=200)


@secretary_page
def delete(request: HttpRequest, club: Club) -> HttpResponse:
    form, is_deleted = submit(
        request,
        club,
        partial(DeleteClubForm, club),
        lambda _form: Club.objects.filter(pk=club.pk).delete(),
    )
    if not is_deleted:
        return show(request, club, "clubs/delete.html", {"form": form})
    response = redirect("clubs:index")
    access.sign_out(response, club)
    return response
