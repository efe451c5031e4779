"""The admin's decisions about money: prices, the house's terms, the prizes and a deal."""

from dataclasses import replace
from decimal import Decimal

from blindup.common.problems import gettext_noop as _
from clock.game import commands, inputs
from clock.game.cash.counters import count, rebuys_with_bounty
from clock.game.cash.standings import places_paid, standings
from clock.game.events import DealAgreed, HouseTerms, PricesSet, PrizesSet, TermsSet
from clock.game.floor.choosing import find_several_in_play
from clock.game.floor.facts import Extra, Purchase
from clock.game.floor.roster import Player, still_in
from clock.game.refusals import Refusal
from clock.game.state import Deal, Repricing, Share, State
from payouts.rules.money import rounding_choice, rounding_terms
from payouts.rules.pool import PoolTerms, impossible_terms


def set_prices(state: State, command: commands.SetPrices, now: int) -> PricesSet:
    settings = state.settings
    past_bounties = not command.from_now and rebuys_with_bounty(state.roster)
    has_bounty = settings.rebuy_bounty or past_bounties
    if has_bounty and command.rebuy_price is not None and command.rebuy_price < settings.bounty:
        raise _below_bounty().about("rebuy_price")
    named: dict[Extra, Decimal | None] = {
        "rebuy": command.rebuy_price,
        "addon": command.addon_price,
    }
    repricings = {one.kind: one for one in state.repricings}
    for kind, price in named.items():
        if price is not None and not command.from_now:
            repricings[kind] = Repricing(kind, price, state.last_fact_id)
    buyers = [] if command.from_now else [one for one in state.roster if one.rebuys or one.addons]
    return PricesSet(
        at=now,
        rebuy_price=settings.rebuy_price if command.rebuy_price is None else command.rebuy_price,
        addon_price=settings.addon_price if command.addon_price is None else command.addon_price,
        repriced=tuple(new for old in buyers if (new := _repriced(old, command)) != old),
        repricings=tuple(repricings.values()),
        names_rebuy_price=command.rebuy_price is not None,
    )


def price_of(state: State, purchase: Purchase) -> Decimal:
    """What it was bought at, unless a later price has applied to past purchases."""
    for repricing in state.repricings:
        if repricing.kind == purchase.kind and purchase.id <= repricing.last_fact_id:
            return repricing.price
    return purchase.price


def set_terms(state: State, command: commands.SetTerms, now: int) -> TermsSet:
    terms = replace(HouseTerms.of(state.settings), **inputs.rules_sent(command))
    event = TermsSet(at=now, terms=terms)
    after = event.apply(state)
    settings = after.settings
    if settings.buy_in < settings.bounty:
        text = _("The buy-in cannot be less than its bounty.")
        raise Refusal("buy_in_below_bounty", text).about("buy_in")
    if command.rebuy_bounty and after.rebuy_price < settings.bounty:
        raise _below_bounty().about("rebuy_bounty")
    impossible = impossible_terms(PoolTerms.of(settings), settings.buy_in, settings.bounty)
    for field, problem in impossible.items():
        raise Refusal(problem.code, problem.text, **problem.values).about(field)
    return event


def set_prizes(state: State, command: commands.SetPrizes, now: int) -> PrizesSet:
    """Of the places, the shares and the list, a new choice replaces those that overrode it."""
    settings = state.settings
    if (command.places or 0) > len(state.roster):
        text = _("There cannot be more places than players.")
        raise Refusal("too_many_places", text).about("places")
    keeps_places = command.places in (None, len(settings.shares) or None)
    keeps_list = not command.shares and command.places in (None, places_paid(state))
    shares = settings.shares if keeps_places else ()
    prize_list = settings.prize_list if keeps_list else ()
    rounding = command.rounding or rounding_choice(settings.rounding, settings.auto_rounding)
    return PrizesSet(
        at=now,
        places=settings.places if keeps_places else command.places or None,
        shares=shares if command.shares is None else command.shares,
        prize_list=prize_list if command.prize_list is None else command.prize_list,
        **rounding_terms(rounding),
    )


def record_deal(state: State, command: commands.RecordDeal, now: int) -> DealAgreed:
    left = still_in(state.roster)
    players = find_several_in_play(state, command.players) or left
    if not len(left) == len(players) == len(command.amounts):
        text = _("A deal needs one amount for each player left, and that is %(count)s.")
        raise Refusal("deal_players", text, count=len(left))
    total, at_stake = sum(command.amounts, command.left_to_play_for), still_to_win(state)
    if total != at_stake:
        text = _("The deal adds up to %(total)s, but the prizes left come to %(prizes)s.")
        raise Refusal("deal_total", text, total=total, prizes=at_stake)
    shares = [Share(one.id, amount) for one, amount in zip(players, command.amounts, strict=True)]
    if state.deal:  # Whoever has gone out since an earlier deal keeps their share of it.
        ids = {player.id for player in left}
        shares += [share for share in state.deal.shares if share.player not in ids]
    return DealAgreed(at=now, deal=Deal(tuple(shares), command.left_to_play_for))


def still_to_win(state: State) -> Decimal:
    pool = count(state).prize_pool
    return pool - sum(standing.prize for standing in standings(state, pool))


def _below_bounty() -> Refusal:
    return Refusal("below_bounty", _("A rebuy cannot cost less than its bounty."))


def _repriced(player: Player, command: commands.SetPrices) -> Player:
    if command.rebuy_price is not None:
        player = replace(player, spent_on_rebuys=player.rebuys * command.rebuy_price)
    if command.addon_price is not None:
        player = replace(player, spent_on_addons=player.addons * command.addon_price)
    return player
