"""What anyone with the game's code may fetch: the TV's parts and pictures, and the overlay."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.safestring import mark_safe
from django.views.decorators.http import conditional_page, require_safe

from blindup.hosting.view_limits import limited
from clock.access import unknown_codes
from clock.display.face import Face
from clock.forms.screen import ScreenForm
from clock.live.snapshots import as_json, snapshot_of
from clock.models import Game, Picture
from clock.tv import settings, themes
from clock.tv.encoding import media_type
from clock.views.guards import game_page

_A_DAY = 24 * 3_600


@require_safe
@game_page
def tv_parts(request: HttpRequest, game: Game) -> HttpResponse:
    context = {"game": game, "snapshot": snapshot_of(game)}
    return render(request, "clock/tv/tv_parts.html", context)


@require_safe
@game_page
def overlay(request: HttpRequest, game: Game) -> HttpResponse:
    return render(request, "clock/tv/overlay.html", screen_context(game, snapshot_of(game)))


@require_safe
@conditional_page
def look(request: HttpRequest) -> HttpResponse:
    """A style sheet, since the pages may hold no inline style. What it cannot read is left out."""
    form = ScreenForm({name: request.GET.get(name) for name in ("theme", "accent")})
    form.is_valid()
    asked = settings.merged(settings.USUAL, form.changes)
    context = {"theme": themes.with_accent(themes.THEMES[asked["theme"]], asked["accent"])}
    response = render(request, "clock/tv/look.css", context, "text/css; charset=utf-8")
    patch_cache_control(response, no_cache=True)
    return response


@limited(code_gate=unknown_codes.gate)
@require_safe
def picture(request: HttpRequest, code: str, digest: str) -> HttpResponse:
    is_possible = code.isascii() and code.isalnum()
    games = Game.objects.live().filter(code=code if is_possible else "")
    found = Picture.objects.filter(game__in=games, digest=digest).first()
    if found is None:
        raise Http404
    content = bytes(found.content)
    response = HttpResponse(content, media_type(content))
    # Another picture has another address.
    patch_cache_control(response, private=True, max_age=_A_DAY, immutable=True)
    return response


def screen_context(game: Game, snapshot: dict[str, Any]) -> dict[str, Any]:
    return {
        "game": game,
        "snapshot": snapshot,
        # Every "<" in it is escaped.
        "snapshot_json": mark_safe(as_json(snapshot).decode()),
        "face": Face(snapshot, game.state.settings.zone),
    }
