import pytest

from clock.storage import state_cache, writer
from tests.clock.night import plan_of
from tests.support.server import ADMIN_CODE


@pytest.mark.parametrize("checkpoint_every", [1, 2, 3, 50])
def test_a_process_that_knows_any_one_version_works_out_every_other(
    game, send, monkeypatch, checkpoint_every
):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", checkpoint_every)
    history = [game.state]
    for kind in [
        "rebuy",
        "resume",
        "rebuy",
        "next",
        "undo",
        "pause",
        "undo",
        "enter",
        "undo",
        "undo",
    ]:
        send(kind)
        history.append(writer.find(game.code).state)
    for known in range(len(history)):
        state_cache.memory.clear()
        state_cache.memory.keep(game, known, history[known])
        assert [state_cache.folded(game, version) for version in range(len(history))] == history
    assert history[-1].roster == game.state.roster


def test_the_game_used_longest_ago_makes_room(game, monkeypatch):
    monkeypatch.setattr(state_cache, "CACHE_SIZE", 2 * state_cache.size_of(game.state))
    monkeypatch.setattr(state_cache, "memory", state_cache._Memory())
    second, third = (writer.create(plan_of(), admin_code=ADMIN_CODE) for _ in range(2))
    for used in (second, game, third):
        writer.find(used.code)
    assert [bool(state_cache.memory.recall(one)) for one in (game, second, third)] == [
        True,
        False,
        True,
    ]


def test_a_game_larger_than_the_room_is_still_kept(game, monkeypatch):
    monkeypatch.setattr(state_cache, "CACHE_SIZE", 1)
    monkeypatch.setattr(state_cache, "memory", state_cache._Memory())
    assert writer.find(game.code).state is writer.find(game.code).state
