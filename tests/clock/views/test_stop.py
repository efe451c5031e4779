"""What the server draws of the stop, before any script runs."""

import pytest

from clock.storage import writer
from tests.clock.game.timing.test_stop import ELEVEN, WITH_A_BREAK
from tests.clock.night import plan_of
from tests.clock.views.tv.test_watching import words_in
from tests.support.server import ADMIN_CODE


@pytest.fixture
def game(db, wait):
    plan = plan_of(WITH_A_BREAK, players=2, hard_stop=True, ends_at=ELEVEN)
    return writer.create(plan, admin_code=ADMIN_CODE)


@pytest.fixture
def seen(client, game, send, wait):
    """The words of a screen at 22:57, with 14 minutes of level 3 left after a long pause."""
    send("resume")
    wait(minutes=76)
    send("pause")
    wait(minutes=41)
    send("resume")
    return lambda path: words_in(client.get(f"/g/{game.code}{path}").text.split('id="snapshot"')[0])


@pytest.mark.parametrize("path", ["", "/tv", "/overlay"])
def test_no_screen_tells_of_anything_past_the_stop(seen, wait, path):
    before = seen(path)
    wait(minutes=15)
    after = seen(path)
    assert "We stop at 23:00 Level 3 of 3" in before
    assert "Last three hands Level 3 of 3" in after
    for words in ("400 / 800", "14 min", "is next"):
        assert words not in before + after


def test_with_one_player_left_there_are_no_last_hands(seen, send, wait):
    wait(minutes=5)
    send("eliminate")
    assert "Last three hands" not in seen("/tv")
