"""What a phone asks of the server when it returns, and screens that meet another release."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness.relay import Relay
from tests.support.floor import open_settings
from tests.support.pages import PHONE
from tests.support.phones import claim, hold
from tests.support.screens import expect_link, open_screen, press, shown, sign_in

NAMES = ["Ann", "Bo", "Cy"]


def answer_as_another_release(page, server, files, **options):
    def ask_under_another_digest(route):
        name = route.request.url.split("/", 5)[5]
        route.fulfill(response=route.fetch(url=f"{server.local_url}/assets/another/{name}"))

    page.route(files, ask_under_another_digest, **options)


@pytest.mark.parametrize(
    ("screen", "plays"), [("", False), ("", True), ("/admin", True), ("/tv", False)]
)
def test_a_phone_that_returns_asks_at_most_five_times(device, server, screen, plays):
    game = server.new_game(names=NAMES, phones="ask")
    page = device(PHONE, locale="fr-FR")
    if plays:
        hold(page, game, claim(game, "Ann"))
    if screen == "/admin":
        sign_in(page, game)
    with Relay(server.port) as relay:
        for _visit in range(2):
            page.goto("about:blank")
            relay.asked.clear()
            page.goto(f"http://clock.test:{relay.port}/g/{game.code}{screen}")
            expect_link(page, "live")
            page.wait_for_load_state("networkidle")
        # Only a socket that is slow to open, as on a busy machine, brings a poll.
        asked = [
            path for path in relay.asked if path not in (f"/api/games/{game.code}", "/api/time")
        ]
    assert 2 <= len(asked) <= 5, asked
    assert not [path for path in asked if re.search(r"\.(js|css|svg)", path)]


@pytest.mark.parametrize("name", ["js/floor/own_name.js", "js/floor/picker.js"])
def test_a_screen_left_open_across_an_upgrade_loads_again_when_it_needs_more(device, server, name):
    game = server.new_game()
    guest = open_screen(device(PHONE), game)
    answer_as_another_release(guest, server, f"**/{name}", times=1)
    with guest.expect_navigation():
        game.do("add_names", names=NAMES)
    game.do("draw_seats")
    expect(guest.get_by_role("tab", name="Seats")).to_be_visible()


@pytest.mark.parametrize("unsaved", ["typing", "action"])
def test_the_hosts_screen_loads_again_only_once_that_loses_nothing(device, server, unsaved):
    game, admin = server.new_game(), device()
    admin.clock.install()
    open_screen(admin, game, "admin")
    if unsaved == "typing":
        open_settings(admin, "Game")
        admin.get_by_label("Bonuses given").fill("3")
    else:
        admin.route("**/commands", lambda route: route.abort())
        press(admin, "Rebuy")
        expect(shown(admin, "waiting")).to_contain_text("Not sent yet")
    # Safari on a phone never asks before it leaves a page.
    admin.on("dialog", lambda question: question.accept())
    admin.evaluate("window.isFirstLoad = true")

    answer_as_another_release(admin, server, "**/js/tv/phone.js", times=1)
    with admin.expect_request_finished(lambda request: request.url.endswith("/tv/phone.js")):
        server.request(f"/api/games/{game.code}/screen", {"message": "Pizza"}, game.token)
    for _check in range(2):
        admin.clock.run_for(5_000)
        admin.wait_for_timeout(300)
    assert admin.evaluate("window.isFirstLoad")

    with admin.expect_navigation():
        if unsaved == "typing":
            press(admin, "Save the numbers")
        else:
            press(admin, "Do not send")
    expect(admin.get_by_text("Pizza").first).to_be_visible()


@pytest.mark.parametrize("name", ["js/game/guest.js", "css/game.css"])
def test_a_screen_whose_files_are_asked_of_another_release_loads_again(device, server, name):
    game, guest = server.new_game(), device(PHONE)
    answer_as_another_release(guest, server, f"**/{name}", times=1)
    guest.goto(game.url)
    with guest.expect_navigation():
        pass
    expect_link(guest, "live")
