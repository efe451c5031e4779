import json
import random
from contextlib import suppress

import pytest

from blindup.common.problems import Problem
from clock.display import log_lines
from clock.game.cash.accounts import cash_of, settle_up
from clock.game.refusals import Refusal
from clock.game.rights import HOST, Actor
from clock.live.snapshots import snapshot_of
from clock.now import now
from clock.storage import state_cache, undoing, writer
from clock.storage.encoding import FORMAT_VERSION
from clock.storage.game_files import loading, saving
from clock.storage.game_files.loading import read_game
from clock.storage.game_files.saving import write_game
from structure.fields import YEARS
from tests.clock.random_nights.test_every_command import DECIDED, next_move
from tests.clock.storage.game_files.nights import carry_on, do, loaded
from tests.clock.storage.game_files.tangled import FIXTURES

ODD_NUMBERS = [None, -1, 0, 1, 2, 7, 10**5, 10**9, 10**13, 10**15, 10**24, 10**400, 0.5]
ODD_TEXTS = ["", "\0", "\ud800", "x" * 200, "NaN", "1e999999", "0e-99999", "-0", "0.001", "1e15"]
ODD_SHAPES = [[], {}, True, [0] * 9]


def refusal_of(content):
    with pytest.raises(Problem) as caught:
        read_game(content)
    return caught.value.code


def changed(game, change):
    document = json.loads(write_game(game))
    change(document)
    return json.dumps(document).encode()


def places_in(value, path=()):
    """Where each value is. The first and the last item stand for a list."""
    if isinstance(value, dict):
        keys = value.keys()
    elif isinstance(value, list):
        keys = range(len(value)) if path == ("log",) else {0, len(value) - 1} if value else ()
    else:
        keys = ()
    for key in keys:
        yield (*path, key)
        yield from places_in(value[key], (*path, key))


def with_value(content, path, value):
    holder = document = json.loads(content)
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = value
    return json.dumps(document).encode()


def is_refused_or_playable(content):
    try:
        game = loaded(content)
    except Problem:
        return "refused"
    for later in (game, *carry_on(game)):
        json.dumps(snapshot_of(later), ensure_ascii=False, allow_nan=False).encode()
        settle_up(cash_of(later.state))
    log_lines.log_lines(game, HOST)
    return "playable"


def test_a_loaded_game_waits_where_the_saved_one_stood(game, wait):
    content, position = write_game(game), game.state.position(now())
    wait(days=30)
    copy = writer.find(loaded(content).code)
    assert (copy.state.status, copy.state.position(now())) == ("paused", position)
    assert (copy.name, copy.state.roster) == ("Friday", game.state.roster)
    assert log_lines.log_lines(copy, HOST)[1:] == log_lines.log_lines(game, HOST)


def test_undo_goes_on_back_through_the_loaded_log(game):
    game = do(game, "pause")
    copy = loaded(write_game(game))
    while writer.latest_action(game):
        game, copy = do(game, "undo", force=True), do(copy, "undo", force=True)
        assert copy.state == game.state
    assert writer.latest_action(copy) is None


@pytest.mark.parametrize(("most", "lines"), [(1, 1), (3, 1), (4, 1), (5, 5), (7, 7)])
def test_a_log_too_long_for_a_file_loses_only_its_oldest_lines(game, monkeypatch, most, lines):
    monkeypatch.setattr(saving, "MOST_EVENTS", most)
    saved = read_game(write_game(game))
    assert len(saved.events) == lines + 1
    assert saved.state == do(game, "pause").state


@pytest.mark.parametrize("seed", range(3))
def test_every_state_of_a_random_night_can_be_loaded(game, wait, seed):
    dice, kinds = random.Random(seed), [kind for kind in DECIDED if kind != "steer"]
    for _ in range(25):
        wait(minutes=dice.randint(0, 5))
        kind, fields = next_move(dice, game.state, now(), kinds)
        with suppress(Refusal):
            game = do(game, kind, **fields) if dice.random() < 0.8 else do(game, "undo", force=True)
        paused = do(game, "pause", preview=True) if game.state.timer.is_running else game
        state_cache.memory.clear()
        assert read_game(write_game(game)).state == paused.state


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_has_saved_again_reads_the_same(game, encoding):
    content = write_game(game)
    again = json.dumps(json.loads(content), indent=2, sort_keys=True, ensure_ascii=False)
    assert read_game(again.replace("\n", "\r\n").encode(encoding)) == read_game(content)


@pytest.mark.parametrize("content", [b"", b"\xff\xfe\0", b"[]", b'{"code": "ABCDEF"}', b"[" * 9999])
def test_another_kind_of_file_is_told_from_a_damaged_one(content):
    assert refusal_of(content) == "not_a_game"


def test_a_file_cut_short_is_damaged(game):
    assert refusal_of(write_game(game)[:-200]) == "damaged"


