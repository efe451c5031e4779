import gzip
import json

from clock.live import snapshots
from clock.storage import writer
from tests.clock.storage.game_files.nights import do


def test_every_form_says_the_same_and_none_can_end_a_script(game):
    sent = snapshots.stamped(do(game, "add_names", names=["</script>Zoë"]))
    assert json.loads(sent.as_bytes()) == sent.as_dict()
    assert b"<" not in sent.as_bytes()


def test_answers_share_one_build_and_each_has_its_own_time(game, wait):
    first = snapshots.snapshot_of(game := writer.find(do(game, "resume").code))
    wait(seconds=5)
    second = snapshots.snapshot_of(writer.find(game.code))
    assert second["rows"] is first["rows"]
    assert first["remaining_ms"] - second["remaining_ms"] == 5_000


def test_a_preview_is_never_served_as_the_game(client, game, send):
    assert send("rebuy", preview=True).json()["counters"]["rebuys"] == 1
    answer = client.get(f"/api/games/{game.code}", headers={"Accept-Encoding": "gzip"})
    assert json.loads(gzip.decompress(answer.content))["counters"]["rebuys"] == 0
