"""From format 2 to 3: the log is played through, and each event is written as facts.

It plays by today's rules, so a later format must see that these steps still give the same figures.
"""

from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from clock.game.cash.terms import terms_set
from clock.game.events import Action, Event, fold
from clock.game.events.night import Recorded, Stakes, TermsSet
from clock.game.events.timing import Noted
from clock.game.ledger.facts import ItemName
from clock.game.state import USUAL_TABLE_SIZE, State
from clock.storage.encoding import EVENT, STATE, Reader
from clock.storage.upgrades import format_2
from clock.storage.upgrades.old_rosters import OldRoster, Rewriting
from payouts.rules.terms import TERMS, Terms

Record = dict[str, Any]

_CHANGE = TypeAdapter(format_2.Change)
_TERMS = TypeAdapter(Terms)
_NOT_ACTIONS = ("resumed", "paused", "steered", "clock_stepped", "noted")
_OF_THE_ROSTER = (
    "roster", "stories", "last_player_id", "last_fact_id", "repricings", "handovers", "box_holder"
)  # fmt: skip


class Upgraded(NamedTuple):
    opening: State
    # One for each record of the log.
    events: list[Event]
    # From the ids of old facts to those of the new, where they have changed.
    fact_ids: dict[int, int]


def game(opening: Record, log: list[Record], read: Reader, room: int) -> Upgraded:
    old = OldRoster()
    state = first = _opening(opening, old, read, room)
    room -= len(first.ledger.facts)
    undoes = _undoes(log)
    undone, events, replayed = set(undoes.values()), list[Event](), list[Event]()
    saved: dict[int, tuple[State, OldRoster, int]] = {}
    for index, record in enumerate(log):
        if index in undone:
            saved[index] = state, old.copy(), len(replayed)
        event = _event(state, old, record, read, room)
        room -= len(event.facts) if isinstance(event, Recorded) else 0
        if index in undoes and isinstance(event, Noted):
            event = replace(event, last_fact_id=state.ledger.last_fact_id)
            state, old, since = saved.pop(undoes[index])
            state = fold(state, replayed[since:])
        elif not isinstance(event, Action):
            replayed.append(event)
        state = event.apply(state)
        events.append(event)
    return Upgraded(first, events, old.fact_ids)


def _undoes(log: list[Record]) -> dict[int, int]:
    actions, undoes = [], {}
    for index, record in enumerate(log):
        if record["type"] not in _NOT_ACTIONS:
            actions.append(index)
        elif record.get("cause") == "undo":
            undoes[index] = actions.pop()
    return undoes


def _opening(record: Record, old: OldRoster, read: Reader, room: int) -> State:
    """In the file of a very long night, this holds the first part of the play."""
    rest = {key: value for key, value in record.items() if key not in _OF_THE_ROSTER}
    state = read(STATE, {**rest, "ledger": {}})
    if (size := state.seating.ordinary_size) != USUAL_TABLE_SIZE:
        state = replace(state, settings=replace(state.settings, table_size=size))
    facts = [fact for story in record.get("stories", ()) for fact in story["facts"]]
    at = state.started_at or state.settings.starts_at
    kept = {key: record[key] for key in _OF_THE_ROSTER if key in record}
    change = read(
        _CHANGE, {**kept, "at": at, "players": record["roster"], "facts": facts}, "ignore"
    )
    ledger = Rewriting(state, old, change, room).carry_out().state.ledger
    last_id = max(ledger.last_person_id, change.last_player_id)
    return replace(state, ledger=ledger.but(last_person_id=last_id))


def _event(state: State, old: OldRoster, record: Record, read: Reader, room: int) -> Event:
    kind = record["type"]
    if kind in ("roster_changed", "settled"):
        return _recorded(state, old, read(_CHANGE, record, "ignore"), room)
    if kind not in ("terms_set", "prices_set", "prizes_set"):
        return read(EVENT, record)
    change = read(_CHANGE, record, "ignore")
    sent = {key: value for key, value in record.get("terms", record).items() if key in TERMS}
    terms = read(_TERMS, _TERMS.dump_python(Terms.of(state.settings), mode="json") | sent)
    if kind == "prices_set":
        event = _prices_set(state, old, terms, change)
    else:
        event = replace(terms_set(state, terms, change.at), cause=kind)
        if event.for_all:
            old.reprice_rebuys(terms.buy_in)
    return replace(event, cancels_deal=change.cancels_deal)


def _prices_set(state: State, old: OldRoster, terms: Terms, change: format_2.Change) -> TermsSet:
    """A price was for all purchases if all have then cost that."""
    # Format 1 did not say whether it named a price for rebuys.
    is_named = (
        change.names_rebuy_price
        or terms.rebuy_price != state.settings.rebuy_price
        or any(p.spent_on_rebuys != old.players[p.id].spent_on_rebuys for p in change.repriced)
    )
    old.update(change.repriced)
    event = TermsSet(at=change.at, cause="prices_set", terms=terms, names_rebuy_price=is_named)
    were, are = state.items, event.apply(state).items
    extras: tuple[ItemName, ...] = ("rebuy", "addon")
    for_all = tuple(name for name in extras if old.has_all_at(name, are[name].price))
    changed = (name for name in extras if were[name].price != are[name].price)
    from_now = tuple(name for name in changed if name not in for_all)
    return replace(event, for_all=for_all, from_now=from_now)


def _recorded(state: State, old: OldRoster, change: format_2.Change, room: int) -> Recorded:
    done = Rewriting(state, old, change, room).carry_out()
    is_uncounted = change.cause == "disqualify" and state.final_count and change.subjects
    return Recorded(
        at=change.at,
        cause="bust_amended" if change.cause == "set_knockout" else change.cause,
        people=done.people,
        facts=tuple(done.facts.values()),
        removed=change.removed,
        struck=tuple(done.struck),
        seating=change.seating,
        stakes=Stakes(state.deal, state.count_without(change.subjects[0]))
        if is_uncounted
        else None,
        cancels_deal=change.cancels_deal,
        reopens=change.cause == "reinstate",
        names=change.names,
        subjects=change.subjects,
        more_subjects=change.more_subjects,
        amount=change.handover.amount if change.handover else change.amount,
        place=change.place,
    )