def test_a_time_in_seconds_is_not_taken_for_one_in_1970(game):
    assert refusal_of(changed(game, lambda file: file.update(saved_at=now() // 1_000))) == "damaged"


def test_a_file_from_a_newer_release_says_so(game):
    assert (
        refusal_of(changed(game, lambda file: file.update(version=FORMAT_VERSION + 1))) == "newer"
    )


@pytest.mark.parametrize(
    "change",
    [
        lambda file: file["opening"]["settings"].update(satellite=True),
        lambda file: file["log"][0].update(satellite=1),
        lambda file: file["log"].append({"type": "satellite", "at": now()}),
    ],
)
def test_what_this_release_does_not_know_is_refused_by_name(game, change):
    with pytest.raises(Problem, match="uses “satellite”"):
        read_game(changed(game, change))


def test_a_loaded_game_is_the_same_night_with_the_same_actors(game):
    game.log.filter(version=4).update(actor_role="helper", actor_id=3, actor_label='Zoë "Z"')
    copy = loaded(write_game(game))
    assert (copy.uuid, copy.code == game.code) == (game.uuid, False)
    assert [copy.log.get(version=at).actor for at in (3, 4)] == [
        HOST,
        Actor("helper", 3, 'Zoë "Z"'),
    ]


def test_a_file_keeps_to_its_size_when_the_opening_is_large(game, monkeypatch):
    monkeypatch.setattr(saving, "MOST_BYTES", most := len(write_game(game)) - 1)
    assert len(content := write_game(game)) <= most
    assert read_game(content).state == do(game, "pause").state


def test_only_the_facts_may_be_longer_than_the_field(game, monkeypatch):
    game = do(game, "undo")
    for _ in range(30):
        game = do(game, "rebuy", player="Ann", force=True)
    monkeypatch.setattr(saving, "MOST_EVENTS", 0)
    monkeypatch.setattr(loading, "_LONGEST_LIST", 29)
    assert read_game(write_game(game)).state.ledger == game.state.ledger
    assert refusal_of(changed(game, lambda file: file.update(more=[0] * 30))) == "damaged"


def test_undo_in_a_loaded_game_folds_only_the_end_of_its_log(game, monkeypatch):
    monkeypatch.setattr(undoing, "REACH", 3)
    copy = loaded(write_game(game))
    state_cache.memory.clear()
    copy.log.filter(version__lte=10).update(event_json="not to be read")
    assert do(copy, "undo").state.deal is None


def a_fact(**fields):
    return {"id": 900, "moment": [900], "at": now(), "level": 1, "player": 1, **fields}


def recorded(cause="correct", **fields):
    return {"type": "recorded", "at": now(), "cause": cause, **fields}


UNSOUND = {
    "a fact about nobody": {"kind": "payment", "amount": "5", "player": 99},
    "a refund of more than was paid": {"kind": "payment", "amount": "-500"},
    "a bounty that the game does not have": {"kind": "sale", "item": "addon", "bounty": "500"},
    "a bounty above its price": {"kind": "sale", "item": "addon", "price": "1", "bounty": "2"},
    "money from nowhere": {"kind": "balance", "bounties_won": "5"},
}


@pytest.mark.parametrize("fields", UNSOUND.values(), ids=UNSOUND)
def test_a_ledger_that_no_game_could_have_is_refused(game, fields):
    event = recorded(facts=[a_fact(**fields)])
    assert refusal_of(changed(game, lambda file: file["log"].append(event))) == "damaged"


def test_undo_stops_short_of_a_state_that_no_game_could_be_in(game, monkeypatch):
    monkeypatch.setattr(undoing, "REACH", 1)  # So that a checkpoint holds that state.
    wrong = recorded(facts=[a_fact(**UNSOUND["a fact about nobody"])])
    log = [wrong, recorded(struck=[900])]
    copy = loaded(changed(game, lambda file: file.update(log=log)))
    with pytest.raises(Refusal, match="damaged"):
        do(copy, "undo")
    assert read_game(write_game(copy)).state == copy.state


def test_a_cause_that_no_command_has_leaves_the_log_readable(game):
    copy = loaded(changed(game, lambda file: file["log"].append(recorded("satellite"))))
    assert log_lines.log_lines(copy, HOST)[1:] == log_lines.log_lines(game, HOST)
    assert do(copy, "undo").state.ledger == game.state.ledger


@pytest.mark.parametrize("name", ["file-3.json", "tangled-2-cut.json"])
def test_a_changed_file_is_refused_or_can_be_played_to_the_end(db, wait, name):
    content, chance = (FIXTURES / name).read_bytes(), random.Random(0)
    places = list(places_in(json.loads(content)))
    outcomes = {
        is_refused_or_playable(
            with_value(content, path, chance.choice(ODD_NUMBERS + ODD_TEXTS + ODD_SHAPES))
        )
        for path in chance.sample(places, 40)
    }
    assert outcomes == {"refused", "playable"}


@pytest.mark.parametrize("day", [f"{YEARS[0]}-01-01", f"{YEARS[-1]}-12-31"])
def test_a_game_on_any_date_that_the_planner_takes_loads_again(db, client, day):
    plan = {"admin_code": "river7", "date": day}
    game = writer.find(client.post("/api/games", plan, "application/json").json()["code"])
    assert read_game(write_game(game)).state == game.state
