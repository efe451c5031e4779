from http import HTTPMethod
from typing import Literal

from pydantic.json_schema import SkipJsonSchema
from typing_extensions import TypedDict

from blindup.openapi.fields import record
from blindup.openapi.operations import REFUSED, Numbered, Operation, Shape, SignedMoney
from blindup.openapi.subjects.games import GAME
from clock.forms import phones as bodies
from clock.game.snapshot import Counted, Money
from clock.phones.rules.requests import Kind

Status = Literal["waiting", "done", "declined", "withdrawn", "recorded"]


class NewPass(Numbered):
    token: str
    url: str
    qr: str


class Pass(Numbered):
    role: Literal["helper", "player"]
    label: str
    cash: bool
    player: int | None
    confirmed: bool
    at: int


class Passes(TypedDict):
    passes: list[Pass]


class FreeName(TypedDict):
    player: int
    name: str


class NamesToClaim(TypedDict):
    free: list[FreeName]
    members: list[str]
    unnamed: int


class Claim(TypedDict):
    token: str
    status: Status


class ClaimsGranted(TypedDict):
    done: int
    waiting: int


class Prices(TypedDict):
    rebuy: Money
    rebuy_chips: int
    addon: Money
    addon_chips: int


class DoubtedCount(Counted):
    doubt: str


class OwnCount(DoubtedCount):
    big_blinds: float


class Answered(Numbered):
    status: Status


class OwnRequest(Answered):
    kind: Literal[Kind, "claim"]
    at: int


class PlaceInSeason(TypedDict):
    name: str
    rank: int | None
    points: str
    behind: str | None
    next_place_worth: str | None


class Me(TypedDict):
    role: Literal["host", "helper", "player", "viewer"]
    rights: list[str]
    label: str
    confirmed: bool
    typed_name: bool
    player: int | None
    table: int | None
    seat: int | None
    cost: Money | None
    paid: Money | None
    owes: SignedMoney | None
    won: Money | None
    rebuys: int | None
    addons: int | None
    bonuses: int | None
    bounty: Money | None
    bounties_won: Money | None
    prices: Prices | None
    can: list[Kind]
    asks_by: bool
    to_money: int | None
    stack: OwnCount | None
    requests: list[OwnRequest]
    voted: int | None
    season: PlaceInSeason | None
    mark: str | None
    changes: int


class WithMe(TypedDict):
    me: Me


class RequestMade(Answered, WithMe): ...


class WaitingRequest(Numbered):
    kind: Literal[Kind, "claim"]
    player: int | None
    name: str
    table: int | None
    seat: int | None
    at: int
    by: list[int]
    takes_over: bool
    title: str
    detail: str


class WaitingRequests(TypedDict):
    requests: list[WaitingRequest]


class Counts(TypedDict):
    stacks: list[Counted]
    doubtful: list[DoubtedCount]
    uncounted: list[int]
    total: int
    chips_in_play: int


class DealOffered(bodies.NewOffer):
    """The terms of the command `deal`, and the stacks in the order of the amounts."""

    id: SkipJsonSchema[str]
    type: SkipJsonSchema[Literal["deal"]]
    force: SkipJsonSchema[bool] = False
    preview: SkipJsonSchema[bool] = False
    preview_key: SkipJsonSchema[str | None] = None


class OpenOffer(TypedDict):
    id: int | None
    answer_for: list[int]
    on_phones: list[int]
    own: int | None


class Action(TypedDict):
    version: int
    at: int
    text: str
    by: str


class LogLine(Action):
    undone: bool


class NextUndo(Action):
    own: bool


class Log(TypedDict):
    log: list[LogLine]
    undo: NextUndo | None


GET, POST, DELETE = HTTPMethod.GET, HTTPMethod.POST, HTTPMethod.DELETE


def operations() -> list[Operation]:
    return [*_getting_in(), *_requests(), *_counts_and_votes()]


def _getting_in() -> list[Operation]:
    claims, earlier = f"{GAME}/claims", record({}, before={"type": "integer"})
    return [
        _held("create_pass", POST, "passes", "Let a helper in", {201: NewPass}, bodies.NewHelper),
        _held("list_passes", GET, "passes", "List helpers and checked-in players", {200: Passes}),
        _held("revoke_pass", DELETE, "passes/{id}", "Revoke a pass", {204: None}),
        Operation("list_names", GET, claims, "List the free names", {200: NamesToClaim, **REFUSED}),
        Operation("claim", POST, claims, "Check in", {201: Claim, **REFUSED}, body=bodies.NewClaim),
        _held(
            "grant_claims",
            POST,
            "claims/approve",
            "Grant the waiting claims",
            {200: ClaimsGranted},
            bodies.ClaimsSeen,
        ),
        _held("get_me", GET, "me", "Read one's own role and night", {200: Me}),
        _held("check_out", DELETE, "me", "Give a player's pass up", {204: None}),
        Operation("get_log", GET, f"{GAME}/log", "Read the log", {200: Log}, "needed", earlier),
    ]


def _requests() -> list[Operation]:
    one = "requests/{id}"
    return [
        _held("ask", POST, "requests", "Ask the staff", {201: RequestMade}, bodies.NewRequest),
        _held("list_requests", GET, "requests", "List what is waiting", {200: WaitingRequests}),
        _held("answer", POST, one, "Answer a request", {200: Answered}, bodies.Answer),
        _held("withdraw", DELETE, one, "Withdraw a request or a claim", {204: None}),
    ]


def _counts_and_votes() -> list[Operation]:
    return [
        _held("count_chips", POST, "stacks", "Give a count", {200: OwnCount}, bodies.NewCount),
        Operation("list_counts", GET, f"{GAME}/stacks", "List the chip counts", {200: Counts}),
        _held("offer_deal", POST, "offer", "Offer a deal", {201: Numbered}, DealOffered),
        _held("get_offer", GET, "offer", "See whom the host answers for", {200: OpenOffer}),
        _held("cancel_offer", DELETE, "offer", "Cancel the offer", {204: None}),
        _held("vote", POST, "offer/vote", "Vote on the offer", {200: WithMe}, bodies.Vote),
    ]


def _held(
    name: str,
    method: HTTPMethod,
    path: str,
    summary: str,
    answers: dict[int, Shape],
    body: Shape = None,
) -> Operation:
    """For the holder of a pass or of the host's token."""
    path = f"{GAME}/{path}"
    return Operation(name, method, path, summary, answers | REFUSED, "needed", body=body)
