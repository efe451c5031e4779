"""A database that 1.1.0 wrote in mid-game. Each pass's token is "token of" and its name.

In ASKNG2, Bo has asked for a rebuy and then gone out, Ann calls, and Di and Fay wait to check in.
In TRUST2, Eve checked in while phones were trusted.
"""

import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.server import ADMIN_CODE, Server

DUMP = Path(__file__).with_name("database-1.1.0.sql")


def load(folder, changes=""):
    with closing(sqlite3.connect(folder / "blindup.sqlite3")) as database:
        database.executescript(DUMP.read_text(encoding="utf-8") + changes)


def test_its_phones_claims_requests_and_counts_carry_on(tmp_path):
    load(tmp_path)
    with Server(tmp_path) as server:

        def api(path, token=None, body=None, code="ASKNG2"):
            status, answer = server.request(f"/api/games/{code}{path}", body, token)
            assert status < 300, answer
            return answer

        host = api("/login", body={"admin_code": ADMIN_CODE})["token"]
        again = api("/requests", "token of Ann", {"id": "first", "kind": "rebuy"})
        ann = again["me"]
        assert (again["status"], ann["owes"], ann["stack"]["chips"]) == ("done", "20.00", 30_000)
        waiting = api("/requests", host)["requests"]
        assert [(one["name"], one["kind"]) for one in waiting] == [
            ("Bo", "rebuy"), ("Bo", "out"), ("Ann", "call"), ("Di", "claim"), ("Fay", "claim"),
        ]  # fmt: skip
        for one in waiting:
            api(f"/requests/{one['id']}", host, {"approve": True})
        owed = [api("/me", f"token of {name}")["owes"] for name in ("Bo", "Cy", "Di", "Fay")]
        assert owed == ["20.00", "20.00", "10.00", "10.00"]
        assert [one["name"] for one in api("")["players"] if one["place"]] == ["Bo"]
        eve = api("/me", "token of Eve", code="TRUST2")
        assert (eve["player"], eve["owes"]) == (5, None)


def test_a_phone_that_a_helper_without_cash_may_have_let_in_shows_no_money(tmp_path):
    load(tmp_path, "INSERT INTO clock_pass VALUES(7, 'hash', 'helper', 'Mia', NULL, 0, 0, 1);")
    with Server(tmp_path) as server:
        _status, ann = server.request("/api/games/ASKNG2/me", None, "token of Ann")
    assert (ann["player"], ann["owes"]) == (1, None)
