"""WCAG 2.2 AA for each dialog and tab of the game screens, which are dark on any device."""

import pytest
from playwright.sync_api import expect

from tests.support.dialogs import DIALOGS, close_every_dialog, open_with_dialogs, work_by_keyboard
from tests.support.floor import tab
from tests.support.keyboard import assert_focus_shows
from tests.support.pages import SMALL_PHONE, TV, assert_accessible, assert_no_sideways_scroll


def ids(page, selector):
    return set(page.locator(selector).evaluate_all("(all) => all.map(({ id }) => id)"))


def check_tabs(page, within):
    """Returns the ids of the panels that it has seen."""
    tabs = page.locator(f'{within} [role="tab"]:visible').all()
    panels = [each.get_attribute("aria-controls") for each in tabs]
    for panel in panels:
        page.locator(f"#{panel}-tab").press("Enter")
        # Where nothing lies half under a bar, which axe would take for too small a target.
        page.evaluate("scrollTo(0, document.body.scrollHeight)")
        assert_accessible(page, within=f"#{panel}")
        assert_no_sideways_scroll(page)
    return set(panels)


def check_dialog(page, name, controls):
    work_by_keyboard(page, controls)
    dialog = page.locator(f"#{name}")
    expect(dialog.locator(":focus")).to_be_visible()
    assert dialog.evaluate("(box) => box.scrollWidth <= box.clientWidth"), name
    assert_accessible(page, within=f"#{name}")
    panels = check_tabs(page, f"#{name}")
    assert_focus_shows(page, ["Tab"])

    dialog.locator("[data-close]").first.press("Escape")
    expect(dialog).to_be_hidden()
    # A choice has gone with its picker, and the focus is back on what opened that.
    is_a_choice = controls[-1].startswith(("#picker", "#more"))
    expect(page.locator(controls[-2 if is_a_choice else -1])).to_be_focused()
    close_every_dialog(page)
    return panels


@pytest.mark.parametrize("screen", DIALOGS)
def test_every_dialog_and_tab_is_accessible_and_works_by_keyboard(site, device, screen):
    page = device(TV if screen == "tv" else SMALL_PHONE)
    open_with_dialogs(page, site, screen)
    as_a_guest = DIALOGS["guest"] if screen == "player" else {}
    # These need every stack typed, or a request waiting: test_hard_stop.py and test_phones.py.
    assert ids(page, "dialog") - {"count-preview", "requests"} == {*DIALOGS[screen], *as_a_guest}
    panels = set()
    for name, controls in DIALOGS[screen].items():
        panels |= check_dialog(page, name, controls)
    if screen == "admin":
        tab(page, "Levels")
    panels |= check_tabs(page, "#screen")
    if screen == "admin":
        tab(page, "Seats")
        assert_accessible(page, within="#seats")
        panels.add("seats")
    assert as_a_guest or panels == ids(page, '[role="tabpanel"]')
