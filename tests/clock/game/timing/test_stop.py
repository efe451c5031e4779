"""The stop is a time that the host chose, and only the host moves it."""

from dataclasses import replace

import pytest

from blindup.common.instants import HOUR_MS, MINUTE_MS
from clock.display.ahead import Ahead
from clock.game.events.timing import Resumed
from clock.game.refusals import Refusal
from structure.planning.rows import Break, Level, planned_rows, rows_as_json
from tests.clock.night import EVENING, Night

ELEVEN = EVENING.starts_at + 2 * HOUR_MS
DAY = 24 * 60
LEVELS = [Level(small=100 * step, big=200 * step, minutes=30) for step in range(1, 5)]
WITH_A_BREAK = [*LEVELS[:3], Break(minutes=10), LEVELS[3]]

any_levels = pytest.mark.parametrize("rows", [None, LEVELS], ids=["planned", "own"])


def stopping_at_eleven(rows=LEVELS):
    return Night(rows, hard_stop=True, ends_at=ELEVEN)


def lengthen(night, row, minutes):
    rows = rows_as_json(planned_rows(night.state.rows))
    rows[row]["minutes"] += minutes
    return night.do("set_rows", rows=rows)


def to_come(night):
    """What the screens list: each row's big blind, and the minute of the night at which it ends."""
    return [
        (row.get("big", "break"), (row["ends"] - EVENING.starts_at) // MINUTE_MS)
        for row in Ahead(night.view).rows
    ]


@pytest.mark.parametrize(
    "night",
    [
        pytest.param(stopping_at_eleven, id="asked for in the planner"),
        pytest.param(lambda: Night(LEVELS).do("set_ending", hard_stop=True), id="asked for later"),
    ],
)
def test_nothing_that_happens_to_the_levels_moves_it(night):
    night = lengthen(night().wait(minutes=10).do("resume"), 2, 25)
    night.do("replan", level_minutes=40).do("next").do("pause").wait(minutes=20).do("resume")
    assert night.do("set_ending", keep_time=True).do("replan").view["planned_end"] == ELEVEN


def test_a_game_stored_with_no_stop_of_its_own_keeps_the_one_that_it_showed():
    night = Night(LEVELS).do("resume").do("set_ending", hard_stop=True)
    night.state = replace(night.state, stop_at=None)
    assert night.view["planned_end"] == ELEVEN
    assert lengthen(night, 2, 25).view["planned_end"] == ELEVEN


def test_an_old_log_still_takes_its_stop_to_the_next_day():
    night = stopping_at_eleven().wait(minutes=DAY)
    night.state = Resumed(at=night.now).apply(replace(night.state, stop_at=None))
    assert night.view["planned_end"] == night.now + 2 * HOUR_MS


@any_levels
@pytest.mark.parametrize(("end", "minutes"), [("23:10", 10), ("23:01", 1), ("22:58", -2)])
def test_at_three_minutes_to_it_moves_to_any_minute_that_is_to_come(rows, end, minutes):
    night = stopping_at_eleven(rows).do("resume").wait(minutes=117)
    before = night.state.rows, night.clock
    assert night.do("replan", end=end).view["planned_end"] == ELEVEN + minutes * MINUTE_MS
    assert (night.state.rows, night.clock) == before


@any_levels
@pytest.mark.parametrize("end", ["22:57", "22:30"])
def test_it_does_not_move_into_the_past(rows, end):
    night = stopping_at_eleven(rows).do("resume").wait(minutes=117)
    with pytest.raises(Refusal, match="It is already 22:57"):
        night.do("replan", end=end)


def test_a_target_that_is_no_stop_still_needs_room_for_a_level():
    night = Night(ends_at=ELEVEN).do("resume").wait(minutes=117)
    with pytest.raises(Refusal, match="no time for another level"):
        night.do("replan", end="23:10")


@any_levels
@pytest.mark.parametrize("minutes_played", [0, 50])
def test_on_another_day_there_is_none_until_the_host_names_one(rows, minutes_played):
    night = stopping_at_eleven(rows)
    if minutes_played:
        night.do("resume").wait(minutes_played).do("pause")
    night.wait(DAY - minutes_played).do("resume").wait(minutes=5)
    assert (night.view["planned_end"], Ahead(night.view).stop) == (ELEVEN, None)
    assert Ahead(night.do("replan", end="23:00").view).stop == ELEVEN + DAY * MINUTE_MS


def test_nothing_is_listed_that_would_begin_after_it():
    night = stopping_at_eleven(WITH_A_BREAK).do("resume")
    assert to_come(night) == [(200, 30), (400, 60), (600, 90), ("break", 100), (800, 120)]
    night.wait(minutes=76).do("pause").wait(minutes=29)
    assert to_come(night) == [(600, 119), ("break", 120)]
    assert to_come(night.wait(minutes=12)) == [(600, 120)]


@pytest.mark.parametrize(("minutes_paused", "stands_in"), [(25, "break"), (41, 600)])
def test_the_last_hands_keep_their_blinds_until_the_host_plays_on(minutes_paused, stands_in):
    night = stopping_at_eleven(WITH_A_BREAK).do("resume").do("pause").wait(minutes_paused)
    night.do("resume").wait(minutes=145 - minutes_paused)
    assert to_come(night) == [(600, 120)]
    assert to_come(night.do("pause").wait(minutes=1).do("resume")) == [(600, 120)]
    assert to_come(night.do("replan", end="23:45"))[0][0] == stands_in


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("set_ending", {"hard_stop": False}), ("replan", {"end": "01:00"})],
    ids=["play on", "stop later"],
)
def test_the_clock_stands_at_it_and_goes_on_from_there(kind, fields):
    night = stopping_at_eleven().wait(minutes=50).do("resume").wait(minutes=70 + 45)
    assert night.do(kind, **fields).wait(minutes=1).clock == (2, pytest.approx(19 * 60, abs=0.01))


def test_whoever_goes_out_in_the_last_hands_does_so_at_their_level():
    night = Night(LEVELS, names=["Ann", "Ben", "Cy"], hard_stop=True, ends_at=ELEVEN)
    night.wait(minutes=32).do("resume").wait(minutes=88 + 10).do("eliminate", player="Ann")
    assert night.player("Ann").exit.level == 3
    assert night.do("finish", force=True).view["row"] == 2


def test_a_level_that_would_begin_just_at_it_does_not():
    night = Night(LEVELS).do("resume").do("set_ending", hard_stop=True).wait(minutes=121)
    assert to_come(night) == [(800, 120)]


def test_switched_on_after_its_time_it_keeps_the_blinds_in_play():
    night = Night(ends_at=ELEVEN).do("resume").wait(minutes=185)
    level = night.state.level(night.now)
    night.do("set_ending", hard_stop=True).wait(minutes=30)
    assert night.view["rows"][Ahead(night.view).row]["number"] == level


def test_next_and_previous_change_the_blinds_of_the_last_hands():
    night = stopping_at_eleven(WITH_A_BREAK).wait(minutes=25).do("resume").wait(minutes=100)
    assert to_come(night.do("next", from_row=2)) == [(800, 120)]
    assert to_come(night.do("previous", from_row=4)) == [(600, 120)]
