"""A game that starts empty, the room's tables and the queue for a seat."""

from decimal import Decimal

import pytest

from blindup.common.problems import Problem
from clock.game.cash.purchases import bonus_is_due
from clock.game.floor.balancing import Proposal, is_put_off, proposal
from clock.game.floor.roster import Seat
from clock.game.floor.seating import tables_of
from payouts.rules.charge_lists import read_charges
from payouts.rules.tables import read_tables
from tests.clock.game.refused import refused
from tests.clock.night import Night

HIGH_HAND = {"name": "High hand", "price": 2, "to": "side", "optional": True}


def room(arrivals, tables="2", size=2, players=4, **settings):
    night = Night(door=True, players=players, tables=read_tables(tables), **settings)
    night.do("draw_seats", table_size=size)
    for name in arrivals:
        night.do("enter", name=name)
    return night


def waiting(night):
    return "".join(one["name"] for one in night.view["waiting"])


def sizes(night):
    return {table: len(seats) for table, seats in tables_of(night.state.roster).items()}


def at(night, table):
    return [one.name for one in night.state.roster if one.seat and one.seat.table == table]


def test_the_pool_is_empty_and_the_forecast_is_for_those_expected():
    empty, full = Night(door=True, players=60), Night(players=60)
    assert (empty.counters.entries, empty.counters.prize_pool, empty.view["prizes"]) == (0, 0, [])
    assert empty.view["forecast"] == full.view["forecast"]
    assert empty.do("replan").state.rows == full.do("replan").state.rows


@pytest.mark.parametrize("kind", ["resume", "finish"])
def test_nothing_starts_or_ends_before_two_have_come(kind):
    night = room("")
    for name in "AB":
        with refused("too_few"):
            night.do(kind, force=True)
        night.do("enter", name=name)
    assert night.do(kind).state.status != "ready"


def test_the_first_arrival_can_be_removed_and_no_placeholder_is_made():
    night = room("A").do("remove", player="A")
    assert night.state.roster == ()
    with refused("door"):
        night.do("correct", entries=8)


def test_arrivals_spread_over_the_tables_expected_and_then_open_another():
    night = room("AB", tables="5", size=3, players=6)
    assert sizes(night) == {1: 1, 2: 1}
    assert (proposal(night.state).kind, is_put_off(night.state)) == ("break_table", True)
    assert sizes(night.do("add_names", names="C, D, E, F, G")) == {1: 3, 2: 3, 3: 1}


def test_whoever_waits_is_no_entry_and_keeps_what_they_chose():
    night = room("ABCD", charges=read_charges([HIGH_HAND]))
    night.do("enter", name="E", take=["high hand"], price=5, guest=True, method="cash", bonus=True)
    assert night.view["waiting"] == [{"id": 5, "name": "E"}]
    assert (night.counters.entries, night.counters.prize_pool) == (4, 40)
    night.do("set_terms", charges=[HIGH_HAND | {"name": "Best hand"}])
    with refused("no_seat"):
        night.do("seat_next", force=True)
    seat = night.player("A").seat
    player = night.do("eliminate", player="A").do("seat_next").player("E")
    assert (player.id, player.seat, player.cost, player.paid) == (5, seat, Decimal(7), 7)
    assert (player.charges, player.person.is_guest, player.bonuses) == ({"Best hand": 1}, True, 1)


def test_a_free_seat_is_for_the_queue_also_after_entries_close():
    night = room("ABCDE").do("eliminate", player="A").do("enter", name="F")
    assert (waiting(night), night.view["seats_free"]) == ("EF", 1)
    night.do("resume").wait(minutes=200).do("seat_next", player="F", method="cash")
    assert (waiting(night), night.player("F").paid) == ("E", 10)
    with refused("not_waiting"):
        night.do("seat_next", player="F")
    night.do("eliminate", player="B").do("seat_next")
    assert [player.name for player in night.state.roster] == list("ABCDEF")


def test_a_name_that_waits_is_taken_can_be_corrected_and_can_leave():
    night = room("ABCDE")
    with refused("duplicate_name"):
        night.do("enter", name="e")
    assert waiting(night.do("rename", player="E", name="Z")) == "Z"
    assert waiting(night.do("leave_queue", player="Z").do("add_names", names="F, G")) == "FG"
    assert [one.id for one in night.state.waiting] == [6, 7]


@pytest.mark.parametrize(("kind", "item"), [("reenter", "reentry"), ("rebuy", "rebuy")])
def test_a_way_back_into_a_full_room_waits_once(kind, item):
    night = room("ABCDE", reentries=1).do("eliminate", player="A").do("seat_next")
    assert (waiting(night.do(kind, player="A")), night.player("A").cost) == ("A", 10)
    with refused("already_waiting"):
        night.do(kind, player="A")
    night.do("eliminate", player="B").do("seat_next")
    assert night.player("A").bought == {"entry": 1, item: 1}


def test_a_bust_taken_back_in_a_full_room_adds_a_chair_and_keeps_the_queue():
    night = room("ABCDEF", reentries=1).do("eliminate", player="A").do("seat_next")
    night.do("reenter", player="A")
    with refused("room_full"):
        night.do("reinstate", player="A")
    night.do("reinstate", player="A", force=True)
    assert (waiting(night), night.player("A").seat.seat, sizes(night).keys()) == ("F", 3, {1, 2})
    assert night.do("eliminate", player="B").view["seats_free"] == 0


