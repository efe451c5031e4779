from functools import cache
from itertools import product
from operator import mul

from hypothesis import example, given, settings
from hypothesis import strategies as st

from structure.planning.chip_case.deal import Demand, any_deal, handiest_deal
from structure.planning.chip_case.search import FULL_EFFORT, Effort, take

VALUES = (25, 100, 500, 1_000, 5_000)
TEN_PLAYER_SET = (120, 120, 50, 75, 35)


def worth(values, counts):
    return sum(map(mul, values, counts))


def deal_exists(values, bank, demand):
    """Try every stack, then every way to pay each purchase in turn."""

    def ways(amount, most):
        every = product(
            *(range(min(n, amount // v) + 1) for v, n in zip(values, most, strict=True))
        )
        return (way for way in every if worth(values, way) == amount)

    @cache
    def pays(left, amounts):
        return not amounts or any(
            pays(take(left, way, 1), amounts[1:]) for way in ways(amounts[0], left)
        )

    amounts = tuple(amount for amount, times in demand.purchases for _ in range(times))
    stacks = ways(demand.stack, [held // demand.players for held in bank])
    return any(pays(take(bank, stack, demand.players), amounts) for stack in stacks)


@st.composite
def small_cases(draw):
    values = sorted(draw(st.sets(st.sampled_from([1, 2, 3, 4, 5, 10, 20]), min_size=2, max_size=4)))
    bank = tuple(draw(st.integers(1, 12)) for _ in values)
    players = draw(st.integers(2, 4))
    amounts = st.integers(1, max(1, worth(values, bank) // (players + 2)))
    purchases = draw(st.lists(st.tuples(amounts, st.integers(1, 3)), max_size=3))
    return tuple(values), bank, Demand(players, draw(amounts), tuple(purchases))


@settings(max_examples=200)
@given(small_cases())
@example(((10, 25), (6, 2), Demand(2, 30)))
@example(((2, 5), (6, 4), Demand(2, 5, ((6, 2), (10, 1)))))
def test_a_deal_is_found_exactly_when_brute_force_finds_one(case):
    values, bank, demand = case
    deal = handiest_deal(values, bank, demand, values[0])
    assert (deal is not None) == deal_exists(values, bank, demand)
    if deal:
        assert worth(values, deal.stack) == demand.stack
        assert worth(values, bank) - worth(values, deal.left) == demand.total
        assert min(deal.left) >= 0
        assert min(take(take(bank, deal.stack, demand.players), deal.left, 1)) >= 0


def test_the_usual_set_is_dealt_as_hosts_deal_it():
    deal = handiest_deal(VALUES, TEN_PLAYER_SET, Demand(10, 10_000), 25)
    assert deal.stack in [(12, 12, 5, 6, 0), (8, 8, 4, 7, 0)]


def test_chips_that_no_blind_needs_stay_in_the_case():
    assert handiest_deal(VALUES, TEN_PLAYER_SET, Demand(8, 20_000), 100).stack == (0, 10, 4, 7, 2)


def test_rebuys_go_on_in_smaller_chips_when_the_large_ones_run_out():
    deal = handiest_deal(VALUES, TEN_PLAYER_SET, Demand(10, 10_000, ((10_000, 19),)), 25)
    assert deal.left == (0, 0, 0, 0, 0)


def test_the_stacks_leave_the_small_chips_that_a_bonus_needs():
    deal = handiest_deal(VALUES, TEN_PLAYER_SET, Demand(10, 10_000, ((75, 20),)), 25)
    assert deal.stack[0] == 4


def test_a_hopeless_search_stops_when_its_effort_is_spent():
    primes = (1_009, 1_013, 1_019, 1_021, 1_031, 1_033, 1_039, 1_049)
    effort = Effort(FULL_EFFORT)
    assert any_deal(primes, (100,) * 8, Demand(2, 21_000, ((20_981, 3),)), effort) is None
    assert effort.steps < 0
