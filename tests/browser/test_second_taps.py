"""A double tap is one action. The page's time stands still here, and is moved by hand."""

import time
from contextlib import suppress

import pytest
from playwright.sync_api import Error, expect

from tests.support.dialogs import DIALOGS, close_every_dialog, open_with_dialogs, work_by_keyboard
from tests.support.floor import expect_last_action
from tests.support.pages import LAPTOP, PHONE, TV
from tests.support.screens import open_screen, shown
from tests.support.server import wait_until

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]
# The shield is part of the page or of a dialog, and all else that a tap can meet lies inside those.
NOTE_HITS = """
  window.hits = [];
  addEventListener("click", ({ target, detail }) => {
    if (detail && !target.matches("body, dialog")) hits.push(target.textContent.trim());
  }, true);
"""


def watched(device, size):
    page = device(size, has_touch=True)
    page.add_init_script(NOTE_HITS)
    page.clock.install()
    return page


def open_still(device, game, size=PHONE):
    page = open_screen(watched(device, size), game, "admin")
    page.clock.pause_at(time.time() + 5)
    return page


def box_in_view(control):
    """None if the page has just drawn its row again."""
    with suppress(Error):
        control.scroll_into_view_if_needed()
        return control.bounding_box()


def double_tap(control, between=lambda: None):
    """Returns what the two taps reached."""
    page = control.page
    page.evaluate("hits = []")
    box = wait_until(lambda: box_in_view(control), "the control is in view")
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(x, y)
    between()
    page.clock.run_for(180)
    page.touchscreen.tap(x + 6, y - 4)
    page.clock.run_for(400)
    return page.evaluate("hits")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("screen", DIALOGS)
def test_a_double_tap_neither_enters_nor_passes_through_any_dialog(site, device, screen):
    page = watched(device, TV if screen == "tv" else PHONE)
    game = open_with_dialogs(page, site, screen)
    page.clock.pause_at(time.time() + 5)
    version = game.snapshot()["version"]
    for name, controls in DIALOGS[screen].items():
        dialog = page.locator(f"#{name}")
        page.keyboard.press("Shift")
        work_by_keyboard(page, controls[:-1])
        opener, closer = page.locator(controls[-1]), dialog.locator("[data-close]").last
        assert len(double_tap(opener, expect(dialog).to_be_visible)) == 1, name
        assert len(double_tap(closer, expect(dialog).to_be_hidden)) == 1, name
        close_every_dialog(page)
    assert game.snapshot()["version"] == version


def test_a_double_tap_on_a_name_reaches_nothing_behind_the_picker(server, device):
    game = server.new_game(names=FIVE, bounty=2)
    game.do("resume")
    admin = open_still(device, game)
    assert double_tap(button(admin, "Knock-out")) == ["Knock-out"]
    assert double_tap(button(admin, "Ann")) == ["Ann"]
    assert double_tap(button(admin, "Bo")) == ["Bo"]
    expect_last_action(admin, "Ann")
    assert game.snapshot()["version"] == 2


def test_start_next_and_undo_act_once_and_counters_take_every_tap(server, device):
    game = server.new_game()
    admin = open_still(device, game, size=LAPTOP)

    def tap_twice(name, first_shows):
        return double_tap(button(admin, name), lambda: expect_last_action(admin, first_shows))

    assert (
        len(
            double_tap(
                button(admin, "Start the clock"), expect(button(admin, "Pause")).to_be_visible
            )
        )
        == 1
    )
    assert len(tap_twice("Next level", "Moved to the next level")) == 1
    assert len(tap_twice("+ 1 min", "Time added")) == 2
    assert len(tap_twice("Rebuy", "Rebuy recorded")) == 2
    expect(shown(admin, "rebuys")).to_have_text("2")
    assert len(double_tap(button(admin, "Undo"))) == 1
    expect(shown(admin, "rebuys")).to_have_text("1")
    snapshot = game.snapshot()
    assert (snapshot["status"], snapshot["row"], snapshot["version"]) == ("running", 1, 7)


def test_enter_held_down_presses_once(server, device):
    game = server.new_game()
    game.do("resume")
    admin = open_screen(device(), game, "admin")
    button(admin, "Rebuy").focus()
    for _repeat in range(3):
        admin.keyboard.down("Enter")
    admin.keyboard.up("Enter")
    button(admin, "Knock-out").click()
    expect(shown(admin, "players")).to_have_text("7 / 8")
    assert game.snapshot()["counters"]["rebuys"] == 1


def test_a_second_tap_on_start_the_game_does_not_start_the_clock(server, device):
    page = watched(device, PHONE)
    page.goto(f"{server.url}/structure/?tz=UTC")
    page.clock.pause_at(time.time() + 5)
    box = box_in_view(button(page, "Start the game"))
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    expect(shown(page, "first-blinds")).to_have_text("100 / 200")
    page.touchscreen.tap(*spot)
    assert "Start the clock" not in page.evaluate("hits.filter((hit) => hit.length < 20)")
    page.clock.run_for(600)
    page.touchscreen.tap(*spot)
    assert page.evaluate("hits.pop()") == "Start the clock"


def test_a_second_tap_on_check_the_players_does_not_create_the_game(server, device):
    page = watched(device, PHONE)
    page.goto(f"{server.url}/structure/?tz=UTC&names=Ann%0ABo")
    page.clock.pause_at(time.time() + 5)
    box = box_in_view(button(page, "Check the players"))
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    page.wait_for_url("**/start/?*")
    under_finger = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.textContent"
    assert page.evaluate(under_finger, spot) is None
    page.clock.run_for(600)
    assert page.evaluate(under_finger, spot) == "Create the game"
