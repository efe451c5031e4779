"""Changing a fact where it stands, and striking it."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import ClassVar, Literal, TypeVar

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.charges import had_enough
from clock.game.cash.expenses import overdrawn
from clock.game.cash.purchases import at_the_limit
from clock.game.cash.side_pots import not_in_the_pot
from clock.game.command import Command, Turn
from clock.game.corrections.checks import checked, no_amount
from clock.game.events.night import Recorded, Stakes
from clock.game.events.timing import Noted
from clock.game.floor.choosing import find, find_several, label
from clock.game.floor.entries import removal_of
from clock.game.floor.knockouts import check_not_own
from clock.game.floor.roster import Player, with_id
from clock.game.ledger.facts import (
    Award,
    Bust,
    Fact,
    GapShared,
    Method,
    MovedMoney,
    Payment,
    Payout,
    Sale,
    SideFact,
    is_play,
)
from clock.game.ledger.recording import find_fact, was_out
from clock.game.refusals import Objection, Refusal
from clock.game.state import Share, Stack, State
from payouts.rules.money import NOTHING

_Stake = TypeVar("_Stake", Share, Stack)


class Amend(Command):
    AFTER_THE_END = True
    WORDS: ClassVar = {
        "bust_amended": _("Knock-out corrected"),
        "sale_amended": _("Purchase corrected"),
    }
    CASH_WORDS: ClassVar = {
        "payment_amended": _("Payment corrected"),
        "payout_amended": _("Transfer corrected"),
        "winnings_amended": _("Payout corrected"),
        "award_amended": _("Side pot corrected"),
        "table_amended": _("Cash table corrected"),
        "expense_amended": _("Expense corrected"),
    }
    WHEN_EMPTY: ClassVar = {"by": ()}

    type: Literal["amend"]
    fact: inputs.FactId
    player: inputs.Who | None = None
    by: inputs.Few | None = None
    amount: inputs.SignedMoney | None = None
    method: Method | None = None
    # The old player and the new were taken for each other from then on.
    onward: bool = False

    def decide(self, turn: Turn) -> Recorded | Noted:
        state = turn.state
        fact = find_fact(state, self.fact)
        old = with_id(state.roster, fact.player)
        new = old if self.player is None else find(state, self.player)
        facts, struck = {one.id: one for one in with_its_pair(state, fact)}, list[int]()
        if new and not old:
            raise Refusal("not_amendable", _("That is no player’s.")).about("player")
        if old and new and new is not old:
            facts, struck = self._given_to(turn, list(facts.values()), old, new)
        if self.by is not None:
            won = _with_winners(state, list(facts.values()), self.by)
            facts[won.id] = won
        if self.amount is not None:
            facts[fact.id] = _with_amount(state, facts.get(fact.id, fact), self.amount)
        if self.method is not None:
            facts[fact.id] = _with_method(facts.get(fact.id, fact), self.method)
        changed = tuple(one for one in facts.values() if one != state.ledger.by_id.get(one.id))
        if not (changed or struck):
            return Noted(at=turn.now)
        for one in changed:
            _check_sides(one)
        event = Recorded(
            at=turn.now,
            cause=f"{_subject(fact)}_amended",
            facts=changed,
            struck=tuple(struck),
            former=tuple(with_its_pair(state, fact)),
        )
        if self.amount is not None and (refusal := overdrawn(event.apply(state))):
            raise refusal.about("amount")
        if old and new and new is not old and is_play(fact):
            event = replace(event, stakes=_stakes_passed_on(state, event, old, new))
        return checked(turn, event).about(*{one.id: one for one in (old, new) if one}.values())

    def _given_to(
        self, turn: Turn, pair: list[Fact], old: Player, new: Player
    ) -> tuple[dict[int, Fact], list[int]]:
        """The facts that change, by id, and those that go."""
        state, last = turn.state, pair[-1]
        if last.kind == "balance" or (isinstance(last, Sale) and last.item == "entry"):
            text = _("That cannot be given to another player. Rename %(name)s instead.")
            raise Refusal("not_amendable", text, name=label(old)).about("player")
        if isinstance(last, Sale) and not self.onward:
            turn.ask(_too_many(state, last, new))
        if isinstance(last, Award):
            turn.ask(not_in_the_pot(last.pot, new))
        if self.onward and is_play(last):
            later = filter(_is_traded, state.ledger.since(last.moment))
            traded = (_traded(fact, old.id, new.id) for fact in (*pair, *later))
            facts = {fact.id: fact for fact in traded}
        else:
            facts = {fact.id: _traded(fact, old.id, new.id) for fact in pair}
        facts |= {paid.id: paid for paid in _payments_following(state, facts)}
        # Whoever was out had lost no hand before their rebuy.
        is_return = pair[0].kind != last.kind and was_out(state, new, last.moment)
        return facts, [facts.pop(pair[0].id).id] if is_return else []


class Strike(Command):
    AFTER_THE_END = True
    WORDS: ClassVar = {
        "bust_struck": _("Knock-out taken back"),
        "disqualification_struck": _("Disqualification taken back"),
        "rebuy_taken_back": _("Rebuy taken back"),
        "reentry_taken_back": _("Re-entry taken back"),
        "charge_taken_back": _("Purchase taken back"),
        "bounty_taken_back": _("Purchase taken back"),
        "addon_taken_back": _("Add-on taken back"),
        "bonus_taken_back": _("Bonus taken back"),
        "balance_struck": _("Bounties worked out again"),
    }
    CASH_WORDS: ClassVar = {
        "payment_struck": _("Payment taken back"),
        "winnings_struck": _("Payout taken back"),
        "award_struck": _("Side pot taken back"),
        "table_struck": _("Cash table: taken back"),
        "expense_struck": _("Expense taken back"),
    }

    type: Literal["strike"]
    fact: inputs.FactId
    # Whoever is in again without it is still playing, so an ended game goes on.
    reopen: bool = False

    def decide(self, turn: Turn) -> Recorded:
        fact = find_fact(turn.state, self.fact)
        if not fact.player:
            return striking(turn, fact)
        player = find(turn.state, fact.player)
        if isinstance(fact, Sale) and fact.item == "entry":
            return removal_of(turn, player)
        event = striking(turn, fact)
        if self.reopen and player.exit and find(event.apply(turn.state), player.id).is_in:
            event = replace(event, reopens=True)
        return checked(turn, event).about(player)


def striking(turn: Turn, fact: Fact) -> Recorded:
    """A rebuy takes its bust with it. Without that bust, the rebuy stays."""
    if isinstance(fact, Sale):
        struck = tuple(one.id for one in with_its_pair(turn.state, fact))
        return Recorded(at=turn.now, cause=f"{fact.item}_taken_back", struck=struck)
    if isinstance(fact, Bust) and fact.was_out_to is not None:
        # They were out before they were disqualified, and stay so. A winner may have been removed.
        by = tuple(one for one in fact.was_out_to if with_id(turn.state.roster, one))
        bust = replace(fact, outcome="out", by=by, chips_removed=0, was_out_to=None)
        return Recorded(at=turn.now, cause="disqualification_struck", facts=(bust,))
    cause = "transfer_not_made" if _subject(fact) == "payout" else f"{_subject(fact)}_struck"
    amount = abs(getattr(fact, "amount", None) or NOTHING) or None
    return Recorded(at=turn.now, cause=cause, struck=(fact.id,), amount=amount)


def _subject(fact: Fact) -> str:
    """What the log calls a correction of it after."""
    if fact.kind in ("cash_in", "cash_out", "gap_shared"):
        return "table"
    return "winnings" if isinstance(fact, Payout) and fact.is_winnings else fact.kind


def with_its_pair(state: State, fact: Fact) -> list[Fact]:
    """The fact alone, or last a rebuy with its bust, or a re-entry with what was taken."""
    theirs = [one for one in state.ledger.at(fact.moment) if one.player == fact.player]
    if isinstance(fact, Sale) and fact.item == "reentry":
        return theirs[::-1]
    return theirs if {one.kind for one in theirs} == {"bust", "sale"} else [fact]


def _too_many(state: State, sale: Sale, buyer: Player) -> Objection | None:
    if sale.item in ("charge", "bounty"):
        return had_enough(state, state.books.prices.sold_in(sale), buyer, sale.moment)
    return at_the_limit(state, sale.item, buyer)


def _payments_following(state: State, moved: dict[int, Fact]) -> Iterator[Payment]:
    """Whoever really bought it had paid for it. After a refund, the host has seen to the money."""
    refunded = set[int]()
    for paid in (fact for fact in reversed(state.ledger.facts) if isinstance(fact, Payment)):
        if paid.amount < 0:
            refunded.add(paid.player)
        bought = None if paid.player in refunded else moved.get(paid.pays_for or 0)
        if bought and paid.player == state.ledger.by_id[bought.id].player:
            yield replace(paid, player=bought.player)


def _is_traded(fact: Fact) -> bool:
    return isinstance(fact, Bust) or (isinstance(fact, Sale) and fact.item != "entry")


def _traded(fact: Fact, one: int, other: int) -> Fact:
    """With each of two players in the other's part."""
    parts = {one: other, other: one}
    if isinstance(fact, Bust):
        fact = replace(fact, by=tuple(parts.get(winner, winner) for winner in fact.by))
        if fact.was_out_to:
            fact = replace(fact, was_out_to=tuple(parts.get(was, was) for was in fact.was_out_to))
    return replace(fact, player=parts.get(fact.player, fact.player))


