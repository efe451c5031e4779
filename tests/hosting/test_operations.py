"""What every address of the JSON interface does, whichever its subject."""

import pytest

from blindup.hosting.view_limits import limits_at
from tests.blindup.openapi.described import operations

pytestmark = pytest.mark.django_db


def test_an_address_has_the_limits_of_all_its_methods_and_of_its_guard():
    backup, claims = limits_at("/api/owner/backup"), limits_at("/api/games/K7M4QX/claims")
    assert (backup.costly, backup.body_mb) == (True, 1_000)
    assert claims.crowd
    assert claims.code_gate


def test_a_wrong_method_is_told_the_right_ones_with_no_key(client):
    refusal = client.put("/api/clubs/NONE/seasons/1")
    assert (refusal.status_code, refusal["Allow"]) == (405, "GET, HEAD, PATCH")


def test_head_is_answered_as_get_is_and_neither_is_cached(client):
    for answer in (client.get("/api/time"), client.head("/api/time")):
        assert answer.status_code == 200
        assert "no-store" in answer["Cache-Control"]


def test_whatever_is_said_to_need_a_token_asks_for_it_before_it_reads_a_body(client):
    game = client.post("/api/games", {"admin_code": "aces"}, "application/json").json()
    club = client.post("/api/clubs", {"name": "Thursday"}, "application/json").json()
    statuses = {}
    for method, path, operation in operations():
        if operation["security"] == [{"token": []}]:
            code = (club if path.startswith("/api/clubs") else game)["code"]
            answer = client.generic(method, path.format(code=code, id=1), "{", "application/json")
            statuses[operation["operationId"]] = answer.status_code
    assert statuses == dict.fromkeys([*statuses, "send_command", "restore", "save_club"], 401)
