"""A game that stood overnight has an end time that makes sense today."""

import pytest

from blindup.common.instants import MINUTE_MS
from clock.game.corrections.undo import undoing
from clock.game.events.night import Finished
from tests.clock.night import EVENING, Night

DAY = 24 * 60


def test_a_paused_game_ends_when_its_levels_would_and_keeps_that_end_once_resumed():
    night = Night().do("resume").wait(minutes=100).do("pause").wait(minutes=DAY)
    end = night.now + 230 * MINUTE_MS
    assert night.view["planned_end"] == end
    assert not night.view["forecast"]["running_late"]
    assert night.do("resume").wait(minutes=30).view["planned_end"] == end


def test_a_game_that_was_never_started_can_be_planned_again_a_week_later():
    night = Night().wait(minutes=7 * DAY).do("replan", level_minutes=10)
    assert night.view["planned_end"] == night.now + 325 * MINUTE_MS


def test_a_game_waits_for_its_planned_start_until_that_comes_or_it_starts():
    night = Night().wait(minutes=-90)
    assert night.view["forecast"]["wait_ms"] == 90 * MINUTE_MS
    assert night.do("resume").view["forecast"]["wait_ms"] == 0
    assert Night().wait(minutes=5).view["forecast"]["wait_ms"] == 0
    over_by_eight = Night().wait(minutes=-360).do("replan", end="20:00")
    assert over_by_eight.view["forecast"]["wait_ms"] == 0


def test_a_night_that_only_runs_late_keeps_its_end():
    night = Night().do("resume").wait(minutes=60).do("pause").wait(minutes=400)
    assert night.do("resume").view["planned_end"] == EVENING.ends_at


@pytest.mark.parametrize(
    ("seconds", "is_loaded", "status", "clock"),
    [
        (10, False, "running", (1, 590)),
        (10, True, "paused", (1, 600)),
        (DAY * 60, False, "paused", (1, 600)),
    ],
)
def test_undoing_the_end_goes_back_to_where_the_clock_stood(seconds, is_loaded, status, clock):
    night = Night().do("resume").wait(minutes=20)
    end = Finished(at=night.now)
    night.wait(seconds=seconds)
    night.state = undoing(night.state, end, night.now, is_loaded=is_loaded).apply(night.state)
    assert (night.state.status, night.clock) == (status, clock)
