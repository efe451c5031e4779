from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.test_old_tvs import OF_2019
from tests.support.pages import PHONE, TV
from tests.support.screens import expect_link, press

WEEK = 7 * 24 * 3600


def start_a_game(host, server, name):
    now = datetime.now(UTC) + timedelta(seconds=server.seconds_ahead)
    times = f"date={now:%Y-%m-%d}&start={now:%H:%M}&end={now + timedelta(hours=5):%H:%M}&tz=UTC"
    host.goto(f"{server.url}/start/?name={name}&{times}")
    host.locator("main form .button--primary").click()
    expect_link(host, "live")
    return host.url.split("/")[-2]


def test_a_tv_is_connected_once_and_finds_next_weeks_game_by_itself(own_server, device):
    host, tv, stranger = device(PHONE), device(TV), device(TV)
    tv.add_init_script(OF_2019)
    tonight = start_a_game(host, own_server, "Tonight")
    tv.goto(f"{own_server.url}/tv")
    stranger.goto(f"{own_server.url}/tv")

    press(host, "Connect a TV")
    dialog = host.locator("#connect-tv")
    dialog.get_by_label("The code on the TV").fill("ZZZZZ")
    press(dialog, "Connect")
    expect(dialog).to_contain_text("No TV is showing this code")
    dialog.get_by_label("The code on the TV").fill(tv.locator(".pairing__code").inner_text())
    press(dialog, "Connect")
    expect(dialog).to_contain_text("Set to this game")
    expect(tv.get_by_role("heading", name="Tonight")).to_be_visible()
    expect_link(tv, "live")

    own_server.stop()
    own_server.seconds_ahead += WEEK
    own_server.start()
    expect(tv.get_by_role("heading", name="Waiting for the next game")).to_be_visible()
    next_week = start_a_game(host, own_server, "Later")
    expect(tv.get_by_role("heading", name="Later")).to_be_visible()
    assert tv.url == f"{own_server.url}/tv"

    press(host, "Connect a TV")
    press(dialog, "Disconnect")
    for unpaired in (tv, stranger):
        expect(unpaired.get_by_role("heading", name="Connect this TV")).to_be_visible()
    told = stranger.content() + stranger.evaluate("fetch('/api/tv').then((one) => one.text())")
    assert not [word for word in (tonight, next_week, "Tonight", "Later") if word in told]


def test_the_checklist_says_when_a_false_start_still_has_the_tv(server, device):
    host, tv = device(PHONE), device(TV)
    start_a_game(host, server, "Trial")
    tv.goto(f"{server.url}/tv")
    press(host, "Connect a TV")
    dialog = host.locator("#connect-tv")
    dialog.get_by_label("The code on the TV").fill(tv.locator(".pairing__code").inner_text())
    press(dialog, "Connect")
    expect(dialog).to_contain_text("Set to this game")
    press(dialog, "Close")
    warning = host.get_by_role("listitem").filter(has_text="The TV is not on this game.")
    expect(warning).to_be_hidden()
    press(host, "Start the clock")
    expect(host.get_by_role("timer")).to_be_visible()

    start_a_game(host, server, "Tonight")
    press(warning, "Change")
    press(dialog, "Show this game")
    expect(tv.get_by_role("heading", name="Tonight")).to_be_visible()
    press(dialog, "Close")
    expect(warning).to_be_hidden()
