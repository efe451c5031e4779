"""What the desk is told, and the seat card."""

import json
import re

import pytest
from django.test import Client

from tests.clock.views.phones.table import Host

CHARGES = [
    {"name": "Hall", "price": 5, "to": "house"},
    {"name": "High hand", "price": 2, "to": "side", "optional": True},
]


@pytest.fixture
def host(db):
    money = {"buy_in": 25, "bounty": 5, "bounty_optional": True, "currency": "EUR"}
    host = Host(names=[], door=True, tables=["Red"], table_size=2, charges=CHARGES, **money)
    host.do("enter", name="Ann <b>", take=["bounty", "High hand"], method="transfer")
    host.do("enter", name="Bo")
    return host


def page(host, path, token=None):
    client = Client()
    client.cookies[f"admin_{host.code}"] = token or host.token
    return client.get(f"/g/{host.code}/admin/{path}")


def as_helper(host, path):
    client = Client()
    client.get(host.helper().url)
    return client.get(f"/g/{host.code}/admin/{path}")


def books(response):
    return json.loads(re.search(r"<script[^>]*>(.*)</script>", response.text)[1])


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text.partition("seat-card card")[2]).split())


def test_the_price_asked_is_the_price_charged(host):
    host.do("enter", name="Cy", price=10, take=["High hand"])
    quotes = books(page(host, "floor"))["quotes"]
    assert quotes["enter"]["parts"] == [["Buy-in", "20.00"], ["Hall", "5.00"]]
    assert quotes["3"]["parts"] == [["Buy-in", "5.00"], ["Hall", "5.00"]]
    assert quotes["3"]["take"] == ["High hand"]
    host.do("eliminate", player="Bo", force=True)
    host.do("seat_next", method="cash")
    takings = books(page(host, "floor"))["takings"]
    assert takings == {"box": "12.00", "transfers": "32.00", "owed": "25.00"}


def test_the_desk_knows_of_a_bonus_that_is_due_and_of_who_paid_to_wait(host):
    host.do("enter", name="Cy", method="cash")
    quotes = books(page(host, "floor"))["quotes"]
    assert (quotes["enter"]["bonus"], quotes["3"]["paid"]) == (True, "25.00")
    host.do("resume")
    quotes = books(as_helper(host, "floor"))["quotes"]
    assert (quotes["enter"]["bonus"], quotes["3"]["paid"]) == (False, None)


def test_the_seat_card_has_the_receipt(host):
    card = words(page(host, "desk/card/1"))
    assert re.search(r"Ann &lt;b&gt; Table Red, seat \d", card)
    assert "Buy-in €20 Hall €5 Bounty €5 High hand €2 Total €32 Paid, transfer €32" in card
    assert "Total €25 Owes €25" in words(page(host, "desk/card/2"))
    assert page(host, "desk/card/3").status_code == 404


def test_a_helper_without_the_cash_sees_no_payments(host):
    card = words(as_helper(host, "desk/card/1"))
    assert "Table Red" in card
    assert "€" not in card
    told = books(as_helper(host, "floor"))
    assert told["takings"] is None
    assert not {"paid", "by_transfer", "owes"} & told["accounts"]["1"].keys()


@pytest.mark.parametrize("path", ["desk", "desk/card/1"])
def test_a_guest_is_sent_to_sign_in(host, path):
    assert page(host, path, "nothing").url.endswith("/login")


def test_what_was_paid_to_wait_is_in_the_box_and_in_no_fund(host):
    def figures():
        account = host.get("/account")
        return [account[key] for key in ("box", "transfers", "paid_to_wait")]

    funds = host.get("/account")["funds"]
    host.do("enter", name="Cy <i>", method="cash")
    host.do("enter", name="Di", method="transfer")
    assert (figures(), host.get("/account")["funds"]) == (["25.00", "57.00", "50.00"], funds)
    assert books(page(host, "floor"))["takings"]["box"] == "25.00"
    for path in ("cash", "account"):
        assert "Cy &lt;i&gt; has paid €25 and waits" in page(host, path).text
    host.do("eliminate", player="Bo", force=True)
    host.do("seat_next")
    assert figures() == ["25.00", "57.00", "25.00"]
    host.do("finish", force=True)
    assert figures() == ["25.00", "32.00", "0.00"]


def test_only_those_who_take_the_cash_hand_back_what_was_paid_to_wait(host):
    host.do("enter", name="Cy", method="cash")
    host.do("enter", name="Di")
    helper = host.helper()
    for force in (False, True):
        assert helper.command("leave_queue", player="Cy", force=force).status_code == 403
    helper.do("leave_queue", player="Di")
    host.helper("Max", cash=True).do("leave_queue", player="Cy", force=True)
    assert host.get("/account")["box"] == "0.00"
