import json
import re

from playwright.sync_api import expect

from tests.support.pages import PHONE, SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.planner import open_fold, open_levels, reach
from tests.support.screens import press

EVENING = "/structure/?start=21:00&tz=Europe/Dublin"
SHORT = '[data-code="chips_short"]'
KEPT_BY_1_1_0 = {
    "blindup.planner": json.dumps({"at": 0, "values": {"case": "25x200,500x200"}}),
    "blindup.setups": json.dumps([{"name": "Turbo", "query": "level_minutes=8"}]),
}


def open_case(page, url):
    page.goto(url)
    open_fold(page, "case")
    return page.locator("#case-rows li")


def test_the_plan_follows_the_case_until_a_stack_is_typed(server, device):
    page = device(SMALL_PHONE)
    rows = open_case(page, server.url + EVENING)
    for index, count in enumerate(("150", "150", "100", "50", "50")):
        if index:
            page.get_by_role("button", name="Add a value").click()
        rows.last.get_by_label("How many").fill(count)
    expect(page.locator("#case-summary")).to_have_text("500 chips")
    expect(rows.last.get_by_role("textbox", name="Value")).to_have_attribute("placeholder", "5,000")
    expect(page.locator("#id_stack")).to_have_value("6,000")

    page.goto(server.url)
    expect(page.locator("#case-summary")).to_have_text("500 chips")
    page.locator("#id_players").fill("20")
    expect(page.locator("#id_stack")).to_have_value("5,000")

    reach(page, "#id_stack").fill("50000")
    expect(page.locator(SHORT)).to_contain_text("chips of 5,000")
    open_fold(page, "case")
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.locator(SHORT).get_by_role("link").click()
    expect(page.locator("#case-summary")).to_have_text("500 chips")


def test_rows_are_typed_corrected_and_removed(server, device):
    page = device(PHONE)
    rows = open_case(page, server.url + EVENING)
    rows.first.get_by_role("textbox", name="Value").fill("100")
    rows.first.get_by_label("How many").fill("2o0")
    expect(page.locator("#id_case_error")).to_contain_text("how many chips of 100")
    page.locator("#plan").get_by_role("link").click()
    expect(rows.first.get_by_role("textbox", name="Value")).to_be_focused()

    rows.first.get_by_label("How many").fill("200")
    rows.first.get_by_label("Colour").select_option("light blue")
    page.get_by_role("button", name="Add a value").click()
    page.keyboard.type("1k")
    page.locator("#id_players").focus()
    expect(page.locator("#id_case_error")).to_contain_text("how many chips of 1,000")
    rows.last.get_by_role("textbox", name="Value").focus()
    page.keyboard.press("Tab")
    page.keyboard.type("1,000")
    expect(page.locator("#case-summary")).to_have_text("1,200 chips")
    expect(rows.first.locator("circle").first).to_have_attribute("fill", "#5bc0de")
    expect(page.locator("#plan .chip circle").first).to_have_attribute("fill", "#5bc0de")

    rows.first.get_by_role("button", name="Remove this value").dblclick(delay=90)
    expect(page.locator("#case-summary")).to_contain_text("1,000 chips")
    page.get_by_role("link", name="Empty the case").click()
    expect(page.locator("#case-summary")).to_have_text("Not entered")
    expect(rows.first.get_by_label("How many")).to_have_value("")


def test_the_case_and_set_ups_outlive_other_plans_and_either_store(server, device):
    page = device(PHONE)
    summary, setups = page.locator("#case-summary"), page.locator("#setups-list a")
    page.goto(f"{server.url}/guide/")
    page.evaluate("kept => Object.assign(localStorage, kept)", KEPT_BY_1_1_0)
    rows = open_case(page, server.url)
    expect(summary).to_contain_text("400 chips")
    rows.first.get_by_label("How many").fill("300")
    page.get_by_role("link", name="Usual set for 20 players").click()
    expect(summary).to_contain_text("600 chips")
    press(page, "Use my own case again")
    expect(summary).to_contain_text("500 chips")

    page.goto(f"{server.url}/worksheets/blinds/")
    page.get_by_role("link", name="open this in the planner").click()
    page.wait_for_url(re.compile("rebuys=none"))
    page.locator("#id_players").fill("7")
    page.wait_for_url(re.compile("players=7&"))
    page.goto(server.url)
    expect(page.locator("#id_players")).to_have_value("7")
    expect(summary).to_contain_text("500 chips")

    # The server's shelf is lost with the cookie, and is filled again before Safari does its worst.
    page.context.clear_cookies()
    with page.expect_response(lambda answer: answer.request.method == "POST"):
        page.reload()
    page.goto(f"{server.url}/guide/")
    page.evaluate("localStorage.clear()")
    page.goto(server.url)
    expect(summary).to_contain_text("500 chips")
    expect(setups).to_have_text(["Turbo"])

    open_levels(page)
    page.get_by_role("link", name="Restore the defaults").click()
    expect(summary).to_have_text("Not entered")
    open_fold(page, "case")
    press(page, "Use my own case again")
    expect(summary).to_contain_text("500 chips")


def test_a_link_with_an_unreadable_case_shows_its_text_to_correct(server, device):
    page = device()
    page.goto(f"{server.url}{EVENING}&case=plenty")
    page.get_by_role("textbox", name="Chips that you own").fill("100x200:abc")
    expect(page.locator("#case-summary")).to_have_text("200 chips, too few")


def test_the_case_works_without_javascript(server, device):
    page = device(PHONE, java_script_enabled=False)
    open_case(page, server.url + EVENING)
    page.get_by_role("link", name="Usual set for 20 players").click()
    open_fold(page, "case")
    text = page.get_by_role("textbox", name="Chips that you own")
    expect(text).to_have_value(re.compile("^25x160,"))
    text.fill("25 x 200 red, 500 x 200, 5,000 x 200")
    text.press("Enter")
    expect(page.locator("#case-summary")).to_have_text("600 chips")
