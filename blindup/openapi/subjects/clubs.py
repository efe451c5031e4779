import datetime
from http import HTTPMethod
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from blindup.openapi.fields import FILE, TEXT, or_typed, record, several
from blindup.openapi.operations import Created, Numbered, Operation, Schema, SignedMoney
from clock.game.snapshot import Money
from clubs.files import records
from clubs.forms.club import ClubJsonForm
from clubs.forms.importing import ApiImportForm
from clubs.forms.seasons import SeasonForm
from clubs.views.api import DisputeAnswer

CLUB = "/api/clubs/{code}"
SEASON = CLUB + "/seasons/{id}"


class Named(Numbered):
    name: str


class Club(TypedDict):
    name: str
    currency: str
    members: list[Named]
    seasons: list[Named]


class FoundClub(TypedDict):
    code: str
    name: str
    url: str


class Standing(TypedDict):
    rank: int | None
    name: str
    points: float
    total: float
    nights: int
    wins: int
    knockouts: float
    movement: int | None


class NightResult(TypedDict):
    name: str
    place: int | None
    points: float
    knockouts: float
    won: NotRequired[Money]
    spent: NotRequired[Money]


class Dated(Named):
    date: datetime.date


class Night(Dated):
    weight: Literal[0, 1, 2]
    fault: str | None
    results: list[NightResult]


class Season(Named):
    method: str
    formula: str
    table: list[float]
    rest: float
    turning_up: float
    knockout: float
    best: int | None
    least_nights: int
    standings: list[Standing]
    nights: list[Night]
    unfinished: list[Dated]
    disputed: list[Dated]
    pot: SignedMoney


class Copy(Numbered):
    at: datetime.datetime
    changed: list[str]


class Copies(TypedDict):
    copies: list[Copy]


class SkippedFile(TypedDict):
    file: str
    reason: str


class Import(TypedDict):
    id: int | None
    nights: int
    results: int
    new_members: list[str]
    alike: list[tuple[str, str]]
    skipped: list[SkippedFile]
    remarks: list[str]


def operations() -> list[Operation]:
    return [
        Operation(
            "create_club",
            HTTPMethod.POST,
            "/api/clubs",
            "Start a club. The token is the secretary's key",
            {201: Created},
            body=record(ClubJsonForm.base_fields, "name"),
        ),
        Operation(
            "find_club",
            HTTPMethod.GET,
            "/api/club",
            "Find the club that a key opens",
            {200: FoundClub},
            token="needed",
        ),
        Operation("get_club", HTTPMethod.GET, CLUB, "List members and seasons", {200: Club}),
        *_seasons(),
        *_imports(),
        *_files(),
    ]


def _seasons() -> list[Operation]:
    return [
        Operation(
            "create_season",
            HTTPMethod.POST,
            f"{CLUB}/seasons",
            "Start a season",
            {201: Numbered},
            token="needed",
            body=_scoring("name"),
        ),
        Operation(
            "get_season",
            HTTPMethod.GET,
            SEASON,
            "Read the standings and the nights",
            {200: Season},
            token="optional",
        ),
        Operation(
            "change_season",
            HTTPMethod.PATCH,
            SEASON,
            "Change a season, and score it again",
            {200: Season},
            token="needed",
            body=_scoring(),
        ),
        Operation(
            "answer_dispute",
            HTTPMethod.POST,
            CLUB + "/nights/{id}/dispute",
            "Take or leave the results of another copy of a night's game",
            {204: None},
            token="needed",
            body=DisputeAnswer,
        ),
    ]


def _scoring(*required: str) -> Schema:
    points = or_typed({"type": "number"})
    return record(
        SeasonForm.base_fields,
        *required,
        formula={"type": ["string", "null"]},
        table={"anyOf": [several(points), TEXT, {"type": "null"}]},
        best=or_typed({"type": ["integer", "null"]}),
        **dict.fromkeys(("rest", "turning_up", "knockout"), points),
    )


def _imports() -> list[Operation]:
    return [
        Operation(
            "import_history",
            HTTPMethod.POST,
            f"{CLUB}/imports",
            "Bring in results from spreadsheets, or from The Tournament Director",
            {200: Import},
            token="needed",
            multipart=record(ApiImportForm.base_fields, file=several(FILE)),
        ),
        Operation(
            "take_back_import",
            HTTPMethod.DELETE,
            CLUB + "/imports/{id}",
            "Take an import back",
            {204: None},
            token="needed",
        ),
    ]


def _files() -> list[Operation]:
    return [
        Operation(
            "save_club",
            HTTPMethod.GET,
            f"{CLUB}/file",
            "Download the club's file",
            {200: records.Club},
            token="needed",
        ),
        Operation(
            "list_club_copies",
            HTTPMethod.GET,
            f"{CLUB}/copies",
            "List the club's copies",
            {200: Copies},
            token="needed",
        ),
        Operation(
            "go_back_to_copy",
            HTTPMethod.POST,
            CLUB + "/copies/{id}",
            "Go back to an earlier copy",
            {204: None},
            token="needed",
        ),
        Operation(
            "load_club",
            HTTPMethod.POST,
            "/api/saved-clubs",
            "Make a new club from a club's file",
            {201: Created},
            multipart=record({}, "file", file=FILE),
        ),
    ]
