"""Players' and helpers' phones: slips, second taps, lost answers and pages left open."""

import re

from playwright.sync_api import expect

from tests.support.floor import choose, expect_last_action, open_settings, phone, tab
from tests.support.pages import SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.phones import (
    ask_api,
    ask_for,
    card,
    claim,
    count,
    expect_figure,
    helper_phone,
    hold,
    night,
    noticed,
    player_phone,
    request,
    token_in,
)
from tests.support.screens import expect_link, press, shown, tonight, wait_for

NAMES = ["Elif", "Hugo", "Ana"]
REBUY = re.compile("^Rebuy")


def game_of_three(server, phones="ask", **plan):
    terms = {"players": 3, "buy_in": 20, "rebuy_price": 10, "currency": "EUR", **plan}
    return tonight(server, names=NAMES, phones=phones, **terms)


def test_a_guest_gets_none_of_it_until_the_host_switches_phones_on(server, device):
    game = game_of_three(server, "off")
    host, guest = phone(device, game, "admin"), phone(device, game, "guest")
    loaded = guest.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in loaded if "phones" in name] == []
    expect(night(guest)).to_have_count(0)

    open_settings(host, "Phones")
    expect(host.get_by_label("Guests only watch")).to_be_checked()
    host.get_by_label("count at once").check()
    press(host, "Save the choice")
    press(guest, "Check in")
    expect(guest.locator("#check-in-free button")).to_have_count(3)

    def lose_the_answer(route):
        ask_api(game, "claims", route.request.post_data_json)
        route.abort()

    guest.route("**/claims?as=player", lose_the_answer, times=1)
    press(guest.locator("#check-in"), "Elif")
    expect(guest.locator("#check-in")).to_contain_text("did not answer")
    guest.reload()
    press(guest, "Check in")
    press(guest, "That’s me")
    ask_for(guest, REBUY, "Rebuy")
    expect(night(guest)).to_contain_text("Rebuy Done")
    expect(night(guest)).not_to_contain_text("Owes")
    press(guest, "See what I owe")
    press(card(host, "Is this Elif?"), "Yes")
    expect_figure(guest, "Owes", "€30")
    expect_last_action(host, "by Elif")
    press(host, "Undo")
    expect(host.locator("#question")).to_contain_text(re.compile("Undo what Elif did.*Rebuy", re.S))
    press(host.locator("#question"), "Undo")
    expect_figure(guest, "Owes", "€20")

    open_settings(host, "Phones")
    host.get_by_text("Checked in (1)").click()
    press(host, "Free the name: Elif")
    press(host.locator("#question"), "Free the name")
    expect(night(guest)).to_contain_text("This phone is no longer checked in.")
    game.do("set_phones", phones="off")
    expect(night(guest)).to_have_count(0)


def test_a_request_is_withdrawn_declined_and_found_again_after_a_reload(server, device):
    game = game_of_three(server)
    host, elif_ = phone(device, game, "admin"), player_phone(device, game, "Elif", SMALL_PHONE)
    notes = host.evaluate("notes")
    tab(host, "Log")
    ask_for(elif_, "I’m out")
    card(host, "Elif is out")
    wait_for(host, lambda: host.evaluate("notes") > notes, "the host's phone has chimed")
    elif_.reload()
    expect(night(elif_)).to_contain_text("I’m out Waiting for the host")
    for page, part in ((host, "#request"), (elif_, "#night")):
        assert_accessible(page, within=part)
        assert_no_sideways_scroll(page)
    press(night(elif_), "Withdraw")
    expect(host.locator("#request")).to_be_hidden()

    night(elif_).locator("summary").click()
    press(host, "Show on the TV")
    host.get_by_label("Message", exact=True).fill("Pizza")
    press(elif_, "Call the host to my table")
    press(noticed(host.locator("#tv-dialog #request-line")), "Elif is calling you to the table")
    calling = card(host, "Elif is calling")
    assert_accessible(host, within="#requests")
    elif_.context.set_offline(True)
    press(calling, "No")
    expect(host.locator("#requests")).to_be_hidden()
    expect(host.locator("#tv-dialog").get_by_role("textbox", name="Message")).to_have_value("Pizza")
    elif_.context.set_offline(False)
    expect(night(elif_)).to_contain_text("Call the host Declined")
    assert game.snapshot()["counters"]["players_left"] == 3


def test_a_request_whose_answer_is_lost_counts_once(server, device):
    game = game_of_three(server, "trust")
    elif_ = player_phone(device, game, "Elif")

    token = token_in(elif_)

    def lose_the_answer(route):
        if route.request.method == "POST":
            ask_api(game, "requests", route.request.post_data_json, token)
        route.abort()

    elif_.route("**/*?as=player", lose_the_answer)
    for _try in range(2):
        ask_for(elif_, REBUY, "Rebuy")
        expect(night(elif_).get_by_role("alert")).to_contain_text("did not answer")
    elif_.unroute("**/*?as=player")
    expect(night(elif_)).to_contain_text("Rebuy Done")
    expect(night(elif_).locator("[role=alert]")).to_be_empty()
    assert game.snapshot()["counters"]["rebuys"] == 1


