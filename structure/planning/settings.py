"""Everything that the organiser says about an evening. Games store it, so names are for keeps."""

from dataclasses import dataclass
from decimal import Decimal
from functools import cache, partial
from typing import Annotated, Literal
from zoneinfo import ZoneInfo, available_timezones

from blindup.common.declarations import (
    PERCENT,
    Choice,
    Code,
    Kind,
    Length,
    Minutes,
    Number,
    Setting,
    Switch,
    When,
    Whole,
    declared,
    unless,
)
from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import Instant, between, text
from payouts.rules.places import MOST_PLACES, suggested_places
from payouts.rules.terms import HAS_ADDON, HAS_REBUYS, MOST_REENTRIES, Terms
from payouts.rules.terms import MOST_CHIPS as MOST_CHIPS
from structure.planning.night import DAY_MINUTES
from structure.planning.rows import MOST_ROWS, ChipValue

MOST_PLAYERS = 2_000
FEWEST_CHIPS = 10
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

# What only shapes the levels that the planner makes has no say in the host's own.
_PLANNED = unless("rows")

_first = partial(Setting, group="first")
_levels = partial(Setting, group="levels")
_rebuys = partial(Setting, group="rebuys")
_addon = partial(Setting, group="addon")
_bonus = partial(Setting, group="bonus")
_ante = partial(Setting, group="ante")
_breaks = partial(Setting, group="breaks")
_ending = partial(Setting, group="ending", wide=True, changed_by="set_ending")
_advanced = partial(Setting, group="advanced")

_zones = cache(available_timezones)


