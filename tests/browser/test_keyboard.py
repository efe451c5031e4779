"""The site by keyboard alone."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.support.keyboard import assert_focus_shows, enter, tab_to
from tests.support.pages import LAPTOP, PHONE_ON_ITS_SIDE, SMALL_PHONE
from tests.support.screens import expect_link, open_screen, shown, tonight
from tests.support.site import PAGES

SIZES = {"laptop": LAPTOP, "phone": SMALL_PHONE, "phone on its side": PHONE_ON_ITS_SIDE}
WITH_STICKY_BARS = [
    *product(["structure:planner", "structure:edit"], ["laptop", "phone"]),
    *product(["clock:guest", "clock:admin"], SIZES),
]


@pytest.mark.parametrize(("route", "size"), WITH_STICKY_BARS)
def test_the_focus_shows_and_is_never_behind_a_bar(site, device, route, size):
    page = device(SIZES[size])
    site.open(page, PAGES[route][0])
    assert assert_focus_shows(page) > 10


def test_a_night_is_planned_started_and_ended_by_keyboard(server, device):
    page = device()
    page.goto(server.url)
    players = tab_to(page, "Players", "textbox")
    page.keyboard.type("2")
    expect(page).to_have_url(re.compile(r"players=2\b"))
    expect(players).to_be_focused()
    enter(page, "Start the game")
    expect_link(page, "live")

    enter(page, "Start the clock")
    expect(page.get_by_role("button", name="Pause")).to_be_focused()
    for name in ("Share", "Settings"):
        opener = enter(page, name)
        expect(page.locator("dialog[open] :focus")).to_be_visible()
        page.keyboard.press("Escape")
        expect(opener).to_be_focused()
    rebuy = enter(page, "Rebuy")
    expect(shown(page, "rebuys")).to_have_text("1")
    expect(rebuy).to_be_focused()
    enter(page, "Undo")
    expect(shown(page, "rebuys")).to_have_text("0")
    enter(page, "Settings")
    tab_to(page, "Clock", "tab")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    enter(page, "End the game")
    enter(page, "End without a count")
    expect(page.locator("#question")).to_be_visible()
    page.locator("#question [data-agree]").press("Enter")
    expect(page.get_by_role("heading", name="Results")).to_be_visible()
    expect(page.locator("#screen :focus")).to_be_visible()


def test_closing_a_dialog_leaves_the_clock_in_view(server, device):
    page = open_screen(device(SMALL_PHONE), tonight(server))
    share = page.get_by_role("button", name="Share")
    share.press("Enter")
    page.keyboard.press("Escape")
    expect(share).to_be_focused()
    assert page.evaluate("scrollY") == 0
