"""Money beside the tournament on the cash page, in the log and in the treasurer's account."""

import re
from decimal import Decimal

import pytest

from clock.display.log_lines import log_lines
from clock.game.rights import HOST
from clock.models import Game
from clock.storage import writer
from payouts.rules.charges import Charge
from tests.clock.night import plan_of
from tests.clock.views.test_cash import CashPage
from tests.clock.views.test_floor_pages import rows_of, workbook_of
from tests.support.server import ADMIN_CODE

CHARGES = (Charge("Hall", Decimal(5)), Charge("=High: hand", Decimal(3), "side"))


@pytest.fixture
def game(db, wait):
    plan = plan_of(players=3, buy_in=Decimal(20), places=1, charges=CHARGES)
    return writer.create(plan, admin_code=ADMIN_CODE, names=["Ann", "Bo", "Cy"])


@pytest.fixture
def page(game):
    return CashPage(game)


def fill(page, form, pressed, **typed):
    shown = page.get().context["forms"][form]["shown"].value()
    return {"shown": shown, form: pressed, **typed}


@pytest.fixture
def night(page, send):
    """Each costs 28. Ann pays by transfer, Bo in cash and Cy not at all."""
    page.client.post(f"{page.url}?method=transfer", {"paid": 1})
    page.post(paid=2)
    forms = [
        fill(page, "spend", "expense", name="Pizza", amount="4,50"),
        fill(page, "award", "9.00:=High: hand", players=[1, 2], amount=2),
        fill(page, "chips", "cash_in", player=2, amount=50, at_once="on"),
        fill(page, "chips", "cash_in", player=3, amount=10),
        fill(page, "chips", "cash_out", player=2, amount=55, at_once="on"),
    ]
    for form in forms * 2:
        assert page.post(**form).status_code == 302
    assert "Chips for €5 have not been handed in." in page.get().text
    page.post(**page.button("Share the gap"))
    send("eliminate", players=["Bo", "Cy"])
    send("finish")
    pay = page.button("Pay Bo €62")
    assert page.post(**pay).status_code == 302
    assert "There is nothing to pay out to Bo." in page.post(**pay).text


def test_a_plain_night_has_the_rest_folded_away(page, send):
    def unfolded():
        return re.sub(r"(?s)<details.*?</details>", "", page.get().text)

    send("eliminate", players=["Bo", "Cy"])
    send("finish")
    assert "Pay Ann €60" in unfolded()
    assert "Treasurer’s account" in unfolded()
    send("set_terms", charges=[])
    for words in "Pay Ann €60", "Treasurer’s account", "Record transfers", "Open a cash table":
        assert words in page.get().text
        assert words not in unfolded()
    page.post(paid=2)
    assert "Pay Ann €60" in unfolded()


def test_the_account_as_json(page, night, game):
    account = page.client.get(f"/api/games/{game.code}/account").json()
    assert [tuple(fund.values()) for fund in account.pop("funds")] == [
        ("Prize pool", "pool", "60.00"),
        ("Hall", "house", "15.00"),
        ("=High: hand", "side", "9.00"),
        ("Cash table", "table", "60.00"),
    ]
    assert [tuple(person.values()) for person in account.pop("people")] == [
        (1, "Ann", "28.00", "28.00", "62.00", "0.00", "62.00"),
        (2, "Bo", "78.00", "78.00", "62.00", "0.00", "0.00"),
        (3, "Cy", "38.00", "0.00", "0.00", "38.00", "0.00"),
    ]
    totals = {"box": "11.50", "transfers": "28.00", "transfers_out": "0.00", "spent": "4.50"}
    assert account == totals | {"paid_to_wait": "0.00"}


