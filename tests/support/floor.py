"""Working the floor from the admin's screen."""

from playwright.sync_api import expect

from tests.support.pages import PHONE
from tests.support.screens import open_screen, press

COUNT_TAPS = "window.taps = 0; addEventListener('click', () => (taps += 1), true)"


def phone(device, game, screen, size=PHONE):
    page = device(size, has_touch=True, is_mobile=True)
    page.add_init_script(COUNT_TAPS)
    return open_screen(page, game, screen)


def taps(page):
    """How many there have been since this was last asked."""
    return page.evaluate("[taps, (taps = 0)][0]")


def tab(page, name):
    """A host's phone has the seats under More."""
    if name == "Seats" and page.locator("#seats-tab.roomy:not(:visible)").count():
        press(page, name)
    else:
        page.get_by_role("tab", name=name).click()


def choose(page, title, *labels):
    picker = page.get_by_role("dialog", name=title)
    for label in labels:
        picker.get_by_text(label, exact=True).click()


def expect_last_action(admin, text):
    expect(admin.locator("#latest-action")).to_contain_text(text)


def player_called(game, name):
    return next(player for player in game.snapshot()["players"] if player["name"] == name)


def names_at(game, table):
    return [player["name"] for player in game.snapshot()["players"] if player["table"] == table]


def seat_of(game, name):
    return "Table {table}, seat {seat}".format(**player_called(game, name))


def open_settings(admin, name="Clock"):
    press(admin, "Settings")
    admin.locator("#settings").get_by_role("tab", name=name, exact=True).click()
