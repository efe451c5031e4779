"""Ending on time, and ending any game by a count."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    PHONE,
    SMALL_PHONE,
    TV,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.support.phones import player_phone
from tests.support.screens import (
    expect_spoken,
    let_time_pass,
    level,
    open_screen,
    press,
    shown,
    tonight,
    wait_for,
)
from tests.support.server import Server

LAST_HANDS = "Last three hands. Then count your chips."
NO_EXTRAS = {"rebuys": "none", "bonus_chips": 0, "addon_chips": 0}
FOUR = {"names": ["Ann", "Ben", "Cy", "Di"], "stack": 10_000, "buy_in": 25, **NO_EXTRAS}
PRIZES = {"shares": "50; 30; 20", "rounding": 1, "currency": "EUR"}


@pytest.fixture(scope="module")
def moving_server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


def wind_on(game, minutes_left, *screens):
    now = game.snapshot()
    seconds = (now["planned_end"] - now["server_time"]) / 1000 - 60 * minutes_left
    let_time_pass(game.server, seconds, *screens)


def send_count(game, player, chips):
    path, body = f"/api/games/{game.code}/stacks", {"player": player, "chips": chips}
    assert game.server.request(path, body, game.token)[0] == 200


def count_for(admin, name):
    return admin.locator("#count").get_by_role("textbox", name=name)


def type_count(admin, name, chips):
    count_for(admin, name).fill(chips)
    count_for(admin, name).press("Tab")


def end_early(admin):
    press(admin, "Settings")
    admin.get_by_role("tab", name="Game").click()
    press(admin.locator("#settings"), "End the game")
    return admin.locator("#count")


def expect_lines(within, *lines):
    expect(within.locator("tbody tr")).to_have_text(list(lines))


def outcome(game):
    return [(one["name"], one["place"], one["prize"]) for one in game.snapshot()["results"]]


def test_a_hard_stop_warns_calls_the_last_hands_and_ends_by_a_count(device, moving_server):
    game = moving_server.new_game(**FOUR, **PRIZES, rows=[level(100, 120), level(200, 120)])
    game.do("resume")
    game.do("pause")
    admin, tv = open_screen(device(PHONE), game, "admin"), open_screen(device(TV), game, "tv")
    press(tv, "Tap to allow sound")
    expect(shown(tv, "stop")).to_be_hidden()

    press(admin, "Settings")
    admin.get_by_text("We must be out by …").click()
    admin.get_by_label("Stop at the end time").check()
    press(admin, "Save the ending")
    end = shown(tv, "planned-end").text_content()
    expect(shown(tv, "stop")).to_have_text(f"We stop at {end}")
    expect(tv.get_by_text("Likely over at")).to_be_hidden()

    send_count(game, "Di", 25_000)
    wind_on(game, 15, tv)
    expect_spoken(tv, "We stop in 15 minutes.")
    expect(shown(tv, "stop")).to_have_text(f"We stop at {end}, in 15 min")
    wind_on(game, 5, tv)
    expect_spoken(tv, "We stop in 15 minutes.", "We stop in 5 minutes.")
    wind_on(game, 0, tv, admin)
    expect_spoken(tv, "We stop in 15 minutes.", "We stop in 5 minutes.", LAST_HANDS)
    for screen in (tv, admin):
        expect(shown(screen, "stop")).to_have_text("Last three hands")
    assert_accessible(admin)

    send_count(game, "Ann", 8_000)
    press(admin, "Count the stacks")
    form = admin.locator("#count")
    expect(count_for(admin, "Ann")).to_have_value("8,000")
    # A count from hours ago is offered, and never taken for tonight's last.
    expect(form.get_by_role("button", name="Use 25,000")).to_be_visible()
    expect(count_for(admin, "Di")).to_have_value("")
    type_count(admin, "Ben", "20 000")
    expect(count_for(admin, "Ben")).to_have_value("20,000")
    count_for(admin, "Di").fill("4")
    for player, chips in [("Ben", 21_000), ("Di", 3_000), ("Cy", 8_000)]:
        send_count(game, player, chips)
    expect(count_for(admin, "Cy")).to_have_value("8,000")
    expect(count_for(admin, "Ben")).to_have_value("20,000")
    expect(count_for(admin, "Di")).to_have_value("4")
    type_count(admin, "Di", "4000")
    expect(form.get_by_role("status")).to_have_text("40,000 of 40,000 chips It adds up.")
    form.get_by_role("button", name="Use 21,000").click()
    expect(form.get_by_role("status")).to_contain_text("That is 1,000 too many.")
    type_count(admin, "Di", "3000")
    assert_accessible(admin, within="#count")

    press(form, "Preview the results")
    preview = admin.locator("#count-preview")
    expect_lines(
        preview,
        "1BenChips: 21,000€50",
        "2AnnChips: 8,000€25",
        "2CyChips: 8,000€25",
        "4DiChips: 3,000–",
    )
    assert_accessible(admin, within="#count-preview")
    assert game.snapshot()["status"] == "paused"
    press(preview, "End the game")
    expect_lines(tv.locator("#results"), "1Ben€50", "2Ann€25", "2Cy€25")
    assert outcome(game) == [("Ben", 1, "50.00"), ("Ann", 2, "25.00"), ("Cy", 2, "25.00")]
    expect(admin.locator("dialog[open]")).to_have_count(0)
    assert len(tv.evaluate("spoken")) == 3


def test_a_late_screen_says_the_right_thing_once_and_the_host_plays_on(device, moving_server):
    game = moving_server.new_game(rows=[level(100, 60), level(200, 60)])
    game.do("set_ending", hard_stop=True)
    game.do("resume")
    game.do("pause")
    asleep = open_screen(device(TV), game, "tv")
    press(asleep, "Tap to allow sound")
    asleep.context.set_offline(True)
    wind_on(game, 3)

    admin = open_screen(device(), game, "admin")
    admin.get_by_text("Tap anywhere to allow sound").click()
    expect_spoken(admin, "We stop in 3 minutes.")
    plain = device(PHONE, java_script_enabled=False)
    plain.goto(game.url)
    expect(shown(plain, "stop")).to_contain_text("We stop at")

    wind_on(game, -2, admin)
    asleep.context.set_offline(False)
    expect_spoken(asleep, LAST_HANDS)
    plain.goto(game.url)
    expect(shown(plain, "stop")).to_have_text("Last three hands")

    press(admin, "Play on")
    expect(shown(asleep, "stop")).to_be_hidden()
    expect(asleep.get_by_text("Likely over at")).to_be_visible()
    expect(admin.get_by_text("Time is up.")).to_be_hidden()
    expect_spoken(asleep, LAST_HANDS)


def test_nothing_is_announced_past_the_stop(device, moving_server):
    rows = [level(100, 20), {"kind": "break", "minutes": 10}, level(200, 30)]
    game = moving_server.new_game(names=["Ann", "Ben"], rows=rows, phones="ask", **NO_EXTRAS)
    game.do("set_ending", hard_stop=True)
    game.do("resume")
    game.do("pause")
    tv, overlay = open_screen(device(TV), game, "tv"), device(TV)
    overlay.goto(f"{game.url}/overlay")
    press(tv, "Tap to allow sound")
    expect(shown(tv, "until-break")).to_be_visible()

    wind_on(game, 3, tv, overlay)
    for screen in (tv, overlay):
        expect(shown(screen, "stop")).to_contain_text(", in 3 min")
    expect(shown(tv, "until-break")).to_be_hidden()
    expect(shown(tv, "next")).to_have_text("No more levels before the stop")
    expect(tv.locator("#levels tbody tr")).to_contain_text(["100 / 200", "We stop at"])

    # The news of the stop reaches the TV before it has learnt what time it is.
    at_rest = game.do("resume")
    game.server.move_time(at_rest["remaining_ms"] / 1000)
    assert game.do("rebuy", player="Ann", force=True)["row"] == 0
    expect(shown(tv, "chips")).to_have_text("60,000")
    expect(shown(tv, "blinds")).to_have_text("100 / 200")
    let_time_pass(game.server, 0, tv, overlay)
    for screen in (tv, overlay):
        expect(shown(screen, "stop")).to_have_text("Last three hands")
        expect(shown(screen, "blinds")).to_have_text("100 / 200")

    wait_for(tv, lambda: LAST_HANDS in tv.evaluate("spoken"), "it has called the last hands")
    phone = player_phone(device, game, "Ann")
    expect(phone.get_by_text("After the last hand, count your chips.")).to_be_visible()
    game.do("eliminate", player="Ben")
    expect(shown(tv, "stop")).to_have_text("Time is up")
    assert not any("break" in words for words in tv.evaluate("spoken"))


def test_a_game_started_a_day_late_asks_for_its_stop(device, moving_server):
    game = moving_server.new_game(rows=[level(100, 60), level(200, 60)])
    game.do("set_ending", hard_stop=True)
    moving_server.move_time(24 * 3600)
    admin = open_screen(device(SMALL_PHONE), game, "admin")
    press(admin, "Start the clock")
    question = admin.get_by_text("When do you stop tonight?")
    expect(question).to_be_in_viewport()
    expect(shown(admin, "stop")).to_be_hidden()

    usual = shown(admin, "planned-end").text_content()[:5]
    press(admin, "Choose a time")
    admin.keyboard.type(f"{usual}\n")
    press(admin.locator("#preview"), "Apply")
    expect(shown(admin, "stop")).to_have_text(f"We stop at {usual}")
    expect(question).to_be_hidden()


def test_a_preview_that_was_left_open_applies_only_what_it_shows(device, moving_server):
    game = moving_server.new_game()
    game.do("replan", end=game.snapshot()["server_time"] + 4 * 3_600_000)
    game.do("resume")
    paused = game.do("pause")
    admin = open_screen(device(), game, "admin")
    press(admin, "Settings")
    press(admin, "Preview the new blinds")
    preview = admin.locator("#preview")
    expect(preview).to_be_visible()

    moving_server.move_time(40 * 60)
    press(preview, "Apply")
    expect(preview.get_by_text("this preview has changed")).to_be_visible()
    assert game.snapshot()["version"] == paused["version"]

    lines = preview.locator("tbody td").all_text_contents()
    press(preview, "Apply")
    wait_for(admin, lambda: game.snapshot()["version"] > paused["version"], "it is applied")
    applied = [row for row in game.snapshot()["rows"] if row["kind"] == "level"]
    assert re.findall(r"/ ([\d,]+)", " ".join(lines)) == [f"{row['big']:,}" for row in applied]


def test_a_warning_and_a_change_of_level_are_both_heard(device, moving_server):
    game = moving_server.new_game(**FOUR, rows=[level(100), level(200)])
    game.do("set_ending", hard_stop=True)
    game.do("resume")
    tv = open_screen(device(TV), game, "tv")
    press(tv, "Tap to allow sound")
    wind_on(game, 15, tv)
    both = {"We stop in 15 minutes.", "Level 2. The blinds are 200 and 400."}
    wait_for(tv, lambda: set(tv.evaluate("spoken")) == both, "it has said both")


def test_unnamed_players_end_early_by_icm_and_mistakes_are_named(device, server):
    game = server.new_game(**{**FOUR, "names": []}, **PRIZES, players=4)
    game.do("eliminate")
    admin = open_screen(device(SMALL_PHONE), game, "admin")
    form = end_early(admin)
    expect(form).to_contain_text("Without a count, the 3 players still in tie for first place")
    type_count(admin, "Player 1", "10.000")
    type_count(admin, "Player 2", "lots")
    press(form, "Preview the results")
    expect(count_for(admin, "Player 3")).to_have_accessible_description("Enter the chips, or 0.")
    expect(count_for(admin, "Player 2")).to_have_attribute("aria-invalid", "true")
    expect(count_for(admin, "Player 2")).to_be_focused()
    assert_no_sideways_scroll(admin)

    form.get_by_label("ICM").check()
    count_for(admin, "Player 2").fill("29,000")
    admin.keyboard.press("Enter")
    admin.keyboard.type("0")
    admin.keyboard.press("Enter")
    preview = admin.locator("#count-preview")
    # 80 is shared by 30 each, and 20 in the proportion 29 to 10.
    expect_lines(
        preview, "1Player 2Chips: 29,000€45", "2Player 1Chips: 10,000€35", "3Player 3Chips: 0€20"
    )
    press(preview, "End the game")
    question = admin.get_by_role("alertdialog")
    expect(question).to_contain_text("The stacks add up to 39,000, but 40,000 chips are in play.")
    press(question, "Do it anyway")
    expect_lines(admin.locator("#results"), "1Player 2€45", "2Player 1€35", "3Player 3€20")
    assert outcome(game) == [("", 1, "45.00"), ("", 2, "35.00"), ("", 3, "20.00")]


def test_the_count_follows_a_knock_out_and_can_be_done_without(device, server):
    game = server.new_game(**FOUR, **PRIZES)
    admin = open_screen(device(), game, "admin")
    form = end_early(admin)
    count_for(admin, "Ben").fill("12")
    game.do("eliminate", player="Ann")
    expect(count_for(admin, "Ann")).to_have_count(0)
    admin.keyboard.type("500")
    expect(count_for(admin, "Ben")).to_have_value("12500")

    game.do("eliminate", player="Di")
    expect(form).to_contain_text("Without a count, the 2 players still in tie")
    press(form, "End without a count")
    press(admin.get_by_role("alertdialog"), "End the game")
    expect(admin.locator("#results")).to_be_visible()
    assert outcome(game) == [("Ben", 1, "40.00"), ("Cy", 1, "40.00"), ("Di", 3, "20.00")]


def test_the_outlook_says_whether_the_blinds_are_steered(device, server):
    game = tonight(server)
    admin = open_screen(device(), game, "admin")
    steered = admin.get_by_text("The blinds are being steered")
    expect(steered).to_be_hidden()
    press(admin, "Settings")
    admin.get_by_text("We must be out by …").click()
    admin.get_by_label("Steer the blinds to end in time").check()
    game.do("set_ending", hard_stop=True)
    press(admin, "Save the ending")
    expect(steered).to_be_visible()
    assert game.snapshot()["ending"] == {"keep_time": True, "hard_stop": True}

    game.do("set_rows", rows=[level(100, 60), level(125, 60)])
    expect(steered).to_be_hidden()
    expect(admin.locator("main").get_by_text("Your own levels are not steered")).to_be_visible()
    expect(admin.get_by_role("button", name="Adjust the blinds", exact=True)).to_be_visible()
