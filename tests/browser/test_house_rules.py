"""A club's own money rules, run from a phone and watched on the other screens."""

import re

from playwright.sync_api import expect

from tests.support.floor import choose, expect_last_action, open_settings, phone, tab, taps
from tests.support.pages import SMALL_PHONE, TV, assert_accessible, assert_no_sideways_scroll
from tests.support.screens import let_time_pass, open_screen, press, shown

SIX = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]


def knock_out(admin, name, *winner):
    press(admin, "Knock-out")
    choose(admin, "Who is out?", name)
    choose(admin, "Who won the hand?", *winner)
    expect_last_action(admin, name)


def expect_refused(field, typed):
    expect(field).to_have_attribute("aria-invalid", "true")
    expect(field).to_have_accessible_description(re.compile(r"\w"))
    expect(field).to_have_value(typed)
    expect(field).to_be_focused()


def set_a_cut_for_the_cause(admin):
    open_settings(admin, "Money")
    admin.get_by_text("House rules").click()
    expect(admin.locator("#set-buy_in")).to_have_value("20")
    expect(admin.locator("#set-rebuy_chips")).to_be_visible()
    expect(admin.locator("#set-rebuy_bounty")).to_be_hidden()
    cut = admin.locator("#set-cut_per_entry")
    cut.fill("50")
    admin.locator("#set-cut_label").fill("For the hospice")
    admin.get_by_label("Count knock-outs").check()
    press(admin, "Preview the new terms")
    expect_refused(cut, "50")
    assert_accessible(admin, within="#settings")
    cut.fill("5")
    press(admin, "Preview the new terms")
    lines = admin.locator("#money-preview tbody tr")
    expect(lines.nth(0)).to_have_text("Prize pool€120€90")
    expect(lines.nth(1)).to_have_text("For the hospice€0€30")
    press(admin, "Apply")


def list_the_prizes(admin):
    open_settings(admin, "Money")
    admin.get_by_text("Own shares or a list of prizes").click()
    shares = admin.locator("#set-shares")
    shares.fill("60, 30")
    press(admin, "Save the prizes")
    expect_refused(shares, "60, 30")
    shares.fill("")
    admin.locator("#set-prize_list").fill("100% + trophy\nHamper\nWine")
    press(admin, "Save the prizes")


def test_a_charity_night_with_a_knock_out_put_right_twenty_minutes_later(own_server, device):
    game = own_server.new_game(names=SIX, players=6, buy_in=20, currency="EUR")
    admin, guest = phone(device, game, "admin"), phone(device, game, "guest", SMALL_PHONE)
    tv = open_screen(device(TV), game, "tv")
    set_a_cut_for_the_cause(admin)
    list_the_prizes(admin)
    for page in (admin, guest):
        expect(page.locator(".cause")).to_have_text("For the hospice €30")
    for page in (admin, guest, tv):
        prizes = page.locator("[data-prizes]").first.locator(".prize")
        expect(prizes).to_have_text(["€90 + trophy", "Hamper", "Wine"])
    expect(tv.get_by_text("For the hospice")).to_have_count(0)
    expect(shown(guest, "prices")).to_have_text("Buy-in €20 · Rebuy €10 · Add-on €15")
    assert_no_sideways_scroll(guest)

    press(admin, "Start the clock")
    knock_out(admin, "Bo", "Ann")
    let_time_pass(own_server, 20 * 60, admin)
    knock_out(admin, "Cy", "Skip")
    taps(admin)
    tab(admin, "Log")
    admin.locator("#log").get_by_role("button", name="Bo").click()
    press(admin, "Take back")
    press(admin, "Apply")
    expect(shown(tv, "players")).to_have_text("5 / 6")
    assert taps(admin) == 4
    assert [one["name"] for one in game.snapshot()["players"] if one["place"]] == ["Cy"]

    for name in ("Di", "Ed", "Flo"):
        knock_out(admin, name, "Bo")
    press(admin, "Knock-out")
    choose(admin, "Who is out?", "Ann")
    press(admin, "End the game")
    for page in (admin, guest, tv):
        expect(page.locator("#results tbody tr")).to_have_text(
            ["1Bo€90 + trophy", "2AnnHamper", "3FloWine"]
        )


