"""A season's final, from its rules to its champion."""

from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.floor import choose
from tests.support.pages import SMALL_PHONE, TV, assert_no_sideways_scroll
from tests.support.screens import expect_link, open_screen, press


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def test_a_final_is_set_up_started_and_won(device, server):
    club, host, guest, tv = RemoteClub(server), device(SMALL_PHONE), device(SMALL_PHONE), device()
    night = club.start(["Ann", "Bo", "Cy", "Di"])
    for name in ("Di", "Cy", "Bo"):
        night.do("eliminate", player=name, force=True)
    night.do("finish")
    club.sign_in(host)
    front = host.url
    follow(host, "Season pot")
    host.get_by_label("Amount").fill("270")
    press(host, "Save")
    expect(host.locator("#pot")).to_have_text("€270")

    host.goto(front)
    follow(host, "The final")
    host.get_by_label("Players who qualify").fill("3")
    host.get_by_label("Chips for everyone").fill("10,000")
    host.get_by_label("More for each point").fill("1000")
    press(host, "Save")
    expect(host.locator(".ranking__line")).to_have_text("The top 3 play the final, for €270")

    follow(host, "The final")
    host.get_by_label("Ann", exact=True).fill("15,240")
    host.get_by_role("button", name="Can’t come").nth(1).click()
    expect(host.get_by_label("Di", exact=True)).to_be_visible()
    assert_no_sideways_scroll(host)
    press(host, "Start the final")
    expect_link(host, "live")

    game = host.url.removesuffix("/admin")
    guest.goto(game)
    tv.goto(f"{game}/tv")
    for page, stacks in (
        (host, "#starting-stacks"),
        (guest, "#starting-stacks"),
        (tv, ".arrivals"),
    ):
        expect(page.locator(f"{stacks} bdi")).to_have_text(["Ann", "Cy", "Di"])
        expect(page.locator(f"{stacks} b")).to_have_text(["15,200", "12,000", "11,000"])
    press(host, "Start the clock")
    expect(guest.locator("#starting-stacks")).to_be_hidden()
    for name in ("Ann", "Cy"):
        press(host, "Knock-out")
        choose(host, "Who is out?", name)
        expect(host.locator("#latest-action")).to_contain_text(name)
    with host.expect_response("**/commands"):
        host.get_by_role("button", name="End the game").locator("visible=true").first.click()

    host.goto(front)
    expect(host.locator("#champion b")).to_have_text("Di")
    follow(host, "Season pot")
    expect(host.locator("#pot")).to_have_text("€0")


def test_the_tv_shows_all_of_sixteen_finalists(device, server):
    club = RemoteClub(server, final={"base": 10_000})
    club.play([f"Alexandra Whitfield {number}" for number in range(16)])
    tv = open_screen(device(TV), club.start([], final=True), "tv")
    expect(tv.locator(".arrivals b")).to_have_count(16)
    assert tv.locator(".arrivals").evaluate("list => list.scrollHeight <= list.clientHeight")
    expect(tv.locator(".arrivals b").last).to_be_in_viewport(ratio=1)
