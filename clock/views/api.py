"""The JSON interface to games. docs/reference/api.md is its manual."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from pydantic import ValidationError

from blindup.common import formats
from blindup.common.answers import errors_answer
from blindup.hosting.rates import NEW_GAMES
from blindup.hosting.view_limits import limited
from clock.access import admin_codes
from clock.forms.new_game import NewGameForm
from clock.game.commands import read_command
from clock.game.previews import preview_key
from clock.game.public_view import Json
from clock.game.rights import STAFF
from clock.live.snapshots import snapshot_of, stamped
from clock.models import Game
from clock.now import now
from clock.storage import writer
from clock.views.json_requests import (
    Invalid,
    Rejected,
    actor_with,
    field_errors,
    game_json_view,
    game_with,
    json_body,
    json_view,
    new_game_answer,
)
from clock.views.tv.other_sites import open_to_other_sites
from structure.forms import PlanForm
from structure.sheets.packing import pack_rows


@limited(makes=NEW_GAMES)
@json_view
@require_POST
def create(request: HttpRequest) -> HttpResponse:
    return new_game_answer(request, game_from_json(request, json_body(request)))


def game_from_json(request: HttpRequest, body: Json, *, needs_admin_code: bool = True) -> Game:
    """A new game from the fields of `POST /api/games`. Raises `Rejected`."""
    form = NewGameForm(body)
    form.fields["admin_code"].required = needs_admin_code
    form.is_valid()
    if names := form.cleaned_data.get("names"):
        body.setdefault("players", max(len(names), 2))
    rows = form.cleaned_data.get("rows")
    body["rows"] = pack_rows(rows) if rows else None
    plan_form = PlanForm(body, currency=formats.usual_currency(request))
    if form.errors or plan_form.errors:
        raise Invalid(form, plan_form)
    fields = form.cleaned_data
    return writer.create(
        plan_form.plan(),
        admin_code=fields["admin_code"] or None,
        name=fields["name"],
        names=fields["names"],
        table_size=fields["table_size"],
        phones=fields["phones"],
    )


@open_to_other_sites
@game_json_view
@require_safe
def snapshot(request: HttpRequest, code: str) -> HttpResponse:
    return _snapshot_answer(game_with(code))


@limited(urgent=True)  # A wait on the way in would skew the answer.
@json_view
@require_safe
def server_time(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"server_time": now()})


@game_json_view
@require_POST
def login(request: HttpRequest, code: str) -> HttpResponse:
    game, typed = game_with(code), json_body(request).get("admin_code")
    if not isinstance(typed, str | int) or typed == "":
        return errors_answer({"admin_code": [_("This field is required.")]})
    try:
        admin_codes.check_code(game, str(typed))
    except admin_codes.WrongCode:
        return errors_answer({"admin_code": [_("That is not the admin code.")]}, 403)
    except admin_codes.Locked as lock:
        text = _("Too many wrong codes. Try again in a few minutes.")
        raise Rejected(429, text, {"Retry-After": str(lock.seconds)}) from lock
    return JsonResponse({"token": admin_codes.token(game)})


@game_json_view
@require_POST
def commands(request: HttpRequest, code: str) -> HttpResponse:
    game = game_with(code)
    actor = actor_with(request, game, STAFF)
    try:
        command = read_command(json_body(request), formats.typed_thousands_marks())
    except ValidationError as error:
        return errors_answer(field_errors(error))
    game = writer.execute(game, command, actor)
    if command.preview:
        shown = snapshot_of(game)
        return JsonResponse(shown | {"preview_key": preview_key(game.state, shown["server_time"])})
    return _snapshot_answer(game)


def _snapshot_answer(game: Game) -> HttpResponse:
    return HttpResponse(stamped(game).as_bytes(), content_type="application/json")
