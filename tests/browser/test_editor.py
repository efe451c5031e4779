from playwright.sync_api import expect

from tests.support.pages import PHONE, SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.planner import choose_from_menu, open_fold, open_levels, reach
from tests.support.screens import expect_link, press

SHEET = "Friday at Ann's\n25/50\n50/100\nBreak 10\n100/200 ante 25\n200/400"


def row(page, title):
    return page.get_by_role("group", name=title, exact=True)


def box(page, title, label):
    return row(page, title).get_by_label(label, exact=True)


def test_a_pasted_sheet_is_edited_played_and_changed_while_a_guest_watches(server, device):
    host = device(PHONE)
    host.goto(server.url)
    open_levels(host)
    host.get_by_role("link", name="Import a sheet").click()
    host.get_by_label("Paste a sheet").fill(SHEET)
    press(host, "Preview the sheet")
    expect(host.get_by_text("Line 1, “Friday at Ann's”")).to_be_visible()
    assert_accessible(host)
    host.get_by_label("Minutes for levels without a length").fill("20")
    reach(host, "#language").click()
    press(host, "English")
    host.get_by_label("Minutes for levels without a length").press("Enter")
    box(host, "Level 2", "Big blind").fill("150")
    expect(row(host, "Level 2")).to_contain_text("more than doubles")
    press(host, "Use these levels")

    expect(host.get_by_role("cell", name="50 / 150")).to_be_visible()
    press(host, "Start the game")
    expect_link(host, "live")
    guest = device()
    guest.goto(host.url.removesuffix("/admin"))
    expect(guest.locator("#levels")).to_contain_text("50 / 150")
    press(host, "Start the clock")
    expect(host.get_by_role("button", name="Pause")).to_be_visible()

    press(host, "Settings")
    host.get_by_role("dialog").get_by_role("link", name="Edit the levels").click()
    expect(row(host, "Level 2")).to_be_visible()
    expect(row(host, "Level 1")).to_have_count(0)
    assert_accessible(host)
    box(host, "Level 2", "Small blind").fill("75")
    press(host, "Save the levels")
    expect(guest.locator("#levels")).to_contain_text("75 / 150")


def test_rows_move_by_keyboard_on_a_small_phone(server, device):
    page = device(SMALL_PHONE, color_scheme="dark")
    page.goto(f"{server.url}/structure/edit/?start=21:00&end=22:00&addon_chips=0&level_minutes=15")
    second = box(page, "Level 2", "Big blind").input_value()
    page.get_by_label("More for: Level 1").press("Enter")
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    row(page, "Level 1").get_by_role("button", name="Move down").press("Enter")
    expect(row(page, "Level 2").get_by_role("button", name="Move down")).to_be_focused()
    expect(box(page, "Level 1", "Big blind")).to_have_value(second)
    press(row(page, "Level 2"), "Add a break below")
    expect(box(page, "Break after level 2", "Minutes")).to_be_focused()
    # A click fails if the row's ⋯ lies over the box.
    box(page, "Break after level 2", "Minutes").click()


def test_an_export_is_uploaded_again_and_kept_as_a_set_up(server, device, tmp_path):
    page = device()
    page.goto(f"{server.url}/structure/edit/?players=11")
    box(page, "Level 1", "Note").fill("Shuffle up")
    page.locator("#export summary").click()
    with page.expect_download() as download:
        press(page, "Excel (xlsx)")
    download.value.save_as(tmp_path / "sheet.xlsx")
    box(page, "Level 1", "Note").fill("")
    page.locator("#import summary").click()
    page.get_by_label("Or choose a file").set_input_files(tmp_path / "sheet.xlsx")
    press(page, "Use this sheet")
    expect(box(page, "Level 1", "Note")).to_have_value("Shuffle up")
    page.get_by_text("My set-ups").click()
    page.get_by_label("Name of this set-up").fill("Fridays")
    page.keyboard.press("Enter")
    expect(page.get_by_text("The set-up was saved.")).to_be_visible()

    later = page.context.new_page()
    later.goto(server.url)
    reach(later, "#setups-list")
    later.get_by_role("link", name="Fridays").click()
    expect(later.get_by_label("Players", exact=True)).to_have_value("11")
    expect(later.get_by_text("Shuffle up")).to_be_visible()
    expect(later.get_by_label("End by")).to_be_hidden()
    open_fold(later, "ending")
    later.get_by_label("Stop at the end time").check()
    expect(later.get_by_label("End by")).to_be_visible()
    later.get_by_label("Stop at the end time").uncheck()
    later.get_by_role("link", name="Plan them for me instead").click()
    expect(later.get_by_text("Shuffle up")).to_have_count(0)
    expect(later.get_by_label("End by")).to_be_visible()


