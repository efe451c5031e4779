"""The planner's fields, each with its range and its words. `forms.PlanForm` joins them up."""

from decimal import Decimal

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from blindup.common.fields import (
    CurrencyField,
    DecimalNumberField,
    LengthField,
    MinutesField,
    MoneyField,
    TimeOfDayField,
    WholeNumberField,
)
from blindup.common.forms import DefaultsForm
from payouts.fields import (
    MoneyOrNothingField,
    PrizeListField,
    RoundingField,
    SharesField,
    pool_fields,
)
from payouts.rules.places import MOST_PLACES
from structure.fields import (
    CaseField,
    DayField,
    OptionalCountField,
    SwitchField,
    ZoneField,
)
from structure.planning.night import DAY_MINUTES
from structure.planning.rows import MOST_ROWS
from structure.planning.settings import (
    FEWEST_CHIPS,
    LARGEST_SMALLEST_CHIP,
    LONGEST_LEVEL,
    MOST_CHIPS,
    MOST_PLAYERS,
    MOST_REBUYS,
)

_POOL = pool_fields()


class PlanFields(DefaultsForm):
    players = WholeNumberField(label=_("Players"), min_value=2, max_value=MOST_PLAYERS)
    level_minutes = LengthField(
        label=_("Minutes per level"),
        help_text=_(
            "10 to 12 minutes is a turbo, 15 to 20 an evening with friends, 20 to 30 a long "
            "game, and more a club event."
        ),
        min_value=1,
        max_value=LONGEST_LEVEL,
    )
    start = TimeOfDayField(label=pgettext_lazy("time of day", "Start"))
    end = TimeOfDayField(label=_("End by"))
    stack = WholeNumberField(
        label=_("Starting stack"), min_value=FEWEST_CHIPS, max_value=MOST_CHIPS
    )
    smallest_chip = WholeNumberField(
        label=_("Smallest chip"), min_value=1, max_value=LARGEST_SMALLEST_CHIP
    )

    rebuys = forms.ChoiceField(
        label=_("Rebuys"),
        choices=[("none", _("No rebuys")), ("unlimited", _("Unlimited")), ("capped", _("Capped"))],
    )
    rebuy_cap = WholeNumberField(label=_("Most per player"), min_value=1, max_value=MOST_REBUYS)
    rebuy_minutes = MinutesField(
        label=_("Open for"), help_text=_("Minutes of play."), min_value=1, max_value=DAY_MINUTES
    )
    rebuys_expected = DecimalNumberField(
        label=_("Expected per player"),
        help_text=_("On average: 0.5 is fine."),
        max_value=MOST_REBUYS,
    )
    rebuy_price = MoneyField(label=_("Rebuy price"))

    addon_chips = OptionalCountField(
        label=_("Add-on chips"), help_text=_("0 is no add-on."), max_value=MOST_CHIPS
    )
    addon_minutes = MinutesField(
        label=_("Sold after"), help_text=_("Minutes of play."), min_value=1, max_value=DAY_MINUTES
    )
    addon_break_minutes = LengthField(
        label=_("Add-on break"), help_text=_("Minutes. 0 is no break."), max_value=LONGEST_LEVEL
    )
    addon_share = DecimalNumberField(
        label=_("Taken by"), help_text=_("Percent of the players."), max_value=100
    )
    addon_price = MoneyField(label=_("Add-on price"))

    bonus_chips = OptionalCountField(
        label=_("Bonus chips"), help_text=_("For arriving on time, say."), max_value=MOST_CHIPS
    )
    bonus_players = OptionalCountField(label=_("Players who get it"), max_value=MOST_PLAYERS)

    case = CaseField(
        label=_("Chips that you own"),
        help_text=_(
            "Each value, how many, and a colour if you like: 25x120:green, 100x120:black. "
            "For chips with no value on them: 150 white, 100 red."
        ),
        required=False,
    )

    ante = forms.ChoiceField(
        label=_("Ante"),
        help_text=_(
            "Everyone pays a share or a fixed amount. "
            "A big-blind ante is one big blind, paid by the big blind alone."
        ),
        choices=[
            ("none", _("No ante")),
            ("percent", _("A share of the big blind")),
            ("fixed", _("A fixed amount")),
            ("big_blind", _("Big-blind ante")),
        ],
    )
    ante_percent = DecimalNumberField(
        label=_("Percent of the big blind"), min_value=Decimal("0.01"), max_value=100
    )
    ante_fixed = WholeNumberField(label=_("Ante in chips"), min_value=1, max_value=MOST_CHIPS)
    ante_from = WholeNumberField(label=_("From level"), min_value=1, max_value=MOST_ROWS)

    break_every = OptionalCountField(
        label=_("Levels between breaks"), help_text=_("0 is no regular break."), max_value=MOST_ROWS
    )
    break_minutes = LengthField(label=_("Minutes per break"), min_value=1, max_value=LONGEST_LEVEL)

    buy_in = MoneyField(label=_("Buy-in"), help_text=_("0 is a free game."))
    currency = CurrencyField(label=_("Currency"))
    places = WholeNumberField(
        label=_("Places paid"),
        help_text=_("Empty for the usual number."),
        required=False,
        min_value=1,
        max_value=MOST_PLACES,
    )
    rounding = RoundingField(auto=True)
    shares = SharesField()
    bounty = MoneyOrNothingField(label=_("Bounty"), help_text=_("Out of each buy-in and rebuy."))
    kept_back = MoneyOrNothingField(label=_("Kept back"), help_text=_("For food or a league pot."))
    bounty_kind = forms.ChoiceField(
        label=_("Kind of bounty"),
        help_text=_("A fixed one is paid in full. Half of a progressive one joins your own."),
        choices=[
            ("fixed", pgettext_lazy("bounty", "Fixed")),
            ("progressive", pgettext_lazy("bounty", "Progressive")),
        ],
    )

    rebuy_chips = WholeNumberField(
        label=_("Chips for a rebuy"),
        help_text=_("Empty for a starting stack."),
        required=False,
        min_value=1,
        max_value=MOST_CHIPS,
    )
    rebuy_bounty = SwitchField(
        label=_("A rebuy brings"),
        widget=forms.Select(choices=[("on", _("A new bounty")), ("off", _("No new bounty"))]),
    )
    cut_per_entry = _POOL["cut_per_entry"]
    cut_percent = _POOL["cut_percent"]
    extras_cut_percent = _POOL["extras_cut_percent"]
    cut_label = _POOL["cut_label"]
    added_money = _POOL["added_money"]
    guarantee = _POOL["guarantee"]
    prize_list = PrizeListField()
    credit_knockouts = SwitchField(
        label=_("Count knock-outs"), help_text=_("Asks who did it, even with no bounty.")
    )

    keep_time = SwitchField(
        label=_("Steer the blinds to end in time"),
        help_text=_("Later levels rise faster if the game is running late."),
    )
    hard_stop = SwitchField(
        label=_("Stop at the end time"),
        help_text=_("Three last hands, then the stacks are counted."),
    )

    speed = forms.ChoiceField(
        label=_("Speed"),
        choices=[("slow", _("Slow")), ("standard", _("Standard")), ("fast", _("Fast"))],
        help_text=_("Faster ends on higher blinds."),
    )
    depth = WholeNumberField(
        label=_("Starting depth"),
        help_text=_("In big blinds. 50 to 100 suits most evenings."),
        min_value=20,
        max_value=500,
    )
    date = DayField(label=_("Date"), help_text=_("Empty for today."), required=False)
    tz = ZoneField(label=_("Time zone"), help_text=_("For a night when the clocks change."))
