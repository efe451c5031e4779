import json
from typing import get_args

import pytest
from django.test import Client
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from clock.access import admin_codes
from clock.game.commands import COMMANDS
from clock.storage import writer

ROWS = [{"kind": "level", "small": 25 * n, "big": 50 * n, "minutes": 20} for n in (1, 2, 4)]
COMMAND_FIELDS = {
    kind: sorted(command.model_fields.keys() - {"type"})
    for command in dict.fromkeys(COMMANDS.values())
    for kind in get_args(command.model_fields["type"].annotation)
}
junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.integers(0, 9)
    | st.floats()
    | st.text(max_size=5)
    | st.sampled_from(["\x00", "\ud800", "9" * 5000, "2:30", "../x", "٣"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("kind"), inner),
    max_leaves=3,
)


def post(client, path, body, **headers):
    return client.post(path, json.dumps(body), content_type="application/json", headers=headers)


@pytest.fixture
def create(client, db, wait):
    return lambda **fields: post(client, "/api/games", {"admin_code": "river7", **fields})


def test_a_new_game_is_ready_on_the_default_plan(create, client):
    created = create(name="Friday")
    code = created.json()["code"]
    assert (created.status_code, created.json()["url"]) == (201, f"http://testserver/g/{code}")
    game = client.get(f"/api/games/{code.lower()}").json()
    assert (game["name"], game["status"], game["remaining_ms"]) == ("Friday", "ready", 900_000)
    assert game["planned_end"] - game["server_time"] == 330 * 60_000
    assert game["expires_at"] - game["server_time"] == 7 * 86_400_000


def test_a_new_game_takes_its_own_rows_and_names(create, client):
    code = create(rows=ROWS, names=["Ann", "Bo", "Cy"], table_size=6).json()["code"]
    game = client.get(f"/api/games/{code}").json()
    assert [row["small"] for row in game["rows"] if not row["overtime"]] == [25, 50, 100]
    assert [player["name"] for player in game["players"]] == ["Ann", "Bo", "Cy"]
    assert game["planned_end"] - game["server_time"] == 60 * 60_000


def test_every_bad_field_of_a_new_game_is_named(create):
    refused = create(admin_code="a!", name="x" * 61, players=1, rows=[{}], names=["Al", "al"])
    assert refused.status_code == 400
    assert refused.json()["errors"].keys() == {"admin_code", "name", "players", "rows", "names"}


@pytest.mark.parametrize("body", [b"", b"[]", b"{", b"\xff", b"[" * 100_000], ids=len)
def test_a_body_that_is_no_json_object_is_refused(client, db, body):
    assert client.post("/api/games", body, content_type="application/json").status_code == 400


def test_a_retry_never_counts_twice(send):
    answers = [send("rebuy", id="tap-1").json() for _ in range(2)]
    assert [(one["version"], one["counters"]["rebuys"]) for one in answers] == [(1, 1), (1, 1)]


def test_a_late_retry_of_a_command_that_did_nothing_still_does_nothing(send):
    send("pause", id="tap-1")
    send("resume")
    assert send("pause", id="tap-1").json()["status"] == "running"


@pytest.mark.parametrize(("kind", "fields"), [("jump", {"level": 5}), ("undo", {})])
def test_a_preview_changes_nothing(send, game, kind, fields):
    send("next")
    before = writer.find(game.code).state
    previewed = send(kind, id="same", preview=True, **fields).json()
    assert writer.find(game.code).state == before
    done = send(kind, id="same", preview_key=previewed.pop("preview_key"), **fields)
    assert done.json() == previewed | {"version": 2}


def test_a_command_does_what_its_preview_showed_or_nothing(send, game, wait):
    send("resume")
    send("pause")
    stale = send("replan", preview=True).json()
    wait(minutes=40)
    assert send("replan", preview_key=stale["preview_key"]).json()["code"] == "not_as_previewed"
    assert writer.find(game.code).version == 2

    fresh = send("replan", preview=True).json()
    wait(seconds=5)
    done = send("replan", preview_key=fresh["preview_key"]).json()
    assert done["rows"] == fresh["rows"] != stale["rows"]


def test_a_preview_of_the_prizes_does_not_outlast_a_rebuy(send):
    key = send("set_prizes", places=2, preview=True).json()["preview_key"]
    send("rebuy")
    assert send("set_prizes", places=2, preview_key=key).json()["code"] == "not_as_previewed"