def test_the_account_as_a_spreadsheet(page, night, game):
    address = f"/g/{game.code}/admin/account"
    rows = rows_of(page.client.get(address, {"format": "csv"}))
    assert ["|".join(row) for row in rows if row] == [
        "Funds|In|Out|Left",
        "Prize pool|60.00|60.00|0.00",
        "The house|15.00|4.50|10.50",
        "· Hall|15.00||",
        "· Pizza||4.50|",
        "'=High: hand|9.00|4.00|5.00",
        "Cash table|60.00|60.00|0.00",
        "Total|144.00|128.50|15.50",
        "Money|In the box|By transfer",
        "From the players|78.00|28.00",
        "To the players|-62.00|0.00",
        "Expenses|-4.50|0.00",
        "Total|11.50|28.00",
        *("Still owed", "Cy|38.00", "To pay out", "Ann|62.00", "Paid by transfer", "Ann|28.00"),
    ]
    assert ("Total", 11.5, 28, None) in workbook_of(
        page.client.get(address, {"format": "xlsx"})
    ).values


def test_the_log_has_every_line_and_each_opens_its_fact(page, night, game, send):
    def lines():
        return page.client.get(f"/api/games/{game.code}/log").json()["log"]

    facts = page.client.get(f"/api/games/{game.code}/facts").json()["facts"]
    for fact in facts:
        assert "Take back" in page.client.get(
            f"/g/{game.code}/admin/facts?fact={fact['id']}"
        ).text or (fact["kind"] == "sale")
    spent = next(fact["id"] for fact in facts if fact["kind"] == "expense")
    send("amend", fact=spent, amount=6, method="transfer")
    assert [line["text"] for line in reversed(lines()) if "€" in line["text"]] == [
        "Paid mark changed: Ann · €28 · by transfer",
        "Paid mark changed: Bo · €28",
        "Expense: Pizza · €6 · by transfer",
        "Side pot won: Ann, Bo · €4 · =High: hand",
        "Cash table: chips bought: Bo · €50",
        "Cash table: chips bought: Cy · €10",
        "Cash table: chips handed in: Bo · €55",
        "Winnings paid: Bo · €62",
        "Expense corrected: Pizza · €4.50 → €6 · by transfer",
    ]


def test_a_box_below_nothing_is_explained(page, night):
    assert "More cash has gone out" not in page.get().text
    page.post(**page.button("Pay Ann €62"))
    assert page.get().context["books"].in_box == Decimal("-50.50")
    assert "More cash has gone out" in page.get().text


@pytest.mark.parametrize(
    ("form", "pressed", "typed", "error"),
    [
        ("spend", "expense", {"name": "Pizza"}, {"amount": ["The house has only 15 left."]}),
        ("award", "9.00:=High: hand", {"players": 2}, {"amount": ["“=High: hand” now holds 9."]}),
        ("award", "9.00:=High: hand", {}, {"players": ["Say which player."]}),
    ],
)
def test_more_than_a_fund_holds_is_refused_beside_its_field(page, form, pressed, typed, error):
    refused = page.post(**fill(page, form, pressed, amount="16", **typed))
    assert refused.context["forms"][form].errors == error
    assert 'value="16"' in refused.text
    assert ('value="Pizza"' in refused.text) == ("name" in typed)
    assert ('value="2" checked' in refused.text) == ("players" in typed)


def test_a_side_pot_goes_to_a_buyer_of_another_only_with_a_tick(page, send):
    pots = [{"name": name, "price": 3, "to": "side", "optional": True} for name in ("High", "Last")]
    send("set_terms", charges=pots)
    send("buy", player="Ann", item="High")
    send("buy", player="Bo", item="Last")
    assert "Give it anyway" not in page.get().text
    form = fill(page, "award", "3.00:High", players=2)
    asked = page.post(**form).text
    assert "Bo has not bought into “High”." in asked
    assert "Give it anyway" in asked
    assert page.post(**form, force="on").status_code == 302
    assert page.get().context["total_won"] == 3


def test_a_payment_that_follows_its_purchase_is_no_swap_in_the_log(game, send):
    send("cash_in", player="Bo", amount=50, method="cash")
    send("amend", fact=Game.objects.get().state.ledger.facts[-2].id, player="Cy")
    assert log_lines(Game.objects.get(), HOST)[0].text == "Cash table corrected: Bo → Cy"
