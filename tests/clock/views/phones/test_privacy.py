"""Two nights that differ only in a secret must look the same to whoever may not know it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clock.phones import changes
from tests.clock.views.phones.table import Browser, ok

GUESTS_PAGES = ["", "/tv", "/share", "/results", "/results?format=csv", "/again", "/login"]
GUESTS_PAGES += ["/tv/parts", "/overlay"]
HELPERS_PAGES = ["/admin", "/admin/log", "/admin/floor", "/admin/cash", "/admin/file"]
_RANDOM = r'\b[a-zA-Z0-9]{64}\b|"[0-9a-f]{8}"|"id": \d+, "kind"|<svg class="qr".*?</svg>'


def seen_by(host, phone, cookie, pages, requests):
    browser = Browser(host.code)
    browser.cookies[f"{cookie}_{host.code}"] = phone.token or ""
    answers = [browser.get(f"/g/{host.code}{page}") for page in pages]
    answers += [phone.send(*request) for request in requests]
    texts = [f"{one.status_code} {one.content.decode()}" for one in answers]
    spaced = r"\W?".join(host.code)
    return [re.sub(f"{spaced}|{_RANDOM}", "", text) for text in texts]


@pytest.mark.parametrize("is_player", [True, False])
def test_no_guest_learns_of_anothers_payment_or_request(new_host, is_player):
    def night(who, amount, kind):
        host = new_host()
        ann, *others = host.check_in("Ann", "Bo", "Cy")
        host.do("pay", player=who + 2, amount=amount)
        others[who].ask(kind, by="Eve")
        reads = [("GET", path) for path in ("", "/me", "/claims", "/stacks", "/requests", "/log")]
        reader = ann if is_player else host.viewer
        return seen_by(host, reader, "player", GUESTS_PAGES + HELPERS_PAGES, reads)

    assert night(0, "7.31", "out") == night(1, "4.19", "rebuy")


def test_a_helper_without_the_cash_right_sees_no_payment(new_host):
    def night(who, amount, cash=False):
        host = new_host()
        mia = host.helper(cash=cash)
        host.do("mark_paid", player=who)
        host.do("pay", player=who, amount=amount)
        host.do("undo")
        host.do("pay", player=who, amount=f"-{amount}")
        asked = [("GET", path) for path in ("", "/me", "/log", "/requests", "/file")]
        for kind in ("remove", "undo", "mark_paid", "pay"):
            body = {"id": kind, "type": kind, "player": "Bo", "amount": -99, "preview": True}
            asked.append(("POST", "/commands", body))
        assert len(mia.get("/log")["log"]) == (4 if cash else 0)
        return seen_by(host, mia, "helper", GUESTS_PAGES + HELPERS_PAGES, asked)

    assert night("Bo", "7.31") == night("Cy", "4.19")
    assert any("7.31" in text for text in night("Bo", "7.31", cash=True))


@pytest.mark.parametrize("role", ["viewer", "player", "helper"])
def test_nobody_without_the_cash_right_learns_of_anothers_side_money(new_host, role):
    def night(who, amount, method):
        host = new_host(kept_back=9, charges=[{"name": "High hand", "price": 2, "to": "side"}])
        readers = {
            "viewer": host.viewer,
            "player": host.check_in("Ann")[0],
            "helper": host.helper(),
        }
        host.do("cash_in", player=who, amount=20, method=method)
        host.do("cash_out", player=who, amount=amount)
        host.do("share_gap")
        host.do("award", pot="High hand", players=[who], amounts=[amount], force=True)
        host.do("pay_out", player=who, method=method)
        host.do("spend", name=who, amount=amount)
        for fact in host.get("/facts")["facts"][-3:]:
            host.do("amend", fact=fact["id"], amount=1)
            host.do("strike", fact=fact["id"])
        host.do("undo")
        asked = [("GET", path) for path in ("", "/me", "/log", "/facts", "/account", "/file")]
        bust = {"id": "bust", "type": "eliminate", "players": ["Bo", "Cy"], "preview": True}
        pages = [*GUESTS_PAGES, *HELPERS_PAGES, "/admin/account", "/admin/account?format=csv"]
        return seen_by(host, readers[role], role, pages, [*asked, ("POST", "/commands", bust)])

    assert night("Bo", "7.31", "cash") == night("Cy", "4.19", "transfer")


def test_a_phone_shows_its_own_part_of_the_cash_table(host):
    [ann] = host.check_in("Ann")
    host.do("cash_in", player="Ann", amount=20)
    before = ann.me()
    assert must_look(before, host.do("cash_out", player="Ann", amount=35))
    own = [ann.me()[key] for key in ("cost", "owes", "won", "due", "cashed_in", "cashed_out")]
    assert own == ["30.00", "30.00", "35.00", "35.00", "20.00", "35.00"]
    assert must_look(ann.me(), host.do("pay_out", player="Ann"))
    assert ann.me()["due"] == "0.00"


def must_look(me, game):
    """As docs/reference/phones.md tells a phone."""
    missed = game["changes"]["count"] - me["changes"] > len(game["changes"]["marks"])
    return missed or me["mark"] in game["changes"]["marks"]


@pytest.mark.parametrize(
    ("kind", "fields", "told"),
    [
        ("resume", {}, []),
        ("next", {}, []),
        ("mark_paid", {"player": "Bo"}, ["Bo"]),
        ("eliminate", {"player": "Cy", "by": "Ann"}, ["Ann", "Cy"]),
        ("enter", {"name": "Fay"}, []),
        ("draw_seats", {}, ["Ann", "Bo", "Cy"]),
        ("set_prices", {"rebuy_price": 3}, ["Ann", "Bo", "Cy"]),
        ("finish", {}, ["Ann", "Bo", "Cy"]),
    ],
)
def test_only_the_phones_whose_view_has_changed_look_again(host, kind, fields, told):
    players = host.check_in("Ann", "Bo", "Cy")
    before = [one.me() for one in players]
    game = host.do(kind, **fields)
    assert [me["label"] for me in before if must_look(me, game)] == told
    assert not any(must_look(one.me(), game) for one in players)


def test_an_answer_a_count_by_staff_and_a_freed_name_each_tell_that_phone(host):
    ann, bo = host.check_in("Ann", "Bo")
    asked, held = ann.ask("call"), host.get("/passes")["passes"][0]
    marks = set()
    for act in (
        lambda: host.answer(asked),
        lambda: host.post("/stacks", player="Ann", chips=5),
        lambda: host.delete(f"/passes/{held['id']}"),
    ):
        views = ann.me(), bo.me()
        ok(act())
        assert [must_look(me, host.get()) for me in views] == [True, False]
        marks.add(views[0]["mark"])
    assert len(marks) == 3


def test_a_phone_that_has_missed_its_mark_still_looks(host, monkeypatch):
    monkeypatch.setattr(changes, "MARKS_KEPT", 2)
    me = host.check_in("Ann", "Bo", "Cy")[0].me()
    for name in ("Ann", "Bo", "Cy"):
        game = host.do("mark_paid", player=name)
    assert me["mark"] not in game["changes"]["marks"]
    assert must_look(me, game)


def test_with_phones_off_a_command_asks_nothing_of_their_tables(new_host):
    host = new_host(phones="off")
    host.helper()
    with CaptureQueriesContext(connection) as queries:
        host.do("eliminate", player="Bo")
    tables = {table for query in queries for table in re.findall(r"clock_\w+", query["sql"])}
    assert tables <= {"clock_game", "clock_logentry", "clock_checkpoint"}
