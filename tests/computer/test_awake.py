from contextlib import contextmanager

import pytest

from computer import awake


@pytest.fixture
def look(monkeypatch):
    """Gives how many locks on sleep are held after one more look."""
    held, keeper = [], awake.Keeper()

    @contextmanager
    def running(**_options):
        held.append("lock")
        yield
        held.pop()

    monkeypatch.setattr(awake.keep, "running", running)
    return lambda: (keeper.look(), len(held))[1]


def test_the_computer_stays_awake_from_the_start_to_the_end(look, send, wait):
    assert look() == 0
    send("resume")
    wait(hours=5)
    assert (look(), look()) == (1, 1)
    send("pause")
    assert look() == 1
    send("finish", force=True)
    assert look() == 0


def test_a_game_that_was_left_running_lets_it_sleep_the_next_day(look, send, wait):
    send("resume")
    assert look() == 1
    wait(hours=13)
    assert look() == 0


def test_a_system_with_no_such_lock_is_said_so_once(send, monkeypatch, caplog):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "yes")
    monkeypatch.setattr(awake._outages, "handlers", [caplog.handler])
    send("resume")
    keeper = awake.Keeper()
    for _ in range(2):
        keeper.look()
    assert caplog.text.count("cannot be kept awake") == 1
