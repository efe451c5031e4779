import random
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

import pytest

from clock.game.ledger.books import fold
from clock.game.ledger.facts import Sale
from clock.game.ledger.recording import stamps
from clock.game.refusals import Refusal
from tests.clock.game.cash.test_standings import five, places
from tests.clock.game.facts import bounties_won, knock_out
from tests.clock.night import Night
from tests.clock.random_nights.moves import settings
from tests.clock.random_nights.promises import what_was_sold_is_in_the_funds
from tests.clock.random_nights.test_every_command import next_move


@pytest.mark.parametrize("seed", range(6))
def test_what_was_sold_is_in_the_funds_after_every_fact(seed):
    dice = random.Random(seed)
    night = Night(names=[f"P{one}" for one in range(12)], **settings(dice))
    for _step in range(60):
        kind, fields = next_move(dice, night.state, night.now, ["addon", "set_prices", "set_terms"])
        with suppress(Refusal):
            night.do(kind, **fields)
    books = night.state.books
    for count in range(len(books.facts) + 1):
        what_was_sold_is_in_the_funds(fold(books.people, books.facts[:count], books.prices, None))


def test_a_second_entry_is_a_new_stack_of_the_same_person():
    night = knock_out(five(bounty=Decimal(5), bonus_chips=0), "Ed Ann", "Di Ann")
    again = Sale(**next(stamps(night.state, night.now)), player=5, item="entry")
    night.state = replace(night.state, ledger=night.state.ledger.with_facts([again]))
    counters, ed = night.counters, night.player("Ed")
    assert (counters.entries, counters.players_left, counters.chips_in_play) == (6, 4, 120_000)
    assert (counters.prize_pool, counters.bounties, counters.rebuys) == (90, 30, 0)
    assert (ed.cost, ed.bounty, places(night), night.state.books.doubts) == (40, 5, {"Di": 5}, ())
    knock_out(night, "Ed Bo")
    assert (places(night), bounties_won(night)) == ({"Ed": 4, "Di": 5}, {"Ann": 10, "Bo": 5})
