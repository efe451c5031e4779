from datetime import date
from functools import partial
from http import HTTPMethod

from typing_extensions import TypedDict

from blindup.openapi.fields import FILE, record
from blindup.openapi.operations import Created, Operation
from blindup.openapi.subjects.games import GameFile


class Kept(TypedDict):
    code: str
    name: str
    date: date


class PastGame(TypedDict):
    id: str
    name: str
    date: date


class Everything(TypedDict):
    games: list[Kept]
    clubs: list[Kept]
    past: list[PastGame]


class NewKey(TypedDict):
    token: str


def operations() -> list[Operation]:
    owners = partial(Operation, token="needed")
    get, post, delete = HTTPMethod.GET, HTTPMethod.POST, HTTPMethod.DELETE
    past, backup = "/api/owner/past/{code}", "/api/owner/backup"
    return [
        owners("list_everything", get, "/api/owner", "List what is kept", {200: Everything}),
        owners("save_past_game", get, past, "Fetch a past game's file", {200: GameFile}),
        owners("load_past_game", post, past, "Make it a game again", {201: Created}),
        owners("delete_past_game", delete, past, "Delete a past game", {204: None}),
        owners("back_up", get, backup, "Download everything", {200: FILE}),
        owners(
            "restore",
            post,
            backup,
            "Replace everything with a backup",
            {204: None},
            multipart=record({}, "file", file=FILE),
        ),
        owners("replace_owners_key", post, "/api/owner/key", "Replace this key", {200: NewKey}),
        owners(
            "replace_clubs_key",
            post,
            "/api/owner/clubs/{code}/key",
            "Replace a club's key",
            {200: NewKey},
        ),
    ]
