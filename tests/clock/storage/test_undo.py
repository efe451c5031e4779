from clock.display import log_lines
from clock.game.rights import HOST
from clock.storage import writer


def clock(response):
    return response.json()["row"], response.json()["remaining_ms"] / 1000


def test_undoing_a_stray_next_gives_back_the_time_the_level_would_have_had(send, wait):
    send("resume")
    wait(minutes=5)
    send("next")
    wait(seconds=20)
    assert clock(send("undo")) == (0, 580)


def test_undoing_a_knock_out_leaves_the_clock_alone(send, wait):
    send("resume")
    send("eliminate")
    wait(minutes=2)
    send("pause")
    wait(minutes=9)
    undone = send("undo")
    assert (undone.json()["status"], clock(undone)) == ("paused", (0, 780))
    assert undone.json()["counters"]["players_left"] == 8


def test_undo_goes_back_one_action_at_a_time_and_never_through_pause(send):
    for kind in ("resume", "rebuy", "rebuy", "finish"):
        send(kind)
    assert send("undo").json()["status"] == "running"
    assert [send("undo").json()["counters"]["rebuys"] for _ in range(2)] == [1, 0]
    assert send("undo").json()["code"] == "nothing_to_undo"


def test_two_admins_undoing_the_same_action_undo_it_once(send):
    send("rebuy")
    version = send("rebuy").json()["version"]
    send("undo", version=version)
    assert send("undo", version=version).json()["counters"]["rebuys"] == 1


def test_an_undo_that_waited_with_its_action_names_it_by_its_id(send):
    send("rebuy")
    send("rebuy", id="queued")
    rebuys = [send("undo", command_id=one).json()["counters"]["rebuys"] for one in ["queued"] * 2]
    assert rebuys == [1, 1]
    assert send("undo", command_id="never arrived").json()["counters"]["rebuys"] == 1


def test_an_undo_that_another_action_has_overtaken_says_so(send):
    send("rebuy", id="queued")
    send("eliminate")
    assert send("undo", command_id="queued").json()["code"] == "not_the_latest"


def test_undoing_a_plan_that_is_being_played_needs_confirming(send, wait):
    send("resume")
    send("replan", level_minutes=10)
    wait(minutes=16)
    assert send("undo").json()["confirmable"]
    assert send("undo", force=True).json()["terms"]["level_minutes"] == 15


def test_undo_reaches_back_past_every_checkpoint(send, game, monkeypatch):
    monkeypatch.setattr(writer, "CHECKPOINT_EVERY", 2)
    for _ in range(10):
        send("rebuy")
    assert game.checkpoints.count() == writer.CHECKPOINTS_KEPT
    assert [send("undo").json()["counters"]["rebuys"] for _ in range(10)] == [*range(9, -1, -1)]


def test_the_log_tells_what_happened(send, game):
    send("add_names", names="Ann")
    send("eliminate", player="Ann")
    send("pause")
    send("undo")
    assert [(line.text, line.undone) for line in log_lines.log_lines(game, HOST)] == [
        ("Action undone", False),
        ("Knock-out recorded: Ann", True),
        ("Names added", False),
    ]
    assert log_lines.next_undo(game, HOST).text == "Names added"