def test_a_smaller_room_reseats_those_at_the_tables_that_it_lacks():
    night = room("ABC", tables="", size=3, players=9)
    with refused("tables_in_use"):
        night.do("set_terms", tables=2)
    assert sizes(night.do("set_terms", tables=2, force=True)).keys() == {1, 2}


def test_tables_break_in_reverse_but_never_under_a_fixed_player():
    night = room("ABCDEFGHI", tables="Red, Blue, Bar", size=3, players=9)
    for name in (*at(night, 1)[:2], at(night, 2)[0]):
        night.do("eliminate", player=name)
    assert proposal(night.state) == Proposal("break_table", 3)
    dealers = [at(night, table)[0] for table in (3, 2, 1)]
    assert proposal(night.do("fix_seat", player=dealers[0]).state) == Proposal("break_table", 2)
    night.do("fix_seat", player=dealers[1]).do("fix_seat", player=dealers[2])
    with refused("seats_fixed"):
        night.do("break_table")
    night.do("fix_seat", player=dealers[2], fixed=False).do("break_table")
    assert sizes(night) == {2: 3, 3: 3}
    assert night.view["seating"]["last_moved"] == [night.player(dealers[2]).id]


def test_a_fixed_player_keeps_their_seat_in_a_draw_and_has_the_final_table():
    night = room("ABCD")
    dealer = at(night, 2)[0]
    seat = night.do("fix_seat", player=dealer).player(dealer).seat
    assert night.do("draw_seats").player(dealer).seat == seat
    night.do("eliminate", players=[at(night, 1)[0], *set(at(night, 2)) - {dealer}])
    with refused("seat_fixed"):
        night.do("swap", players=[dealer, *at(night, 1)])
    night.do("break_table")
    assert (sizes(night), night.player(dealer).seat) == ({2: 2}, Seat(2, seat.seat))


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        (" 2 tables ", ("1", "2")),
        ("Tisch 5\r\nTisch 7\r\n", ("5", "7")),
        ("Bar;\u00a0Back  room", ("Bar", "Back room")),
        ("", ()),
    ],
)
def test_tables_are_read_as_people_type_them(typed, names):
    assert read_tables(typed) == names


@pytest.mark.parametrize("typed", ["0", "-1", "2.5", "1001", "Red, red", "x" * 21])
def test_tables_that_no_room_has_are_refused(typed):
    with pytest.raises(Problem):
        read_tables(typed)


def test_what_was_paid_on_joining_the_queue_is_recorded_with_the_seat():
    night = room("ABCD", reentries=1).do("enter", name="E", method="transfer")
    night.do("eliminate", player="A").do("reenter", player="A", method="cash")
    assert (waiting(night), night.player("A").paid) == ("EA", 0)
    player = night.do("set_terms", buy_in=15).do("seat_next").player("E")
    assert (player.cost, player.paid, player.paid_by_transfer) == (15, 10, 10)
    player = night.do("eliminate", player="B").do("seat_next", method="cash").player("A")
    assert (player.cost, player.paid) == (30, 15)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("leave_queue", {"player": "A"}), ("rebuy", {"player": "A"}), ("finish", {})],
)
def test_nobody_who_has_paid_leaves_the_queue_without_a_word(kind, fields):
    night = room("ABCDE", reentries=1).do("resume").do("eliminate", player="A")
    night.do("reenter", player="A", method="cash")
    with pytest.raises(Problem, match="A is marked as paid"):
        night.do(kind, **fields)
    assert night.do(kind, **fields, force=True).player("A").paid == 0


def test_six_tables_of_nine_become_nine_of_six():
    night = Night(door=True, players=60, tables=read_tables("6"))
    night.do("add_names", names=[f"P{number}" for number in range(55)])
    with refused("tables_in_use"):
        night.do("set_terms", tables=9, table_size=6)
    night.do("set_terms", tables=9, table_size=6, force=True)
    assert (sizes(night), waiting(night)) == (dict.fromkeys(range(1, 10), 6), "P54")
    assert max(player.seat.seat for player in night.state.roster) == 6
    view = night.do("draw_seats", table_size=7).view
    assert (view["terms"]["table_size"], view["seats_free"]) == (7, 9)
    assert night.do("set_terms", table_size="").view["seats_free"] == 27


def test_the_planned_bonuses_are_due_to_the_first_who_come_before_the_start():
    night = room("AB", bonus_players=2).do("enter", name="C", bonus=True)
    assert bonus_is_due(night.do("enter", name="D").state)
    assert not bonus_is_due(night.do("enter", name="E", bonus=True).state)
    for_all = room("ABCD", bonus_players=4).do("correct", bonuses=4)
    assert bonus_is_due(for_all.state)
    assert not bonus_is_due(for_all.do("resume").state)


@pytest.mark.parametrize(("buy_in", "paid", "sent"), [(10, 10, 0), (15, 15, 5), (8, 10, 0)])
def test_cash_paid_to_wait_stays_cash_whatever_pays_the_rest(buy_in, paid, sent):
    night = room("ABCD").do("enter", name="E", method="cash").do("set_terms", buy_in=buy_in)
    player = night.do("eliminate", player="A").do("seat_next", method="transfer").player("E")
    assert (player.paid, player.paid_by_transfer) == (paid, sent)
