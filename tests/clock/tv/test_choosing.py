"""Times are hours since tonight's planned start."""

import pytest

from blindup.common.instants import HOUR_MS
from clock.tv.choosing import Showing, choose

WEEK = 7 * 24


def game(code, made=-1, planned=0, started=None, finished=None, used=None):
    used = max(hour for hour in (made, started, finished, used) if hour is not None)
    hours = (made, planned, used, started, finished)
    return Showing(code, *(None if hour is None else round(hour * HOUR_MS) for hour in hours))


READY, PLAYING, OVER = game("A"), game("A", started=0), game("A", started=0, finished=4)
NEXT_WEEK = game("B", made=2, planned=WEEK)
SIDE = game("B", made=2, planned=2, started=2)

CASES = {
    "a second try replaces a game that never started": (READY, game("B", made=-0.5), 0, "B"),
    "a first try does not come back": (READY, game("B", made=-2), 0, "A"),
    "but it does if its clock is started": (READY, game("B", made=-2, started=0), 0, "B"),
    "next week's waits while tonight's runs": (PLAYING, NEXT_WEEK, 3, "A"),
    "and leaves the podium alone": (OVER, NEXT_WEEK, 6, "A"),
    "between the two there is nothing": (OVER, NEXT_WEEK, 48, ""),
    "it comes on its day": (OVER, NEXT_WEEK, WEEK - 2, "B"),
    "even if nobody ended the last one": (PLAYING, NEXT_WEEK, WEEK - 2, "B"),
    "a game in play keeps the TV": (PLAYING, SIDE, 3, "A"),
    "its winners get some minutes": (OVER, SIDE, 4.1, "A"),
    "and then the other game comes on": (OVER, SIDE, 4.2, "B"),
    "Play again needs no wait": (OVER, game("B", made=4.05, planned=4.1), 4.1, "B"),
    "a forgotten try does not replace the winners": (OVER, game("B", made=-2), 5, "A"),
    "a finished game takes no TV": (None, OVER, 5, ""),
    "a deleted game gives way to any": (None, SIDE, 3, "B"),
    "a game of two days comes back": (game("A", started=0, used=WEEK), None, WEEK, "A"),
}


@pytest.mark.parametrize(("shown", "other", "hour", "code"), CASES.values(), ids=CASES)
def test_which_game_a_tv_shows(shown, other, hour, code):
    followed = filter(None, [shown, other])
    assert choose(shown, -HOUR_MS, followed, round(hour * HOUR_MS)) == code


def test_a_hosts_choice_stands_against_what_was_already_there():
    assert choose(NEXT_WEEK, 3 * HOUR_MS, [PLAYING, NEXT_WEEK], 4 * HOUR_MS) == "B"
