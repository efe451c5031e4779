"""What the three screens show and say."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    LAPTOP,
    PHONE,
    SMALL_PHONE,
    TV,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.support.screens import (
    expect_spoken,
    find,
    leave,
    level,
    open_screen,
    press,
    shown,
    wait_for,
)

SCREENS = [("admin", LAPTOP), ("admin", SMALL_PHONE), ("guest", SMALL_PHONE), ("tv", TV)]
SCREEN_IDS = ["admin", "admin on a phone", "guest", "tv"]


def test_the_voice_calls_the_night(device, server):
    game = server.new_game(
        rows=[level(100), level(200), {"kind": "break", "minutes": 10}, level(1000, ante=2000)],
        rebuy_minutes=30,
        addon_minutes=30,
    )
    tv = open_screen(device(TV), game, "tv")
    press(tv, "Tap to allow sound")
    expect(tv.get_by_text("Tap to allow sound")).to_be_hidden()
    said = []

    def hear(words):
        said.append(words)
        expect_spoken(tv, *said)

    game.do("resume")
    hear("Level 1. The blinds are 100 and 200.")
    leave(game, 31)
    hear("The blinds go up in 30 seconds.")
    expect(tv.get_by_text("Last 30 seconds")).to_be_visible()
    leave(game, 1)
    hear("Level 2. The blinds are 200 and 400. This is the last level for rebuys.")
    expect(shown(tv, "prompts")).to_contain_text("Last level for rebuys")
    game.do("next")
    hear("Time for a break of 10 minutes. The add-on is available now. Colour up the 100 chips.")
    expect(shown(tv, "prompts")).to_contain_text("Colour up the 100 chips · Race off odd chips")
    game.do("next")
    hear(
        "The break is over. Level 3. The blinds are 1,000 and 2,000. "
        "The big blind ante is 2,000. Rebuys are closed."
    )
    expect(tv.locator('[data-chip="100"]')).to_be_hidden()
    assert tv.evaluate("notes") == 4 * 3 + 1


def test_a_guests_phone_starts_muted_and_remembers_its_sound(device, server):
    game = server.new_game()
    phone = open_screen(device(PHONE), game)
    phone.get_by_role("timer").click()
    game.do("resume")
    expect(shown(phone, "announcement")).to_have_text("Level 1. The blinds are 100 and 200.")
    assert phone.evaluate("[notes, spoken]") == [0, []]

    phone.keyboard.press("m")
    press(phone, "Volume and screen")
    phone.get_by_label("Volume", exact=True).fill("40")
    phone.reload()
    expect(find(phone, "Sound on")).to_be_visible()
    expect(phone.locator("#volume")).to_have_value("40")


def test_each_state_is_named_in_words(device, server):
    game = server.new_game(rows=[level(100), {"kind": "break", "minutes": 10}, level(200)])
    face = open_screen(device(TV), game, "tv").get_by_role("region", name="Clock")
    expect(face.get_by_text("Ready to start")).to_be_visible()
    for commands, word in [
        (["resume", "pause"], "Paused"),
        (["resume", "next"], "Break"),
        (["next", "next"], "Overtime"),
    ]:
        for command in commands:
            game.do(command)
        expect(face.get_by_text(word, exact=True)).to_be_visible()
        assert_accessible(face.page)
    expect(face.locator(".badge:visible")).to_have_count(1)


@pytest.mark.parametrize(("screen", "size"), SCREENS, ids=SCREEN_IDS)
def test_large_figures_and_a_long_name_fit(device, server, screen, size):
    rows = [level(1_000_000, minutes=120, ante=2_000_000), level(2_000_000)]
    game = server.new_game(name="<b>" + "W" * 57, rows=rows, players=2000, stack=10_000_000)
    game.do("resume")
    page = open_screen(device(size), game, screen)
    expect(shown(page, "blinds")).to_have_text("1,000,000 / 2,000,000")
    expect(page.get_by_role("heading", level=1)).to_contain_text("<b>W")
    assert_no_sideways_scroll(page)
    clipped = (
        "(all) => all.filter((el) => el.scrollWidth > el.clientWidth).map((el) => el.innerText)"
    )
    assert page.locator("[data-fit], .button").evaluate_all(clipped) == []


@pytest.mark.parametrize(("screen", "size"), SCREENS, ids=SCREEN_IDS)
def test_the_results_are_accessible(device, server, screen, size):
    game = server.new_game()
    game.do("finish", force=True)
    page = open_screen(device(size), game, screen)
    expect(page.get_by_role("heading", name="Results")).to_be_visible()
    # Where nothing lies half under the Undo bar, which axe would take for too small a target.
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_the_tv_has_room_for_nine_prizes(device, server):
    game = server.new_game(players=9, places=9, buy_in=100)
    for _player in range(8):
        game.do("eliminate")
    game.do("finish")
    places = open_screen(device(TV), game, "tv").locator("#results tbody tr")
    expect(places).to_have_count(9)
    expect(places.last).to_be_in_viewport(ratio=0.95)


def test_the_tv_turns_through_more_places_than_fit(device, server):
    game = server.new_game(players=14, places=14, buy_in=100)
    for _player in range(13):
        game.do("eliminate")
    game.do("finish")
    page = device(TV)
    page.clock.install()
    places = open_screen(page, game, "tv").locator("#results tbody tr")

    def shows_after_a_turn(place):
        page.clock.run_for(10_000)
        return place.evaluate("""(line) => {
          const { x, y, width, height } = line.getBoundingClientRect();
          return line.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }""")

    wait_for(page, lambda: shows_after_a_turn(places.last), "the last place shows")
    wait_for(page, lambda: shows_after_a_turn(places.first), "the winner is back")


def test_the_tv_hides_its_controls_and_cursor_when_idle(device, server):
    game = server.new_game()
    tv = open_screen(device(TV), game, "tv")
    expect(tv.locator(".remote")).to_have_css("opacity", "0")
    expect(tv.get_by_role("timer")).to_have_css("cursor", "none")
    expect(tv.get_by_text(game.code, exact=True)).to_be_in_viewport(ratio=1)
    tv.mouse.move(50, 50)
    expect(tv.locator(".remote")).to_have_css("opacity", "1")

    tv.keyboard.press("f")
    wait_for(tv, lambda: tv.evaluate("Boolean(document.fullscreenElement)"), "it fills the screen")


def test_times_of_day_are_in_the_devices_zone(device, server):
    game = server.new_game(start="20:00", end="23:30", tz="UTC")
    phone = open_screen(device(PHONE, timezone_id="Asia/Tokyo"), game)
    expect(shown(phone, "planned-end")).to_contain_text("08:30")


def test_a_length_has_its_units_and_a_time_on_another_day_has_its_date(device, server):
    day = datetime.now(UTC) + timedelta(days=7)
    game = server.new_game(start="19:30", end="23:30", tz="UTC", date=f"{day:%Y-%m-%d}")
    phone = open_screen(device(PHONE, timezone_id="UTC"), game)
    expect(shown(phone, "until-break")).to_have_text("1 h 30 min")
    expect(shown(phone, "planned-end")).to_have_text(f"23:30 ({day:%a}, {day.day} {day:%b})")


@pytest.mark.parametrize(("screen", "size"), [("guest", PHONE), ("tv", TV)], ids=["guest", "tv"])
def test_the_way_to_the_admins_screen_is_at_hand(device, server, screen, size):
    page = open_screen(device(size), server.new_game(), screen)
    page.mouse.move(50, 50)
    if screen == "guest":
        press(page, "More")
    page.get_by_role("link", name="Open as admin").click()
    expect(page.get_by_label("Admin code")).to_be_visible()


@pytest.mark.parametrize("size", [TV, LAPTOP, PHONE], ids=str)
def test_the_tvs_controls_leave_the_call_for_a_tap_clear(device, server, size):
    tv = open_screen(device(size, locale="de-DE"), server.new_game(), "tv")
    remote, tap = (tv.locator(part).bounding_box() for part in (".remote", ".tap"))
    assert remote["y"] + remote["height"] < tap["y"]


def test_the_wake_lock_is_taken_again_on_return(device, server):
    game = server.new_game()
    page = device()
    page.add_init_script("""
      window.locks = [];
      navigator.wakeLock.request = async () => locks[locks.push(new EventTarget()) - 1];
    """)
    page.goto(f"{server.local_url}/g/{game.code}")
    page.evaluate("locks[0].dispatchEvent(new Event('release'))")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks.length") == 2
    expect(page.get_by_text("This screen may go to sleep")).to_be_hidden()


def test_without_a_wake_lock_a_video_plays_and_the_page_says_so_until_the_start(device, server):
    phone = device(PHONE)
    # The first frame waits for no timer, since the page counts as loading until it comes.
    phone.add_init_script("window.setInterval = () => 0")
    game = server.new_game()
    open_screen(phone, game)
    expect(phone.get_by_text("This screen may go to sleep")).to_be_visible()
    game.do("resume")
    expect(phone.get_by_text("This screen may go to sleep")).to_be_hidden()
    playing = "(video) => !video.paused && video.videoWidth > 0"
    wait_for(phone, lambda: phone.locator("video").evaluate(playing), "the video plays")


def test_a_guest_can_work_out_a_deal_but_not_record_it(device, server):
    game = server.new_game(players=3, places=2)
    phone = open_screen(device(PHONE), game)
    press(phone, "Split the prizes")
    calculator = phone.frame_locator("iframe")
    expect(calculator.locator('input[name="stack"]')).to_have_count(3)
    expect(calculator.get_by_role("button", name=re.compile("Record"))).to_have_count(0)
    calculator.locator('input[name="stack"]').first.press("Escape")
    expect(phone.locator("dialog[open]")).to_have_count(0)


def test_a_guests_first_load_is_at_most_60_kb(device, server):
    phone = open_screen(device(PHONE), server.new_game(names=["Ann", "Bo"], phones="ask"))
    sizes = phone.evaluate("performance.getEntries().map((entry) => entry.encodedBodySize || 0)")
    assert 20_000 < sum(sizes) <= 60_000
