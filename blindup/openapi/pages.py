"""What answers JSON from outside `/api/`: the calculators, the page for joining, and health.

These views build plain dictionaries. The tests hold their real answers to the types here.
"""

from functools import partial
from typing import Any, Literal, NotRequired

from django import forms
from django.http import QueryDict
from typing_extensions import TypedDict

from blindup.hosting.operations import Errors, Fields, File, Operation, Shape
from clock.game.snapshot import ColourUp, Money, Percent, Row
from payouts.forms.deal import DealForm
from payouts.forms.payouts import PayoutsForm
from structure.forms import PlanForm
from structure.plan_fields import LISTS
from structure.planning.rows import AnteKind
from worksheets.forms import BlindsForm, PostingForm


class Note(TypedDict):
    code: str
    message: str


class Advice(Note):
    fix: dict[str, Any] | None


class LikelyFinish(TypedDict):
    early: int
    likely: int
    late: int
    rough: bool


class ChipsToPrepare(TypedDict):
    value: int
    per_player: int
    total: int


class Prizes(TypedDict):
    prizes: list[Money]
    prize_items: list[str]
    rounding: Money
    cut: Money


class Plan(Prizes):
    rows: list[Row]
    starts_at: int
    ends_at: int
    forecast: LikelyFinish
    last_rebuy_level: int | None
    addon_level: int | None
    colour_ups: list[ColourUp]
    chips_in_play: int
    target_big_blind: int
    currency: str
    prize_pool: Money
    made_up: Money
    warnings: list[Advice]
    chips: list[ChipsToPrepare]


class PoolSteps(TypedDict):
    takings: Money
    bounties: Money
    entry_cut: Money
    buy_ins_cut: Money
    extras_cut: Money
    kept_back: Money
    added_money: Money
    made_up: Money
    pool: Money


class Payouts(Prizes):
    pool: Money
    places: int
    shares: list[Percent | None]
    exact: list[Money]
    cut_label: str
    pool_steps: PoolSteps
    warnings: list[Note]


class Splits(TypedDict):
    icm: list[Money]
    chip_chop: list[Money]
    even: list[Money]


class Steps(TypedDict):
    icm: Money
    chip_chop: Money
    even: Money


class Deal(Splits):
    exact: Splits
    steps: Steps
    left_to_play_for: Money
    warnings: list[Note]


class PostingReceipt(TypedDict):
    stack: int
    blind: int
    ante: int
    target: int
    profile: str
    live: int | None
    ante_paid: int | None
    behind: int | None
    top_up: int | None
    available: int | None
    shortfall: int | None
    target_below_live: bool


class ProjectedLevel(TypedDict):
    kind: Literal["level"]
    number: int
    small: float
    big: float
    ante: float
    ante_kind: AnteKind
    minutes: int
    overtime: bool
    total_chips: int
    average_stack: int
    depth: float


class Projection(TypedDict):
    mean_depth: float
    hours: float
    last_small: float
    last_big: float
    passes_total_at: int | None
    rows: list[ProjectedLevel]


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
    return [*_calculators(), *_others()]


def _calculators() -> list[Operation]:
    plan = _query(PlanForm({}), **dict.fromkeys(LISTS, list[str]))
    payouts = _query(PayoutsForm({}, "EUR"), prize_table=list[str], prize_list=list[str])
    deal = _query(
        DealForm(QueryDict(), "EUR"), stack=list[int | str], prize=list[float | str], name=list[str]
    )
    posting, blinds = _query(PostingForm({})), _query(BlindsForm({}))
    return [
        _get("plan", "/structure/", "Plan a night", plan, Plan),
        _get("pay_out", "/payouts/", "Share a pool into prizes", payouts, Payouts),
        _get("split_deal", "/deal/", "Compare three deals", deal, Deal),
        _get("post_blind", "/worksheets/posting/", "Post a short stack", posting, PostingReceipt),
        _get("project_blinds", "/worksheets/blinds/", "Multiply the blinds", blinds, Projection),
    ]


def _query(form: forms.Form, **others: Shape) -> Fields:
    return Fields(form.fields, "format", format=Literal["json"], **others)


def _get(name: str, route: str, summary: str, query: Fields, answer: Shape) -> Operation:
    return Operation(name, "GET", route, summary, {200: answer}, "calculators", query=query)


def _others() -> list[Operation]:
    one, read = partial(Operation, subject="games"), {200: CodeRead, 400: CodeNotRead}
    typed = Fields({}, "format", "code", format=Literal["json"], code=str)
    as_json, photo = _query(forms.Form()), Fields({}, "photo", photo=File)
    return [
        one("read_code", "GET", "/join/", "Read a typed game code, or a link", read, query=typed),
        one("read_photo", "POST", "/join/", "Read a QR code", read, query=as_json, multipart=photo),
        one("get_health", "GET", "/healthz", "Check the server", {200: Health, 503: Health}),
        one("get_description", "GET", "/api/openapi.json", "Read this", {200: dict[str, Any]}),
    ]
