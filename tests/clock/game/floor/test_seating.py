from hypothesis import given
from hypothesis import strategies as st

from clock.game.floor.balancing import Proposal, is_put_off, proposal
from clock.game.floor.seating import free_seats, tables_of
from tests.clock.game.refused import refused
from tests.clock.night import Night


def sizes(night):
    return [len(taken) for taken in tables_of(night.state.roster).values()]


def at_table(night, table):
    return [one.id for one in night.state.roster if one.seat and one.seat.table == table]


@given(st.integers(2, 60), st.integers(2, 10), st.integers())
def test_a_draw_uses_the_fewest_tables_evenly(players, table_size, seed):
    night = Night(players=players, seed=seed).do("draw_seats", table_size=table_size)
    tables = sizes(night)
    assert sum(tables) == players > (len(tables) - 1) * table_size
    assert max(tables) <= min(table_size, min(tables) + 1)
    taken = {player.seat for player in night.state.roster}
    buttons = night.state.seating.buttons
    assert [button.table for button in buttons if button in taken] == [*range(1, len(tables) + 1)]


def test_a_late_entry_sits_at_a_shortest_table_or_opens_one():
    night = Night(players=7).do("draw_seats", table_size=4)
    assert sizes(night.do("enter")) == [4, 4]
    assert sizes(night.do("enter")) == [4, 4, 1]


def test_uneven_tables_propose_a_move_which_can_wait():
    night = Night(players=24).do("draw_seats", table_size=8)
    night.do("eliminate", players=at_table(night, 2)[:2])
    assert proposal(night.state) == Proposal("move", table=1, to_table=2)
    assert is_put_off(night.do("put_off").state)
    seat = free_seats(tables_of(night.state.roster)[2], 8)[0]
    night.do("move", player=at_table(night, 1)[0], table=2, seat=seat)
    assert (sizes(night), proposal(night.state)) == ([7, 7, 8], None)
    with refused("seat_taken"):
        night.do("move", player=at_table(night, 1)[0], table=2, seat=seat)


def test_a_gap_of_three_lets_a_difference_of_two_stand():
    night = Night(players=24).do("draw_seats", table_size=8, balance_gap=3)
    assert proposal(night.do("eliminate", players=at_table(night, 2)[:2]).state) is None


def test_breaking_a_table_moves_nobody_else():
    night = Night(players=17).do("draw_seats", table_size=8)
    with refused("tables_needed"):
        night.do("break_table")
    night.do("eliminate", player=at_table(night, 3)[0])
    staying = {one.person for one in night.state.roster if one.seat and one.seat.table != 3}
    assert sizes(night.do("break_table")) == [8, 8]
    assert staying < set(night.state.ledger.people)


def test_the_final_table_is_redrawn():
    night = Night(players=9).do("draw_seats", table_size=8).do("eliminate")
    assert proposal(night.state).kind == "final_table"
    assert tables_of(night.do("break_table").state.roster) == {1: set(range(1, 9))}
    assert len(night.view["seating"]["moves"]) == 8


def test_a_player_alone_at_a_table_does_not_wait_for_a_gap_of_three():
    night = Night(players=6).do("draw_seats", table_size=3, balance_gap=3)
    night.do("eliminate", players=at_table(night, 2)[:2])
    assert proposal(night.state) == Proposal("move", table=1, to_table=2)


def test_a_proposal_that_was_put_off_returns_when_the_need_arises_again():
    night = Night(players=16).do("draw_seats", table_size=8)
    night.do("eliminate", players=at_table(night, 2)[:2]).do("put_off").do("enter")
    night.do("eliminate", player=at_table(night, 2)[0])
    assert sizes(night) == [8, 6]
    assert not is_put_off(night.state)


def test_every_table_has_a_button_in_front_of_a_player():
    night = Night(players=8).do("draw_seats", table_size=4).do("enter")
    drawn = night.state.seating.buttons[0]
    night.do("remove", player=next(one.id for one in night.state.roster if one.seat == drawn))
    buttons = night.view["seating"]["buttons"]
    assert buttons[0] == {"table": 1, "seat": drawn.seat % 4 + 1}
    assert buttons[2] == {"table": 3, "seat": night.state.roster[-1].seat.seat}


def test_the_room_is_told_where_a_late_entry_and_a_returning_player_sit():
    night = Night(names=["Ann", "Bo", "Cy"]).do("draw_seats").do("enter", name="Di")
    night.do("rebuy", player="Bo").do("eliminate", player="Ann").do("rebuy", player="Ann")
    assert [move["player"] for move in night.view["seating"]["moves"]] == [4, 1]
