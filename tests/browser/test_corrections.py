"""One thing put right, from a player's sheet or from their line in the log."""

from playwright.sync_api import expect

from tests.support.floor import choose, open_settings, phone, player_called, seat_of, tab, taps
from tests.support.screens import press, shown, wait_for

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]


def correct(admin, name, correction):
    tab(admin, "Players")
    admin.locator("#roster").get_by_text(name, exact=True).click()
    if admin.locator("#player details").get_attribute("open") is None:
        admin.locator("#player").locator("summary").click()
    press(admin, correction)


def expect_done(admin):
    expect(admin.locator("dialog[open]")).to_have_count(0)


def apply(admin):
    press(admin.locator("#effects"), "Apply")
    expect(admin.locator("#effects, #fact").locator("visible=true")).to_have_count(0)


def test_a_wrong_loser_is_put_right_in_four_taps_and_the_rest_from_the_same_sheet(server, device):
    game = server.new_game(names=FIVE, players=5, bounty=4, addon_price=5, currency="EUR")
    game.do("resume")
    for loser, winner in (("Ed", "Ann"), ("Di", "Bo"), ("Cy", "Ann")):
        game.do("eliminate", player=loser, by=[winner])
    admin = phone(device, game, "admin")
    log, fact, effects = (admin.locator(one) for one in ("#log", "#fact", "#effects"))
    tab(admin, "Log")
    log.get_by_role("button", name="recorded: Ed").click()
    press(fact, "Cy")
    expect(effects.get_by_label("mixed up")).to_be_checked()
    expect(effects).to_contain_text("CyPlace35")
    apply(admin)
    assert taps(admin) == 4
    assert [player_called(game, name)["place"] for name in ("Cy", "Ed")] == [5, 3]

    # An objection stands in the preview, so Apply answers it.
    log.get_by_role("button", name="recorded: Cy").click()
    press(fact, "Bo")
    effects.get_by_label("mixed up").uncheck()
    expect(effects).to_contain_text("Bo was not in the game then")
    apply(admin)
    expect(log.locator("tr", has_text="recorded: Di")).to_contain_text("does not fit")
    press(admin, "Undo")

    log.get_by_role("button", name="recorded: Di").click()
    press(fact, "Change who won")
    choose(admin, "Who won the bounty?", "Ann")
    expect(effects).to_contain_text("BoBounties won€4€0")
    apply(admin)

    game.do("finish")
    log.get_by_role("button", name="recorded: Di").click()
    fact.get_by_text("Something was forgotten").click()
    fact.get_by_label("What was forgotten").select_option("addon")
    press(fact, "Preview the change")
    expect(effects).to_contain_text("DiBought€10€15")
    apply(admin)
    assert (game.snapshot()["counters"]["addons"], player_called(game, "Di")["place"]) == (1, 4)

    log.get_by_role("button", name="Add-on recorded").click()
    fact.get_by_text("Change the amount").click()
    fact.get_by_label("Amount", exact=True).fill("lots")
    press(fact, "Preview the change")
    expect(fact.get_by_label("Amount", exact=True)).to_have_attribute("aria-invalid", "true")
    fact.get_by_label("Amount", exact=True).fill("3")
    press(fact, "Preview the change")
    apply(admin)
    expect(log).to_contain_text("Purchase corrected: Di · €5 → €3")


