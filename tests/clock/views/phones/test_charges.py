"""Charges and re-entries through the JSON interface: who may do what, and what each can read."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from clock.storage import writer
from tests.clock.game.cash.test_charges import CHARGES, HALL, HIGH_HAND
from tests.clock.views.phones.table import ok, refusal
from tests.support.server import ADMIN_CODE


@pytest.fixture
def host(new_host):
    return new_host(buy_in=20, charges=CHARGES, reentries=1, currency="EUR", bonus_chips=0)


def test_a_phone_asks_for_a_charge_and_is_offered_it_no_more(host):
    ann, bo = host.check_in("Ann", "Bo")
    assert [one["item"] for one in ann.me()["on_sale"]] == ["High hand", "Dealers"]
    asked, _other = ann.ask("buy", item="high hand"), bo.ask("buy", item="Dealers")
    assert [(card["title"], card["detail"]) for card in host.waiting()] == [
        ("Ann wants to buy: High hand", "€3"),
        ("Bo wants to buy: Dealers", "€5 for 2,000 chips."),
    ]
    ok(host.answer(asked))
    host.do("buy", player="Bo", item="Dealers")
    assert (ann.statuses()[-1], bo.statuses()[-1]) == (("buy", "done"), ("buy", "recorded"))
    assert (ann.me()["cost"], [one["item"] for one in ann.me()["on_sale"]]) == (
        "30.00",
        ["Dealers"],
    )
    assert refusal(ann.post("/requests", id="x", kind="buy", item="League")) == "not_optional"


def test_a_phone_says_that_it_is_out_and_asks_to_enter_again(host):
    [ann] = host.check_in("Ann")
    assert "reenter" not in ann.me()["can"]
    ok(ann.post("/stacks", chips=1_000))
    out = ann.ask("out")
    assert ("reenter" in ann.me()["can"], ann.me()["prices"]["reenter"]) == (True, "25.00")
    again = ann.ask("reenter")
    assert refusal(host.answer(again)) == "earlier_request"
    ok(host.answer(out))
    assert host.waiting()[0]["detail"] == "€25 for 20,000 chips."
    ok(host.answer(again))
    assert (host.places(), ann.me()["reentries"], ann.me()["stack"]) == ({}, 1, None)
    host.do("eliminate", player="Ann")
    assert "reenter" not in ann.me()["can"]


def test_a_helper_sells_but_neither_names_a_price_nor_takes_or_sees_the_money(host):
    helper, cashier = host.helper(), host.helper("Max", cash=True)
    host.do("eliminate", player="Ann")
    for kind, who in ("enter", {"name": "Fay"}), ("reenter", {"player": "Ann"}):
        for money in {"price": 0}, {"method": "cash"}:
            assert helper.command(kind, **who, **money).status_code == 403
    cashier.do("reenter", player="Ann", take=["High hand"], method="transfer")
    assert helper.get("/log")["log"][0]["text"] == "Re-entry recorded: Ann · High hand"
    assert {fact["kind"] for fact in helper.get("/facts")["facts"]} == {"sale", "bust"}
    entry, charge, payment = host.get("/facts")["facts"][-3:]
    assert (entry["item"], entry["reentry"], charge["item"]) == ("entry", True, "High hand")
    assert payment["amount"] == "28.00"
    assert host.viewer.get()["players"][0].keys() == host.viewer.get()["players"][1].keys()


def test_a_renamed_and_a_removed_charge_are_undone_saved_and_loaded(host, client):
    host.do("buy", players=["Ann", "Bo"], item="High hand")
    host.do("set_terms", charges=[HALL, HIGH_HAND | {"name": "Best"}], former_names="\nHigh hand")
    assert host.log()[1][0] == "Purchase recorded: Ann, Bo · Best"
    sold = writer.find(host.code).state.books.sold
    host.do("set_terms", charges="", force=True)
    assert host.log()[2][0] == "Purchase recorded: Ann, Bo · High hand"
    file = SimpleUploadedFile("game.json", host.send("GET", "/file").content)
    loaded = ok(client.post("/api/saved-games", {"file": file, "admin_code": ADMIN_CODE}))
    host.code, host.token = loaded["code"], loaded["token"]
    host.do("undo")
    assert writer.find(host.code).state.books.sold == sold
