from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blindup.common.instants import HOUR_MS, MINUTE_MS
from clock.game.timing.ending import steer, steering_due_at
from structure.planning.rows import (
    Level,
    amounts_of,
    levels_in,
    planned_rows,
    row_of_level,
    rows_as_json,
)
from tests.clock.night import EVENING, Night

FREEZEOUT = {"rebuys": "none", "addon_chips": 0, "ends_at": EVENING.starts_at + 4 * HOUR_MS}


def steered_night(**changes):
    return Night(keep_time=True, **FREEZEOUT | changes).do("resume").do("steer")


def big_blinds(night):
    return [level.big for level in levels_in(night.state.rows)]


def test_after_a_long_pause_the_later_blinds_rise_faster():
    night = steered_night().wait(minutes=80).do("steer").do("pause").wait(minutes=45).do("resume")
    before = big_blinds(night)
    assert night.view["forecast"]["running_late"]
    night.wait(minutes=10).do("steer")
    assert big_blinds(night)[:8] == before[:8]
    assert big_blinds(night)[9] > before[9]
    assert not night.view["forecast"]["running_late"]


def test_the_blinds_ease_off_when_players_go_out_early():
    night = steered_night(players=12)
    before = big_blinds(night)
    for _ in range(10):
        night.do("eliminate")
    assert big_blinds(night.wait(minutes=15).do("steer"))[12] < before[12]


@pytest.mark.parametrize(("minutes", "is_changed"), [(2, False), (20, True)])
def test_it_acts_only_when_the_finish_would_move_by_half_a_level(minutes, is_changed):
    night = steered_night().wait(minutes=20).do("replan").do("pause").wait(minutes).do("resume")
    assert bool(steer(night.state, night.now).structure) == is_changed


def test_it_is_due_once_as_each_level_starts_and_never_in_a_break_or_a_pause():
    night = Night(keep_time=True, break_every=1, break_minutes=5)
    assert steering_due_at(night.state, night.now) is None
    assert steering_due_at(night.do("resume").state, night.now) == night.now
    second_level = night.now + 20 * MINUTE_MS
    for minutes in (0, 16):
        night.wait(minutes).do("steer")
        assert steering_due_at(night.state, night.now) == second_level
    assert steering_due_at(night.do("pause").state, night.now) is None


def test_own_rows_and_games_that_did_not_ask_are_never_steered():
    own = Night([Level(small=100, big=200, minutes=20)] * 5, keep_time=True)
    for night in (own, Night(), Night(keep_time=True).do("set_ending", keep_time=False)):
        before = night.do("resume").state
        assert steering_due_at(before, night.now) is None
        assert night.do("steer").state == before


def test_steering_does_nothing_once_the_levels_or_the_wish_it_followed_are_taken_back():
    night = Night(**FREEZEOUT).do("resume").do("pause").wait(minutes=60).do("resume")
    unasked = night.state
    asked = night.do("set_ending", keep_time=True).state
    event = steer(asked, night.now)
    replanned = night.do("replan", level_minutes=10).state
    assert event.apply(asked).rows != asked.rows
    assert [event.apply(state).rows for state in (unasked, replanned)] == [
        unasked.rows,
        replanned.rows,
    ]


def test_a_refit_aims_the_same_way_and_may_change_the_next_level():
    night = steered_night().wait(minutes=125).do("pause").wait(minutes=60)
    before = big_blinds(night)
    night.do("replan").do("resume")
    assert big_blinds(night)[:9] == before[:9]
    assert big_blinds(night)[9] > before[9]
    assert steer(night.state, night.now).structure is None


@pytest.mark.parametrize("hours", [3, 4, 5])
def test_gentle_blinds_still_rise_at_every_level(hours):
    night = steered_night(players=12, ends_at=EVENING.starts_at + hours * HOUR_MS)
    before = big_blinds(night)
    for _ in range(10):
        night.do("eliminate")
    after = big_blinds(night.wait(minutes=15).do("steer"))
    assert before != after == sorted(set(after))


def test_a_plan_with_more_levels_than_blinds_is_not_steered_out_of_all_reach():
    night = steered_night(level_minutes=5, ends_at=EVENING.starts_at + 12 * HOUR_MS)
    for _ in range(5):
        night.do("pause").wait(minutes=45).do("resume").do("steer")
    assert max(big_blinds(night)) <= 2 * night.counters.chips_in_play


@pytest.mark.parametrize(
    ("change", "is_steered"),
    [({"minutes": 25}, True), ({"note": "Pizza"}, True), ({"ante": 500}, False)],
)
def test_only_the_hosts_own_blinds_end_the_steering(change, is_steered):
    night = steered_night()
    rows = rows_as_json(planned_rows(night.state.rows))
    rows[5] |= change
    edited = night.do("set_rows", rows=rows).state.rows
    assert night.view["steerable"] == is_steered
    steered = night.do("pause").wait(minutes=60).do("resume").do("steer").state.rows
    assert (steered != edited) == is_steered
    assert shape(steered[5]) == shape(edited[5])


plans = st.fixed_dictionaries(
    {
        "players": st.integers(2, 40),
        "level_minutes": st.sampled_from([10, 15, 30]),
        "smallest_chip": st.sampled_from([1, 25, 100]),
        "ante": st.sampled_from(["none", "percent", "fixed", "big_blind"]),
        "break_every": st.sampled_from([0, 3]),
        "rebuys": st.sampled_from(["none", "unlimited"]),
    }
)
# For each level: the minutes of pause, and the players who go out.
levels = st.lists(
    st.tuples(st.sampled_from([0, 0, 40]), st.integers(0, 4)), min_size=12, max_size=20
)


@settings(max_examples=25)
@given(plans, levels)
def test_steering_keeps_its_promises(plan, happenings):
    night = Night(keep_time=True, **plan).do("resume")
    for pause, knockouts in happenings:
        before = night.state.structure
        after = night.do("steer").state.structure
        next_level = row_of_level(before.rows, night.state.level(night.now) + 1)
        kept = len(before.rows) if next_level is None else next_level + 1
        assert after.rows[:kept] == before.rows[:kept]
        assert list(map(shape, planned_rows(after.rows))) == list(
            map(shape, planned_rows(before.rows))
        )
        assert replace(after, rows=before.rows, colour_ups=before.colour_ups) == before
        assert gone_by(after, kept - 1) == gone_by(before, kept - 1)
        for low, high in pairwise(levels_in(after.rows)):
            assert low.small <= high.small <= 2 * low.small
            assert low.big <= high.big <= 2 * low.big
        assert repeats(after, night.counters) <= repeats(before, night.counters)
        for index, row in enumerate(after.rows):
            chip = min(set(night.state.chip_values) - gone_by(after, index))
            assert not any(amount % chip for amount in amounts_of([row]))
        for _ in range(min(knockouts, night.counters.players_left - 2)):
            night.do("eliminate")
        night.do("pause").wait(pause).do("resume")
        night.now = steering_due_at(night.state, night.now) or night.now


def shape(row):
    return row.kind, row.minutes, row.note


def gone_by(structure, row):
    return {one.value for one in structure.colour_ups if one.row <= row}


def repeats(structure, counters):
    """The numbers of the levels that repeat a big blind which anyone could post."""
    pairs = enumerate(pairwise(levels_in(structure.rows)))
    return {at for at, (low, high) in pairs if low.big == high.big <= counters.chips_in_play}