def test_purchases_seats_and_payments_are_put_right_from_the_sheet(server, device):
    game = server.new_game(names=FIVE, players=5, currency="EUR")
    for kind in ("rebuy", "addon"):
        game.do(kind, player="Ann", force=True)
    game.do("draw_seats")
    admin = phone(device, game, "admin")
    tab(admin, "Players")
    admin.locator("#roster").get_by_text("Ann", exact=True).click()
    for purchase in ("Rebuy", "Add-on", "Bonus"):
        line = admin.locator("#player-lines").get_by_role("button", name=purchase)
        line.click()
        press(admin, "Take back")
        apply(admin)
        expect(line).to_have_count(0)
    admin.keyboard.press("Escape")
    counters = game.snapshot()["counters"]
    assert (counters["rebuys"], counters["addons"], counters["bonuses"]) == (0, 0, 4)

    seat = seat_of(game, "Bo")
    correct(admin, "Ann", "Swap seats")
    choose(admin, "Who changes seats with Ann?", "Bo")
    expect_done(admin)
    assert seat_of(game, "Ann") == seat

    correct(admin, "Cy", "Part payment or refund")
    admin.locator("#payment").get_by_label("Amount paid").fill("4")
    press(admin, "Record the payment")
    expect(admin.locator("#roster li", has_text="Cy")).to_contain_text("Owes €6")

    correct(admin, "Di", "Disqualify")
    chips = admin.get_by_label("Their chips")
    chips.fill("lots")
    press(admin.locator("#disqualify"), "Disqualify")
    expect(chips).to_have_attribute("aria-invalid", "true")
    chips.fill("12k")
    press(admin.locator("#disqualify"), "Disqualify")
    apply(admin)
    expect_done(admin)
    assert game.snapshot()["counters"]["chips_in_play"] == counters["chips_in_play"] - 12_000
    assert player_called(game, "Di")["place"] == 5
    expect(admin.locator("#roster li", has_text="Di")).to_contain_text("Place 5 · Disqualified")
    game.do("eliminate", player="Ed")
    press(admin, "Rebuy")
    expect(admin.locator("#picker-choices bdi")).to_have_text(["Ann", "Bo", "Cy", "Ed"])


def test_the_terms_the_places_and_the_last_knock_out_are_put_right_after_the_end(server, device):
    game = server.new_game(names=FIVE, players=5, bounty=4)
    game.do("resume")
    for name in ("Ed", "Di", "Cy", "Bo"):
        game.do("eliminate", player=name, by=["Ann"])
    game.do("finish")
    admin = phone(device, game, "admin")
    open_settings(admin, "Money")
    admin.locator("#settings-money").get_by_text("House rules").click()
    admin.locator("#set-added_money").fill("20")
    press(admin, "Preview the new terms")
    press(admin.locator("#money-preview"), "Apply")
    expect_done(admin)
    assert game.snapshot()["counters"]["prize_pool"] == "50.00"

    correct(admin, "Bo", "Change the place")
    choose(admin, "Where did Bo finish?", "Place 1")
    apply(admin)
    expect(admin.locator(".results__winner")).to_contain_text("Bo")
    admin.locator("#roster").get_by_text("Cy", exact=True).click()
    admin.locator("#player-lines").get_by_role("button", name="Knock-out").click()
    press(admin, "Take back")
    expect(admin.get_by_text("The game reopens")).to_be_visible()
    apply(admin)
    expect(shown(admin, "play")).to_have_text("Resume")
    assert player_called(game, "Cy")["place"] is None


def test_a_game_with_no_names_takes_back_an_old_rebuy_from_the_log(server, device):
    game = server.new_game()
    for kind in ("rebuy", "eliminate", "next"):
        game.do(kind)
    admin = phone(device, game, "admin")
    tab(admin, "Log")
    admin.locator("#log").get_by_role("button", name="Rebuy").click()
    press(admin, "Take back")
    apply(admin)
    expect(shown(admin, "rebuys")).to_have_text("0")
    expect(shown(admin, "players")).to_have_text("7 / 8")


def test_a_late_entry_is_told_a_seat_may_be_short_and_is_questioned_with_no_name(server, device):
    game = server.new_game(names=FIVE, players=6)
    game.do("draw_seats")
    chips = game.do("resume")["counters"]["chips_in_play"]
    admin = phone(device, game, "admin")
    question = admin.get_by_role("alertdialog")
    press(admin, "Late entry")
    press(admin, "Add the player")
    press(question, "Cancel")
    admin.locator("#entry-name").fill("Flo")
    admin.get_by_label("Already counted").check()
    press(admin, "Add the player")
    expect(admin.locator("#movers")).to_contain_text("Flo")
    expect(admin.locator("#movers")).to_contain_text(seat_of(game, "Flo"))

    open_settings(admin, "Game")
    admin.locator("#settings-game").locator("summary").click()
    press(admin, "Late entry with a smaller stack")
    admin.locator("#entry-name").fill("Gus")
    admin.locator("#entry-chips").fill("15,000")
    press(admin, "Add the player")
    wait_for(admin, lambda: game.snapshot()["counters"]["entries"] == 7, "Gus has entered")
    assert game.snapshot()["counters"]["chips_in_play"] == chips + 15_000

    correct(admin, "Ed", "Remove no-show")
    press(question, "Cancel")
    assert game.snapshot()["counters"]["entries"] == 7
