import random
from dataclasses import replace

import pytest

from clock.game.ledger.facts import Payment
from clock.game.ledger.ledger import Ledger


def payment(number, moment):
    return Payment(id=number, moment=moment, at=0, level=1, player=1, amount=1)


@pytest.mark.parametrize("seed", range(5))
def test_anything_can_be_put_between_any_two_facts_however_often(seed):
    dice = random.Random(seed)
    ledger, wanted, latest = Ledger().with_facts([payment(1, (1,))]), [1], 1
    for _step in range(200):
        first = ledger.last_fact_id + 1
        beside = ledger.by_id[dice.choice([latest, latest, dice.choice(wanted)])]
        index, gap = dice.choice(
            [
                (wanted.index(beside.id), ledger.just_before(beside.moment)),
                (wanted.index(beside.id) + 1, ledger.just_after(beside.moment)),
                (len(wanted), (first,)),
            ]
        )
        several = [payment(first + rank, (*gap, rank)) for rank in range(dice.randint(2, 3))]
        facts = dice.choice([[payment(first, gap)], several])
        ledger, latest = ledger.with_facts(facts), dice.choice(facts).id
        wanted[index:index] = [fact.id for fact in facts]
        if dice.random() < 0.2 and beside.id != latest:
            ledger = ledger.with_facts([], struck=[beside.id])
            wanted.remove(beside.id)
        assert [fact.id for fact in ledger.facts] == wanted
    assert len({fact.moment for fact in ledger.facts}) == len(wanted)


def test_a_fact_with_a_known_id_takes_the_place_of_the_old_one():
    first, second = payment(1, (1,)), payment(2, (2,))
    moved = replace(first, moment=(2, 0))
    assert Ledger().with_facts([first, second]).with_facts([moved]).facts == (second, moved)
