from decimal import Decimal

import pytest

from tests.clock.game.cash.test_standings import five, places, results
from tests.clock.game.facts import bounties_won, fact_of, knock_out
from tests.clock.game.refused import refused


def test_a_player_moves_to_another_place_and_those_between_shift():
    night = five().do("eliminate", players=["Bo", "Cy", "Di", "Ed"])
    night.do("set_place", player="Ed", place=3)
    assert places(night) == {"Bo": 2, "Ed": 3, "Cy": 4, "Di": 5}
    night.do("set_place", player="Bo", place=5).do("set_place", player="Ed", place=5)
    assert places(night) == {"Cy": 2, "Di": 3, "Bo": 4, "Ed": 5}
    with refused("no_such_place"):
        night.do("set_place", player="Ed", place=1)


def test_after_the_end_anyone_moves_the_winner_included():
    night = five().do("eliminate", players=["Bo", "Cy", "Di", "Ed"]).do("finish")
    night.do("set_place", player="Ann", place=3)
    assert results(night) == [("Bo", 1, "50.00"), ("Cy", 2, "30.00"), ("Ann", 3, "20.00")]
    tied = five().do("finish").do("set_place", player="Di", place=1)
    assert places(tied) == {"Di": 1, "Ann": 2, "Bo": 2, "Cy": 2, "Ed": 2}
    with refused("place_tied"):
        tied.do("set_place", player="Di", place=3)


def test_a_disqualified_player_keeps_the_places_prize_and_their_bounty_joins_the_pool():
    night = five(buy_in=Decimal(25), bounty=Decimal(5), bonus_chips=0, rounding=Decimal(1))
    night.do("eliminate", players=["Di", "Ed"], by="Ann")
    with refused("no_chips_left"):
        night.do("disqualify", player="Cy", chips=100_000)
    counters = night.do("disqualify", player="Cy", chips=30_000).counters
    assert (counters.chips_in_play, counters.prize_pool, counters.bounties) == (70_000, 105, 20)
    with refused("disqualified"):
        night.do("rebuy", player="Cy", force=True)
    assert results(night.do("finish"))[2] == ("Cy", 3, "21.00")
    counters = night.do("reinstate", player="Cy").counters
    assert (counters.chips_in_play, counters.prize_pool) == (100_000, 100)


def test_a_disqualified_winner_hands_the_win_to_the_runner_up():
    night = five().do("eliminate", players=["Bo", "Cy", "Di", "Ed"]).do("finish")
    assert results(night.do("disqualify", player="Ann", chips=0))[:2] == [
        ("Bo", 1, "50.00"),
        ("Ann", 2, "30.00"),
    ]


def test_a_bounty_moves_with_its_bust():
    terms = {"bounty": Decimal(8), "bounty_kind": "progressive"}
    night = knock_out(five(**terms), "Di Ann", "Cy Bo").do("rebuy", player="Ann", by="Bo")
    knock_out(night, "Ed Ann").do("set_place", player="Ed", place=5)
    right = knock_out(five(**terms), "Ed Ann", "Di Ann", "Cy Bo").do("rebuy", player="Ann", by="Bo")
    assert (night.view, bounties_won(night)) == (right.view, {"Ann": 8, "Bo": 12})


@pytest.mark.parametrize("way_in", ["late entry", "rebuy", "comeback"])
def test_a_player_can_be_placed_below_one_who_went_out_before_they_bought_in(way_in):
    night = five(bounty=Decimal(4))
    if way_in != "late entry":
        night.do("enter", name="Flo")
    knock_out(night, *["Flo Cy"] * (way_in == "comeback"), "Ed Ann", "Di Ann")
    night.do("enter" if way_in == "late entry" else "rebuy", player="Flo", force=True)
    won, counters = bounties_won(knock_out(night, "Flo Bo")), night.counters
    night.do("set_place", player="Flo", place=6)
    assert places(night) == {"Di": 4, "Ed": 5, "Flo": 6}
    assert (bounties_won(night), night.counters, night.state.books.doubts) == (won, counters, ())


@pytest.mark.parametrize("moved", [{"player": "Ann", "place": 1}, {"player": "Bo", "place": 2}])
def test_the_last_bounty_changes_hands_with_the_top_two_places(moved):
    def ending_with(last_hand):
        night = five(bounty=Decimal("6.01"), bounty_kind="progressive")
        return knock_out(night, "Ed Ann", "Di Bo", "Cy Bo", last_hand).do("finish")

    assert ending_with("Ann Bo").do("set_place", **moved).view == ending_with("Bo Ann").view


@pytest.mark.parametrize("is_over", [False, True])
@pytest.mark.parametrize("hand", ["Ed Ann Bo", "Ed"])
def test_whoever_was_out_stays_out_when_their_disqualification_is_taken_back(hand, is_over):
    loser, *winners = hand.split()
    night = five(bounty=Decimal(4)).do("eliminate", player=loser, by=winners, force=True)
    knock_out(night, "Di Cy")
    before = (night.do("finish") if is_over else night).state
    night.do("disqualify", player="Ed", chips=500)
    assert night.do("strike", fact=fact_of(night, "Ed"), reopen=True).state == before


def test_a_bonus_cannot_be_given_a_price():
    night = five(bonus_chips=1_000, bonus_players=0).do("bonus", player="Ann")
    with refused("not_amendable"):
        night.do("amend", fact=fact_of(night, "Ann", "bonus"), amount=5)