def _with_winners(state: State, facts: list[Fact], by: tuple[int | str, ...]) -> Fact:
    fact, winners = facts[0], tuple(winner.id for winner in find_several(state, by))
    if isinstance(fact, Bust) and fact.outcome != "disqualified":
        return fact if winners == fact.by else replace(fact, by=winners, is_credited=True)
    if isinstance(fact, Payout) and not fact.is_winnings and len(winners) <= 1:
        return replace(fact, payer=winners[0] if winners else None)
    raise Refusal("not_amendable", _("Nobody was knocked out there.")).about("by")


def _with_amount(state: State, fact: Fact, amount: Decimal) -> Fact:
    if isinstance(fact, MovedMoney | SideFact) and not isinstance(fact, GapShared):
        if not amount and fact.kind != "cash_out":
            raise no_amount()
        if amount < 0 and isinstance(fact, SideFact):
            text = _("That cannot be less than 0.")
            raise Refusal("below_nothing", text).about("amount")
        return replace(fact, amount=amount)
    if not isinstance(fact, Sale) or fact.item in ("bonus", "bounty"):
        raise Refusal("not_amendable", _("That has no amount.")).about("amount")
    usual = state.books.prices.sold_in(replace(fact, price=None))
    if amount < usual.bounty:
        text = _("That must cost at least %(least)s.")
        raise Refusal("below_bounty", text, least=usual.bounty).about("amount")
    # A sale's own price, like the usual one, includes a bounty that is sold apart.
    apart = state.books.prices.with_its_bounty(replace(fact, price=None)).price - usual.price
    return replace(fact, price=None if amount == usual.price else amount + apart)


