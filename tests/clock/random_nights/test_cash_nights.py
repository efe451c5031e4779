"""Seeded nights with much money changing hands and being corrected, which end settled up."""

import random
from collections import Counter
from contextlib import suppress
from decimal import Decimal

from clock.game.cash.accounts import cash_of, settle_up
from clock.game.refusals import Refusal
from payouts.rules.charges import Charge
from tests.clock.night import Night
from tests.clock.random_nights.moves import Moves, settings
from tests.clock.random_nights.promises import assert_every_promise

CHARGES = (Charge("Hall", Decimal(3)), Charge("High hand", Decimal("1.01"), "side", "rebuy"))
CASH = ["mark_paid", "pay", "pay_out", "settle", "award", "spend", "cash_in", "cash_out"]
PLAY = ["rebuy", "rebuy", "eliminate", "share_gap", "set_terms", *["amend", "strike"] * 2]


def test_after_settling_up_everyone_is_square():
    corrected = Counter()
    for seed in range(12):
        dice = random.Random(seed)
        night = Night(players=7, **settings(dice) | {"charges": CHARGES})
        for step in range(70):
            kind = "finish" if step == 50 else dice.choice(CASH + PLAY)
            fields = getattr(Moves(dice, night.state, night.now), kind)() if step != 50 else {}
            about = night.state.ledger.by_id.get(fields.get("fact"))
            with suppress(Refusal):
                assert_every_promise(night.do(kind, force=True, **fields).state, night.now)
                corrected[about and about.kind] += 1
        for one in settle_up(cash_of(night.state)):
            sides = {"payer": one.payer and one.payer.id, "payee": one.payee and one.payee.id}
            night.do("settle", amount=one.amount, **sides)
        assert_every_promise(night.state, night.now)
        assert not any(one.balance or one.due or one.owes for one in cash_of(night.state).accounts)
    assert corrected.keys() >= {"payout", "award", "expense", "cash_in", "cash_out", "gap_shared"}
