"""What has happened to prices, prizes and the settling up."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from blindup.common.ranges import Id, Instant, between
from clock.game.floor.names import PlayerName
from clock.game.floor.roster import Player, updated
from clock.game.state import Deal, Handover, Repricing, State
from payouts.rules.money import Price, PrizeShare, RoundingStep
from payouts.rules.places import MOST_PLACES
from payouts.rules.prize_list import ListedPrize
from payouts.rules.terms import HOUSE_RULES, Terms


@dataclass(frozen=True, slots=True, kw_only=True)
class PricesSet:
    type: Literal["prices_set"] = "prices_set"
    at: Instant
    rebuy_price: Price
    addon_price: Price
    repriced: tuple[Player, ...]
    repricings: tuple[Repricing, ...] = ()
    names_rebuy_price: bool = False
    cancels_deal: bool = False

    def apply(self, state: State) -> State:
        is_named = self.names_rebuy_price or self.rebuy_price != state.settings.rebuy_price
        prices = replace(state.settings, rebuy_price=self.rebuy_price, addon_price=self.addon_price)
        return replace(
            state.without_deal() if self.cancels_deal else state,
            settings=prices,
            roster=updated(state.roster, self.repriced),
            repricings=self.repricings,
            rebuy_priced=state.rebuy_priced or is_named,
        )


# Of these, only the house rules count.
HouseTerms = Terms


@dataclass(frozen=True, slots=True, kw_only=True)
class TermsSet:
    type: Literal["terms_set"] = "terms_set"
    at: Instant
    terms: HouseTerms
    cancels_deal: bool = False

    def apply(self, state: State) -> State:
        terms = {name: getattr(self.terms, name) for name in HOUSE_RULES}
        settings = replace(state.settings, **terms)
        after = replace(state.without_deal() if self.cancels_deal else state, settings=settings)
        return after if after.rebuy_price == state.rebuy_price else _with_rebuys_repriced(after)


def _with_rebuys_repriced(state: State) -> State:
    """Rebuys with no price of their own cost the buy-in, so they change with it."""
    price = state.rebuy_price
    buyers = (replace(p, spent_on_rebuys=p.rebuys * price) for p in state.roster if p.rebuys)
    others = (one for one in state.repricings if one.kind != "rebuy")
    repricings = (*others, Repricing("rebuy", price, state.last_fact_id))
    return replace(state, roster=updated(state.roster, buyers), repricings=repricings)


@dataclass(frozen=True, slots=True, kw_only=True)
class PrizesSet:
    type: Literal["prizes_set"] = "prizes_set"
    at: Instant
    places: Annotated[int, between(1, MOST_PLACES)] | None
    shares: tuple[PrizeShare, ...]
    rounding: RoundingStep
    auto_rounding: bool = False
    prize_list: tuple[ListedPrize, ...] = ()
    cancels_deal: bool = False

    def apply(self, state: State) -> State:
        settings = replace(
            state.settings,
            places=self.places,
            shares=self.shares,
            rounding=self.rounding,
            auto_rounding=self.auto_rounding,
            prize_list=self.prize_list,
        )
        return replace(state.without_deal() if self.cancels_deal else state, settings=settings)


@dataclass(frozen=True, slots=True, kw_only=True)
class DealAgreed:
    type: Literal["deal_agreed"] = "deal_agreed"
    at: Instant
    deal: Deal

    def apply(self, state: State) -> State:
        return replace(state, deal=self.deal)


@dataclass(frozen=True, slots=True, kw_only=True)
class Settled:
    type: Literal["settled"] = "settled"
    at: Instant
    cause: Literal["transfer_made", "transfer_not_made"]
    handover: Handover
    box_holder: Id | None = None
    names: tuple[PlayerName, ...] = ()

    def apply(self, state: State) -> State:
        handovers = list(state.handovers)
        if self.cause == "transfer_made":
            handovers.append(self.handover)
        else:
            handovers.remove(self.handover)
        return replace(state, handovers=tuple(handovers), box_holder=self.box_holder)
