"""Everything that the organiser says about an evening. Games store it, so names are for keeps."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from babel.numbers import is_currency

from blindup.common.ranges import Instant, Percentage, between, decimal, such_that, text
from payouts.rules.money import NOTHING, Price, PrizeShare, RoundingStep
from payouts.rules.places import MOST_PLACES, suggested_places
from payouts.rules.pool import LONGEST_CUT_LABEL
from payouts.rules.prize_list import ListedPrize
from structure.planning.rows import ChipValue

MOST_PLAYERS = 2_000
FEWEST_CHIPS = 10
MOST_CHIPS = 1_000_000_000
LARGEST_SMALLEST_CHIP = 100_000
LONGEST_LEVEL = 120
MOST_REBUYS = 100
MOST_OF_A_VALUE = 100_000
USUAL_SMALLEST_CHIPS = (1, 5, 10, 25, 50, 100, 500, 1_000, 5_000, 25_000, 100_000)
# What players may get beside their stack, by the name of its setting.
EXTRA_CHIPS = ("rebuy_chips", "addon_chips", "bonus_chips")

Speed = Literal["slow", "standard", "fast"]
AnteRule = Literal["none", "percent", "fixed", "big_blind"]
RebuyRule = Literal["none", "unlimited", "capped"]
BountyKind = Literal["fixed", "progressive"]

_zones = cache(available_timezones)


@dataclass(frozen=True, slots=True)
class OwnedChips:
    """One compartment of the host's chip case. An empty colour means the usual one."""

    value: ChipValue
    count: Annotated[int, between(0, MOST_OF_A_VALUE)]
    colour: Annotated[str, text(7, pattern="^(#[0-9a-fA-F]{6})?$")] = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """Its plain whole numbers have their ranges in the planner's form, `PlanFields`."""

    starts_at: Instant
    ends_at: Instant
    tz: Annotated[str, such_that(lambda zone: zone in _zones())] = "UTC"

    players: int = 8
    stack: int = 20_000
    smallest_chip: int = 100
    case: tuple[OwnedChips, ...] = ()
    depth: int = 100
    level_minutes: int = 15
    speed: Speed = "standard"
    # The first steers the blinds towards `ends_at`, and the second stops the game there.
    keep_time: bool = False
    hard_stop: bool = False

    ante: AnteRule = "none"
    ante_percent: Annotated[Decimal, decimal(Decimal("0.01"), 100)] = Decimal(10)
    ante_fixed: int = 100
    ante_from: int = 4

    break_every: int = 0
    break_minutes: int = 10

    rebuys: RebuyRule = "unlimited"
    rebuy_cap: int = 2
    rebuy_minutes: int = 90
    rebuys_expected: Annotated[Decimal, decimal(0, MOST_REBUYS)] = Decimal(1)
    # None buys a starting stack.
    rebuy_chips: int | None = None

    addon_chips: int = 60_000
    addon_minutes: int = 90
    addon_break_minutes: int = 15
    addon_share: Percentage = Decimal(80)

    bonus_chips: int = 8_000
    bonus_players: int = 5

    currency: Annotated[str, such_that(is_currency)] = "EUR"
    buy_in: Price = Decimal("10.00")
    rebuy_price: Price = Decimal("10.00")
    addon_price: Price = Decimal("15.00")
    # The part of each buy-in and rebuy that goes on the player's head and not into the pool.
    bounty: Price = NOTHING
    bounty_kind: BountyKind = "fixed"
    rebuy_bounty: bool = True
    credit_knockouts: bool = False

    kept_back: Price = NOTHING
    cut_per_entry: Price = NOTHING
    cut_percent: Percentage = Decimal(0)
    # None cuts rebuys and add-ons as the buy-ins are cut.
    extras_cut_percent: Percentage | None = None
    cut_label: Annotated[str, text(LONGEST_CUT_LABEL)] = ""
    added_money: Price = NOTHING
    guarantee: Price = NOTHING

    # None pays the suggested number of places, and no shares the usual table.
    places: int | None = None
    shares: tuple[PrizeShare, ...] = ()
    prize_list: tuple[ListedPrize, ...] = ()
    rounding: RoundingStep = Decimal(10)
    # Whether `rounding` is only the coarsest step, and a finer one may keep the top prizes apart.
    auto_rounding: bool = False

    @property
    def chips_per_rebuy(self) -> int:
        return self.rebuy_chips or self.stack

    @property
    def case_values(self) -> tuple[int, ...]:
        return tuple(chips.value for chips in self.case)

    @property
    def case_counts(self) -> tuple[int, ...]:
        return tuple(chips.count for chips in self.case)

    @property
    def must_end_on_time(self) -> bool:
        return self.keep_time or self.hard_stop

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.tz)

    def places_paid(self, entries: int | None = None) -> int:
        """Among the planned players, unless a game has counted its entries."""
        players = self.players if entries is None else entries
        asked = len(self.shares) or self.places or suggested_places(players)
        return min(asked, players, MOST_PLACES)
