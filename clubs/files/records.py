"""What a club's file holds. The fields have the names of the models' own.

A new field needs a default. Whatever an older release would misread raises `FORMAT_VERSION`.
Every text and list has a bound, which is wider than any form's, because every file that is written
must load. A list is read no further than its first error.
"""

import datetime
from decimal import Decimal
from typing import Annotated, Literal, NotRequired, TypeVar
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, BaseModel, ConfigDict, Field, JsonValue
from pydantic_core import to_json
from typing_extensions import TypedDict

from blindup.common.problems import Problem
from blindup.common.typed_input import read_zone
from clock.game.cash.counters import TOO_MUCH_MONEY
from clock.game.floor.names import LONGEST_NAME
from clubs.rules.formulas.parsing import LONGEST_FORMULA
from clubs.rules.points import MOST_UNITS
from clubs.rules.repeats import Repeat
from clubs.rules.scoring import Doubling, Guests, Ties
from clubs.rules.standings import RankBy

FORMAT = "blindup-club"
FORMAT_VERSION = 2
# The club's own columns.
SETTINGS = ("name", "currency", "money_is_public", "phones")

# A TV's nine pictures, in Base64, and its texts.
LARGEST_LOOK = 2_000_000
# Blind Up's own are one sentence.
LONGEST_REMARK = 2_000

_NO_NULL = r"^[^\x00]*$"
_EARLIEST = datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC)
NOTHING = Decimal(0)


