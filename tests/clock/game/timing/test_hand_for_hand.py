"""Hand for hand: the clock, the places, and Undo."""

from decimal import Decimal

import pytest

from clock.game.timing.ending import steering_due_at
from clock.now import now
from clock.storage import writer
from clock.storage.game_files.saving import write_game
from tests.clock.game.refused import refused
from tests.clock.night import Night, plan_of
from tests.clock.storage.game_files.nights import do, loaded

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def level(small, minutes):
    return {"kind": "level", "small": small, "big": 2 * small, "minutes": minutes}


def by_hands(rows=None, **settings):
    night = Night(names=NAMES, buy_in=Decimal(100), **settings).do(
        "set_prizes", shares=[50, 30, 20]
    )
    if rows:
        night.do("set_rows", rows=rows)
    return night.do("resume").do("hand_for_hand", on=True)


@pytest.fixture
def night():
    return by_hands([level(100, 3), level(200, 4), {"kind": "break", "minutes": 10}, level(300, 3)])


def hands(night, count):
    for _ in range(count):
        night.do("next_hand")
    return night


def out(night):
    """The place and the prize of each player who is out."""
    view = night.view
    prizes = iter([*view["prizes"], *["0.00"] * len(NAMES)][view["counters"]["players_left"] :])
    ranked = sorted((one["place"], one["name"]) for one in view["players"] if one["place"])
    return {name: (place, next(prizes)) for place, name in ranked}


def test_the_clock_stands_and_each_hand_takes_two_minutes_across_levels(night):
    assert (night.wait(minutes=9).clock, night.view["hand"]) == ((0, 180), 1)
    assert hands(night, 1).clock == (0, 60)
    assert (hands(night, 1).wait(minutes=9).clock, night.view["hand"]) == ((1, 180), 3)
    night.do("hand_for_hand", on=False).wait(minutes=1)
    assert (night.clock, night.view["hand"]) == ((1, 120), None)


def test_a_break_runs_whole_and_the_clock_waits_after_it(night):
    assert hands(night, 4).clock == (2, 600)
    with refused("in_break"):
        night.do("next_hand")
    assert night.wait(minutes=4).do("pause").wait(minutes=30).do("resume").clock == (2, 360)
    assert (night.wait(minutes=8).clock, night.view["hand"]) == ((3, 180), 5)
    assert hands(night, 1).wait(minutes=5).clock == (3, 60)


def test_the_last_level_repeats(night):
    last = len(night.state.rows) - 1
    while night.clock[0] < last:
        night.do("next")
    length = night.clock[1]
    assert hands(night, 40).clock == (last, length - 40 * 120 % length)


def test_a_second_or_stale_command_does_nothing(night):
    night.do("next_hand", from_hand=1).do("next_hand", from_hand=1).do("hand_for_hand", on=True)
    assert (night.clock, night.view["hand"]) == ((0, 60), 2)
    night.do("hand_for_hand", on=False).do("pause").do("hand_for_hand", on=False)
    assert (night.do("next_hand", from_hand=2).clock, night.state.status) == ((0, 60), "paused")
    with refused("not_hand_for_hand"):
        night.do("next_hand")


def test_it_needs_a_game_under_way_and_ends_with_it(night):
    with refused("not_started"):
        Night().do("hand_for_hand", on=True)
    assert night.do("finish").view["hand"] is None


def test_starting_the_clock_asks_and_then_ends_it(night):
    with refused("hand_for_hand"):
        night.do("resume")
    night.do("resume", force=True)
    assert (night.state.status, night.view["hand"]) == ("running", None)


def test_hands_close_a_window():
    night = by_hands()
    while night.clock[0] < night.view["closed_from_row"]:
        night.do("next_hand" if night.state.waits_for_hand(night.now) else "next")
    with refused("entry_closed"):
        night.do("enter", name="Gus")


def test_the_last_hands_take_no_time():
    night = by_hands(hard_stop=True).wait(minutes=6 * 60)
    before = night.clock
    assert (hands(night, 2).clock, night.view["hand"]) == (before, 3)
    assert night.do("hand_for_hand", on=False).wait(minutes=5).clock == before


