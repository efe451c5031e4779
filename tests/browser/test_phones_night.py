"""A night that the players run from their own phones."""

import re

from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.floor import choose, expect_last_action, open_settings, phone, tab, taps
from tests.support.pages import TV
from tests.support.phones import (
    ask_api,
    ask_for,
    card,
    check_in,
    count,
    expect_figure,
    helper_phone,
    night,
    noticed,
    token_in,
)
from tests.support.screens import open_screen, press, shown, tonight

NAMES = ["Elif", "Hugo", "Ana", "Ben"]


def add_helper(device, game, host):
    open_settings(host, "Phones")
    host.get_by_label("Helper’s name").fill("Mia")
    press(host, "Make their link")
    link = host.get_by_role("dialog", name="Link for Mia")
    expect(link.get_by_role("img", name="QR code")).to_be_visible()
    address = shown(link, "pass-link").inner_text()
    press(link, "Close")
    press(host.locator("#settings"), "Close")
    return helper_phone(device, game, address)


def count_by_colour(page, many):
    press(night(page), "Count")
    page.get_by_text("Count by colour").click()
    for value, chips in many.items():
        page.locator("#stack").get_by_label(value, exact=True).fill(str(chips))
    press(page, "Save the count")


def offer_by_icm(host):
    press(host, "Split the prizes")
    host.frame_locator("#deal iframe").locator("#record_icm_button").click()
    press(host, "Put it to the vote")


def test_a_night_runs_from_no_names_to_a_voted_deal(server, device):
    terms = {"players": 4, "stack": 10_000, "buy_in": 20, "bounty": 2, "currency": "EUR"}
    game = tonight(server, phones="ask", places=2, addon_chips=0, **terms)
    host, tv = phone(device, game, "admin"), open_screen(device(TV), game, "tv")
    mia = add_helper(device, game, host)

    elif_, hugo, ana, ben = (check_in(device, game, name) for name in NAMES)
    expect(night(ben)).to_contain_text("Waiting for the host")
    press(card(host, "4 players want to check in"), "Yes to all")
    expect(night(ben).get_by_role("heading")).to_have_text("Ben")
    assert [player["name"] for player in game.snapshot()["players"]] == NAMES
    tab(mia, "Seats")
    press(mia, "Draw seats")
    press(mia, "Draw")
    expect(night(elif_)).to_contain_text("Table 1, seat")
    press(host, "Start the clock")
    expect(tv.locator("#screen")).to_have_attribute("data-status", "running")
    taps(host)

    ask_for(elif_, re.compile("^Rebuy"), "Rebuy")
    choose(elif_, "Who won the bounty?", "Hugo")
    expect(night(elif_)).to_contain_text("Rebuy Waiting for the host")
    rebuy = card(host, "Elif wants a rebuy")
    expect(rebuy).to_contain_text(re.compile("Table 1 · just now.*Hugo took the chips", re.S))
    press(rebuy, "Yes")
    expect(night(elif_)).to_contain_text("Rebuy Done")
    expect(shown(tv, "rebuys")).to_have_text("1")
    expect_figure(hugo, "Won", "€2")

    ask_for(ben, "I’m out")
    choose(ben, "Who won the bounty?", "Ana")
    card(host, "Ben is out")
    press(card(mia, "Ben is out"), "Yes")
    expect(night(ben)).to_contain_text("Place 4")
    expect(host.locator("#request")).to_be_hidden()
    expect_last_action(host, "by Mia")

    count(hugo, 25_000)
    count(ana, 9_000)
    count_by_colour(elif_, {"1,000": 15, "500": 2})
    big_blind = game.snapshot()["rows"][0]["big"]
    expect_figure(elif_, "Stack", "16,000", f"{16_000 // big_blind} BB")
    leaders = ben.get_by_role("region", name="Chip leaders")
    expect(leaders.get_by_role("listitem")).to_have_text(["Hugo25,000", "Elif16,000", "Ana9,000"])
    expect(tv.locator("#screen")).to_contain_text("3 / 4")
    expect(leaders).to_contain_text("counted just now")
    expect(host.locator("#leaders li")).to_have_count(3)

    offer_by_icm(host)
    expect(ben.get_by_text("A deal is on offer. 0 of 3 have answered.")).to_be_visible()
    expect(tv.get_by_text("A deal is on offer.")).to_be_visible()
    offer = game.snapshot()["offer"]
    for page, amount in zip((elif_, hugo, ana), offer["amounts"], strict=True):
        vote = noticed(page.get_by_role("dialog", name="The deal gives you"))
        expect(vote.get_by_role("heading")).to_contain_text(f"€{amount.removesuffix('.00')}")
        expect(vote).to_contain_text("by ICM")
        expect(vote.get_by_role("listitem").first).to_contain_text("25,000")
        press(vote, "Agree")
    for page in (host, elif_, ben):
        expect(
            page.get_by_text("The players agreed a deal.").locator("visible=true")
        ).to_be_visible()
    assert game.snapshot()["deal"]["amounts"] == offer["amounts"]
    # Yes to the rebuy; then More, the calculator and the vote. The tap inside it is not counted.
    assert taps(host) == 4


def test_a_member_types_their_name_and_sees_their_season(server, device):
    club = RemoteClub(server)
    club.play(NAMES)
    game = club.start(["Elif", "Hugo"], players=4, phones="trust")
    page = phone(device, game, "guest")
    press(page, "Check in")
    expect(page.locator("#check-in-free button")).to_have_text(["Elif", "Hugo"])
    page.get_by_label("Your name").fill("ana")
    press(page, "That’s me")
    expect(night(page).get_by_role("heading")).to_have_text("Ana")

    season = night(page).locator("dl > div", has_text="Season").first
    expect(season.locator("dd")).to_have_text(["3rd", re.compile(r"[\d.]+ behind")])
    points = float(ask_api(game, "me", token=token_in(page))["season"]["next_place_worth"])
    assert points > 0
    expect(night(page)).to_contain_text(f"The next place is worth {points:g} point")