def test_a_double_tap_on_yes_leaves_the_next_card_waiting(server, device):
    game = game_of_three(server)
    for name in ("Elif", "Hugo"):
        request(game, claim(game, name), "rebuy")
    host = phone(device, game, "admin")
    first = card(host, "Elif wants a rebuy")
    expect(first).to_contain_text("1 more waiting")
    first.get_by_role("button", name="Yes").dblclick()
    card(host, "Hugo wants a rebuy")
    assert game.snapshot()["counters"]["rebuys"] == 1

    game.do("jump", level=game.snapshot()["last_rebuy_level"] + 2, force=True)
    press(host.locator("#request"), "Yes")
    press(host, "Do it anyway")
    expect(shown(host, "rebuys")).to_have_text("2")


def test_a_helper_is_offered_only_their_part_and_is_told_when_it_ends(server, device):
    game = game_of_three(server)
    game.do("mark_paid", player="Hugo")
    mia = helper_phone(device, game, ask_api(game, "passes", {"label": "Mia"})["url"])
    rights = set(mia.locator('meta[name="rights"]').get_attribute("content").split())
    tab(mia, "Players")
    expect(mia.locator("#roster li")).to_have_count(3)
    commands = mia.locator("[data-command]:not([data-correction])")
    assert set(commands.evaluate_all("(all) => all.map((one) => one.dataset.command)")) <= rights
    expect(mia.locator("#screen")).not_to_contain_text(re.compile("Paid|Owes|Cash|Settings"))
    expect(mia.locator("#undo")).to_be_disabled()
    mia.get_by_text("Ready when you are").click()
    for key in ("ArrowRight", "ArrowUp", "u", " "):
        mia.keyboard.press(key)
    expect(mia.get_by_role("button", name="Pause")).to_be_visible()
    expect(mia.locator('[data-when="failure"]')).to_be_hidden()

    press(mia, "Rebuy")
    choose(mia, "Who rebuys?", "Ana")
    host = phone(device, game, "admin")
    tab(host, "Log")
    expect(host.locator("#log tbody tr")).to_contain_text(["by Mia", "by Mia", "by the host"])
    open_settings(host, "Phones")
    press(host, "Revoke: Mia")
    press(host.locator("#question"), "Revoke")
    expect(mia.get_by_text("You are no longer a helper")).to_be_visible()
    expect(mia.locator("#play")).to_be_hidden()


def test_one_no_is_no_deal_and_the_host_answers_for_those_without_a_phone(server, device):
    game = game_of_three(server, stack=1_000)
    host, elif_ = phone(device, game, "admin"), player_phone(device, game, "Elif")
    press(night(elif_), "Count")
    elif_.get_by_label("Chips in all").fill("900k")
    press(elif_, "Save the count")
    expect(elif_.locator("#question")).to_contain_text("900,000 is more than all the")
    press(elif_, "Save it anyway")
    expect_figure(elif_, "Stack", "900,000", "to be checked")
    tab(host, "Players")
    host.locator("#players .floor-tools summary").click()
    press(host, "Count chips")
    expect(host.locator("#picker")).to_contain_text("900,000 · to be checked")
    count(elif_, "9k")
    for name in ("Hugo", "Ana"):
        choose(host, "Whose chips?", name)
        host.get_by_label("Chips in all").fill("500")
        press(host, "Save the count")
    expect(host.locator("#picker")).to_contain_text("Counted: 10,000 of the")
    host.keyboard.press("Escape")

    press(host, "Split the prizes")
    calculator = host.frame_locator("#deal iframe")
    expect(calculator.locator("#result")).to_contain_text("The stacks add up to 10,000")
    calculator.locator('input[name="stack"]').first.fill("8k")
    expect(calculator.locator("#result")).to_contain_text("The stacks add up to 9,000")
    calculator.get_by_role("button", name="Offer this deal Even split").click()
    press(host, "Put it to the vote")
    expect(elif_.locator("#vote .is-own")).to_contain_text("You 8,000")
    press(noticed(elif_.locator("#vote")), "Play on")
    expect(elif_.get_by_text("You have answered.")).to_be_visible()
    elif_.reload()
    expect_link(elif_, "live")
    press(elif_, "See the deal")
    expect(elif_.get_by_text("You have answered.")).to_be_visible()

    expect(host.locator("#offer")).to_contain_text("1 of 3 has answered.")
    expect(host.locator("#ballots bdi")).to_have_text(["Hugo", "Ana"])
    assert_accessible(host, within="#offer")
    for name in ("Hugo", "Ana"):
        press(noticed(host.locator("#offer")).get_by_role("group", name=name), "Agree")
        expect(host.get_by_role("group", name=f"Answer for {name}")).to_be_hidden()
    for page in (host, elif_):
        expect(page.get_by_text("No deal. Play on.")).to_be_visible()
    assert game.snapshot()["deal"] is None