def test_a_free_game_shows_its_things_and_no_pool(server, device):
    game = server.new_game(buy_in=0, rebuy_price=0, addon_price=0)
    game.do("set_prizes", prize_list=["Hamper", "2 tickets"])
    for screen in ("admin", "guest", "tv"):
        page = open_screen(device(), game, screen)
        expect(page.locator("[data-prizes]").first).to_contain_text("1Hamper22 tickets")
        if screen != "tv":
            tab(page, "Prizes")
        expect(page.locator('[data-show="pool"]:visible')).to_have_count(0)


def test_a_list_that_the_pool_cannot_pay_warns_the_admin(server, device):
    game = server.new_game()
    admin = open_screen(device(), game, "admin")
    game.do("set_prizes", prize_list=["500", "200"])
    expect(admin.locator("#screen").get_by_text("The pool is too small")).to_be_visible()


def test_everyone_takes_the_add_on_and_pays_but_one(server, device):
    game = server.new_game(names=SIX, players=6, currency="EUR")
    game.do("jump", level=6)
    game.do("next")
    admin = phone(device, game, "admin")
    press(admin, "Add-on")
    choose(admin, "Who takes the add-on?", "Several players", "Everyone", "Ed")
    press(admin, "Record the add-ons")
    expect(shown(admin, "addons")).to_have_text("5")
    tab(admin, "Players")
    expect(admin.locator(".roster__mark").first).to_have_text("Owes €25")
    admin.locator("#players .floor-tools").get_by_text("More").click()
    press(admin, "Mark several as paid")
    choose(admin, "Who has paid?", "Everyone", "Bo", "Mark as paid")
    expect(admin.locator(".roster__mark")).to_have_text(["Paid", "Owes €25", *["Paid"] * 4])


def test_a_deal_is_confirmed_by_method_and_shown_by_name(server, device):
    game = server.new_game(names=SIX[:3], players=3, buy_in=100, places=3, currency="EUR")
    admin, tv = phone(device, game, "admin"), open_screen(device(TV), game, "tv")
    press(admin, "Split the prizes")
    calculator = admin.frame_locator("#deal iframe")
    stacks = calculator.locator('[name="stack"]')
    for index, chips in enumerate(["10000", "50000", "24000"]):
        stacks.nth(index).fill(chips)
    press(admin.locator("#deal"), "Close")
    press(admin, "Split the prizes")
    expect(stacks.nth(1)).to_have_value("50000")
    record = calculator.get_by_role("button", name="Record this deal ICM")
    expect(record).not_to_have_attribute("data-amounts", re.compile("^100"))
    record.click()
    expect(admin.get_by_role("alertdialog")).to_contain_text("Record this deal (ICM)?")
    press(admin, "Record the deal")
    expect_last_action(admin, "Deal recorded")
    ann, bo, cy = (round(float(amount)) for amount in game.snapshot()["deal"]["amounts"])
    assert ann < cy < bo
    game.do("eliminate", player="Bo")
    expect(shown(tv, "players")).to_have_text("2 / 3")
    expect(tv.locator(".podium tr")).to_have_text([f"Ann€{ann}", f"Bo€{bo}", f"Cy€{cy}"])


def test_a_haggled_deal_gives_each_player_what_was_typed_for_them(server, device):
    game = server.new_game(names=SIX[:3], players=3, buy_in=100, places=3, currency="EUR")
    game.do("eliminate", player="Ann")
    left = sum(map(float, game.snapshot()["prizes"][:2]))
    admin = phone(device, game, "admin")
    press(admin, "Split the prizes")
    calculator = admin.frame_locator("#deal iframe")
    calculator.get_by_text("Agree other amounts").click()
    calculator.get_by_label("Agreed amount Bo").fill("99")
    calculator.get_by_label("Agreed amount Cy").fill(f"{left - 99:g}")
    record = calculator.get_by_role("button", name="Record this deal Agreed amounts")
    expect(record).to_have_attribute("data-amounts", re.compile("^99"))
    record.click()
    expect(admin.get_by_role("alertdialog")).to_contain_text("Bo: €99")
    press(admin, "Record the deal")
    expect(admin.locator("[data-prizes] tr").first).to_have_text("Bo€99")


def test_ending_early_says_that_those_still_in_will_tie(server, device):
    admin = phone(device, server.new_game(), "admin")
    open_settings(admin, "Game")
    press(admin, "End the game")
    press(admin, "End without a count")
    question = admin.get_by_role("alertdialog")
    expect(question).to_contain_text("Without a count, the 8 players still in tie for first place")
    press(question, "End the game")
    expect(admin.locator("#results bdi")).to_have_text(["Joint winner"] * 8)