def test_steering_waits_for_its_end():
    night = by_hands(keep_time=True)
    assert steering_due_at(hands(night, 9).state, night.now) is None
    assert steering_due_at(night.do("hand_for_hand", on=False).state, night.now) == night.now


def test_busts_of_one_hand_share_the_prize_and_the_money_ends_it(night):
    for name in ("Flo", "Ed"):
        night.do("eliminate", player=name).do("next_hand")
    night.do("eliminate", player="Di").do("eliminate", player="Cy")
    assert out(night) == {
        "Cy": (3, "60.00"),
        "Di": (3, "60.00"),
        "Ed": (5, "0.00"),
        "Flo": (6, "0.00"),
    }
    night.do("next_hand")
    assert (night.state.status, night.view["hand"], night.clock) == ("running", None, (1, 60))


def test_begun_in_the_money_it_goes_on(night):
    night.do("hand_for_hand", on=False).do("eliminate", players=NAMES[:3])
    assert hands(night.do("hand_for_hand", on=True), 1).view["hand"] == 2


@pytest.mark.parametrize("order", [1, -1])
def test_stacks_rank_within_a_table_and_tie_across_tables(night, order):
    for players in [["Ann", "Bo"], ["Cy"]][::order]:
        night.do("eliminate", players=players)
    assert {name: place for name, (place, _) in out(night).items()} == {"Ann": 4, "Cy": 4, "Bo": 6}


def test_what_was_bought_during_the_hand_still_fits(night):
    night.do("eliminate", player="Ann").do("rebuy", player="Ann").do("eliminate", player="Bo")
    night.do("bonus", player="Cy", force=True).do("eliminate", player="Cy")
    assert out(night) == {"Bo": (5, "0.00"), "Cy": (5, "0.00")}
    assert not night.state.books.doubts


@pytest.fixture
def game(db, wait):
    game = writer.create(plan_of(players=6), admin_code="river7", names=NAMES)
    return do(do(game, "resume"), "hand_for_hand", on=True)


def clock_of(game):
    state = game.state
    return state.status, state.hand and state.hand.number, state.position(now()).remaining_ms / 1000


def test_undo_takes_back_a_hand_and_the_start_and_loses_no_time(game, wait):
    game = do(game, "next_hand")
    wait(minutes=10)
    game = do(game, "undo")
    assert clock_of(game) == ("paused", 1, 900)
    assert clock_of(do(game, "undo")) == ("paused", None, 900)


def test_undoing_the_end_asks_once_the_clock_has_run(game, wait):
    game = do(do(do(game, "hand_for_hand", on=False), "pause"), "resume")
    wait(minutes=5)
    with refused("clock_ran"):
        do(game, "undo")
    assert clock_of(do(game, "undo", force=True)) == ("paused", 1, 900)


def test_a_loaded_game_goes_on_in_the_same_hand(game):
    game = do(do(game, "next_hand"), "eliminate", player="Ann")
    game = do(loaded(write_game(game)), "eliminate", player="Bo")
    ann, bo = game.state.roster[:2]
    assert (clock_of(game), ann.exit.moment) == (("paused", 2, 780), bo.exit.moment)


@pytest.mark.parametrize(
    ("settings", "window"),
    [
        ({}, "rebuys"),
        ({"rebuys": "none"}, None),
        ({"rebuys": "none", "reentries": 1}, "entry"),
        ({"entry_minutes": 180}, "entry"),
    ],
)
def test_the_bubble_waits_for_whoever_is_expected(settings, window):
    view = Night(**settings).view
    assert view["closed_from_row"] == (view["windows"][window][1] + 1 if window else 0)


def test_at_a_door_it_waits_for_entry_to_close_and_for_the_queue():
    night = Night(door=True, rebuys="none", players=9, tables=("1",))
    for number in range(9):
        night.do("enter", name=f"P{number}")
    assert night.view["closed_from_row"] == night.view["windows"]["entry"][1] + 1
    assert night.do("enter", name="Ann").view["closed_from_row"] is None
