"""Saving a plan to a club, straight from the planner."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from blindup.hosting.view_limits import limited
from clubs import access, setups
from clubs.forms.games import SetUpForm
from clubs.models import Club, SetUp
from clubs.views.editing import number_in, submit
from clubs.views.finding import known_clubs
from clubs.views.guards import secretary_page, show


@never_cache
def from_the_planner(request: HttpRequest) -> HttpResponse:
    """The planner knows no club: it is that of the set-up being edited, or the one last opened."""
    known = known_clubs(request)
    edited = SetUp.objects.filter(pk=number_in(request, "setup"), club__in=known).first()
    own = (club for club in known if access.is_secretary(request, club))
    if club := edited.club if edited else next(own, next(iter(known), None)):
        return redirect(reverse("clubs:save-setup", args=[club.code], query=request.GET))
    return redirect("clubs:index")


@limited(costly=True)
@secretary_page
def save(request: HttpRequest, club: Club) -> HttpResponse:
    """The plan is in the address. The set-up that it came from is changed, even if renamed."""
    edited = club.setups.filter(pk=number_in(request, "setup")).first()

    def build(data: QueryDict | None) -> SetUpForm:
        sent = data and {"name": data.get("name"), "address": f"?{request.GET.urlencode()}"}
        return SetUpForm(sent, initial={"name": edited and edited.name})

    def keep(form: SetUpForm) -> SetUp:
        return setups.keep(club, form.cleaned_data["name"], form.cleaned_data["address"], edited)

    form, kept = submit(request, club, build, keep)
    if kept:
        return redirect("clubs:setups", club.code)
    return show(request, club, "clubs/save_setup.html", {"form": form, "edited": edited})