def _storable(look: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if len(text := to_json(look)) > LARGEST_LOOK or rb"\u0000" in text:
        raise ValueError
    return look


def _shortened(remark: str) -> str:
    """Not refused: 1.1.0 took longer ones from an edited file, and that club's copies must load."""
    return remark if len(remark) <= LONGEST_REMARK else remark[: LONGEST_REMARK - 1] + "…"


def _known_zone(name: str) -> str:
    try:
        return read_zone(name)
    except Problem:
        raise ValueError from None


_Item = TypeVar("_Item")
Listed = Annotated[list[_Item], Field(fail_fast=True)]
Name = Annotated[str, Field(max_length=LONGEST_NAME, pattern=_NO_NULL)]
Identity = Annotated[str, Field(max_length=100, pattern=_NO_NULL)]
Note = Annotated[str, Field(max_length=200, pattern=_NO_NULL)]
Remark = Annotated[str, Field(pattern=_NO_NULL), AfterValidator(_shortened)]
# The longest address that a set-up's form takes, with each character escaped.
Query = Annotated[str, Field(max_length=600_000, pattern=_NO_NULL)]
# A browser sends each new line as two characters.
Formula = Annotated[str, Field(max_length=2 * LONGEST_FORMULA, pattern=_NO_NULL)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Place = Annotated[int, Field(ge=1, lt=2**31)]
Units = Annotated[int, Field(ge=-MOST_UNITS, le=MOST_UNITS)]
Money = Annotated[
    Decimal,
    Field(gt=-TOO_MUCH_MONEY, lt=TOO_MUCH_MONEY, decimal_places=2),
    # Trailing zeros pass `decimal_places`, however many they are.
    AfterValidator(lambda amount: round(amount, 2)),
]
Figures = Annotated[
    dict[Name, Annotated[float, Field(allow_inf_nan=False, gt=-1e30, lt=1e30)]],
    Field(max_length=40),
]
Moment = Annotated[AwareDatetime, Field(ge=_EARLIEST, lt=_EARLIEST.replace(year=9000))]
Day = Annotated[datetime.date, Field(ge=datetime.date(1970, 1, 1), lt=datetime.date(3000, 1, 1))]
# Of a date in its series.
Number = Annotated[int, Field(ge=0, le=10_000)]
# With room to go on counting.
Turn = Annotated[int, Field(ge=0, lt=2**30)]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class Import(Record):
    id: int
    created_at: Moment
    files: Annotated[Listed[Note], Field(max_length=1_000)] = []
    aliases: Annotated[Listed[Identity], Field(max_length=200_000)] = []


class Member(Record):
    id: int
    name: Name
    spellings: Annotated[Listed[Name], Field(max_length=2_000)] = []
    foreign_ids: Annotated[Listed[Identity], Field(max_length=2_000)] = []
    retired: bool = False
    guest: bool = False
    imported: int | None = None


class SetUp(Record):
    name: Name
    query: Query = ""
    look: Annotated[dict[str, JsonValue], AfterValidator(_storable)] = {}
    used_at: Moment | None = None


class Final(TypedDict):
    top: NotRequired[Place]
    least_nights: NotRequired[Count]
    base: Count
    per_point: NotRequired[Count]
    per_win: NotRequired[Count]
    per_rank: NotRequired[Count]


class Season(Record):
    id: int
    name: Name
    method: Literal["beaten", "square_root", "logarithm", "neau", "table", "formula"]
    formula: Formula = ""
    table: Annotated[Listed[Units], Field(max_length=10_000)] = []
    rest: Units = 0
    turning_up: Units = 0
    knockout: Units = 0
    ties: Ties = "mean"
    guests: Guests = "counted"
    doubling: Doubling = "all"
    best: Count | None = None
    least_nights: Count = 0
    rank_by: RankBy = "total"
    missed: Units = 0
    final: Final | None = None
    imported: int | None = None
    deleted_at: Moment | None = None


class Result(Record):
    member: int | None = None
    place: Place | None = None
    brought: Units | None = None
    knockouts: Units = 0
    reentries: Count = 0
    rebuys: Count = 0
    addons: Count = 0
    round_out: Count = 0
    buyin_cost: Money = NOTHING
    rebuy_cost: Money = NOTHING
    addon_cost: Money = NOTHING
    prize: Money = NOTHING
    bounties: Money = NOTHING
    side_pots: Money = NOTHING
    figures: Figures | None = None
    player_id: Count | None = None
    entered_as: Name = ""
    entered_as_guest: bool = False


class Night(Record):
    id: int
    season: int
    identity: Identity
    date: datetime.date | None = None
    follows: datetime.date | None = None
    started_at: Annotated[int, Field(ge=0, lt=2**53)] = 0
    name: Name = ""
    remark: Remark = ""
    finished: bool = True
    weight: Annotated[int, Field(ge=0, le=2)] = 1
    formula: Formula = ""
    keeps_points: bool = False
    players: Count | None = None
    paid_places: Count | None = None
    pot: Money | None = None
    buy_in: Money = NOTHING
    cut: Money = NOTHING
    cut_is_for_pot: bool = True
    is_final: bool = False
    from_pot: Annotated[Money, Field(ge=0)] = NOTHING
    figures: Figures | None = None
    edited: bool = False
    imported: int | None = None
    deleted_at: Moment | None = None
    results: Annotated[Listed[Result], Field(max_length=10_000)] = []


class Adjustment(Record):
    season: int
    night: int | None = None
    member: int
    points: Units
    reason: Note
    imported: int | None = None


class PotEntry(Record):
    season: int
    date: datetime.date
    amount: Money
    note: Note = ""
    carried_from: int | None = None


class Arrangement(Record):
    id: int
    identity: UUID
    start: Annotated[datetime.time, AfterValidator(lambda start: start.replace(tzinfo=None))]
    tz: Annotated[Identity, AfterValidator(_known_zone)]
    place: Note = ""
    seats: Place | None = None
    setup: Name | None = None


class Series(Arrangement):
    repeat: Repeat
    anchor: Day
    anchor_number: Number = 0
    next_number: Number = 0


class Date(Arrangement):
    date: Day
    series: int | None = None
    number: Number = 0
    called_off: bool = False
    dropped: bool = False
    sequence: Turn = 0


class Reply(Record):
    to: int
    member: int | None = None
    name: Name = ""
    coming: bool
    pending: bool = False
    turn: Turn = 0
    at: Moment
    token_hash: Annotated[str, Field(pattern=r"^([0-9a-f]{64})?$")] = ""


class Club(Record):
    format: str
    format_version: int
    name: Annotated[Name, Field(min_length=1)]
    currency: Annotated[str, Field(pattern=r"^[A-Z]{3}$")]
    money_is_public: bool = False
    phones: Literal["off", "ask", "trust"] = "off"
    members: Listed[Member] = []
    setups: Listed[SetUp] = []
    imports: Listed[Import] = []
    seasons: Listed[Season] = []
    adjustments: Listed[Adjustment] = []
    pot_entries: Listed[PotEntry] = []
    series: Listed[Series] = []
    dates: Listed[Date] = []
    replies: Listed[Reply] = []
    nights: Listed[Night] = []
