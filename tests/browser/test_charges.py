from playwright.sync_api import expect

from tests.support.floor import choose, expect_last_action, open_settings, phone, tab
from tests.support.pages import SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.phones import ask_for, card, night, player_phone
from tests.support.planner import open_fold
from tests.support.screens import press

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]
HIGH_HAND = {"name": "High hand", "price": 3, "to": "side", "with": "person", "optional": True}
DEALERS = {"name": "Dealers", "price": 5, "optional": True, "chips": 2000, "shown": True}


def test_the_planner_adds_the_usual_charges_in_a_tap_and_remembers_them(server, device):
    page = device(SMALL_PHONE)
    page.goto(f"{server.url}/structure/")
    open_fold(page, "house")
    for name in "+ Fee", "+ Dealers", "+ Another charge":
        page.get_by_role("button", name=name).click()
    third = page.get_by_role("group", name="Charge 3")
    third.get_by_label("Price").fill("2")
    wrong = page.locator(".charge [aria-invalid=true]")
    expect(wrong).to_have_accessible_name("Name")
    expect(third.get_by_label("Name")).to_have_accessible_description(
        "Charge 3, Name: Enter a name."
    )
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    third.get_by_label("Name").fill("Raffle")
    third.get_by_label("Price").fill("two")
    expect(wrong).to_have_accessible_name("Price")
    third.get_by_label("Price").fill("2")
    expect(wrong).to_have_count(0)
    page.get_by_role("group", name="Charge 1").get_by_role("button", name="Remove").click()
    page.wait_for_url(lambda url: "Raffle" in url and "Fee" not in url)
    page.goto(f"{server.url}/structure/")
    open_fold(page, "house")
    expect(page.get_by_role("group", name="Charge 2").get_by_label("Name")).to_have_value("Raffle")


def test_a_host_sells_charges_and_re_entries_and_changes_the_terms(server, device):
    terms = {"charges": [HIGH_HAND, DEALERS], "reentries": 1, "rebuys": "none", "currency": "EUR"}
    game = server.new_game(names=FIVE, phones="ask", buy_in=20, **terms)
    game.do("resume")
    game.do("eliminate", players=["Di", "Ed"])
    admin, ed = phone(device, game, "admin"), player_phone(device, game, "Ed", SMALL_PHONE)
    press(admin, "Sell a charge")
    choose(admin, "What is sold?", "High hand")
    choose(admin, "Who buys it?", "Several players", "Ann", "Bo", "Record the purchases")
    expect_last_action(admin, "Purchase recorded: Ann, Bo · High hand")
    press(admin, "Re-entry")
    choose(admin, "Who enters again?", "Di")
    choose(admin, "What do they take with it?", "Dealers")
    expect_last_action(admin, "Re-entry recorded: Di · Dealers")

    ask_for(ed, "Re-entry €20", "Re-entry")
    press(card(admin, "Ed wants to enter again"), "Yes")
    night(ed).get_by_text("More", exact=True).click()
    ask_for(ed, "Dealers €5", "Buy")
    press(card(admin, "Ed wants to buy: Dealers"), "Yes")
    expect(ed.locator(".cause")).to_have_text("Dealers €10")

    press(admin, "Late entry")
    entry = admin.get_by_role("dialog", name="Late entry")
    entry.get_by_label("Name", exact=True).fill("Flo")
    entry.get_by_label("High hand").check()
    entry.get_by_text("More", exact=True).click()
    entry.get_by_label("Price").fill("0")
    entry.get_by_label("Paid now").select_option("cash")
    press(entry, "Add the player")
    expect_last_action(admin, "Late entry recorded: Flo · €0 · High hand")
    tab(admin, "Players")
    admin.locator("#roster").get_by_text("Flo", exact=True).click()
    admin.locator("#player").get_by_text("More", exact=True).click()
    press(admin, "Change the entry")
    expect(admin.locator("#own-entry-price")).to_have_value("0")
    admin.locator("#own-entry-price").fill("10")
    press(admin.locator("#own-entry"), "Preview the change")
    press(admin, "Apply")
    expect_last_action(admin, "Entry changed: Flo · €0 → €10")

    open_settings(admin, "Money")
    admin.locator("#settings").get_by_text("House rules", exact=True).click()
    name = admin.get_by_role("group", name="Charge 1").get_by_label("Name")
    name.fill("dealers")
    press(admin, "Preview the new terms")
    expect(admin.locator("#set-charges_error")).to_contain_text("Another charge is called Dealers")
    expect(admin.locator(".charge [aria-invalid=true]")).to_have_value("Dealers")
    name.fill("Best hand")
    press(admin, "Preview the new terms")
    press(admin, "Apply")
    expect_last_action(admin, "House rules changed")
    tab(admin, "Players")
    expect(admin.locator("#roster").get_by_text("Best hand")).to_have_count(3)
