"""What the rules take for granted about a state. Only one from outside can fail it.

The size of its money is the exception, since amounts that are each in range can add up past it.
"""

from decimal import Decimal
from functools import partial
from itertools import pairwise
from operator import attrgetter

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.cash.counters import pool_steps
from clock.game.cash.standings import sharers_lead
from clock.game.floor.facts import Bust, Story
from clock.game.floor.roster import MOST_WINNERS, still_in
from clock.game.refusals import Refusal
from clock.game.state import State
from payouts.rules.deals import MOST_DEAL_PLAYERS
from payouts.rules.prize_list import check_prize_list
from structure.planning.chip_case.notation import MOST_VALUES
from structure.planning.rows import Level
from structure.planning.settings import FEWEST_CHIPS, MOST_PLAYERS

# A club stores 15 digits of an amount, two of them cents.
TOO_MUCH_MONEY = 10**13

_MOST_CHIP_VALUES = 3 * MOST_VALUES
_PLAYERS_MONEY = attrgetter("spent_on_rebuys", "spent_on_addons", "bounty", "bounties_won")


def is_sound(state: State) -> bool:
    """Given that each value is within its range, whether they fit together."""
    parts = (_rows, _chips, _roster, _seats, _money, _final_count, _deal, _facts)
    return all(holds(state) for holds in parts)


def check_sums(state: State, before: State | None = None) -> None:
    """Raises `Refusal` if no club could record this game's money.

    With `before`, only if it has grown, so that a game which an older release let in can go on.
    """
    largest = _largest_sum(state)
    if largest >= TOO_MUCH_MONEY and (before is None or largest > _largest_sum(before)):
        text = _("The money in a game must stay below %(most)s.")
        raise Refusal("too_much_money", text, most=TOO_MUCH_MONEY)


def _largest_sum(state: State) -> Decimal:
    """No cost, prize or cut is more than this."""
    steps, deal = pool_steps(state), state.deal
    dealt = sum((share.amount for share in deal.shares), deal.left_to_play_for) if deal else 0
    own = (sum(amounts) for amounts in map(_PLAYERS_MONEY, state.roster))
    return Decimal(max(state.settings.buy_in, steps.takings, steps.pool, dealt, *own))


def _rows(state: State) -> bool:
    rows = state.rows
    used = (state.timer.banked.row, *(one.row for one in state.structure.colour_ups))
    return max(used) < len(rows) and isinstance(rows[-1], Level)


def _chips(state: State) -> bool:
    settings = state.settings
    chips, odd = divmod(settings.stack, settings.smallest_chip)
    values = max(len(state.chip_values), len(settings.case))
    return chips >= FEWEST_CHIPS and not odd and values <= _MOST_CHIP_VALUES


def _roster(state: State) -> bool:
    in_order = _rise([*(player.id for player in state.roster), state.last_player_id + 1])
    return in_order and 2 <= len(state.roster) <= MOST_PLAYERS and bool(still_in(state.roster))


def _seats(state: State) -> bool:
    seated = still_in(state.roster) if state.seating.buttons else []
    seats = {player.seat for player in state.roster if player.seat}
    return (
        [player for player in state.roster if player.seat] == seated
        and len(seats) == len(seated)
        and all(seat.seat <= state.seating.table_size for seat in seats)
    )


def _money(state: State) -> bool:
    settings = state.settings
    try:
        check_prize_list(settings.prize_list)
    except Problem:
        return False
    return (
        settings.bounty <= settings.buy_in
        and sum(settings.shares) in (0, 100)
        and all(player.rebuys_without_bounty <= player.rebuys for player in state.roster)
    )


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


def _facts(state: State) -> bool:
    ids = {player.id for player in state.roster}
    facts = [fact for story in state.stories for fact in story.facts]
    winners = [fact.by for fact in facts if isinstance(fact, Bust)]
    parties = {party for one in state.handovers for party in (one.payer, one.payee) if party}
    return (
        _rise([story.id for story in state.stories])
        and all(map(partial(_is_told_in_order, state), state.stories))
        and len({fact.id for fact in facts}) == len(facts)
        and all(len(set(by)) == len(by) <= MOST_WINNERS and ids.issuperset(by) for by in winners)
        and ids >= parties | {story.id for story in state.stories}
    )


def _is_told_in_order(state: State, story: Story) -> bool:
    return (
        _rise([*(fact.id for fact in story.facts), state.last_fact_id + 1])
        and all(fact.player == story.id for fact in story.facts)
        and all(fact.hand <= fact.id for fact in story.facts if isinstance(fact, Bust))
    )


def _rise(numbers: list[int]) -> bool:
    return all(first < second for first, second in pairwise(numbers))
