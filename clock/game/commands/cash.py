"""Commands about prices, prizes and payments."""

from typing import Annotated, ClassVar, Literal

from clock.game import inputs
from clock.game.commands.base import BaseCommand
from clock.game.inputs import listed, whole
from payouts.rules.money import NOTHING
from payouts.rules.places import MOST_PLACES
from structure.planning.settings import MOST_PLAYERS


class SetPrices(BaseCommand):
    type: Literal["set_prices"]
    rebuy_price: inputs.Money | None = None
    addon_price: inputs.Money | None = None
    from_now: bool = False


class SetTerms(inputs.HouseRules, BaseCommand):  # type: ignore[misc]
    """Only the fields that were sent change, so `model_fields_set` tells what None means."""

    WHEN_EMPTY: ClassVar = inputs.EMPTY_RULES

    type: Literal["set_terms"]


class SetPrizes(BaseCommand):
    WHEN_EMPTY: ClassVar = {"shares": (), "prize_list": ()}

    type: Literal["set_prizes"]
    places: Annotated[int, whole(0, MOST_PLACES)] | None = None
    rounding: inputs.StepOrAuto | None = None
    shares: inputs.Shares | None = None
    prize_list: inputs.PrizeList | None = None


class RecordDeal(BaseCommand):
    type: Literal["deal"]
    amounts: Annotated[tuple[inputs.Money, ...], listed(MOST_PLAYERS)]
    players: inputs.Several = ()
    left_to_play_for: inputs.Money = NOTHING


class MarkPaid(BaseCommand):
    type: Literal["mark_paid"]
    player: inputs.Who | None = None
    players: inputs.Several = ()
    everyone: bool = False
    paid: bool = True
    owed: inputs.SignedMoney | None = None


class Pay(BaseCommand):
    type: Literal["pay"]
    player: inputs.Who
    amount: inputs.SignedMoney


class Settle(BaseCommand):
    """With no payer or no payee, that side is the cash box."""

    type: Literal["settle"]
    payer: inputs.Who | None = None
    payee: inputs.Who | None = None
    amount: inputs.Money
    box: inputs.Who | None = None
    done: bool = True


MoneyCommand = SetPrices | SetTerms | SetPrizes | RecordDeal | MarkPaid | Pay | Settle
