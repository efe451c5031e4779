"""A host's own computer keeps them safe, with no terminal."""

import re

from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.pages import PHONE, SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.planner import choose_from_menu
from tests.support.screens import expect_link, open_screen, sign_in

DAY = 24 * 3_600


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def as_the_owner(page, server):
    """By the link that the start printed."""
    page.goto(server.url + re.findall(r"/owner/\S+", server.log)[-1])
    choose_from_menu(page, "This computer")


def test_a_secretary_finds_their_club_after_its_database_is_cut_in_half(own_server, device):
    club, secretary, member = RemoteClub(own_server), device(PHONE), device(PHONE)
    club.play(["Ann", "Bo", "Cy"])
    club.sign_in(secretary)
    own_server.stop()
    database = own_server.data_dir / "blindup.sqlite3"
    database.write_bytes(database.read_bytes()[: database.stat().st_size // 2])
    own_server.start()

    news = "Blind Up found its database damaged or empty."
    for page, times_told in ((member, 0), (secretary, 1)):
        page.goto(club.url)
        expect(page.get_by_role("row", name="Ann")).to_be_visible()
        expect(page.get_by_text(news)).to_have_count(times_told)
    expect(secretary.get_by_text("It has gone back to its copy of")).to_be_visible()
    assert_accessible(secretary)
    assert_no_sideways_scroll(secretary)
    follow(secretary, "Got it")
    expect(secretary.get_by_text(news)).to_have_count(0)
    assert secretary.url == club.url

    owner = device()
    as_the_owner(owner, own_server)
    expect(owner.get_by_text("The damaged file is kept for 30 days")).to_be_visible()


def test_the_host_of_a_game_that_came_back_is_told_on_its_screen(own_server, device):
    game = own_server.new_game(names=["Ann", "Bo", "Cy"])
    host = open_screen(device(SMALL_PHONE), game, "admin")
    own_server.stop()
    (own_server.data_dir / "blindup.sqlite3").write_bytes(b"")
    own_server.start()

    news = host.get_by_text("Games lack what was done after that.")
    expect(news).to_be_in_viewport(timeout=40_000)
    expect_link(host, "live")
    assert_accessible(host)
    assert_no_sideways_scroll(host)
    later = open_screen(device(), own_server.new_game(), "admin")
    expect(later.get_by_text("Games lack")).to_have_count(0)
    follow(host, "Got it")
    expect(news).to_have_count(0)


def test_a_fresh_browser_finds_last_months_game_and_replaces_a_lost_key(own_server, device):
    club = RemoteClub(own_server)
    club.play(["Ann", "Bo", "Cy"], name="Halloween")
    own_server.move_time(31 * DAY)

    page = device(PHONE)
    as_the_owner(page, own_server)
    follow(page, "Halloween")
    assert_accessible(page)
    press(page, "Load the game")
    expect_link(page, "live")
    expect(page.get_by_text("Ann").locator("visible=true").first).to_be_visible()

    as_the_owner(page, own_server)
    follow(page, "Replace the key")
    press(page, "Replace the key")
    key = page.locator("#key").inner_text()
    statuses = [
        own_server.request(f"{club.api}/seasons", {"name": "Next"}, one)[0]
        for one in (club.key, key)
    ]
    assert statuses == [403, 201]
    assert len(club.season()["nights"]) == 1


def test_a_restore_reloads_the_screens_that_are_open(own_server, device):
    game, owner, host = own_server.new_game(), device(), device(PHONE)
    as_the_owner(owner, own_server)
    with owner.expect_download() as download:
        follow(owner, "Download everything")
    game.do("rebuy")
    sign_in(host, game)
    host.goto(f"{game.url}/admin")
    expect_link(host, "live")

    follow(owner, "Restore everything")
    owner.get_by_label("A file that you downloaded").set_input_files(download.value.path())
    with host.expect_navigation():
        press(owner, "Restore everything")
    expect(owner.get_by_text("The backup is restored.")).to_be_visible()
    expect_link(host, "live")
    assert game.snapshot()["counters"]["rebuys"] == 0
