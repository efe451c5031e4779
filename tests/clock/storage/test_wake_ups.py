import pytest

from clock.display import log_lines
from clock.game.refusals import Objection
from clock.game.rights import HOST
from clock.models import Game
from clock.now import now
from clock.storage import wake_ups, writer
from tests.clock.night import plan_of
from tests.clock.storage.game_files.nights import do


@pytest.fixture
def game(db, wait):
    """A steered game after a long pause, from which it has to catch up."""
    game = do(writer.create(plan_of(keep_time=True), admin_code=None), "resume")
    wake_ups.wake_games()
    do(game, "pause")
    wait(minutes=45)
    return do(game, "resume")


def woken(game, wait):
    wait(minutes=15)
    for _ in range(2):
        wake_ups.wake_games()
    return writer.find(game.code)


def test_it_is_steered_once_as_a_level_starts_and_kept_no_longer_for_it(game, wait):
    later = woken(game, wait)
    assert later.state.rows != game.state.rows
    assert (later.version, later.expires_at) == (game.version + 1, game.expires_at)
    assert log_lines.log_lines(later, HOST)[0].by == "Blind Up"


def test_undo_passes_over_the_steering(game, wait):
    steered = woken(do(game, "rebuy"), wait)
    undone = do(steered, "undo").state
    assert (undone.rows, sum(player.rebuys for player in undone.roster)) == (steered.state.rows, 0)


@pytest.mark.parametrize(
    "moves",
    [
        ["previous", "previous", "undo", "undo"],
        ["previous", "previous", "previous", "next", "next", "next"],
        ["next", "next", "next", "undo", "undo", "undo"],
    ],
    ids=" ".join,
)
def test_a_level_that_has_been_reached_never_changes(game, wait, moves):
    for _ in range(6):
        game = woken(game, wait)
    reached = ()
    for move in moves:
        reached += game.state.rows[len(reached) : game.state.position(now()).row + 1]
        do(game, move)
        wake_ups.wake_games()
        game = writer.find(game.code)
        assert game.state.rows[: len(reached)] == reached


def test_taking_back_the_wish_to_steer_asks_once_its_blinds_are_in_play(db, wait):
    game = do(do(writer.create(plan_of(), admin_code=None), "resume"), "pause")
    wait(minutes=90)
    game = do(do(game, "resume"), "set_ending", keep_time=True)
    for _ in range(8):
        game = woken(game, wait)
    with pytest.raises(Objection, match="may change the blinds"):
        do(game, "undo")


def test_undoing_an_earlier_plan_drops_the_steering_that_followed(game, wait):
    later = woken(do(game, "replan", level_minutes=10), wait)
    assert do(later, "undo", force=True).state.rows == game.state.rows


def test_a_game_that_refuses_is_not_asked_again_at_once(game, wait, monkeypatch):
    monkeypatch.setattr(writer, "MOST_COMMANDS", 1)
    assert woken(game, wait).version == game.version
    assert Game.objects.get().wake_at == wake_ups.timezone.now() + wake_ups.RETRY


def test_a_paused_game_has_no_wake_up(game):
    assert (game.wake_at is None, do(game, "pause").wake_at) == (False, None)
