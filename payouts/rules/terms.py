"""What a night costs and pays, and the house's rules. Games store it, so names are for keeps."""

from dataclasses import dataclass, replace
from decimal import Decimal
from functools import partial
from typing import Annotated, Literal, Self

from babel.numbers import is_currency

from blindup.common.declarations import (
    PERCENT,
    Choice,
    Code,
    Lines,
    Minutes,
    Setting,
    Switch,
    Text,
    When,
    Whole,
    declared,
    unless,
)
from blindup.common.problems import gettext_noop as _
from blindup.common.problems import pgettext_noop as pgettext
from payouts.rules.charges import MOST_CHIPS as MOST_CHIPS
from payouts.rules.charges import Charge
from payouts.rules.kinds import Amount, Bands, Charges, Shares, Step
from payouts.rules.money import NOTHING, PrizeShare
from payouts.rules.places import MOST_PLACES
from payouts.rules.prize_list import ListedPrize, read_prize_list, write_prize
from payouts.rules.prize_table import Band
from payouts.rules.tables import TableName, Tables

MOST_REENTRIES = 100
PRIZE_LIST = Lines(read_prize_list, write_prize, MOST_PLACES)

HAS_REBUYS = unless("rebuys", "none")
HAS_ADDON = When("addon_chips")
_NOTHING_OF_OWN = (unless("prize_list"), unless("prize_table"))

_prizes = partial(Setting, group="prizes")
_house = partial(Setting, group="house", changed_by="set_terms")

