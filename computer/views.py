"""This computer: everything that is kept on it, for its owner."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from blindup.common import formats, once
from blindup.common.problems import Problem
from blindup.hosting import owner
from blindup.hosting.refusals import refusal
from blindup.hosting.view_limits import limited
from clock.joining import links
from clubs.models import Club
from computer import backups, downloads, notices, owners_key, past_games, recovery
from computer.forms import KeyForm, RestoreForm
from computer.models import PastGame

View = Callable[..., HttpResponseBase]


def owner_page(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: object) -> HttpResponseBase:
        if not owner.exists():
            raise Http404
        if not owner.is_owner(request):
            return redirect("computer:sign-in")
        try:
            return view(request, **kwargs)
        except PastGame.DoesNotExist:
            # It has been loaded or deleted, and the lists show which.
            return redirect("computer:overview")

    return never_cache(guarded)


@never_cache
@sensitive_post_parameters()
def sign_in(request: HttpRequest) -> HttpResponse:
    """The link that each start opens goes on to the planner, which takes the key off the screen."""
    if not owner.exists():
        raise Http404
    form = KeyForm(request.POST or request.GET or None)
    if not form.is_valid():
        status = 403 if form.errors else 200
        return render(request, "computer/sign_in.html", {"form": form}, status=status)
    response = redirect("computer:overview" if request.POST else "structure:planner")
    owner.sign_in(response)
    return response


@limited(costly=True)
@require_safe
@owner_page
def overview(request: HttpRequest) -> HttpResponse:
    context = {
        "games": past_games.present(),
        "clubs": Club.objects.order_by("name"),
        "past": past_games.latest_first(),
        "recovery": recovery.latest(),
        "folder": settings.DATA_DIR,
        "is_restored": "restored" in request.GET,
    }
    return render(request, "computer/overview.html", context)


@owner_page
def past_game(request: HttpRequest, code: str) -> HttpResponse:
    if request.method != "POST":
        return render(request, "computer/past_game.html", {"past": past_games.find(code)})
    if "delete" in request.POST:
        past_games.delete(code)
        return redirect("computer:overview")
    try:
        game = past_games.load(code, request)
    except Problem as problem:
        return refusal(request, 409, _("This game cannot be opened"), formats.explain(problem))
    return redirect("clock:admin", game.code)


@limited(costly=True)
@require_safe
@owner_page
def past_game_file(request: HttpRequest, code: str) -> HttpResponse:
    return downloads.of_past_game(code)


@limited(costly=True)
@require_safe
@owner_page
def backup(request: HttpRequest) -> HttpResponseBase:
    return downloads.of_everything()


@limited(body_mb=backups.LARGEST_UPLOAD_MB, only_for=owner.is_owner)
@owner_page
def restore(request: HttpRequest) -> HttpResponse:
    form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
    if form.restore():
        return redirect(reverse("computer:overview", query={"restored": "1"}))
    status = 400 if form.errors else 200
    return render(request, "computer/restore.html", {"form": form}, status=status)


@owner_page
def key(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        link = links.origins(request)[0] + notices.owners_path()
        return render(request, "computer/key.html", {"link": link, "is_new": "new" in request.GET})
    owners_key.replace()
    once.note_change(request)
    response = redirect(reverse("computer:key", query={"new": "1"}))
    owner.sign_in(response)
    return response


@never_cache
@require_safe
def recovery_read(request: HttpRequest) -> HttpResponse:
    back = request.GET.get("next", "")
    is_ours = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    response = redirect(back if is_ours else "/")
    notices.mark_as_read(response)
    return response
