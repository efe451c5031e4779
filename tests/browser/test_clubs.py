"""A secretary's first night, from no club to standings that outlive the game."""

import json

from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.floor import choose
from tests.support.pages import PHONE, SMALL_PHONE, assert_no_sideways_scroll
from tests.support.screens import expect_link, press
from tests.support.server import ADMIN_CODE

HISTORY = """Date,Player,Place
2020-01-02,Ann,1
2020-01-02,Bo,2
2020-01-02,Cy,3
2020-01-09,Bo,1
2020-01-09,Ann,2
2020-01-09,Di,3
2020-01-09,Cy,4
"""
TWO_MONTHS = 60 * 24 * 3_600


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def expect_table(page, **points):
    expect(page.locator("#standings tbody th")).to_have_text(list(points))
    expect(page.locator("#standings .ranking__points")).to_have_text(
        list(map(str, points.values()))
    )


def test_from_a_new_club_to_standings_that_survive_the_purge(device, own_server):
    laptop, phone = device(), device(PHONE, has_touch=True, is_mobile=True)
    laptop.goto(own_server.url)
    follow(laptop, "Club")
    laptop.get_by_label("Name of the club").fill("Thursday Club")
    press(laptop, "Create the club")
    key = laptop.locator("#key").inner_text()
    expect(laptop.locator("#language")).to_have_attribute("hidden", "")
    follow(laptop, "I have kept the key")
    address = laptop.url

    follow(laptop, "Bring in a history")
    history = {"name": "results.csv", "mimeType": "text/csv", "buffer": HISTORY.encode()}
    laptop.locator("input[type=file]").set_input_files(history)
    press(laptop, "Show the preview")
    press(laptop, "Bring in 2 nights")
    follow(laptop, "Standings")
    expect_table(laptop, Ann=6, Bo=6, Cy=2, Di=2)

    phone.goto(address)
    phone.locator("#site-menu summary").tap()
    follow(phone, "Secretary")
    phone.get_by_label("Secretary’s key").fill(key.lower())
    press(phone, "Sign in")
    follow(phone, "Tonight’s game")
    expect(phone.get_by_label("Season")).to_have_value("0")
    phone.get_by_label("Season").select_option(label="2020")
    for name in ("Ann", "Bo", "Di"):
        phone.get_by_label(name, exact=True).tap()
    phone.get_by_label("Newcomers").fill("Eve")
    expect(phone.locator("#ticked")).to_have_text("Ticked: 3")
    press(phone, "Start")
    expect_link(phone, "live")
    game = phone.url.removesuffix("/admin")
    press(phone, "Start the clock")
    for name in ("Ann", "Eve", "Bo"):
        press(phone, "Knock-out")
        choose(phone, "Who is out?", name)
        expect(phone.locator("#latest-action")).to_contain_text(name)
    with phone.expect_response("**/commands"):
        phone.get_by_role("button", name="End the game").locator("visible=true").first.click()

    phone.goto(f"{game}/results")
    follow(phone, "The club’s standings")
    after = {"Bo": 9, "Ann": 7, "Di": 6, "Cy": 2, "Eve": 2}
    expect_table(phone, **after)
    expect(phone.locator("#standings tbody tr").nth(1)).to_contain_text("▼")
    assert_no_sideways_scroll(phone)

    own_server.move_time(TWO_MONTHS)
    own_server.kill()
    own_server.start()
    assert phone.goto(game).status == 404
    follow(phone, "Club")
    expect_table(phone, **after)


def test_the_scoring_table_follows_the_form_and_the_standings_copy_for_a_chat(device, server):
    club, page = RemoteClub(server), device()
    club.play(["Ann", "Bo"])
    club.sign_in(page)
    follow(page, "Scoring")
    expect(page.get_by_label("Formula", exact=True)).to_be_hidden()
    page.get_by_label("Your own formula").check()
    page.get_by_label("Formula", exact=True).fill("100 / rnak")
    expect(page.locator("#points")).to_contain_text("rank")
    page.get_by_label("Formula", exact=True).fill("100 / rank")
    expect(page.locator("#points tbody td").first).to_contain_text("100")
    press(page, "Save the season")
    expect_table(page, Ann=100, Bo=50)

    page.evaluate("addEventListener('copy', () => (window.copied = document.activeElement.value))")
    press(page, "Copy for a chat")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert page.evaluate("copied").endswith("1. Ann: 100\n2. Bo: 50")


def test_a_setup_moves_from_the_browser_and_starts_a_game_on_another_device(device, server):
    club, laptop = RemoteClub(server), device()
    club.sign_in(laptop)
    kept = json.dumps([{"name": "Turbo", "query": "stack=5000&level_minutes=8"}])
    laptop.evaluate("(kept) => localStorage.setItem('blindup.setups', kept)", kept)
    follow(laptop, "Tonight’s game")
    follow(laptop, "Add or change set-ups")
    press(laptop, "Move to the club")
    expect(laptop.locator("#club-setups")).to_contain_text("Turbo")

    phone = device(PHONE, java_script_enabled=False)
    club.sign_in(phone)
    phone.goto(club.url)
    follow(phone, "Tonight’s game")
    phone.get_by_label("Newcomers").fill("Ann\nBo")
    press(phone, "Start")
    phone.wait_for_url("**/admin")
    game = server.request(f"/api/games/{phone.url.split('/')[-2]}")[1]
    assert game["rows"][0]["minutes"] == 8


def test_start_floats_over_tonights_form_only_once_somebody_is_ticked(device, server):
    club, phone = RemoteClub(server), device(SMALL_PHONE)
    club.play([f"Player {number}" for number in range(10)])
    club.sign_in(phone)
    phone.goto(f"{club.url}tonight")
    start = phone.get_by_role("button", name="Start", exact=True)
    expect(start).not_to_be_in_viewport()
    phone.get_by_label("Player 0").check()
    expect(start).to_be_in_viewport()


def test_a_phone_that_has_only_the_key_plays_again_and_takes_a_mistake_back(device, server):
    club, phone = RemoteClub(server), device(SMALL_PHONE)
    game = club.play(["Ann", "Bo", "Cy"], table_size=6)
    phone.goto(f"{server.url}/club/")
    phone.get_by_label("Secretary’s key").fill(club.key)
    press(phone, "Sign in")
    expect_table(phone, Ann=3, Bo=2, Cy=1)

    phone.goto(f"{game.url}/again")
    phone.locator("#start-game").click()
    expect(phone.get_by_label("Season in Thursday Club")).to_have_value(str(club.season_id))
    phone.get_by_label("Admin code").fill(ADMIN_CODE)
    press(phone, "Create the game")
    expect_link(phone, "live")

    right = server.request(f"{club.api}/copies", token=club.key)[1]["copies"][0]["id"]
    club.play(["Di", "Cy"])
    phone.goto(f"{club.url}settings")
    follow(phone, "Go back to an earlier copy")
    phone.locator(f'a[href$="/copies/{right}"]').click()
    expect(phone.locator("section", has_text="These go")).to_contain_text("Di")
    press(phone, "Go back to this copy")
    expect_table(phone, Ann=3, Bo=2, Cy=1)
    assert len(club.season()["unfinished"]) == 1
