"""From the bubble, hand for hand, to the money and the final table."""

from playwright.sync_api import expect

from tests.support.floor import choose, names_at, phone, tab
from tests.support.pages import SMALL_PHONE, TV, assert_accessible, assert_no_sideways_scroll
from tests.support.screens import (
    expect_link,
    expect_spoken,
    let_time_pass,
    level,
    open_screen,
    press,
    shown,
    tonight,
    wait_for,
)

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
BUBBLE = "We are on the bubble."


def expect_hand(pages, number, time):
    for page in pages:
        expect(shown(page, "hand")).to_have_text(f"Hand for hand: hand {number}")
        expect(shown(page, "time")).to_have_text(time)


def test_two_tables_play_hand_for_hand_to_the_money(own_server, device):
    game = tonight(own_server, names=NAMES, players=7, buy_in=100, rebuys="none")
    game.do("set_prizes", places=5)
    game.do(
        "set_rows", rows=[level(100, 3), level(200, 3), {"kind": "break", "minutes": 5}, level(300)]
    )
    game.do("draw_seats", table_size=4)
    game.do("resume")
    admin, guest = (phone(device, game, one, SMALL_PHONE) for one in ("admin", "guest"))
    tv = open_screen(device(TV), game, "tv")
    screens = (admin, guest, tv)
    expect(tv.get_by_text("On the bubble")).to_be_hidden()
    expect(admin.get_by_role("button", name="Hand for hand")).to_be_hidden()

    game.do("eliminate", player=names_at(game, 1)[0])
    for page in screens:
        expect(page.get_by_text("On the bubble", exact=True)).to_be_visible()
    expect_spoken(tv, BUBBLE)
    game.do("undo")
    tv.reload()
    expect_link(tv, "live")
    game.do("eliminate", player=names_at(game, 1)[0])

    admin.get_by_role("button", name="Hand for hand", exact=True).click()
    expect(shown(tv, "hand")).to_be_visible()
    game.do("previous")
    expect_hand(screens, 1, "03:00")
    press(admin, "Next hand")
    expect_hand(screens, 2, "01:00")
    assert_accessible(admin)
    assert_no_sideways_scroll(admin)
    game.do("next_hand")
    expect_hand(screens, 3, "02:00")
    expect_spoken(tv, "Level 2. The blinds are 200 and 400.")
    game.do("next_hand")
    expect(admin.get_by_role("button", name="Pause")).to_be_visible()
    let_time_pass(own_server, 6 * 60, *screens)
    expect_hand(screens, 4, "15:00")

    press(admin, "Note for staff")
    admin.locator("#note-text").fill("Table 2 <b>warned</b>")
    press(admin, "Add to the Log")
    tab(admin, "Log")
    expect(admin.locator("#log")).to_contain_text("Table 2 <b>warned</b>")

    first, second = names_at(game, 1)[0], names_at(game, 2)[0]
    press(admin, "Knock-out")
    choose(admin, "Who is out?", first)
    game.do("eliminate", player=second)
    expect(shown(tv, "players")).to_have_text("4 / 7")
    places = {one["name"]: one["place"] for one in game.snapshot()["players"]}
    assert places[first] == places[second] == 5
    wait_for(tv, lambda: "The break is over" in str(tv.evaluate("spoken")), "level 3 is called")
    tv.evaluate("spoken.length = 0")
    press(admin, "Next hand")
    expect_spoken(tv, "We are in the money.")
    expect(shown(guest, "hand")).to_be_hidden()
    game.do("break_table")
    seats = "Players are changing seats. Please look at the screen."
    expect_spoken(tv, "We are in the money.", "This is the final table.", seats)
