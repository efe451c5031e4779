from dataclasses import astuple, replace
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

from payouts.rules.money import from_cents
from payouts.rules.pool import Takings, impossible_terms, work_out_pool
from payouts.rules.terms import Terms

CHARITY_NIGHT = Takings(
    entries=20, buy_ins=Decimal(500), buy_in_bounties=Decimal(100), extras=Decimal(120)
)
CHARITY_TERMS = Terms(
    cut_per_entry=Decimal(2),
    cut_percent=Decimal(10),
    extras_cut_percent=Decimal(100),
    added_money=Decimal(50),
)


def test_a_charity_night_step_by_step():
    steps = work_out_pool(CHARITY_NIGHT, CHARITY_TERMS)
    assert astuple(steps) == (620, 100, 40, 36, 120, 0, 0, 50, 0, 374)
    assert steps.cut == 196


def test_the_house_makes_up_its_guarantee():
    steps = work_out_pool(CHARITY_NIGHT, replace(CHARITY_TERMS, guarantee=Decimal(400)))
    assert (steps.pool, steps.made_up) == (400, 26)


def test_each_percentage_is_of_its_own_total_with_halves_up():
    takings = Takings(entries=1, buy_ins=Decimal("10.05"), extras=Decimal("10.05"))
    assert work_out_pool(takings, Terms(cut_percent=Decimal(10))).cut == Decimal("2.02")


def test_a_forfeited_bounty_joins_the_pool_uncut():
    steps = work_out_pool(replace(CHARITY_NIGHT, forfeited_bounties=Decimal(5)), CHARITY_TERMS)
    assert (steps.bounties, steps.cut, steps.pool) == (95, 196, 379)


def test_impossible_terms_are_named_by_their_field():
    assert not impossible_terms(CHARITY_TERMS, buy_in=Decimal(7), bounty=Decimal(5))
    terms = replace(CHARITY_TERMS, extras_cut_percent=Decimal(101))
    found = impossible_terms(terms, buy_in=Decimal(6), bounty=Decimal(5))
    assert {name: str(problem) for name, problem in found.items()} == {
        "cut_per_entry": "The cut can be at most 1, the buy-in less its bounty.",
        "extras_cut_percent": "Enter a number from 0 to 100.",
    }


amounts = st.integers(0, 50_000).map(from_cents)
percents = st.integers(0, 10_000).map(from_cents)


@given(
    st.builds(
        Takings,
        entries=st.integers(0, 30),
        buy_ins=amounts,
        extras=amounts,
        buy_in_bounties=amounts,
        extra_bounties=amounts,
        forfeited_bounties=amounts,
    ),
    st.builds(
        Terms,
        cut_per_entry=amounts,
        cut_percent=percents,
        extras_cut_percent=st.none() | percents,
        kept_back=amounts,
        added_money=amounts,
        guarantee=amounts,
    ),
)
def test_the_steps_balance_and_none_is_negative(takings, terms):
    steps = work_out_pool(takings, terms)
    paid_in = steps.takings + steps.added_money + steps.made_up
    assert paid_in == steps.bounties + steps.cut + steps.kept_back + steps.pool
    assert min(astuple(steps)) >= 0
    assert steps.pool >= terms.guarantee