def test_a_host_who_plays_votes_too_and_stacks_that_nobody_counted_are_not_shown(server, device):
    game = game_of_three(server)
    host = hold(phone(device, game, "admin"), game, claim(game, "Ana"))
    press(host, "Split the prizes")
    host.frame_locator("#deal iframe").locator("#record_even_button").click()
    press(host, "Put it to the vote")
    expect(host.locator("#ballots bdi")).to_have_text(["Ana", "Elif", "Hugo"])
    assert game.snapshot()["offer_details"]["chips"] is None
    press(noticed(host.locator("#offer")).get_by_role("group", name="Ana"), "Agree")
    expect(host.locator("#ballots bdi")).to_have_text(["Elif", "Hugo"])
    expect(host.locator("#offer")).to_contain_text("1 of 3 has answered.")
    press(noticed(host.locator("#offer")), "Withdraw the offer")
    expect(host.locator("#offer")).to_contain_text("no longer on offer")


def test_a_player_borrows_no_phone_but_moves_to_another_with_all_that_waits(server, device):
    game = game_of_three(server)
    host, old = phone(device, game, "admin"), player_phone(device, game, "Hugo", SMALL_PHONE)
    for _twice in "12":
        ask_for(old, REBUY, "Rebuy")
    ask_for(old, "I’m out")
    expect(old.locator("#asked li")).to_have_count(3)
    for page in ("/admin/cash", "/results", "/admin/levels", ""):
        host.goto(game.url + page)
        expect(host.locator("#waiting-line")).to_contain_text("Hugo wants a rebuy (+2)")
    assert_accessible(host, within="#waiting-line")
    host.locator("#waiting-line a").click()
    night(old).locator("summary").click()
    press(old, "Not you?")
    assert_accessible(old, within="#check-in")
    press(old.locator("#check-in"), "Call the host")

    new = phone(device, game, "guest")
    press(new, "Check in")
    new.get_by_label("Your name").fill("hugo")
    press(new, "That’s me")
    press(new, "It’s me, on another phone")
    for title in ("wants a rebuy", "wants a rebuy", "is out", "is calling", "wants to check in on"):
        with host.expect_response("**/requests/*"):
            press(card(host, f"Hugo {title}"), "Yes")
        expect(host.locator("#request")).not_to_have_attribute("aria-busy", "true")
    expect(night(old)).to_contain_text("This phone is no longer checked in.")
    expect(night(new)).to_contain_text("Place 3")
    expect_figure(new, "Owes", "€40")
    night(new).locator("summary").click()
    press(new, "Not you?")
    press(new, "Check out")
    press(new.locator("#question"), "Check out")
    expect(night(new).get_by_role("button", name="Check in")).to_be_visible()


def test_a_helper_plays_and_votes_on_their_own_screen_and_a_dead_phone_holds_nobody_up(
    server, device
):
    game = game_of_three(server)
    host, elif_ = phone(device, game, "admin"), player_phone(device, game, "Elif")
    claim(game, "Hugo")
    ana = helper_phone(device, game, ask_api(game, "passes", {"label": "Ana"})["url"])
    tab(ana, "Players")
    ana.locator("#players .floor-tools summary").click()
    ana.get_by_role("link", name="I’m playing too").click()
    press(ana.locator("#check-in"), "Ana")
    ask_for(ana, REBUY, "Rebuy")
    press(night(ana), "See what I owe")
    press(card(host, "Is this Ana?"), "Yes")
    expect_figure(ana, "Owes", "€30")
    assert_accessible(ana, within="#night")

    ask_api(game, "offer", {"amounts": [30, 20, 20]})
    for page in (ana, elif_):
        press(noticed(page.locator("#vote")), "Agree")
    host.get_by_text("A phone is not answering").click()
    expect(host.locator("#silent-phones bdi")).to_have_text(["Hugo"])
    press(noticed(host.locator("#offer")), "Free the name: Hugo")
    press(host.locator("#question"), "Free the name")
    ballot = host.get_by_role("group", name="Answer for Hugo")
    expect(ballot).to_be_visible()
    noticed(host.locator("#offer"))
    press(ballot, "Agree")
    expect(elif_.locator(".offer-news")).to_contain_text("The players agreed a deal.")

    ask_for(ana, REBUY, "Rebuy")
    press(card(ana, "Ana wants a rebuy"), "Yes")
    expect(ana.locator("#failure")).to_contain_text("Only the host can do that now")
    press(card(host, "Ana wants a rebuy"), "Yes")
    press(host, "Do it anyway")
    expect(elif_.get_by_text("The deal has been cancelled.")).to_be_visible()


def test_the_start_page_offers_phones_and_leaves_them_off(server, device):
    page = device(SMALL_PHONE)
    page.goto(f"{server.url}/start/")
    page.get_by_label("Admin code").fill("river7")
    page.locator("summary", has_text="Players’ phones").click()
    expect(page.get_by_label("Guests only watch")).to_be_checked()
    page.get_by_label("you say Yes or No").check()
    press(page, "Create the game")
    expect_link(page, "live")
    assert server.request(f"/api/games/{page.url.split('/')[-2]}")[1]["phones"] == "ask"
