"""Setting the screens, from the host's page or by JSON. See docs/reference/screen.md."""

from typing import Annotated

from csp.constants import SELF
from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_http_methods, require_safe
from pydantic import Field

from blindup.common import pictures
from blindup.common.json_bodies import (
    Invalid,
    json_body,
)
from blindup.hosting.operations import Fields, File, operation
from blindup.hosting.refusals import refusal
from blindup.hosting.view_limits import limited
from clock.access import passes
from clock.access.passes import Visitor
from clock.forms.screen import ScreenForm
from clock.game import rights
from clock.game.public_view import Json
from clock.game.snapshot import Snapshot
from clock.live.snapshots import snapshot_of
from clock.models import Game
from clock.tv import settings, storing
from clock.views.guards import page_for
from clock.views.json_guards import (
    holder_of,
)
from clock.views.tv.watching import screen_context

_takes_pictures = limited(body_mb=pictures.MOST_MEGABYTES)

_Panel = Annotated[str, Field(json_schema_extra={"enum": [*settings.PANELS]})]
_LISTS = {"panels": list[_Panel] | str, "remove_pictures": list[str] | str}
_NO_FILES = {
    name: field
    for name, field in ScreenForm.base_fields.items()
    if name not in ("logo", "pictures")
}


@operation(
    "POST /api/games/<code>/screen",
    holder_of(rights.MESSAGE),
    answers={200: Snapshot},
    body=Fields(_NO_FILES, **_LISTS),
    multipart=Fields(ScreenForm.base_fields, pictures=list[File], **_LISTS),
)
@_takes_pictures
def set_screen(request: HttpRequest, game: Game, visitor: Visitor) -> Json:
    """Change the TV's message or look."""
    if request.content_type == "multipart/form-data":
        form = ScreenForm(request.POST, request.FILES)
    else:
        form = ScreenForm(json_body(request))
    rights.require(visitor.actor, form.right_needed)
    if (changed := form.saved(game)) is None:
        raise Invalid(form)
    return snapshot_of(changed)


@_takes_pictures
@require_http_methods(["GET", "HEAD", "POST"])
@page_for(rights.MESSAGE)
def screen(request: HttpRequest, game: Game) -> HttpResponse:
    now = storing.screen_of(game)
    initial = {**now, "message_minutes": settings.USUAL_MESSAGE_MINUTES, "logo": None}
    form = ScreenForm(initial=initial)
    if request.method == "POST":
        sent = ScreenForm(request.POST, request.FILES, initial=initial)
        if not rights.may(passes.actor_in(request, game), sent.right_needed):
            text = _("You are not allowed to do that in this game.")
            return refusal(request, 403, _("That is for the host"), text)
        if sent.saved(game):
            part = request.GET.get("part", "")
            return redirect(reverse("clock:screen", args=[game.code], query={"saved": part}))
        form = sent.beside(initial)
    context = {
        "game": game,
        "form": form,
        "now": now,
        "most_bytes": pictures.MOST_BYTES,
        "panels": _in_order(form["panels"].value()),
        "part": request.GET.get("saved") or request.GET.get("part"),
        "is_saved": "saved" in request.GET,
    }
    return render(request, "clock/tv/page.html", context, status=400 if form.errors else 200)


@xframe_options_sameorigin
@csp_replace({"frame-ancestors": [SELF]})
@require_safe
@page_for(rights.MESSAGE)
def preview(request: HttpRequest, game: Game) -> HttpResponse:
    """The TV as it would be with the settings in the address. What is not valid is left out."""
    form, snapshot = ScreenForm(request.GET), snapshot_of(game)
    form.is_valid()
    snapshot["screen"] = settings.changed(snapshot["screen"], form.changes, snapshot["server_time"])
    context = {"screen": "tv", **screen_context(game, snapshot)}
    is_parts = "turn" in request.GET
    return render(request, f"clock/tv/{'tv_parts' if is_parts else 'preview'}.html", context)


def _in_order(chosen: list[str]) -> list[tuple[str, str, bool]]:
    """Each panel's name, its label, and whether it is chosen. Those that are come first."""
    names = dict.fromkeys([*(name for name in chosen if name in settings.PANELS), *settings.PANELS])
    return [(name, _(settings.PANELS[name]), name in chosen) for name in names]
