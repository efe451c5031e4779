"""Changing what a night costs and pays. It can be done after the end, as the box is counted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.standings import places_paid
from clock.game.command import Command, Turn
from clock.game.events.night import TermsSet
from clock.game.floor.seating import after_changes, into_the_room, resized
from clock.game.ledger.facts import ItemName
from clock.game.ledger.ledger import new_name
from clock.game.refusals import Objection, Refusal
from clock.game.state import State
from payouts.rules.charge_lists import name_key
from payouts.rules.charges import Charge
from payouts.rules.money import rounding_choice, rounding_terms
from payouts.rules.places import MOST_PLACES
from payouts.rules.pool import impossible_terms
from payouts.rules.terms import Terms


class SetTerms(inputs.HouseRules, Command):  # type: ignore[misc]
    """Only the house rules that were sent change."""

    AFTER_THE_END = True
    WORDS: ClassVar = {"terms_set": _("House rules changed")}
    WHEN_EMPTY: ClassVar = inputs.EMPTY_RULES

    type: Literal["set_terms"]
    # For each of `charges`, the name that it had, or "" if it is new.
    former_names: inputs.ChargeNames | None = None

    def decide(self, turn: Turn) -> TermsSet:
        terms = replace(Terms.of(turn.state.settings), **inputs.rules_sent(self))
        renamed = self._renamed(turn.state.settings.charges, terms.charges)
        event = replace(terms_set(turn.state, terms, turn.now), renamed=tuple(renamed.items()))
        if terms.buy_in < terms.bounty:
            text = _("The buy-in cannot be less than its bounty.")
            raise Refusal("buy_in_below_bounty", text).about("buy_in")
        if self.rebuy_bounty and event.apply(turn.state).rebuy_price < terms.bounty:
            raise _below_bounty().about("rebuy_bounty")
        impossible = impossible_terms(terms, terms.buy_in, terms.bounty)
        for field, problem in impossible.items():
            raise Refusal(problem.code, problem.text, **problem.values).about(field)
        for objection in _sales_lost(turn.state, terms, renamed):
            turn.ask(objection)
        was = turn.state.settings
        if terms.table_size != was.table_size:
            event = replace(event, seating=resized(turn.state.seating, terms.table_size))
        return _reseating(turn, event) if event.seating or terms.tables != was.tables else event

    def _renamed(self, old: Sequence[Charge], new: Sequence[Charge]) -> dict[str, str]:
        """Unless told, a new name in an old one's place, going the same way, is that charge."""
        had, has = {one.name for one in old}, {name_key(one.name): one for one in new}
        if self.former_names is not None and self.charges:
            told = zip(self.former_names, new, strict=False)
            return {was: now.name for was, now in told if was in had}
        kept = {one.name: has[name_key(one.name)].name for one in old if name_key(one.name) in has}
        return kept | {
            was.name: now.name
            for was, now in zip(old, new, strict=False)
            if was.name not in kept
            and now.name not in kept.values()
            and (was.to, was.sold_with) == (now.to, now.sold_with)
        }


def _reseating(turn: Turn, event: TermsSet) -> TermsSet:
    if not (people := into_the_room(event.apply(turn.state), turn.chance)):
        return event
    text = _("Players who must change seats for that: %(count)s.")
    turn.ask(Objection("tables_in_use", text, count=len(people)))
    seating = after_changes(event.seating or turn.state.seating, people, turn.now)
    return replace(event, people=tuple(people), seating=seating)


def _sales_lost(state: State, terms: Terms, renamed: Mapping[str, str]) -> Iterator[Objection]:
    """What people chose to buy, or have won, is not dropped without a word."""
    if terms.sells_bounty != state.settings.sells_bounty and any(p.last_bust for p in state.roster):
        yield Objection("bounties_reworked", _("The bounties won so far are worked out again."))
    if (holders := state.books.count("bounty")) and not terms.sells_bounty:
        yield _for_everybody(Problem("item", _("the bounty")), holders)
    left = {charge.name: charge for charge in terms.charges}
    for charge in state.settings.charges:
        sold = sum(player.charges.get(charge.name, 0) for player in state.roster)
        if not sold or charge.is_automatic:
            continue
        if (now := left.get(new_name(charge.name, renamed) or "")) is None:
            text = _(
                "%(item)s has been sold: %(count)s so far. Removing it takes those sales back."
            )
            yield Objection("charge_sold", text, item=charge.name, count=sold)
        elif now.is_automatic:
            yield _for_everybody(charge.name, sold)


