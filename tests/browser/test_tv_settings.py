from playwright.sync_api import expect

from tests.browser.test_tv import set_screen
from tests.clock.views.tv.conftest import upload
from tests.support.pages import PHONE, PHONE_ON_ITS_SIDE, TV
from tests.support.screens import expect_spoken, open_screen, press, shown, sign_in, tonight

MESSAGE = "<b>Pizza</b> is here"


def test_a_message_and_a_called_clock_reach_every_screen(device, server):
    game = tonight(server)
    game.do("resume")
    guest, fetched = device(PHONE), []
    guest.on("request", lambda request: fetched.append(request.url))
    open_screen(guest, game)
    tv, admin = open_screen(device(TV), game, "tv"), open_screen(device(PHONE), game, "admin")
    overlay = open_screen(device(TV), game, "overlay")
    tv.locator(".tap").click()
    assert [url for url in fetched if "/js/tv/" in url] == []

    press(admin, "Show on the TV")
    admin.get_by_label("Message", exact=True).fill("W" * 201)
    press(admin, "Show the message")
    expect(admin.get_by_text("There is room for 200.")).to_be_visible()
    admin.get_by_label("Message", exact=True).fill(MESSAGE)
    press(admin, "Show the message")
    for page in (tv, guest, admin):
        expect(page.locator("#message")).to_have_text(MESSAGE)
        expect(page.locator("#message")).to_be_in_viewport()
    guest.set_viewport_size(PHONE_ON_ITS_SIDE)
    expect(guest.locator("#message")).to_be_in_viewport(ratio=1)
    expect_spoken(tv, " b Pizza /b  is here")
    assert tv.evaluate("notes") == 1

    press(admin, "Show on the TV")
    press(admin, "30 seconds")
    for page in (tv, guest, admin, overlay):
        expect(page.get_by_text("Clock called")).to_be_in_viewport()
    expect_spoken(tv, " b Pizza /b  is here", "The clock has been called. Seconds to act: 30")

    set_screen(game, message="", countdown_seconds=0, rules="No phones at the table")
    for page in (tv, guest, admin):
        expect(page.locator("#notices")).to_be_hidden()
    guest.get_by_text("House rules").click()
    expect(guest.get_by_text("No phones at the table")).to_be_visible()


def test_a_countdown_and_a_message_run_out_with_no_word_from_the_server(device, server):
    game = tonight(server)
    set_screen(game, message="Pizza", message_minutes=1, countdown_seconds=60)
    tv = device(TV)
    tv.clock.install()
    open_screen(tv, game, "tv")
    tv.context.set_offline(True)
    tv.clock.run_for(1_000 * int(shown(tv, "to-act").inner_text()))
    expect(tv.locator("#call")).to_have_text("Time is up 0", use_inner_text=True)
    tv.clock.run_for(6_000)
    expect(tv.locator("#notices")).to_be_hidden()


def test_the_host_tries_a_look_on_a_phone_before_the_room_sees_it(device, server, tmp_path):
    game = tonight(server)
    game.do("resume")
    page = device(PHONE)
    sign_in(page, game)
    page.goto(f"{game.url}/admin/screen")
    preview = page.frame_locator("#preview")

    page.get_by_label("Light, for a projector").check()
    expect(preview.locator("body")).to_have_css("background-color", "rgb(246, 245, 240)")
    assert game.snapshot()["screen"]["theme"] == "dark"
    press(page, "Save the colours")
    expect(page.get_by_text("Saved.")).to_be_visible()

    page.get_by_text("Panels", exact=True).click()
    page.get_by_label("Players and chips").uncheck()
    page.get_by_label("Coming levels").check()
    prizes = page.get_by_role("listitem").filter(has_text="Prizes")
    prizes.get_by_role("button", name="Move down").press("Enter")
    expect(preview.get_by_text("Coming levels")).to_be_visible()
    press(page, "Save the panels")

    page.get_by_text("Logo and sponsors").click()
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": upload("red").read()}
    with (huge := tmp_path / "huge.png").open("wb") as file:
        file.truncate(11 * 2**20)
    page.get_by_label("Logo", exact=True).set_input_files(huge)
    press(page, "Add the pictures")
    expect(page.locator("#id_logo_error")).to_contain_text("more than 10 MB")
    page.get_by_label("Logo", exact=True).set_input_files(logo)
    press(page, "Add the pictures")
    expect(preview.get_by_alt_text("Logo")).to_be_visible()
    screen = game.snapshot()["screen"]
    assert screen["theme"] == "light"
    assert screen["panels"] == ["standings", "prizes", "leaders", "levels"]


def test_the_overlay_is_a_strip_on_a_clear_page(device, server):
    game = tonight(server)
    set_screen(game, theme="light")
    page = open_screen(device(TV), game, "overlay")
    game.do("eliminate")
    game.do("next")
    expect(shown(page, "players")).to_have_text("7 / 8")
    for key in ("level", "time", "blinds", "players"):
        expect(shown(page, key)).to_be_in_viewport(ratio=1)
    expect(shown(page, "level")).to_contain_text("Level 2")
    for whole in ("html", "body"):
        expect(page.locator(whole)).to_have_css("background-color", "rgba(0, 0, 0, 0)")
    assert page.locator("#screen").bounding_box()["height"] < TV["height"] / 8
