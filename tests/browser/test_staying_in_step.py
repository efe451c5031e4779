"""Whatever happens to a device, its network or the server, the clock stays right."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, TV
from tests.support.screens import (
    COME_BACK,
    expect_in_step,
    expect_link,
    expect_spoken,
    leave,
    open_screen,
    press,
    shown,
)


@pytest.fixture
def game(server):
    running = server.new_game()
    running.do("resume")
    return running


def test_screens_agree_when_a_devices_clock_is_ten_minutes_wrong(device, game):
    expect_in_step(open_screen(device(TV), game, "tv"), game)
    phone = open_screen(device(PHONE), game, seconds_wrong=600)
    expect_in_step(phone, game)

    phone.reload()
    expect_in_step(phone, game)

    for seconds in (-600, 1200):
        phone.evaluate(f"wallAhead = {seconds * 1000}")
        expect_in_step(phone, game)


def test_a_phone_that_slept_is_right_and_replays_nothing(device, own_server):
    game = own_server.new_game()
    game.do("resume")
    phone = open_screen(device(PHONE), game)
    press(phone, "Sound off")

    # Asleep and out of reach, so only the device's wall clock can tell how long it has been.
    phone.context.set_offline(True)
    expect_link(phone, "offline")
    own_server.move_time(40 * 60)
    phone.evaluate(f"wallAhead = {40 * 60_000}; {COME_BACK}")
    expect(shown(phone, "level")).to_contain_text("Level 3")
    expect_in_step(phone, game)

    phone.context.set_offline(False)
    expect_link(phone, "live")
    game.do("next")
    expect(shown(phone, "level")).to_contain_text("Level 4")
    coming = game.snapshot()["rows"][3]
    expect_spoken(phone, f"Level 4. The blinds are {coming['small']:,} and {coming['big']:,}.")

    # A hidden tab whose timers and socket both missed the time going by.
    own_server.move_time(20 * 60)
    phone.evaluate(COME_BACK)
    expect_in_step(phone, game)


def test_an_offline_screen_says_so_counts_on_and_catches_up(device, game):
    tv = open_screen(device(TV), game, "tv")
    tv.context.set_offline(True)
    expect(tv.get_by_text("Offline. The clock is still counting")).to_be_visible()
    game.do("next")
    game.do("eliminate")

    tv.context.set_offline(False)
    expect(shown(tv, "players")).to_have_text("7 / 8")
    expect(shown(tv, "offline")).to_be_empty()
    expect_in_step(tv, game)

    for kind, words in [("pause", "Paused"), ("finish", "The game ended at")]:
        game.do(kind)
        expect(tv.get_by_text(words)).to_be_visible()
        tv.context.set_offline(True)
        expect(shown(tv, "offline")).to_have_text("Offline. This screen will reconnect by itself.")
        tv.context.set_offline(False)
        expect_link(tv, "live")


def test_an_undo_given_offline_takes_back_what_was_given_before_it(device, game):
    game.do("eliminate")
    admin = open_screen(device(), game, "admin")
    expect(admin.locator("#latest-action")).to_contain_text("Knock-out")
    admin.context.set_offline(True)
    press(admin, "Rebuy")
    press(admin, "A player who is out")
    expect(admin.locator("#latest-action")).to_have_text("Rebuy")
    press(admin, "Undo")
    expect(admin.get_by_text("Not sent yet: Rebuy, Undo of Rebuy.")).to_be_visible()
    expect(admin.locator("#latest-action")).to_contain_text("Knock-out")

    admin.context.set_offline(False)
    expect(admin.get_by_text("Not sent yet")).to_be_hidden()
    counters = game.snapshot()["counters"]
    assert (counters["rebuys"], counters["players_left"]) == (0, 7)


def test_a_screen_puts_the_changes_of_players_and_seats_together(device, server):
    game = server.new_game(names=[f"Player {number}" for number in range(12)])
    drawn = game.do("draw_seats", table_size=4)["players"]
    # Whatever the draw, no table is emptied.
    losers = [one["id"] for one in sorted(drawn, key=lambda one: one["seat"])[:5]]
    phone = open_screen(device(PHONE), game)
    for kind, fields in [
        *(("eliminate", {"player": player}) for player in losers),
        ("enter", {"name": "Late", "force": True}),
        ("break_table", {}),
        ("remove", {"player": 13, "force": True}),
        ("undo", {}),
    ]:
        wanted = game.do(kind, **fields)
        held = wait_for_version(phone, wanted["version"])
        assert (held["players"], held["seating"]) == (wanted["players"], wanted["seating"])


def wait_for_version(page, version):
    return page.evaluate(
        """async (version) => {
          const { onTick } = await import(document.querySelector("[href$='/store.js']").href);
          return new Promise((got) => onTick(({ game }) => game.version === version && got(game)));
        }""",
        version,
    )


def test_a_screen_polls_where_websockets_are_blocked(device, game):
    phone = device(PHONE)
    phone.add_init_script("delete window.AbortController")  # As on the TVs of 2019.
    phone.route_web_socket("**/ws/**", lambda socket: None)
    open_screen(phone, game, seconds_wrong=-600, link="polling")
    game.do("next")
    expect(shown(phone, "level")).to_contain_text("Level 2")
    expect_in_step(phone, game)


def test_a_socket_that_falls_silent_is_replaced(device, game):
    phone = device(PHONE)
    phone.clock.install()
    phone.add_init_script("""
      window.sockets = [];
      window.WebSocket = class extends WebSocket {
        constructor(url) { super(url); sockets.push(this); }
      };
    """)
    phone.goto(game.url)
    expect_link(phone, "live")
    phone.evaluate("sockets.forEach((socket) => (socket.onmessage = null))")
    game.do("eliminate")

    phone.clock.fast_forward(30_000)
    expect(shown(phone, "players")).to_have_text("7 / 8")
    expect_link(phone, "live")
    assert phone.evaluate("sockets.length") > 1


def test_the_clock_survives_a_killed_server(device, own_server):
    game = own_server.new_game()
    admin = open_screen(device(), game, "admin")
    leave(game, 3)
    game.do("resume")
    expect(shown(admin, "play")).to_have_text("Pause")
    own_server.kill()

    expect_link(admin, "offline")
    expect(shown(admin, "level")).to_contain_text("Level 2")
    press(admin, "Rebuy")
    expect(admin.get_by_text("Not sent yet: Rebuy.")).to_be_visible()

    own_server.start()
    expect(shown(admin, "rebuys")).to_have_text("1")
    expect_link(admin, "live")
    expect_in_step(admin, game)


def test_a_command_whose_answer_was_lost_counts_once(device, game):
    admin = device()
    admin.route_web_socket("**/ws/**", lambda socket: None)
    open_screen(admin, game, "admin", link="polling")

    def lose_the_answer(route):
        if route.request.method == "POST":
            path = f"/api/games/{game.code}/commands"
            game.server.request(path, route.request.post_data_json, game.token)
        route.abort()

    admin.route("**/api/**", lose_the_answer)
    press(admin, "Rebuy")
    expect(admin.get_by_text("Not sent yet: Rebuy.")).to_be_visible()

    admin.route("**/commands", lambda route: route.continue_())
    press(admin, "Try again")
    expect(shown(admin, "rebuys")).to_have_text("1")
    expect(admin.get_by_text("Not sent yet")).to_be_hidden()
    assert game.snapshot()["counters"]["rebuys"] == 1


def test_an_open_screen_is_told_when_its_game_has_expired(device, own_server):
    phone = open_screen(device(PHONE), own_server.new_game())
    own_server.move_time(8 * 24 * 3600)
    phone.evaluate(COME_BACK)
    expect(phone.get_by_role("heading", name="This game is gone")).to_be_visible()
    expect(phone.get_by_role("timer")).to_be_hidden()


@pytest.mark.parametrize("scripts", ["off", "too old"])
def test_a_browser_that_cannot_run_the_clock_reloads_it(device, game, scripts):
    tv = device(TV, java_script_enabled=scripts != "off")
    tv.route("**/game/tv.js", lambda route: route.abort())
    tv.goto(f"{game.url}/tv")
    expect(tv.get_by_role("timer")).to_contain_text(":")
    game.do("next")
    expect(shown(tv, "level")).to_contain_text("Level 2")
