"""Saving a game to a file and loading one, by page and by JSON."""

from typing import Any, Literal

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe
from typing_extensions import TypedDict

from blindup.common.answers import download
from blindup.common.fields import problems_as_errors
from blindup.common.forms import PlainForm
from blindup.common.json_bodies import (
    Invalid,
)
from blindup.hosting.bodies import MEGABYTE
from blindup.hosting.child_process import LARGE_BYTES, call_apart
from blindup.hosting.operations import Fields, operation
from blindup.hosting.rates import NEW_GAMES
from blindup.hosting.view_limits import limited
from clock import signals
from clock.access.passes import Visitor
from clock.forms.fields import AdminCodeField
from clock.game.rights import MANAGE
from clock.models import Game
from clock.storage import writer
from clock.storage.game_files.loading import MOST_BYTES, SavedGame, read_game
from clock.storage.game_files.saving import write_game
from clock.tv import looks
from clock.views.guards import admin_page, enter_as_admin
from clock.views.json_guards import (
    ANY_MAKER,
    Created,
    created,
    holder_of,
)

_takes_a_file = limited(body_mb=MOST_BYTES // MEGABYTE, makes=NEW_GAMES)


class GameFile(TypedDict):
    format: Literal["blindup-game"]
    version: int
    saved_at: int
    uuid: str
    name: str
    opening: dict[str, Any]
    log: list[dict[str, Any]]


class _LoadForm(PlainForm):
    file = forms.FileField(
        label=_("Saved game"),
        error_messages={"required": _("Choose the file of a saved game.")},
        widget=forms.FileInput({"accept": ".json,application/json"}),
    )
    admin_code = AdminCodeField(
        label=_("Admin code (optional)"),
        help_text=_("Choose 4 to 12 letters or digits. The old code is not in the file."),
        required=False,
    )

    def clean_file(self) -> SavedGame:
        content = self.cleaned_data["file"].read(MOST_BYTES + 1)
        with problems_as_errors():
            is_large = len(content) > LARGE_BYTES
            saved = call_apart(read_game, content) if is_large else read_game(content)
            self._look = looks.from_json(saved.screen)
        return saved

    def save(self, request: HttpRequest) -> Game:
        game = writer.restore(self.cleaned_data["file"], admin_code=self.cleaned_data["admin_code"])
        if looks.as_json(self._look):
            looks.apply(game, self._look)
        signals.game_loaded.send(Game, game=game, request=request)
        return game


@limited(costly=True)
@require_safe
@admin_page
def save(request: HttpRequest, game: Game) -> HttpResponse:
    return _as_file(game)


@_takes_a_file
@sensitive_post_parameters()
def load(request: HttpRequest) -> HttpResponse:
    form = _LoadForm(request.POST, request.FILES) if request.method == "POST" else _LoadForm()
    if not form.is_valid():
        return render(
            request, "clock/load.html", {"form": form}, status=400 if form.errors else 200
        )
    return enter_as_admin(form.save(request))


@operation("GET /api/games/<code>/file", holder_of(MANAGE), answers={200: GameFile})
@limited(costly=True)
def save_game(request: HttpRequest, game: Game, visitor: Visitor) -> HttpResponse:
    """Save the game."""
    return _as_file(game)


@operation(
    "POST /api/saved-games",
    ANY_MAKER,
    201,
    multipart=Fields(_LoadForm.base_fields, "file"),
)
@_takes_a_file
def load_game(request: HttpRequest) -> Created:
    """Load a saved game. With a club's key or the original's token, it writes its night."""
    form = _LoadForm(request.POST, request.FILES)
    if not form.is_valid():
        raise Invalid(form)
    return created(request, form.save(request))


def _as_file(game: Game) -> HttpResponse:
    content = write_game(game, looks.as_json(looks.look_of(game)))
    return download(content, f"blindup-{game.code}.json", "application/json")
