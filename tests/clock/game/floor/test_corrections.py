from decimal import Decimal

import pytest

from clock.game.commands import read_command
from clock.game.corrections.short_ways import possible_corrections
from clock.game.decisions import decide
from clock.game.floor.balancing import proposal
from clock.game.rights import HOST
from clock.storage.encoding import dump_event
from tests.clock.game.cash.test_standings import five, places, results
from tests.clock.game.refused import refused
from tests.clock.night import Night


def bounties(night):
    return [(player.bounty, player.bounties_won) for player in night.state.roster]


def test_reinstating_returns_the_bounty_and_the_old_seat_if_it_is_free():
    night = five(bounty=Decimal(4), bounty_kind="progressive").do("draw_seats")
    before = night.state.roster
    night.do("eliminate", player="Ed", by="Ann")
    assert night.do("reinstate", player="Ed").state.roster == before
    seat = night.player("Ed").seat
    night.do("eliminate", player="Ed", by="Ann").do("move", player="Bo", table=1, seat=seat.seat)
    assert night.do("reinstate", player="Ed").player("Ed").seat not in (None, seat)
    with refused("still_in"):
        night.do("reinstate", player="Ed")


def test_reinstating_after_the_end_reopens_the_game_paused():
    night = five().do("resume").do("eliminate", players=["Bo", "Cy", "Di", "Ed"]).do("finish")
    view = night.wait(minutes=30).do("reinstate", player="Bo").view
    assert (view["status"], view["row"], "results" in view) == ("paused", 0, False)


def test_a_corrected_winner_moves_progressive_bounties_down_the_line():
    night = five(bounty=Decimal(8), bounty_kind="progressive")
    night.do("eliminate", player="Ed", by="Di").do("eliminate", player="Cy", by="Ann")
    night.do("set_knockout", player="Ed", by="Cy")
    assert bounties(night) == [(14, 6), (8, 0), (0, 4), (8, 0), (0, 0)]
    with refused("winner_out"):
        night.do("set_knockout", player="Cy", by="Ed")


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


def test_a_purchase_is_taken_back_at_the_price_that_it_had():
    night = five().do("rebuy", player="Ann").do("set_prices", rebuy_price=12)
    night.do("set_prices", rebuy_price=15, from_now=True).do("rebuy", player="Ann")
    pools = [night.do("take_back", player="Ann", what="rebuy").counters.prize_pool for _ in "12"]
    assert pools == [112, 100]
    with refused("not_bought"):
        night.do("take_back", player="Ann", what="rebuy")


def test_without_the_rebuy_that_brought_them_back_they_are_out_again_where_they_were():
    night = five().do("eliminate", player="Ed").do("rebuy", player="Ed")
    night.do("eliminate", player="Di", by="Ed")
    with refused("winner_out"):
        night.do("take_back", player="Ed", what="rebuy")
    night.do("set_knockout", player="Di", by="").do("take_back", player="Ed", what="rebuy")
    assert places(night) == {"Di": 4, "Ed": 5}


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


def test_a_deal_outlives_a_correction_among_its_players_but_not_one_that_adds_to_them():
    night = five().do("eliminate", players=["Di", "Ed"]).do("deal", amounts=[30, 30, 40])
    assert night.do("eliminate", player="Cy").do("reinstate", player="Cy").state.deal
    with refused("deal_recorded"):
        night.do("reinstate", player="Di")


def test_two_players_swap_seats_and_both_are_told():
    night = five().do("draw_seats")
    seats = night.player("Ann").seat, night.player("Bo").seat
    night.do("swap", players=["Ann", "Bo"])
    assert (night.player("Bo").seat, night.player("Ann").seat) == seats
    assert [move["player"] for move in night.view["seating"]["moves"]] == [1, 2]


def test_a_late_entry_may_have_a_smaller_stack():
    night = five(bonus_chips=0).do("enter", name="Flo", chips="12k")
    assert night.counters.chips_in_play == 112_000


def test_a_sheet_offers_only_what_applies():
    night = five(bonus_chips=0).do("rebuy", player="Ed").do("eliminate", player="Ed", by="Bo")
    offered = [possible_corrections(night.state, night.player(one)) for one in ("Ann", "Bo", "Ed")]
    assert offered == [
        {"disqualify", "remove"},
        {"disqualify"},
        {"disqualify", "reinstate", "set_place", "rebuy"},
    ]


@pytest.mark.parametrize(
    "fields",
    [
        {"type": "set_place", "player": 3, "place": 3},
        {"type": "set_knockout", "player": 3, "by": 2},
        {"type": "reinstate", "player": 3},
    ],
)
def test_a_correction_of_the_first_knock_out_does_not_store_the_others(fields):
    night = Night(players=100, bounty=Decimal(5))
    for loser in range(3, 101):
        night.do("eliminate", player=loser, by=1)
    event = decide(
        night.state, read_command({"id": "any", **fields}), night.now, night.chance, HOST
    )
    assert len(dump_event(event)) < 2_000


def test_a_nameless_entry_and_a_removal_in_play_always_ask():
    night = five().do("remove", player="Ed").do("resume")
    with refused("no_name"):
        night.do("enter")
    with refused("game_started"):
        night.do("remove", player="Di", ask=False)
    night.do("enter", force=True).do("remove", player="Di", force=True)
    assert night.counters.entries == 4


def test_the_final_table_can_form_with_one_more_than_a_table_seats():
    night = Night(players=8).do("draw_seats", table_size=6, final_table_size=7)
    assert proposal(night.state) is None
    assert proposal(night.do("eliminate").state).kind == "final_table"
    seats = {player.seat for player in night.do("break_table").state.roster if player.seat}
    assert sorted((seat.table, seat.seat) for seat in seats) == [(1, one) for one in range(1, 8)]
