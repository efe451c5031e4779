from http import HTTPMethod
from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from blindup.openapi.fields import AS_JSON, FILE, TEXT, or_typed, record, several
from blindup.openapi.operations import REFUSED, Created, Errors, Operation, Schema
from clock.forms.new_game import NewGameForm
from clock.game.commands import Command
from clock.game.snapshot import Snapshot
from structure.forms import PlanForm

GAME = "/api/games/{code}"


class SignIn(TypedDict):
    admin_code: str


class Token(TypedDict):
    token: str


class ServerTime(TypedDict):
    server_time: int


class GameFile(TypedDict):
    format: Literal["blindup-game"]
    version: int
    saved_at: int
    uuid: str
    name: str
    opening: dict[str, Any]
    log: list[dict[str, Any]]


class CodeRead(TypedDict):
    code: str
    url: str


class CodeNotRead(Errors):
    problem: str


class Health(TypedDict):
    status: Literal["ok", "degraded", "down"]
    database: Literal["ok", "down", "damaged"]
    redis: NotRequired[Literal["ok", "down"]]
    disk: NotRequired[Literal["full"]]


def operations() -> list[Operation]:
    return [*_playing(), *_saving(), *_joining(), *_about_the_server()]


def _playing() -> list[Operation]:
    return [
        Operation(
            "create_game",
            HTTPMethod.POST,
            "/api/games",
            "Start a game. One of a club needs the club's key, and any other an admin code",
            {201: Created},
            token="optional",
            body=_new_game(),
        ),
        Operation("get_game", HTTPMethod.GET, GAME, "Read the snapshot", {200: Snapshot}),
        Operation(
            "sign_in",
            HTTPMethod.POST,
            f"{GAME}/login",
            "Get the host's token for an admin code",
            {200: Token},
            body=SignIn,
        ),
        Operation(
            "send_command",
            HTTPMethod.POST,
            f"{GAME}/commands",
            "Send a command",
            {200: Snapshot, **REFUSED},
            token="needed",
            body=Annotated[Command, Field(discriminator="type")],
        ),
    ]


def _new_game() -> Schema:
    return record(
        PlanForm.base_fields | NewGameForm.base_fields,
        rows=several({"type": "object"}),
        case=or_typed(several({"type": "object"})),
        names=or_typed(several(TEXT)),
        prize_list=or_typed(several(TEXT)),
        shares=or_typed(several(or_typed({"type": "number"}))),
        rounding=or_typed({"type": "number"}),
        club=TEXT,
        season={"type": "integer"},
    )


def _saving() -> list[Operation]:
    return [
        Operation(
            "save_game",
            HTTPMethod.GET,
            f"{GAME}/file",
            "Save the game",
            {200: GameFile},
            token="needed",
        ),
        Operation(
            "load_game",
            HTTPMethod.POST,
            "/api/saved-games",
            "Load a saved game. With a club's key or the original's token, it writes its night",
            {201: Created},
            token="optional",
            multipart=record({}, "file", "admin_code", file=FILE, admin_code=TEXT),
        ),
    ]


def _joining() -> list[Operation]:
    answers = {200: CodeRead, 400: CodeNotRead}
    return [
        Operation(
            "read_code",
            HTTPMethod.GET,
            "/join/",
            "Read a game code from typed text or a link",
            answers,
            query=record({}, "format", "code", format=AS_JSON, code=TEXT),
        ),
        Operation(
            "read_photo",
            HTTPMethod.POST,
            "/join/",
            "Read a game code from a picture of its QR code",
            answers,
            query=record({}, "format", format=AS_JSON),
            multipart=record({}, "photo", photo=FILE),
        ),
    ]


def _about_the_server() -> list[Operation]:
    get = HTTPMethod.GET
    return [
        Operation("get_time", get, "/api/time", "Read the server's clock", {200: ServerTime}),
        Operation("get_health", get, "/healthz", "Check the server", {200: Health, 503: Health}),
        Operation(
            "get_description", get, "/api/openapi.json", "Read this", {200: {"type": "object"}}
        ),
    ]