@dataclass(frozen=True, slots=True)
class OwnedChips:
    """One compartment of the host's chip case. An empty colour means the usual one."""

    value: ChipValue
    count: Annotated[int, between(0, MOST_OF_A_VALUE)]
    colour: Annotated[str, text(7, pattern="^(#[0-9a-fA-F]{6})?$")] = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings(Terms):
    starts_at: Instant
    ends_at: Instant

    players: Annotated[int, _first(Whole(2, MOST_PLAYERS), _("Players"))] = 8
    level_minutes: Annotated[
        int,
        _levels(
            Length(1, LONGEST_LEVEL),
            _("Minutes per level"),
            _(
                "10 to 12 minutes is a turbo, 15 to 20 an evening with friends, 20 to 30 a long "
                "game, and more a club event."
            ),
            wide=True,
            when=[_PLANNED],
            changed_by="replan",
            public=True,
        ),
    ] = 15
    stack: Annotated[
        int, _levels(Whole(FEWEST_CHIPS, MOST_CHIPS), _("Starting stack"), public=True)
    ] = 20_000
    smallest_chip: Annotated[int, _levels(Whole(1, LARGEST_SMALLEST_CHIP), _("Smallest chip"))] = (
        100
    )
    case: Annotated[
        tuple[OwnedChips, ...],
        Setting(
            Kind(),
            _("Chips that you own"),
            _(
                "Each value, how many, and a colour if you like: 25x120:green, 100x120:black. "
                "For chips with no value on them: 150 white, 100 red."
            ),
            group="case",
        ),
    ] = ()

    rebuys: Annotated[
        RebuyRule,
        _rebuys(
            Choice({"none": _("No rebuys"), "unlimited": _("Unlimited"), "capped": _("Capped")}),
            _("Rebuys"),
            leads=True,
        ),
    ] = "unlimited"
    rebuy_cap: Annotated[
        int,
        _rebuys(
            Whole(1, MOST_REBUYS), _("Most per player"), leads=True, when=[When("rebuys", "capped")]
        ),
    ] = 2
    rebuy_minutes: Annotated[
        int,
        _rebuys(Minutes(1, DAY_MINUTES), _("Open for"), _("Minutes of play."), when=[HAS_REBUYS]),
    ] = 90
    rebuys_expected: Annotated[
        Decimal,
        _rebuys(
            Number(0, MOST_REBUYS),
            _("Expected per player"),
            _("On average: 0.5 is fine."),
            when=[HAS_REBUYS],
        ),
    ] = Decimal(1)
    reentries_expected: Annotated[
        Decimal,
        Setting(
            Number(0, MOST_REENTRIES),
            _("Re-entries expected per player"),
            _("On average, if they are allowed."),
            group="house",
            when=[When("reentries")],
        ),
    ] = Decimal("0.3")

    addon_chips: Annotated[
        int,
        _addon(
            Whole(0, MOST_CHIPS), _("Add-on chips"), _("0 is no add-on."), leads=True, public=True
        ),
    ] = 60_000
    addon_minutes: Annotated[
        int,
        _addon(Minutes(1, DAY_MINUTES), _("Sold after"), _("Minutes of play."), when=[HAS_ADDON]),
    ] = 90
    addon_break_minutes: Annotated[
        int,
        _addon(
            Length(0, LONGEST_LEVEL),
            _("Add-on break"),
            _("Minutes. 0 is no break."),
            when=[HAS_ADDON, _PLANNED],
        ),
    ] = 15
    addon_share: Annotated[
        Decimal, _addon(PERCENT, _("Taken by"), _("Percent of the players."), when=[HAS_ADDON])
    ] = Decimal(80)

    bonus_chips: Annotated[
        int,
        _bonus(
            Whole(0, MOST_CHIPS), _("Bonus chips"), _("For arriving on time, say."), public=True
        ),
    ] = 8_000
    bonus_players: Annotated[
        int, _bonus(Whole(0, MOST_PLAYERS), _("Players who get it"), when=[When("bonus_chips")])
    ] = 5

    ante: Annotated[
        AnteRule,
        _ante(
            Choice(
                {
                    "none": _("No ante"),
                    "percent": _("A share of the big blind"),
                    "fixed": _("A fixed amount"),
                    "big_blind": _("Big-blind ante"),
                }
            ),
            _("Ante"),
            _(
                "Everyone pays a share or a fixed amount. "
                "A big-blind ante is one big blind, paid by the big blind alone."
            ),
            wide=True,
        ),
    ] = "none"
    ante_percent: Annotated[
        Decimal,
        _ante(
            Number(Decimal("0.01"), 100),
            _("Percent of the big blind"),
            when=[When("ante", "percent")],
        ),
    ] = Decimal(10)
    ante_fixed: Annotated[
        int, _ante(Whole(1, MOST_CHIPS), _("Ante in chips"), when=[When("ante", "fixed")])
    ] = 100
    ante_from: Annotated[
        int, _ante(Whole(1, MOST_ROWS), _("From level"), when=[unless("ante", "none")])
    ] = 4

    break_every: Annotated[
        int,
        _breaks(
            Whole(0, MOST_ROWS),
            _("Levels between breaks"),
            _("0 is no regular break."),
            when=[_PLANNED],
        ),
    ] = 0
    break_minutes: Annotated[
        int, _breaks(Length(1, LONGEST_LEVEL), _("Minutes per break"), when=[When("break_every")])
    ] = 10

    keep_time: Annotated[
        bool,
        _ending(
            Switch(),
            _("Steer the blinds to end in time"),
            _("Later levels rise faster if the game is running late."),
        ),
    ] = False
    hard_stop: Annotated[
        bool,
        _ending(
            Switch(), _("Stop at the end time"), _("Three last hands, then the stacks are counted.")
        ),
    ] = False

    speed: Annotated[
        Speed,
        _advanced(
            Choice({"slow": _("Slow"), "standard": _("Standard"), "fast": _("Fast")}),
            _("Speed"),
            _("Faster ends on higher blinds."),
            leads=True,
        ),
    ] = "standard"
    depth: Annotated[
        int,
        _advanced(
            Whole(20, 500),
            _("Starting depth"),
            _("In big blinds. 50 to 100 suits most evenings."),
            leads=True,
            when=[_PLANNED],
        ),
    ] = 100
    tz: Annotated[
        str,
        _advanced(
            Code(lambda zone: zone in _zones()),
            _("Time zone"),
            _("For a night when the clocks change."),
            wide=True,
        ),
    ] = "UTC"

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


SETTINGS = declared(Settings)
