"""From the front page to one clock on a laptop, a phone and a TV."""

from io import BytesIO

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.support.pages import PHONE, TV
from tests.support.screens import expect_link, expect_spoken, instrument, press, shown


def scan(code):
    [found] = zxingcpp.read_barcodes(Image.open(BytesIO(code.screenshot())))
    return found.text


def test_a_new_user_starts_the_default_plan_and_a_level_turns_on_every_screen(device, own_server):
    laptop, phone, tv = screens = [
        instrument(page) for page in (device(), device(PHONE), device(TV))
    ]
    laptop.goto(own_server.url)
    press(laptop, "Start the game")
    expect_link(laptop, "live")

    press(laptop, "Share")
    link = scan(laptop.locator("dialog[open] svg.qr:visible"))
    press(laptop, "Close")
    phone.goto(link)
    tv.goto(f"{link}/tv")
    assert scan(tv.locator("svg.qr:visible")) == link
    press(phone, "Sound off")
    press(tv, "Tap to allow sound")
    for screen in screens:
        expect_link(screen, "live")
        expect(
            screen.get_by_text("Ready to start").or_(screen.locator("#start")).last
        ).to_be_visible()

    said = []

    def all_say(words):
        said.append(words)
        for screen in screens:
            expect_spoken(screen, *said)

    def wind_on_until(seconds_left):
        game = own_server.request(f"/api/games/{link.rpartition('/')[2]}")[1]
        own_server.move_time(game["remaining_ms"] / 1000 - seconds_left)
        for screen in screens:
            screen.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    press(laptop, "Start the clock")
    all_say("Level 1. The blinds are 100 and 200.")
    coming = shown(tv, "next").inner_text().removeprefix("Next ")
    wind_on_until(32)
    all_say("The blinds go up in 30 seconds.")
    wind_on_until(2)
    all_say(f"Level 2. The blinds are {coming.replace('/', 'and')}.")
    for screen in screens:
        expect(shown(screen, "blinds")).to_have_text(coming)
        expect(screen.get_by_role("timer")).to_contain_text("14:")