BountyKind = Literal["fixed", "progressive"]
_BOUNTY_KINDS = Choice(
    {"fixed": pgettext("bounty", "Fixed"), "progressive": pgettext("bounty", "Progressive")}
)
CUT_GOES_TO = Choice({"season": _("The season pot"), "house": _("The house, or a cause")})


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    rebuy_price: Annotated[
        Decimal,
        Setting(
            Amount(), _("Rebuy price"), group="rebuys", when=[HAS_REBUYS], changed_by="set_prices"
        ),
    ] = Decimal("10.00")
    addon_price: Annotated[
        Decimal,
        Setting(
            Amount(), _("Add-on price"), group="addon", when=[HAS_ADDON], changed_by="set_prices"
        ),
    ] = Decimal("15.00")

    buy_in: Annotated[
        Decimal,
        Setting(
            Amount(), _("Buy-in"), _("0 is a free game."), group="first", changed_by="set_terms"
        ),
    ] = Decimal("10.00")
    currency: Annotated[str, _prizes(Code(is_currency), _("Currency"))] = "EUR"
    places: Annotated[
        int | None,
        _prizes(
            Whole(1, MOST_PLACES),
            _("Places paid"),
            _("Empty for the usual number."),
            when=_NOTHING_OF_OWN,
            changed_by="set_prizes",
        ),
    ] = None
    rounding: Annotated[Decimal, _prizes(Step(), _("Round to"), changed_by="set_prizes")] = Decimal(
        10
    )
    # Whether `rounding` is only the coarsest step, and a finer one may keep the top prizes apart.
    auto_rounding: Annotated[bool, Setting(Switch())] = False
    shares: Annotated[
        tuple[PrizeShare, ...],
        _prizes(
            Shares(),
            _("Own shares, in percent"),
            _("First place first, such as 50, 30, 20."),
            wide=True,
            when=_NOTHING_OF_OWN,
            changed_by="set_prizes",
        ),
    ] = ()
    bounty: Annotated[
        Decimal, _prizes(Amount(), _("Bounty"), _("Out of each buy-in and rebuy."))
    ] = NOTHING
    kept_back: Annotated[
        Decimal,
        _prizes(Amount(), _("Kept back"), _("For food or a league pot."), changed_by="set_terms"),
    ] = NOTHING
    bounty_kind: Annotated[
        BountyKind,
        _prizes(
            _BOUNTY_KINDS,
            _("Kind of bounty"),
            _("A fixed one is paid in full. Half of a progressive one joins your own."),
            wide=True,
            when=[When("bounty")],
        ),
    ] = "fixed"

    charges: Annotated[
        tuple[Charge, ...],
        _house(Charges(), _("Charges"), _("They come on top of the buy-in."), wide=True),
    ] = ()
    cut_per_entry: Annotated[Decimal, _house(Amount(), _("Cut from each buy-in"))] = NOTHING
    cut_percent: Annotated[Decimal, _house(PERCENT, _("Cut of the buy-ins, in percent"))] = Decimal(
        0
    )
    extras_cut_percent: Annotated[
        Decimal | None,
        _house(
            PERCENT,
            _("Cut of rebuys and add-ons, in percent"),
            _("If empty, as for the buy-ins."),
            wide=True,
        ),
    ] = None
    cut_label: Annotated[
        str, _house(Text(40), _("What the cut is for"), _("Such as “Season pot”."), wide=True)
    ] = ""
    extras_cut_label: Annotated[
        str,
        _house(
            Text(40),
            _("What the cut of rebuys and add-ons is for"),
            _("If empty, as for the buy-ins."),
            wide=True,
        ),
    ] = ""
    cut_to: Annotated[
        Literal["season", "house"], _house(CUT_GOES_TO, _("Where does the cut go?"), wide=True)
    ] = "season"
    added_money: Annotated[
        Decimal, _house(Amount(), _("Added money"), _("From a sponsor or the house."))
    ] = NOTHING
    guarantee: Annotated[
        Decimal, _house(Amount(), _("Guaranteed pool"), _("The house makes it up."))
    ] = NOTHING
    prize_table: Annotated[
        tuple[Band, ...],
        _house(
            Bands(),
            _("Shares by the size of the field"),
            _("Entries and shares on each line, such as 5-7: 60 40. The last line goes on."),
            wide=True,
            changed_by="set_prizes",
        ),
    ] = ()
    prize_list: Annotated[
        tuple[ListedPrize, ...],
        _house(
            PRIZE_LIST,
            _("Prizes, place by place"),
            _("One to a line: 50%, 200, Hamper, or 100 + trophy. Replaces the shares."),
            wide=True,
            changed_by="set_prizes",
        ),
    ] = ()
    rebuy_chips: Annotated[
        int | None,
        _house(
            Whole(1, MOST_CHIPS),
            _("Chips for a rebuy"),
            _("Empty for a starting stack."),
            wide=True,
            when=[HAS_REBUYS],
        ),
    ] = None
    rebuy_bounty: Annotated[
        bool,
        _house(
            Switch(_("A rebuy brings"), on=_("A new bounty"), off=_("No new bounty")),
            _("A rebuy brings a new bounty"),
            wide=True,
            when=[HAS_REBUYS, When("bounty")],
        ),
    ] = True
    credit_knockouts: Annotated[
        bool,
        _house(
            Switch(),
            _("Count knock-outs"),
            _("Asks who did it, even with no bounty."),
            wide=True,
            when=[unless("bounty")],
        ),
    ] = False

    bounty_optional: Annotated[
        bool,
        _house(
            Switch(),
            _("The bounty is optional"),
            _("Those who do not take it pay that much less, and can win none."),
            wide=True,
            when=[When("bounty")],
        ),
    ] = False
    reentries: Annotated[
        int,
        _house(
            Whole(0, MOST_REENTRIES),
            _("Re-entries per player"),
            _("A new entry at the full price."),
        ),
    ] = 0
    entry_minutes: Annotated[
        int | None,
        _house(
            Minutes(1, 24 * 60),
            _("Entry open for"),
            _("Minutes of play. If empty, as for rebuys."),
        ),
    ] = None
    tables: Annotated[
        tuple[TableName, ...],
        _house(
            Tables(),
            _("Tables in the room"),
            _("How many, or their names in the order in which they open. Empty for no limit."),
            wide=True,
        ),
    ] = ()
    table_size: Annotated[
        int | None, _house(Whole(2, 10), _("Seats at a table"), _("Empty for 9."), wide=True)
    ] = None

    @property
    def sells_bounty(self) -> bool:
        """Whether the bounty is only for those who take it."""
        return self.bounty_optional and bool(self.bounty)

    @property
    def has_cut(self) -> bool:
        return bool(self.cut_per_entry or self.cut_percent or self.extras_cut_percent)

    @staticmethod
    def of(settings: "Terms") -> "Terms":
        """The terms alone, out of all the settings."""
        return Terms(**{name: getattr(settings, name) for name in TERMS})

    def with_terms(self, terms: "Terms") -> Self:
        return replace(self, **{name: getattr(terms, name) for name in TERMS})


TERMS = declared(Terms)
HOUSE_RULES = {name: term for name, term in TERMS.items() if term.changed_by == "set_terms"}