def test_a_refused_sheet_is_labelled_on_a_small_phone_and_never_lost(server, device):
    page = device(SMALL_PHONE)
    page.goto(f"{server.url}/structure/edit/?import=1")
    page.get_by_label("Paste a sheet").fill("15 30 10\n25 50 15\n150,000 300,000 15 300,000\n7 7 7")
    press(page, "Preview the sheet")
    for number, label in enumerate(["Small blind", "Big blind", "Minutes", "Ante"], start=1):
        page.get_by_label(f"Column {number}").select_option(label=label)
    page.get_by_label("Line 4").press("Space")
    expect(page.get_by_role("heading", name="3 rows were read")).to_be_visible()
    expect(page.get_by_label("Line 4")).to_be_focused()
    assert_no_sideways_scroll(page)
    assert_accessible(page)
    page.get_by_role("button", name="Use this sheet").dblclick(delay=90)
    ante = box(page, "Level 3", "Ante")
    expect(ante).to_have_value("300,000")
    for width in (320, 360, 390):
        page.set_viewport_size({"width": width, "height": 700})
        assert ante.evaluate("box => box.scrollWidth <= box.clientWidth")

    page.context.set_offline(True)
    press(page, "Use these levels")
    expect(page.get_by_text("The server did not answer")).to_be_visible()
    page.context.set_offline(False)
    press(page, "Use these levels")
    ours = page.get_by_role("cell", name="15 / 30")
    expect(ours).to_be_visible()
    page.wait_for_load_state()
    # The planner holds a link back until its plan is up to date.
    choose_from_menu(page, "Guide")
    page.wait_for_url("**/guide/")
    choose_from_menu(page, "Plan your evening")
    expect(ours).to_be_visible()
    page.get_by_role("link", name="Plan them for me instead").click()
    expect(ours).to_have_count(0)
    page.get_by_role("link", name="Use them again").click()
    expect(ours).to_be_visible()


def test_set_ups_survive_a_double_click_and_move_to_another_device(server, device, tmp_path):
    page = device()
    page.goto(f"{server.url}/structure/edit/?import=1")
    released = [{"name": name, "query": "players=7"} for name in ("Ann's", "Bo's")]
    page.evaluate("kept => localStorage['blindup.setups'] = JSON.stringify(kept)", released)
    page.get_by_label("Paste a sheet").fill("15/30 20 min\n25/50 20 min")
    press(page, "Preview the sheet")
    page.get_by_text("My set-ups").click()
    page.get_by_label("Name of this set-up").fill("Sheet")
    press(page, "Save the set-up")
    links = page.locator("#setups-list a")
    expect(links).to_have_count(3)
    page.get_by_role("button", name="Delete").first.dblclick(delay=90)
    expect(links).to_have_text(["Bo's", "Sheet"])
    assert_accessible(page)
    press(page, "Undo")
    with page.expect_download() as download:
        press(page, "Download the set-ups")
    download.value.save_as(tmp_path / "setups.json")

    other = device()
    other.goto(server.url)
    reach(other, "#setups-list")
    wrong = {"name": "game.json", "mimeType": "application/json", "buffer": b'{"setups": [1]}'}
    other.locator("#setups-file").set_input_files(wrong)
    expect(other.get_by_text("This is not a file of set-ups")).to_be_visible()
    other.locator("#setups-file").set_input_files(tmp_path / "setups.json")
    expect(other.locator("#setups-list a")).to_have_text(["Ann's", "Bo's", "Sheet"])
    sheet = other.get_by_role("link", name="Sheet", exact=True)
    assert "start=" not in sheet.get_attribute("href")
    sheet.click()
    expect(other.get_by_role("cell", name="15 / 30")).to_be_visible()
