"""From the code in an address to its club, and who may do what there.

Each guard calls `view(request, club, …)`, and takes the route's `club_code`.
"""

from collections.abc import Mapping
from functools import wraps

from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blindup.common import formats
from blindup.common.json_bodies import Rejected, bearer
from blindup.common.problems import Problem
from blindup.hosting import owner
from blindup.hosting.operations import Guard
from clock.joining import links
from clock.views.guards import View
from clock.views.json_guards import Created, explaining
from clubs import access
from clubs.models import Club


def find_club(code: str) -> Club | None:
    is_possible = code.isascii() and code.isalnum()
    return Club.objects.filter(code=code.upper()).first() if is_possible else None


def show(
    request: HttpRequest,
    club: Club,
    template: str,
    context: Mapping[str, object] | None = None,
    status: int = 200,
) -> HttpResponse:
    """A page that extends clubs/base.html. One whose `form` has errors answers 400."""
    is_secretary = access.is_secretary(request, club)
    context = {
        "club": club,
        "is_secretary": is_secretary,
        "sees_money": club.money_is_public or is_secretary,
        **(context or {}),
    }
    has_errors = getattr(context.get("form"), "errors", None)
    return render(request, template, context, status=400 if has_errors else status)


def any_page(view: View) -> View:
    """Checks no rights. A `Problem` is shown as a refusal, and a missing row as not found."""

    @wraps(view)
    def guarded(request: HttpRequest, club_code: str, **kwargs: object) -> HttpResponse:
        club = find_club(club_code)
        if club is None:
            return render(request, "clubs/gone.html", status=404)
        try:
            response = view(request, club, **kwargs)
        except ObjectDoesNotExist:
            response = show(request, club, "clubs/missing.html", status=404)
        except Problem as problem:
            context = {"reason": formats.explain(problem)}
            response = show(request, club, "clubs/refused.html", context, 409)
        access.remember(request, response, club)
        response["X-Robots-Tag"] = "noindex"
        return response

    return never_cache(guarded)


def club_page(view: View) -> View:
    """For anyone who has the address, and only to read."""
    return require_safe(any_page(view))


def secretary_page(view: View) -> View:
    """Sends anyone who is not signed in to the key's page, and from there back."""

    @wraps(view)
    def guarded(request: HttpRequest, club: Club, **kwargs: object) -> HttpResponse:
        if access.is_secretary(request, club):
            return view(request, club, **kwargs)
        query = {"next": request.get_full_path()} if request.method == "GET" else None
        return redirect(reverse("clubs:sign-in", args=[club.code], query=query))

    return any_page(guarded)


def _with_club(view: View) -> View:
    """Checks no rights. A `Problem` answers 400, and a missing row 404."""

    @wraps(view)
    def guarded(request: HttpRequest, club_code: str, **kwargs: object) -> HttpResponse:
        club = find_club(club_code)
        if club is None:
            raise Rejected(404, _("There is no club at this address."))
        try:
            return view(request, club, **kwargs)
        except ObjectDoesNotExist as error:
            raise Rejected(404, _("The club has nothing with this id.")) from error
        except Problem as problem:
            raise Rejected(400, formats.explain(problem)) from problem

    return explaining(guarded)


def _with_key(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, club: Club, **kwargs: object) -> HttpResponse:
        if not access.is_key(club, offered_key(request)):
            raise Rejected(403, _("That is not this club’s key."))
        return view(request, club, **kwargs)

    return _with_club(guarded)


ANY_READER = Guard(_with_club)
SECRETARY = Guard(_with_key, "needed")


def offered_key(request: HttpRequest) -> str:
    """Only as a bearer token: these views have no CSRF check, so they trust no cookie."""
    offered = bearer(request)
    if offered is None:
        text = _("Send the secretary’s key as the bearer token.")
        raise Rejected(401, text, {"WWW-Authenticate": "Bearer"})
    return offered


def address_of(request: HttpRequest, club: Club) -> str:
    return links.origins(request)[0] + club.get_absolute_url()


def new_club(request: HttpRequest, club: Club, key: str) -> Created:
    return {"code": club.code, "token": key, "url": address_of(request, club)}


def new_key_page(request: HttpRequest, club: Club, key: str, status: int = 201) -> HttpResponse:
    """Shows the key, this once, and signs the browser in."""
    context = {"key": key, "address": address_of(request, club), "is_secretary": True}
    response = show(request, club, "clubs/key.html", context, status)
    response["Cache-Control"] = "no-store"
    # Where a reload leads: see `blindup.common.once`.
    response["Location"] = reverse("clubs:new-key", args=[club.code], query={"made": "yes"})
    if not owner.is_owner(request):  # The owner's access must end with the owner's key.
        access.sign_in(response, club)
    access.remember(request, response, club)
    return response
