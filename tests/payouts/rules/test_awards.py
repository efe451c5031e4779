from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from payouts.rules.awards import award_prizes
from payouts.rules.money import from_cents
from payouts.rules.prize_list import read_prize_list
from payouts.rules.terms import Terms
from tests.payouts.rules.support import money, steps


def awarded(pool, typed, players=8, **terms):
    return award_prizes(Decimal(pool), players, Terms(prize_list=read_prize_list(typed), **terms))


@pytest.mark.parametrize(
    ("pool", "players", "typed", "prizes", "warnings"),
    [
        (400, 8, "110, 110, 110", "110 110 110 70", ""),
        (330, 8, "110, 110, 110", "110 110 110", ""),
        (400, 3, "110, 110, 110", "180 110 110", ""),
        (150, 8, "110, 110, 110", "110 40", "prizes_short"),
        (500, 8, "100, 50", "100 50 350", "prizes_out_of_order"),
        (330, 8, "200, 100, Hamper", "200 100 30", ""),
        (220, 8, "70%, 30%, 20", "140 60 20", ""),
        (200, 8, "30%, 70%", "60 140", "prizes_out_of_order"),
        (20, 8, "100%, 20", "0 20", "prizes_short prizes_out_of_order"),
        (200, 2, "50%, 30%, 20%", "140 60", "too_many_places"),
        (100, 8, "Holiday, 60%, 40%", "0 60 40", ""),
        (250, 8, "Hamper", "120 80 50", ""),
        (0, 8, "Hamper\nWine", "", ""),
        (50, 0, "100%", "", ""),
    ],
)
def test_worked_lists(pool, players, typed, prizes, warnings):
    awards = awarded(pool, typed, players)
    assert awards.prizes == money(prizes)
    assert [warning.code for warning in awards.warnings] == warnings.split()


def test_things_stand_by_place_and_the_list_overrides_places_and_shares():
    awards = awarded(250, "Hamper", places=2, shares=money("90 10"))
    assert (awards.prizes, awards.things) == (money("120 80 50"), ("Hamper", "", ""))
    assert awarded(0, "Hamper\nWine").things == ("Hamper", "Wine")
    assert awarded(0, "Hamper\nWine", players=1).things == ("Hamper",)


@pytest.mark.parametrize(
    ("pool", "players", "shares", "prizes", "step"),
    [
        (80, 8, "", "40 25 15", 5),
        (250, 8, "", "120 80 50", 10),
        (30, 8, "", "15 10 5", 5),
        (40, 8, "", "20 12 8", 1),
        (100, 8, "40 30 30", "40 30 30", 10),
    ],
)
def test_automatic_rounding_keeps_the_top_prizes_apart(pool, players, shares, prizes, step):
    awards = awarded(pool, "", players, shares=money(shares), auto_rounding=True)
    assert (awards.prizes, awards.step) == (money(prizes), step)


def test_a_typed_step_is_kept_though_two_prizes_come_out_equal():
    awards = awarded(80, "")
    assert (awards.prizes, awards.exact) == (money("40 20 20"), money("40 24 16"))


@given(st.integers(20, 5_000), st.integers(8, 60))
def test_automatic_rounding_keeps_first_prize_within_a_tenth_of_its_share(pool, players):
    awards = awarded(pool, "", players, auto_rounding=True)
    assert awards.prizes[0] > awards.prizes[1] > awards.prizes[2]
    assert abs(awards.prizes[0] - awards.exact[0]) <= awards.exact[0] / 10 + Decimal("0.01")


@given(
    st.integers(0, 100_000).map(from_cents),
    st.integers(1, 9),
    st.tuples(
        st.lists(st.sampled_from(["110", "7.50 + wine", "0", "Hamper"]), max_size=5),
        st.sampled_from([[], ["100%"], ["50%", "50%"], ["50% + cup", "30%", "20%"]]),
    ).flatmap(lambda lists: st.permutations(lists[0] + lists[1])),
    steps,
    st.booleans(),
)
def test_the_whole_pool_goes_to_places_that_can_be_filled(pool, players, lines, step, auto):
    awards = awarded(pool, lines, players, rounding=step, auto_rounding=auto)
    assert sum(awards.prizes) == pool
    assert min(awards.prizes, default=0) >= 0
    assert len(awards.exact) == len(awards.prizes) <= awards.places <= players
    assert len(awards.things) == len(awards.shares) == awards.places
