"""The admin's controls, counters and settings, watched from a second screen."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.floor import open_settings
from tests.support.pages import PHONE, TV, assert_accessible
from tests.support.planner import choose_from_menu
from tests.support.screens import open_screen, press, shown, tonight

HOUR_MS = 3_600_000


@pytest.fixture
def game(server):
    return tonight(server, currency="EUR")


def time_of_day(instant):
    return f"{datetime.fromtimestamp(instant / 1000, UTC):%H:%M}"


def open_admin(device, game):
    return open_screen(device(timezone_id="UTC"), game, "admin")


def test_a_whole_rebuy_night(device, game):
    admin = open_screen(device(PHONE, timezone_id="UTC"), game, "admin")
    tv = open_screen(device(TV, timezone_id="UTC"), game, "tv")

    def tap(button, key, text):
        press(admin, button)
        for screen in (tv, admin):
            expect(shown(screen, key)).to_have_text(text)

    press(admin, "Start the clock")
    tap("Late entry", "players", "9 / 9")
    tap("Bonus", "chips", "228,000")
    tap("Rebuy", "pool", "€100")
    tap("Knock-out", "players", "8 / 9")
    press(admin, "Rebuy")
    tap("A player who is out", "players", "9 / 9")
    tap("Knock-out", "players", "8 / 9")
    tap("Undo", "players", "9 / 9")
    admin.get_by_role("tab", name="Log").click()
    expect(admin.locator("#log s")).to_have_text("Knock-out recorded")

    end = time_of_day(game.snapshot()["server_time"] + 4 * HOUR_MS)
    open_settings(admin)
    admin.get_by_label("End by").fill(end)
    press(admin, "Preview the new times")
    expect(shown(admin, "preview-after")).to_contain_text(f"Planned end {end}")
    expect(shown(tv, "planned-end")).not_to_have_text(end)
    assert_accessible(admin)
    press(admin, "Apply")
    expect(shown(tv, "planned-end")).to_have_text(end)

    open_settings(admin)
    admin.get_by_label("Go to level").select_option("6")
    press(admin, "Preview the jump")
    press(admin, "Apply")
    expect(shown(admin, "level")).to_contain_text("Level 6")
    tap("Next level", "blinds", "Break")
    tap("Add-on", "pool", "€125")
    tap("Next level", "level", re.compile("Level 7 of"))

    expect(admin.get_by_role("button", name="Rebuy", exact=True)).to_be_hidden()
    press(admin, "Rebuy")
    expect(admin.get_by_role("alertdialog")).to_contain_text("Rebuys closed after level 6.")
    assert_accessible(admin)
    tap("Do it anyway", "pool", "€135")

    for left in range(8, 1, -1):
        tap("Knock-out", "players", f"{left} / 9")
    press(admin, "Split the prizes")
    admin.frame_locator("iframe").get_by_role("button", name="Record this deal ICM").click()
    press(admin, "Record the deal")
    expect(shown(tv, "deal")).to_have_text("The players agreed a deal.")
    prizes = game.snapshot()["prizes"]
    assert sum(map(float, prizes)) == 135
    assert abs(float(prizes[0]) - float(prizes[1])) <= 1
    expect(admin.get_by_role("button", name="End the game")).to_be_visible()

    tap("Knock-out", "players", "1 / 9")
    press(admin, "End the game")
    results = tv.get_by_role("region", name="Results")
    expect(results.locator("tbody tr")).to_have_count(3)
    expect(results).to_contain_text("The players agreed a deal.")
    press(admin, "Undo")
    expect(tv.get_by_role("timer")).to_be_visible()


def test_the_keys_run_the_clock(device, game):
    admin = open_admin(device, game)
    for key, shows, text in [
        ("Space", "announcement", "Level 1"),
        ("Space", "play", "Resume"),
        ("ArrowRight", "level", "Level 2"),
        ("ArrowUp", "time", "16:00"),
        ("ArrowDown", "time", "15:00"),
        ("ArrowLeft", "level", "Level 1"),
        ("u", "level", "Level 2"),
        ("Space", "play", "Pause"),
    ]:
        admin.keyboard.press(key)
        expect(shown(admin, shows)).to_contain_text(text)

    press(admin, "Rebuy")
    admin.keyboard.press("Space")
    expect(shown(admin, "play")).to_have_text("Resume")
    assert game.snapshot()["counters"]["rebuys"] == 1


def test_a_setting_that_is_refused_says_why_beside_its_field(device, game):
    game.do("resume")
    admin = open_admin(device, game)
    open_settings(admin)
    end = admin.get_by_label("End by")
    end.fill(time_of_day(game.snapshot()["server_time"] + 120_000))
    press(admin, "Preview the new times")
    expect(end).to_have_accessible_description(re.compile("The earliest end that works is"))
    expect(end).to_be_focused()

    admin.get_by_role("tab", name="Money").click()
    price = admin.get_by_label("Rebuy price")
    price.fill("a tenner")
    press(admin, "Save the prices")
    expect(price).to_have_attribute("aria-invalid", "true")
    expect(price).to_have_value("a tenner")
    assert_accessible(admin)
    assert game.snapshot()["version"] == 1


def test_settings_change_only_what_was_edited(device, game):
    game.do("rebuy")
    game.do("set_prices", rebuy_price="20", from_now=True)
    admin = open_admin(device, game)
    for tab, label, value, button in [
        ("Money", "Add-on price", "7,50", "Save the prices"),
        ("Game", "Entries", "12", "Save the numbers"),
    ]:
        open_settings(admin, tab)
        admin.get_by_label(label, exact=True).fill(value)
        press(admin, button)
        expect(admin.locator("dialog[open]")).to_have_count(0)
    expect(shown(admin, "pool")).to_have_text("€130")
    assert game.snapshot()["terms"]["addon_price"] == "7.50"


def test_a_late_game_is_offered_a_refit(device, game):
    admin = open_admin(device, game)
    expect(admin.get_by_text("On time.")).to_be_visible()
    game.do("resume")
    game.do("adjust", seconds=2 * 3600)
    expect(admin.get_by_text("Running late.", exact=True)).to_be_visible()
    press(admin, "Adjust the blinds")
    press(admin, "Apply")
    expect(admin.get_by_text("On time.")).to_be_visible()


def test_a_game_is_saved_from_its_settings_and_loaded_from_the_front_page(device, game, tmp_path):
    game.do("rebuy")
    admin = open_admin(device, game)
    open_settings(admin, "Game")
    with admin.expect_download() as download:
        admin.get_by_role("link", name="Save the game").click()
    download.value.save_as(tmp_path / "game.json")
    admin.goto(game.server.url)
    choose_from_menu(admin, "Load a saved game")
    admin.get_by_label("Saved game").set_input_files(tmp_path / "game.json")
    admin.get_by_label("Admin code").fill("turn99")
    press(admin, "Load the game")
    expect(shown(admin, "rebuys")).to_have_text("1")


def test_a_device_that_was_signed_out_is_told(device, game):
    admin = open_admin(device, game)
    admin.context.clear_cookies(name=f"admin_{game.code}")
    press(admin, "Start the clock")
    expect(admin.get_by_text("This device is no longer an admin.").first).to_be_visible()
    admin.get_by_role("link", name="Sign in").click()
    expect(admin.get_by_label("Admin code")).to_be_visible()


def test_a_game_with_no_names_gives_everyone_the_add_on_in_one_tap(server, device):
    game = server.new_game()
    admin = open_screen(device(), game, "admin")
    everyone = admin.get_by_role("button", name="Add-on for everyone")
    expect(everyone).to_be_hidden()
    game.do("resume")
    game.do("jump", level=game.snapshot()["addon_level"])
    game.do("next")
    everyone.click()
    expect(shown(admin, "addons")).to_have_text("8")
    expect(everyone).to_be_hidden()
