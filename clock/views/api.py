"""The JSON interface to games. docs/reference/api.md is its manual."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from pydantic import ValidationError
from typing_extensions import TypedDict

from blindup.common import formats
from blindup.common.json_bodies import (
    Invalid,
    Malformed,
    Rejected,
    field_errors,
    json_body,
    missing,
)
from blindup.hosting.operations import ANYONE, Fields, operation
from blindup.hosting.view_limits import limited
from clock.access import admin_codes
from clock.access.passes import Visitor
from clock.forms.new_game import NameForm, NewGameForm
from clock.game.commands import AnyCommand, read_command
from clock.game.previews import previewed
from clock.game.public_view import Json
from clock.game.rights import MANAGE, STAFF
from clock.game.snapshot import Snapshot
from clock.game.state import Final
from clock.live.snapshots import snapshot_of, stamped
from clock.models import Game
from clock.now import now
from clock.storage import writer
from clock.views.json_guards import (
    ANY_VIEWER,
    holder_of,
)
from structure.forms import PlanForm
from structure.plan_fields import LISTS
from structure.sheets.packing import pack_rows

NEW_GAME = Fields(
    PlanForm.base_fields | NewGameForm.base_fields,
    rows=list[Json],
    case=list[Json] | str,
    charges=list[Json] | str,
    names=list[str] | str,
    shares=list[float | str] | str,
    rounding=float | str,
    club=str,
    season=int,
    final=bool,
    absent=list[str],
    stacks=list[Json],
    from_pot=float | str,
    **dict.fromkeys(LISTS, list[str] | str) | {"tables": int | list[str] | str},
)


class SignIn(TypedDict):
    admin_code: str


class Token(TypedDict):
    token: str


class ServerTime(TypedDict):
    server_time: int


def game_from_json(
    request: HttpRequest,
    body: Json,
    to_plan: Callable[[Json], Json] = dict,
    final: Final | None = None,
) -> Game:
    """For `POST /api/games`, which `clubs` serves, since the game may be a club's."""
    form = NewGameForm(body)
    form.is_valid()
    if names := form.cleaned_data.get("names"):
        body.setdefault("players", max(len(names), 2))
    rows = form.cleaned_data.get("rows")
    body["rows"] = pack_rows(rows) if rows else None
    plan_form = PlanForm(to_plan(body), currency=formats.usual_currency(request))
    if form.errors or plan_form.errors:
        raise Invalid(form, plan_form)
    fields = form.cleaned_data
    return writer.create(
        plan_form.plan(),
        admin_code=fields["admin_code"],
        name=fields["name"],
        names=fields["names"],
        phones=fields["phones"],
        door=fields["door"],
        final=final,
    )


@operation("GET /api/games/<code>", ANY_VIEWER, answers={200: Snapshot}, open_to_other_sites=True)
def get_game(request: HttpRequest, game: Game) -> HttpResponse:
    """Read the snapshot."""
    return _snapshot_answer(game)


@operation("GET /api/time", ANYONE)
@limited(urgent=True)  # A wait on the way in would skew the answer.
def get_time(request: HttpRequest) -> ServerTime:
    """Read the server's clock."""
    return {"server_time": now()}


@operation("POST /api/games/<code>/login", ANY_VIEWER, body=SignIn)
def sign_in(request: HttpRequest, game: Game) -> Token:
    """Get the host's token for an admin code."""
    typed = json_body(request).get("admin_code")
    if not isinstance(typed, str | int) or typed == "":
        raise missing("admin_code")
    try:
        admin_codes.check_code(game, str(typed))
    except admin_codes.WrongCode as error:
        raise Rejected(403, _("That is not the admin code."), field="admin_code") from error
    except admin_codes.Locked as lock:
        text = _("Too many wrong codes. Try again in a few minutes.")
        raise Rejected(429, text, {"Retry-After": str(lock.seconds)}) from lock
    return {"token": admin_codes.token(game)}


@operation(
    "POST /api/games/<code>/commands",
    holder_of(STAFF),
    answers={200: Snapshot},
    body=AnyCommand,
)
def send_command(request: HttpRequest, game: Game, visitor: Visitor) -> HttpResponse:
    """Send a command."""
    try:
        command = read_command(json_body(request), formats.typed_thousands_marks())
    except ValidationError as error:
        raise Malformed(field_errors(error)) from error
    before = game.state
    game = writer.execute(game, command, visitor.actor)
    if command.preview:
        shown = snapshot_of(game)
        beside = previewed(before, game.state, shown["server_time"], visitor.actor)
        return JsonResponse({**shown, **beside})
    return _snapshot_answer(game)


@operation(
    "POST /api/games/<code>/name",
    holder_of(MANAGE),
    answers={200: Snapshot},
    body=Fields(NameForm.base_fields),
)
def name_game(request: HttpRequest, game: Game, visitor: Visitor) -> HttpResponse:
    """Change the game's name."""
    body = json_body(request)
    if "name" not in body:
        raise missing("name")
    form = NameForm(body)
    if not form.is_valid():
        raise Invalid(form)
    return _snapshot_answer(writer.rename(game, form.cleaned_data["name"]))


def _snapshot_answer(game: Game) -> HttpResponse:
    return HttpResponse(stamped(game).as_bytes(), content_type="application/json")
