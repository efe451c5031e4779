"""The one definition of the snapshot. docs/reference/snapshot.md says what each key means.

`python manage.py write_snapshot_types` makes the JSON schema and the browser's types from it.
"""

from typing import TYPE_CHECKING, Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from blindup.common.declarations import WrittenNumber
from clock.game.state import Phones, Status
from payouts.rules.kinds import WrittenAmount
from payouts.rules.terms import TERMS
from structure.planning.rows import AnteKind
from structure.planning.settings import SETTINGS

Money = WrittenAmount
SignedMoney = Annotated[str, Field(pattern=r"^-?\d+\.\d\d$")]
Percent = WrittenNumber
Window = Annotated[list[int], Field(min_length=2, max_length=2)] | None
"""The first and the last row in which something is on sale."""


class Level(TypedDict):
    kind: Literal["level"]
    number: int
    small: int
    big: int
    ante: int
    ante_kind: AnteKind
    minutes: int
    overtime: bool
    note: NotRequired[str]


class Break(TypedDict):
    kind: Literal["break"]
    minutes: int
    note: NotRequired[str]


Row = Level | Break


class Windows(TypedDict):
    rebuys: Window
    entry: Window
    addon: Window


class Ending(TypedDict):
    keep_time: bool
    hard_stop: bool


class Stop(TypedDict):
    row: int
    stands_ms: int


class ColourUp(TypedDict):
    value: int
    row: int


class Chip(TypedDict):
    value: int
    colour: str


class Counters(TypedDict):
    players_left: int
    entries: int
    people: int
    rebuys: int
    addons: int
    bonuses: int
    chips_in_play: int
    average_stack: int
    prize_pool: Money
    cut: Money


# The currency has a key of its own.
IN_TERMS = {
    name: setting
    for name, setting in SETTINGS.items()
    if setting.public or (name in TERMS and name != "currency")
}
# `places` is how many are paid, whether or not the host chose that.
_TYPES = {name: setting.json_type() for name, setting in IN_TERMS.items()} | {"places": int}
if TYPE_CHECKING:
    Terms = dict[str, Any]
else:
    Terms = TypedDict("Terms", _TYPES)


class ShownFund(TypedDict):
    name: str
    amount: Money


class RecordedDeal(TypedDict):
    players: list[int]
    amounts: list[Money]
    left_to_play_for: Money


class Player(TypedDict):
    id: int
    name: str
    table: int | None
    seat: int | None
    place: int | None
    knockouts: float
    bounty: NotRequired[Money]
    fixed: NotRequired[bool]


class StartingStack(TypedDict):
    player: int
    chips: int


class Waiting(TypedDict):
    id: int
    name: str


class FirstButton(TypedDict):
    table: int
    seat: int


class SeatMove(TypedDict):
    player: int
    table: int
    seat: int
    at: int


class Seating(TypedDict):
    table_size: int
    final_table_size: int
    drawn_at: int | None
    buttons: list[FirstButton]
    moves: list[SeatMove]
    last_moved: list[int]


class Result(TypedDict):
    id: int
    name: str
    number: int | None
    place: int
    prize: Money
    bounties: Money
    item: str
    tied_for: list[str]
    knockouts: float


class Forecast(TypedDict):
    early: int
    likely: int
    late: int
    wait_ms: int
    rough: bool
    running_late: bool


class Counted(TypedDict):
    player: int
    chips: int
    at: int


class Offer(TypedDict):
    players: list[int]
    amounts: list[Money]
    answered: int


Outcome = Literal["deal", "no_deal", "cancelled", "deal_cancelled"]


class OfferDetails(TypedDict):
    id: int
    at: int
    outcome: Outcome | None
    left_to_play_for: Money
    chips: list[int] | None
    icm: list[Money] | None
    even: NotRequired[bool]


class Changes(TypedDict):
    count: int
    marks: list[str]


class ScreenSettings(TypedDict):
    message: str
    message_minutes: int
    message_at: int | None
    rules: str
    theme: str
    accent: str
    panels: list[str]
    logo: str | None
    pictures: list[str]
    countdown_seconds: int
    countdown_at: int | None


class Side(TypedDict):
    """What everyone may know of what stands beside the log."""

    leaders: list[Counted]
    offer: Offer | None
    offer_details: OfferDetails | None
    changes: Changes
    screen: ScreenSettings


NOTHING_BESIDE: Side = {
    "leaders": [],
    "offer": None,
    "offer_details": None,
    "changes": {"count": 0, "marks": []},
    "screen": {
        "message": "",
        "message_minutes": 0,
        "message_at": None,
        "rules": "",
        "theme": "dark",
        "accent": "",
        "panels": ["counters", "prizes", "standings", "leaders"],
        "logo": None,
        "pictures": [],
        "countdown_seconds": 0,
        "countdown_at": None,
    },
}


Figure = Literal[
    "place",
    "prize",
    "item",
    "bounties",
    "bounty",
    "knockouts",
    "bonuses",
    "cost",
    "paid",
    "settled",
    "paid_out",
    "side_pots",
    "cashed_in",
    "cashed_out",
    "by_transfer",
    "overpaid",
]


class Effect(TypedDict):
    player: int
    name: str
    figure: Figure
    before: str | float | None
    after: str | float | None


class Previewed(TypedDict, total=False):
    """Only in the answer to a preview."""

    preview_key: str
    effects: list[Effect]


class Heading(TypedDict):
    """What the store knows of a game, beside its state."""

    code: str
    name: str
    version: int
    side_version: int
    restored_at: int
    expires_at: int


class Steady(TypedDict):
    """What only an event changes."""

    status: Status
    rows: list[Row]
    own_rows: bool
    steerable: bool
    last_rebuy_level: int | None
    addon_level: int | None
    windows: Windows
    ending: Ending
    stop: Stop | None
    colour_ups: list[ColourUp]
    chips: list[Chip]
    finished_at: int | None
    currency: str
    counters: Counters
    shown: list[ShownFund]
    terms: Terms
    prizes: list[Money]
    prize_items: list[str]
    prize_warnings: list[str]
    deal: RecordedDeal | None
    to_money: int | None
    closed_from_row: int | None
    hand: int | None
    phones: Phones
    door: bool
    waiting: list[Waiting]
    seats_free: int | None
    # A message on a socket gives null for a key that has gone.
    prizes_to_share: NotRequired[list[Money] | None]
    players: NotRequired[list[Player] | None]
    seating: NotRequired[Seating | None]
    results: NotRequired[list[Result] | None]
    starting_stacks: NotRequired[list[StartingStack] | None]


class Timed(TypedDict):
    """What time changes."""

    server_time: int
    row: int
    remaining_ms: int
    planned_end: int
    forecast: Forecast


class Snapshot(Timed, Steady, Side, Heading, Previewed):
    """A game as every screen sees it."""
