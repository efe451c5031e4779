"""The browser's pure modules: the countdown, the offset and the cues."""

import json
from pathlib import Path

import pytest

from tests.support.screens import call, open_screen

TABLE = json.loads(
    (Path(__file__).parents[1] / "clock/game/timing/countdown_cases.json").read_text()
)
LEVEL_MS = 900_000


@pytest.fixture(scope="module")
def page(browser, server):
    with browser.new_context() as context:
        yield open_screen(context.new_page(), server.new_game())


@pytest.mark.parametrize("case", TABLE["cases"], ids=lambda case: case["name"])
def test_the_countdown_agrees_with_the_servers(page, case):
    game = {"rows": TABLE["rows"], "status": "running", "server_time": 0, **case}
    place = call(page, "countdown", "return module.placeAt(given, given.elapsed_ms)", game)
    assert {"row": place["row"], "remaining_ms": place["remaining"]} == case["expected"]


@pytest.mark.parametrize(
    ("trips", "offset"),
    [
        pytest.param([[0, 5300, 400], [500, 5505, 510], [600, 5610, 800]], 5000, id="the quickest"),
        pytest.param([[0, 5001, 2], [100, 9120, 140]], 9000, id="not one from before a jump"),
    ],
)
def test_the_offset_comes_from_the_best_round_trip(page, trips, offset):
    body = """
      const samples = given.map((trip) => module.sampleOf(...trip));
      return module.bestOf(samples.reduce((kept, one) => module.withSample(kept, one), [])).offset;
    """
    assert call(page, "time", body, trips) == offset


def at(row, remaining, status="running", version=1, link="live"):
    game = {"rows": TABLE["rows"], "status": status, "version": version}
    return {"game": game, "row": row, "remaining": remaining, "link": link, "now": 0}


CUES = {
    "the start of the game": ([at(0, LEVEL_MS, "ready"), at(0, LEVEL_MS)], ["start"]),
    "each once": (
        [at(0, 31_000), at(0, 30_000), at(0, 29_000), at(1, 600_000), at(1, 599_000)],
        ["warning", "start"],
    ),
    "none again after a reload": ([at(1, 599_000), at(1, 598_000)], []),
    "none again after a pause": (
        [at(0, 31_000), at(0, 30_000), at(0, 29_500, "paused"), at(0, 29_500)],
        ["warning"],
    ),
    "none slept through": ([at(0, 60_000), at(2, 20_000)], []),
    "none missed while offline": ([at(0, 60_000, link="offline"), at(2, 600_000, version=2)], []),
    "no warning with 10 seconds left": ([at(0, 70_000), at(0, 10_000, version=2)], []),
    "no second start when the clock wobbles": (
        [at(0, 500), at(1, 600_000), at(0, 20), at(1, 599_990)],
        ["start"],
    ),
    "a second warning after a minute more": (
        [at(0, 31_000), at(0, 30_000), at(0, 89_000), at(0, 30_000)],
        ["warning", "warning"],
    ),
    "a row chosen while paused, on resuming": (
        [at(0, 500_000, "paused"), at(1, 600_000, "paused"), at(1, 600_000)],
        ["start"],
    ),
    "the level that an undo gives back": ([at(1, 590_000), at(0, 400_000, version=2)], ["start"]),
    "nothing as the last level repeats": ([at(3, 31_000), at(3, 30_000), at(3, 300_000)], []),
}


@pytest.mark.parametrize(("moments", "cues"), CUES.values(), ids=CUES)
def test_cues_sound(page, moments, cues):
    body = """
      let due = {heard: module.heardAtFirst(given[0])};
      return given.map((moment) => (due = module.nextCue(due.heard, moment)).cue).filter(Boolean);
    """
    assert call(page, "announcer", body, moments) == cues


def test_a_pause_puts_the_finish_off_until_it_is_late(page):
    forecast = {"early": 500, "likely": 900, "late": 1500, "rough": False, "running_late": False}
    game = {"rows": [], "status": "paused", "server_time": 0, "planned_end": 1000}
    body = "return [50, 200].map((now) => module.finishAt({game: given, now}))"
    soon, later = call(page, "countdown", body, {**game, "forecast": {**forecast, "wait_ms": 0}})
    assert (soon["likely"], soon["overruns"]) == (950, False)
    assert (later["likely"], later["overruns"]) == (1100, True)

    waiting = {**game, "status": "ready", "forecast": {**forecast, "wait_ms": 80}}
    before, after = call(page, "countdown", body, waiting)
    assert (before["likely"], before["overruns"]) == (980, False)
    assert (after["likely"], after["overruns"]) == (1100, True)


def test_a_colour_up_says_what_to_do_with_odd_chips(page, server):
    game = server.new_game().snapshot()
    row = game["colour_ups"][0]["row"]
    said = [
        call(page, "wording", "return module.prompts(given)", {"game": game, "row": at})
        for at in (row - 1, row)
    ]
    assert ["Race off odd chips, or round them up" in lines for lines in said] == [False, True]