def test_a_refusal_gives_its_reason_and_says_whether_it_can_be_overruled(send):
    refused = send("addon")
    assert (refused.status_code, refused.json()["confirmable"]) == (409, True)
    assert refused.json()["reason"] == "The add-on comes after level 6."
    assert "end" in send("replan", end="21:05").json()["errors"]


def test_a_malformed_command_names_its_fields(send):
    assert send("shuffle").json() == {"errors": {"type": ["There is no such command."]}}
    assert send("replan", id=None, end="soon", level_minutes=0).json()["errors"] == {
        "id": ["This field is required."],
        "end": ["Enter a time, such as 21:30 or 9:30 pm."],
        "level_minutes": ["Enter a number from 1 to 120."],
    }


def test_a_near_miss_of_a_field_is_named_and_nothing_is_done(send, game):
    answer = send("eliminate", preveiw=True)
    assert (answer.status_code, list(answer.json()["errors"])) == (400, ["preveiw"])
    assert "preview" in answer.json()["errors"]["preveiw"][0]
    assert not game.log.exists()


def test_a_host_cannot_send_the_servers_own_command(send):
    assert send("steer").status_code == 403


def test_a_full_log_refuses_more(send, monkeypatch):
    monkeypatch.setattr(writer, "MOST_COMMANDS", 1)
    assert [send("rebuy").status_code for _ in range(2)] == [200, 409]


def test_a_viewer_cannot_send_commands(client, game, create):
    path, command = f"/api/games/{game.code}/commands", {"id": "1", "type": "resume"}
    assert post(client, path, command).status_code == 401
    for token in ("", "guess", "é", create().json()["token"]):
        assert post(client, path, command, Authorization=f"Bearer {token}").status_code == 403
    assert writer.find(game.code).version == 0


def test_the_admins_cookie_works_only_with_the_csrf_token(game):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies.load({f"admin_{game.code}": admin_codes.token(game), "csrftoken": "t" * 32})
    path, command = f"/api/games/{game.code}/commands", {"id": "1", "type": "resume"}
    assert post(browser, path, command).status_code == 403
    assert post(browser, path, command, **{"X-CSRFToken": "t" * 32}).status_code == 200


@settings(max_examples=300, suppress_health_check=list(HealthCheck))
@given(data=st.data(), kind=st.sampled_from(sorted(COMMAND_FIELDS)))
def test_no_command_gives_a_server_error(client, game, data, kind):
    fields = data.draw(st.dictionaries(st.sampled_from(COMMAND_FIELDS[kind]), junk, max_size=3))
    command = {"id": "1", "type": kind, "preview": True, **fields}
    token = f"Bearer {admin_codes.token(game)}"
    answer = post(client, f"/api/games/{game.code}/commands", command, Authorization=token)
    assert answer.status_code in (200, 400, 403, 409)


@settings(max_examples=150, suppress_health_check=list(HealthCheck))
@given(
    st.dictionaries(
        st.sampled_from(
            ["admin_code", "name", "rows", "names", "table_size", "force", "tz", "end"]
        ),
        junk,
        max_size=2,
    )
)
def test_no_new_game_gives_a_server_error(create, fields):
    assert create(**fields).status_code in (201, 400)


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("jump", {"level": 99}, "no_such_level"),
        ("set_prizes", {"places": 9}, "too_many_places"),
        ("correct", {"entries": 2}, "entries_in_use"),
        ("correct", {"bonuses": 9}, "too_many_bonuses"),
        ("replan", {"end": "21:01"}, "end_too_near"),
    ],
)
def test_a_refusal_stands_under_the_field_that_it_is_about(create, client, kind, fields, code):
    game = create(names=["Ann", "Bo", "Cy"]).json()
    path, token = f"/api/games/{game['code']}/commands", f"Bearer {game['token']}"
    refusal = post(client, path, {"id": "1", "type": kind, **fields}, Authorization=token).json()
    assert (refusal["code"], refusal["errors"].keys()) == (code, fields.keys())


def test_the_host_names_the_game_and_a_bad_name_changes_nothing(client, game):
    def rename(**body):
        token = admin_codes.token(game)
        return post(client, f"/api/games/{game.code}/name", body, authorization=f"Bearer {token}")

    assert rename(name="  Friday ").json()["side_version"] == 1
    assert [rename(name="x" * 500).status_code, rename().status_code] == [400, 400]
    assert client.get(f"/api/games/{game.code}").json()["name"] == "Friday"
    assert rename(name="").json()["name"] == ""
