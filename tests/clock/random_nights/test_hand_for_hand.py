"""Seeded nights that are mostly played hand for hand."""

import random
from contextlib import suppress

import pytest

from clock.game.refusals import Refusal
from tests.clock.night import Night
from tests.clock.random_nights.moves import settings
from tests.clock.random_nights.promises import assert_every_promise
from tests.clock.random_nights.test_every_command import next_move

KINDS = ["hand_for_hand", "next_hand"] * 4 + ["resume", "pause", "next", "enter", "addon", "note"]


@pytest.mark.parametrize("seed", range(8))
def test_a_level_stands_and_a_knock_out_ties_with_its_hand(seed):
    dice = random.Random(seed)
    night = Night(names=[f"P{one}" for one in range(14)], **settings(dice))
    night.do("draw_seats", table_size=6).do("resume").do("hand_for_hand", on=True)
    for _ in range(40):
        before, clock = night.state, night.clock
        waits = before.waits_for_hand(night.now)
        assert night.wait(minutes=dice.randint(1, 5)).clock == clock or not waits
        kind, fields = next_move(dice, before, night.now, KINDS)
        with suppress(Refusal):
            state = night.do(kind, **fields).state
            assert_every_promise(state, night.now)
            if kind == "eliminate" and state.hand and "before" not in fields:
                exits = {one.id: one.exit for one in state.roster if one.exit}
                best = exits[fields["players"][0]].moment
                others = [
                    bust.moment
                    for one, bust in exits.items()
                    if one not in fields["players"]
                    and bust.outcome == "out"
                    and bust.moment > (state.hand.mark,)
                ]
                assert max(others, default=best) == best
