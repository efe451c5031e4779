"""What every correction goes through: what it must leave standing, and what must follow it."""

from dataclasses import replace
from decimal import Decimal
from operator import attrgetter

from blindup.common.instants import time_of_day
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.command import Turn
from clock.game.events.night import Recorded
from clock.game.floor.choosing import find, label
from clock.game.floor.roster import Player
from clock.game.floor.seating import after_changes, open_tables, seat_again, tables_of
from clock.game.ledger.books import Doubt
from clock.game.ledger.facts import Balance, Fact, Sale
from clock.game.ledger.ledger import Ledger
from clock.game.refusals import Objection, Refusal
from clock.game.state import State
from payouts.rules.money import LARGEST_AMOUNT

_BOUNTY = attrgetter("bounty")
_FACTS_IN_WORDS = {
    "bust": _("The knock-out of %(name)s at %(time)s"),
    "rebuy": _("The rebuy of %(name)s at %(time)s"),
    "reentry": _("The re-entry of %(name)s at %(time)s"),
    "bounty": _("The purchase of %(name)s at %(time)s"),
    "charge": _("The purchase of %(name)s at %(time)s"),
    "addon": _("The add-on of %(name)s at %(time)s"),
    "bonus": _("The bonus of %(name)s at %(time)s"),
}


def checked(turn: Turn, event: Recorded, *, asks: bool = True) -> Recorded:
    """The event, with seats for those who are in again. It `asks` if a fact no longer fits."""
    before = turn.state
    event = _without_balances(turn, event)
    after = event.apply(before)
    known = set(before.books.doubts)
    doubts = [doubt for doubt in after.books.doubts if doubt not in known]
    if doubts and asks:
        turn.ask(_objection_to(after, doubts))
    if entries := _entries_in_time(after, doubts):
        event = replace(event, facts=(*event.facts, *entries))
        after = event.apply(before)
    check_playable(after)
    for player in after.roster:
        if not 0 <= player.paid <= LARGEST_AMOUNT:
            check_paid(find(before, player.id), player.paid)
    return _with_seats(turn, event, after)


def changes_between(before: Ledger, after: Ledger, cause: str, now: int) -> Recorded:
    """Only the facts that differ, so that the event does not grow with the night."""
    facts = tuple(fact for fact in after.facts if before.by_id.get(fact.id) is not fact)
    struck = tuple(fact.id for fact in before.facts if fact.id not in after.by_id)
    return Recorded(at=now, cause=cause, facts=facts, struck=struck)


def check_playable(state: State) -> None:
    if state.roster and not state.books.players_left:
        raise last_player()
    if state.books.chips_in_play < state.books.players_left:
        raise Refusal("no_chips_left", _("That would leave no chips in play.")).about("chips")


def too_few_have_come() -> Refusal:
    return Refusal("too_few", _("A game needs two players. Enter them as they arrive."))


def last_player() -> Refusal:
    return Refusal("last_player", _("The last player cannot be knocked out."))


def no_amount() -> Refusal:
    return Refusal("no_amount", _("Enter an amount other than 0.")).about("amount")


def check_paid(player: Player, total: Decimal) -> None:
    """`total` is what they would have paid in all."""
    if total < 0:
        text = _("%(name)s has paid only %(paid)s.")
        raise Refusal("above_paid", text, name=label(player), paid=player.paid).about("amount")
    if total > LARGEST_AMOUNT:
        raise Refusal("too_much", _("That amount is too large.")).about("amount")


def doubt_in_words(state: State, doubt: Doubt) -> Objection:
    fact = state.ledger.by_id[doubt.fact]
    words = _FACTS_IN_WORDS[fact.item if isinstance(fact, Sale) else fact.kind]
    time = time_of_day(fact.at, state.settings.zone)
    named = Problem("fact", words, name=label(find(state, fact.player)), time=time)
    code = "player_out" if doubt.player == fact.player else "winner_out"
    text = _("%(fact)s does not fit: %(name)s was not in the game then.")
    if isinstance(fact, Sale) and fact.item == "reentry":
        code, text = (
            "player_in",
            _("%(fact)s does not fit: %(name)s had not been knocked out then."),
        )
    name = label(find(state, doubt.player))
    return Objection(code, text, fact=named, name=name).because_of(fact.id)


def _objection_to(state: State, doubts: list[Doubt]) -> Objection:
    first = doubt_in_words(state, doubts[0])
    if not (others := len({doubt.fact for doubt in doubts}) - 1):
        return first
    text = _("%(first)s Others that do not fit: %(count)s.")
    return Objection(first.code, text, first=first, count=others).because_of(first.fact)


def _entries_in_time(state: State, doubts: list[Doubt]) -> list[Fact]:
    """Whoever has played before their entry had come earlier than was recorded."""
    ledger, entries = state.ledger, list[Fact]()
    earliest = {doubt.player: doubt.fact for doubt in reversed(doubts)}
    for player_id, fact_id in earliest.items():
        entry = next(f for f in ledger.facts if f.player == player_id and _is_entry(f))
        if entry.moment > (moment := ledger.by_id[fact_id].moment):
            entries.append(replace(entry, moment=(*ledger.just_before(moment), player_id)))
    return entries


def _is_entry(fact: Fact) -> bool:
    return isinstance(fact, Sale) and fact.item == "entry"


def _without_balances(turn: Turn, event: Recorded) -> Recorded:
    """They made up for the play before them, and would be wrong for any other."""
    ledger = turn.state.ledger
    balances = [fact for fact in ledger.facts if isinstance(fact, Balance)]
    if not balances:
        return event
    ids = (*event.struck, *(fact.id for fact in event.facts))
    touched = [*event.facts, *(ledger.by_id[one] for one in ids if one in ledger.by_id)]
    # A free seat has none.
    heads = {state.books.total(_BOUNTY, "entry") for state in (turn.state, event.apply(turn.state))}
    earlier = (one for one in touched if one.moment <= balances[-1].moment)
    if len(heads) == 1 and not any(map(_moves_bounties, earlier)):
        return event
    text = _("An older Blind Up gave out some bounties in another way. They are worked out again.")
    turn.ask(Objection("bounties_reworked", text))
    return replace(event, struck=tuple({*event.struck, *(balance.id for balance in balances)}))


def _moves_bounties(fact: Fact) -> bool:
    brings_one = isinstance(fact, Sale) and fact.item in ("rebuy", "reentry", "bounty")
    return brings_one or fact.kind in ("bust", "balance")


def _with_seats(turn: Turn, event: Recorded, after: State) -> Recorded:
    was_out = {player.id for player in turn.state.roster if player.exit}
    back = [player.person for player in after.roster if player.is_in and player.id in was_out]
    if not (back and after.seating.buttons):
        return event
    tables = tables_of(player for player in after.roster if player.id not in was_out)
    # A table whose last player has just been put out is still there.
    tables = {table: set() for table in open_tables(turn.state)} | tables
    people = seat_again(after, tables, back, turn.chance)
    # After the end, nobody is called to a table.
    seating = after_changes(after.seating, people, turn.now) if after.finished_at is None else None
    return replace(event, people=(*event.people, *people), seating=seating)
