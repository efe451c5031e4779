"""A club's pages that are reloaded or left open, in a British browser far from Greenwich."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.support.pages import SMALL_PHONE, assert_no_sideways_scroll
from tests.support.screens import press


def test_a_reload_and_an_old_page_undo_nothing_and_dates_are_the_readers(device, server):
    page = device(SMALL_PHONE, locale="en-GB", timezone_id="Pacific/Kiritimati")
    page.clock.set_fixed_time(datetime(2020, 3, 3, 12, tzinfo=UTC))
    page.goto(f"{server.url}/clubs/")
    page.get_by_label("Name of the club").fill("Thursday Club")
    press(page, "Create the club")
    expect(page.locator("#key")).to_be_visible()
    home = page.get_by_role("link", name="I have kept the key").get_attribute("href")
    club = server.url + home
    page.reload()
    expect(page.get_by_text("Reloading has changed nothing")).to_be_visible()
    assert page.url.startswith(club)

    other = page.context.new_page()
    for one, name in ((other, "Mondays"), (page, "Fridays")):
        one.goto(f"{club}settings")
        one.get_by_label("Name of the club").fill(name)
    other.get_by_label("Show each member’s money").check()
    with other.expect_navigation():
        press(other, "Save")
    press(page, "Save")
    expect(page.get_by_text("Someone else has made this “Mondays”").last).to_be_visible()
    expect(page.get_by_label("Show each member’s money")).to_be_checked()
    assert_no_sideways_scroll(page)
    press(page, "Save")
    expect(page.get_by_role("heading", name="Fridays")).to_be_visible()

    page.goto(f"{club}nights/new")
    page.locator("[name=row1-name]").fill("Ann")
    press(page, "Save the night")
    expect(page.locator("#night")).to_contain_text("4 Mar 2020")