def _with_method(fact: Fact, method: Method) -> Fact:
    if not isinstance(fact, MovedMoney):
        raise Refusal("not_amendable", _("No money changed hands there.")).about("method")
    return replace(fact, method=method)


def _check_sides(fact: Fact) -> None:
    if isinstance(fact, Bust):
        check_not_own([fact.player], fact.by)
    if isinstance(fact, Payout) and fact.payer == fact.player:
        raise Refusal("named_twice", _("A player is listed twice."))


def _stakes_passed_on(state: State, event: Recorded, old: Player, new: Player) -> Stakes | None:
    """A share or a counted stack was that of whoever really played on."""
    if not (state.deal or state.final_count):
        return None
    after = event.apply(state)
    ends = {one.id: find(after, one.id).exit for one in (old, new)}

    def has_taken_over(heir: Player, other: Player) -> bool:
        """Whether their night now ends as the other's did."""
        end = ends[heir.id]
        return (end and end.id) == (other.exit and other.exit.id)

    if not (has_taken_over(old, new) and has_taken_over(new, old)) or new.exit == old.exit:
        return None
    parts, deal, count = {old.id: new.id, new.id: old.id}, state.deal, state.final_count

    def passed_on(stakes: tuple[_Stake, ...]) -> tuple[_Stake, ...]:
        return tuple(replace(one, player=parts.get(one.player, one.player)) for one in stakes)

    # Two who had both agreed to the deal keep what each agreed to.
    if deal and not state.dealt.keys() >= parts.keys():
        deal = replace(deal, shares=passed_on(deal.shares))
    return Stakes(deal, count and replace(count, stacks=passed_on(count.stacks)))
