"""What the rules take for granted about a state. Only one from a file can fail it."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from blindup.common.problems import Problem
from clock.game.cash.expenses import overdrawn
from clock.game.cash.standings import sharers_lead
from clock.game.floor.roster import still_in
from clock.game.ledger.facts import MOST_WINNERS, Balance, Bust, people_in
from clock.game.ledger.ledger import ORDER
from clock.game.state import State
from clock.storage.encoding import FAULTS
from payouts.rules.charge_lists import as_row, read_charges
from payouts.rules.deals import MOST_DEAL_PLAYERS
from payouts.rules.prize_list import check_prize_list
from payouts.rules.tables import read_tables
from structure.planning.chip_case.notation import MOST_VALUES
from structure.planning.rows import Level
from structure.planning.settings import FEWEST_CHIPS, MOST_PLAYERS

_MOST_CHIP_VALUES = 3 * MOST_VALUES


def is_consistent(state: State, proven: State | None = None) -> bool:
    """Given that each value is within its range, whether they fit together.

    Facts that a `proven` state begins with too are not looked at again.
    """
    ledger = state.ledger
    is_proven = proven is not None and (
        ledger.facts == proven.ledger.facts[: len(ledger.facts)]
        and ledger.last_fact_id >= max((fact.id for fact in ledger.facts), default=0)
    )
    parts = (_rows, _chips, _people, _totals, _seats, _queue, _terms, _final_count, _deal)
    try:
        return (is_proven or _facts(state)) and all(holds(state) for holds in parts)
    except FAULTS:  # The fold has met a fact about nobody.
        return False


def _rows(state: State) -> bool:
    rows = state.rows
    used = (state.timer.banked.row, *(one.row for one in state.structure.colour_ups))
    return max(used) < len(rows) and isinstance(rows[-1], Level)


def _chips(state: State) -> bool:
    settings = state.settings
    chips, odd = divmod(settings.stack, settings.smallest_chip)
    values = max(len(state.chip_values), len(settings.case))
    return chips >= FEWEST_CHIPS and not odd and values <= _MOST_CHIP_VALUES


def _people(state: State) -> bool:
    ledger = state.ledger
    in_order = _rise([*(person.id for person in ledger.people), ledger.last_person_id + 1])
    fewest = 0 if state.door and state.finished_at is None else 2
    return in_order and fewest <= len(ledger.people) <= MOST_PLAYERS


def _facts(state: State) -> bool:
    ledger, facts = state.ledger, state.ledger.facts
    sides = (people_in(fact) for fact in facts if isinstance(fact, Bust) or fact.kind == "payout")
    balances = (fact for fact in facts if isinstance(fact, Balance))
    return (
        _rise(map(ORDER, facts))
        and len(ledger.by_id) == len(facts)
        and all(f.moment and max(f.id, f.moment[0]) <= ledger.last_fact_id for f in facts)
        and all(len(set(ids)) == len(ids) <= 1 + MOST_WINNERS for ids in sides)
        and not sum(one.bounty + one.bounties_won + one.forfeited for one in balances)
    )


def _totals(state: State) -> bool:
    books = state.books
    return (
        (books.players_left > 0 or not books.roster)
        and books.chips_in_play >= 0
        and books.forfeited >= 0
        and [player.person for player in books.roster] == list(state.ledger.people)
        and all(item.bounty <= state.settings.bounty for item in books.sold)
        # In format 1 a forced rebuy could cost less than its bounty, and the buy-ins pay the rest.
        and all(item.bounty <= item.price for item in books.sold if item.name != "rebuy")
        and not any(item.price for item in books.sold if item.name == "bonus")
        and all(one.charge in (None, *state.settings.charges) for one in books.sold)
        and (state.settings.sells_bounty or not books.count("bounty"))
        and all("entry" in player.bought for player in books.roster)
        and all(min(one.paid, one.bounty, one.bounties_won) >= 0 for one in books.roster)
        and not overdrawn(state)
    )


def _seats(state: State) -> bool:
    seated = still_in(state.roster) if state.seating.buttons else []
    most, size = len(state.settings.tables), state.seating.table_size
    seats = {player.seat for player in state.roster if player.seat}
    return (
        [player for player in state.roster if player.seat] == seated
        and len(seats) == len(seated)
        # Only a room with a limit has extra chairs.
        and all(one.table <= most if most else one.seat <= size for one in seats)
        and state.seating.laid_for <= (MOST_PLAYERS if state.seating.buttons else 0)
    )


def _queue(state: State) -> bool:
    out = {player.id for player in state.roster if player.exit}
    ids = {one.id for one in state.waiting}
    new = {one.id for one in state.waiting if one.item == "entry"}
    return (
        len(ids) == len(state.waiting)
        and len(new) + len(state.roster) <= MOST_PLAYERS
        and max(ids, default=0) <= state.ledger.last_person_id
        and new.isdisjoint(player.id for player in state.roster)
        and ids - new <= out
    )


def _terms(state: State) -> bool:
    settings, ends = state.settings, [former.until for former in state.ledger.former_terms]
    try:
        check_prize_list(settings.prize_list)
        read_tables("\n".join(settings.tables))
        read_charges(list(map(as_row, settings.charges)))
    except Problem:
        return False
    is_in_order = ends == sorted(ends) and max(ends, default=0) <= state.ledger.last_fact_id
    return is_in_order and settings.bounty <= settings.buy_in and sum(settings.shares) in (0, 100)


def _deal(state: State) -> bool:
    shares = state.deal.shares if state.deal else ()
    return len(state.dealt) == len(shares) and sharers_lead(state)


def _final_count(state: State) -> bool:
    if (count := state.final_count) is None:
        return True
    most = MOST_DEAL_PLAYERS if count.split == "icm" else MOST_PLAYERS
    is_counted_once = len({stack.player for stack in count.stacks}) == len(count.stacks) <= most
    has_chips = any(stack.chips for stack in count.stacks)
    return is_counted_once and has_chips and state.finished_at is not None


def _rise(values: Iterable[Any]) -> bool:
    return all(first < second for first, second in pairwise(values))
