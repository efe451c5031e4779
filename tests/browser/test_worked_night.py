"""A league's night on the host's phone, from the first charge to the treasurer's account."""

import re

from playwright.sync_api import expect

from tests.support.floor import choose, expect_last_action, phone
from tests.support.pages import SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.screens import press

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"]
CHARGES = [
    {"name": "Hall fee", "price": 5, "to": "house"},
    {"name": "League", "price": 2, "to": "season", "with": "person"},
    {"name": "High hand", "price": 3, "to": "side", "with": "none"},
    {"name": "Dealers", "price": 5, "to": "house", "with": "none", "chips": 2000},
]


def knock_out(admin, name):
    press(admin, "Knock-out")
    choose(admin, "Who is out?", name)
    expect_last_action(admin, name)


def at_the_cash_table(cash, name, button, amount):
    form = cash.locator("#chips")
    form.get_by_label("Player").select_option(name)
    form.get_by_label("Amount").fill(str(amount))
    form.get_by_label("Pays for the chips now").check()
    press(form, button)
    expect(form.get_by_label("Amount")).to_have_value("")


def test_the_account_of_a_night_with_a_cash_table_matches_the_box(server, device):
    terms = {"buy_in": 20, "stack": 20_000, "bonus_chips": 0, "rebuys": "none", "reentries": 1}
    game = server.new_game(names=NAMES, charges=CHARGES, currency="EUR", rounding=10, **terms)
    game.do("resume")
    admin, cash = phone(device, game, "admin"), phone(device, game, "admin", SMALL_PHONE)
    cash.goto(f"{game.url}/admin/cash")
    for charge, buyers in ("High hand", NAMES[:4]), ("Dealers", NAMES[:6]):
        press(admin, "Sell a charge")
        choose(admin, "What is sold?", charge)
        choose(admin, "Who buys it?", "Several players", *buyers, "Record the purchases")
        expect_last_action(admin, charge)
    for name in NAMES[-3:]:
        knock_out(admin, name)
        press(admin, "Re-entry")
        choose(admin, "Who enters again?", name)
        expect_last_action(admin, f"Re-entry recorded: {name}")
    expect(cash.locator("#owed")).to_have_text("€387")

    cash.get_by_text("Other payments").click()
    cash.get_by_role("link", name="Record transfers").click()
    press(cash, "Jo has paid")
    expect(cash.locator("#by-transfer")).to_have_text("€52")
    cash.get_by_role("link", name="Record cash again").click()
    cash.get_by_text("Other payments").click()
    press(cash, "Everyone has paid")
    counted = 387 - 52
    expect(cash.locator("#in-box")).to_have_text(f"€{counted}")

    game.do("eliminate", players=NAMES[4:])
    cash.get_by_role("link", name="Open a cash table").click()
    at_the_cash_table(cash, "Ed", "Buys chips", 50)
    at_the_cash_table(cash, "Flo", "Buys chips", 50)
    counted += 100

    prompt = admin.locator("#paying-out")
    for name, prize in ("Di", 30), ("Cy", 40):
        knock_out(admin, name)
        expect(prompt).to_contain_text(f"Pay {name} €{prize}")
        press(prompt, "In cash")
        expect_last_action(admin, f"Winnings paid: {name} · €{prize}")
        counted -= prize
    knock_out(admin, "Bo")
    press(prompt, "Later")
    expect(prompt).to_be_empty()

    at_the_cash_table(cash, "Ed", "Hands chips in", 60)
    at_the_cash_table(cash, "Flo", "Hands chips in", 20)
    expect(cash.locator("#gap")).to_contain_text("Chips for €20 have not been handed in.")
    press(cash, "Share the gap")
    cash.locator("#side-pots summary").click()
    cash.get_by_role("group", name="Who won?").get_by_label("Cy").check()
    press(cash, "Give “High hand” (€12)")
    cash.locator("#expenses summary").click()
    cash.get_by_label("What for").fill("The hall")
    cash.locator("#spend").get_by_label("Amount").fill("400")
    press(cash, "Record an expense")
    expect(cash.locator("#spend")).to_contain_text("The house has only 95 left.")
    assert_no_sideways_scroll(cash)
    assert_accessible(cash)
    cash.locator("#spend").get_by_label("Amount").fill("40")
    press(cash, "Record an expense")
    counted -= 40

    game.do("finish")
    # The second tap lands on whoever has moved up, and must not pay them.
    cash.get_by_role("button", name="Pay Bo €70").dblclick(delay=200)
    expect(cash.locator("#due button")).to_have_count(4)
    counted -= 70
    for name, amount in ("Ann", 120), ("Flo", 25), ("Ed", 75), ("Cy", 12):
        button = cash.get_by_role("button", name=f"Pay {name} €{amount}")
        button.press("Enter")
        expect(button).to_have_count(0)
        counted -= amount
    expect(cash.locator("#transfers")).to_have_text("Nobody owes anything.")

    cash.get_by_role("link", name="Treasurer’s account").click()
    box = cash.get_by_role("region", name="Money").get_by_role("row", name="Total")
    expect(box.get_by_role("cell")).to_have_text([f"€{counted}", "€52"])
    assert_no_sideways_scroll(cash)
    assert_accessible(cash)
    assert len(re.findall(rb"/Type\s*/Page\b", cash.pdf(format="A4"))) == 1