def _for_everybody(item: str | Problem, sold: int) -> Objection:
    text = _("Everybody would pay %(item)s, and who has bought it (%(count)s so far) is forgotten.")
    return Objection("charge_sold", text, item=item, count=sold)


def terms_set(state: State, terms: Terms, now: int) -> TermsSet:
    """Rebuys with no price of their own cost the buy-in, so they change with it."""
    event = TermsSet(at=now, cause="terms_set", terms=terms)
    is_repriced = event.apply(state).rebuy_price != state.rebuy_price
    return replace(event, for_all=("rebuy",)) if is_repriced else event


class SetPrices(Command):
    AFTER_THE_END = True
    WORDS: ClassVar = {"prices_set": _("Prices changed")}

    type: Literal["set_prices"]
    rebuy_price: inputs.Money | None = None
    addon_price: inputs.Money | None = None
    from_now: bool = False

    def decide(self, turn: Turn) -> TermsSet:
        state, terms = turn.state, Terms.of(turn.state.settings)
        named: list[ItemName] = []
        if self.rebuy_price is not None:
            repriced = [state.items["rebuy"], *(() if self.from_now else state.books.sold)]
            if any(one.name == "rebuy" and self.rebuy_price < one.bounty for one in repriced):
                raise _below_bounty().about("rebuy_price")
            terms = replace(terms, rebuy_price=self.rebuy_price)
            named.append("rebuy")
        if self.addon_price is not None:
            terms = replace(terms, addon_price=self.addon_price)
            named.append("addon")
        return TermsSet(
            at=turn.now,
            cause="prices_set",
            terms=terms,
            from_now=tuple(named) if self.from_now else (),
            for_all=() if self.from_now else tuple(named),
            names_rebuy_price="rebuy" in named,
        )


class SetPrizes(Command):
    """Of the places, shares, table and list, a new choice drops those that overrode it."""

    AFTER_THE_END = True
    WORDS: ClassVar = {"prizes_set": _("Prizes changed")}
    WHEN_EMPTY: ClassVar = {"shares": (), "prize_table": (), "prize_list": ()}

    type: Literal["set_prizes"]
    places: Annotated[int, inputs.whole(0, MOST_PLACES)] | None = None
    rounding: inputs.StepOrAuto | None = None
    shares: inputs.Shares | None = None
    prize_table: inputs.PrizeTable | None = None
    prize_list: inputs.PrizeList | None = None

    def decide(self, turn: Turn) -> TermsSet:
        state, was = turn.state, Terms.of(turn.state.settings)
        if (self.places or 0) > max(len(state.roster), state.door * state.settings.players):
            text = _("There cannot be more places than players.")
            raise Refusal("too_many_places", text).about("places")
        keeps_places = self.places in (None, len(was.shares) or None)
        keeps_table = not self.shares and self.places in (None, places_paid(state))
        shares = was.shares if keeps_places and not self.prize_table else ()
        prize_table = was.prize_table if keeps_table else ()
        # Things go beside the shares of a table.
        is_overruled = self.prize_table and any(one.has_money for one in was.prize_list)
        prize_list = was.prize_list if keeps_table and not is_overruled else ()
        terms = replace(
            was,
            places=was.places if keeps_places else self.places or None,
            shares=shares if self.shares is None else self.shares,
            prize_table=prize_table if self.prize_table is None else self.prize_table,
            prize_list=prize_list if self.prize_list is None else self.prize_list,
            **rounding_terms(self.rounding or rounding_choice(was.rounding, was.auto_rounding)),
        )
        return TermsSet(at=turn.now, cause="prizes_set", terms=terms)


def _below_bounty() -> Refusal:
    return Refusal("below_bounty", _("A rebuy cannot cost less than its bounty."))
