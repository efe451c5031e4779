from clock.game.floor.balancing import proposal
from tests.clock.game.cash.test_standings import five
from tests.clock.night import Night


def test_two_players_swap_seats_and_both_are_told():
    night = five().do("draw_seats")
    seats = night.player("Ann").seat, night.player("Bo").seat
    night.do("swap", players=["Ann", "Bo"])
    assert (night.player("Bo").seat, night.player("Ann").seat) == seats
    assert [move["player"] for move in night.view["seating"]["moves"]] == [1, 2]


def test_the_final_table_can_form_with_one_more_than_a_table_seats():
    night = Night(players=8).do("draw_seats", table_size=6, final_table_size=7)
    assert proposal(night.state) is None
    assert proposal(night.do("eliminate").state).kind == "final_table"
    seats = {player.seat for player in night.do("break_table").state.roster if player.seat}
    assert sorted((seat.table, seat.seat) for seat in seats) == [(1, one) for one in range(1, 8)]
