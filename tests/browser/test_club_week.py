"""A club's week, from the date to the night: on a hosted site, and on a laptop through a chat."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.pages import PHONE, SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.screens import expect_link, press
from tests.support.server import RemoteGame

NAMES = [f"{first} {last}" for last in ("Lee", "Rao", "Voss", "Hart") for first in "ABCDE"]


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def set_a_weekly_date(page, club, seats):
    club.sign_in(page)
    follow(page, "Set the next date")
    page.get_by_label("Date", exact=True).fill(str(datetime.now(UTC).date() + timedelta(days=2)))
    page.get_by_label("Start").fill("19:30")
    page.get_by_label("Where").fill("At Ann’s")
    page.get_by_label("Seats").fill(str(seats))
    page.get_by_label("Repeat").select_option("week")
    expect(page.get_by_label("Time zone")).to_have_value("Europe/Dublin")
    press(page, "Save")


def start_tonight(page, club, ticked):
    page.goto(club.url)
    follow(page, "Tonight’s game")
    expect(page.locator("#ticked")).to_have_text(f"Ticked: {ticked}")
    press(page, "Start")
    expect_link(page, "live")
    code = page.url.split("/")[-2]
    cookies = {one["name"]: one["value"] for one in page.context.cookies()}
    return RemoteGame(club.server, code, cookies[f"admin_{code}"])


def players_of(game):
    return {player["name"] for player in game.snapshot()["players"]}


def test_members_answer_the_queue_moves_and_the_night_starts_from_the_list(device, server):
    club, laptop = RemoteClub(server), device()
    club.play(NAMES)
    set_a_weekly_date(laptop, club, seats=18)
    dates = f"{club.api}/dates"
    date_id = server.request(dates)[1]["dates"][0]["id"]

    def answer(phone, name):
        phone.goto(club.url)
        press(phone, "I’m in")
        assert_no_sideways_scroll(phone)
        press(phone, name)
        return phone.locator("#own-reply")

    first, last = device(SMALL_PHONE), device(PHONE, java_script_enabled=False)
    expect(answer(first, NAMES[0])).to_contain_text("You have a seat.")
    for name in NAMES[1:18]:
        server.request(f"{dates}/{date_id}/replies", {"name": name, "coming": True})
    expect(answer(last, NAMES[18])).to_contain_text("You are number 1 on the waiting list.")
    expect(answer(device(PHONE), NAMES[19])).to_contain_text("You are number 2")

    press(first, "Can’t come")
    expect(first.locator("#date-count")).to_have_text(
        "18 of 18 seats taken · 1 on the waiting list · 1 can’t come"
    )
    assert_accessible(first)
    last.reload()
    expect(last.locator("#own-reply")).to_contain_text("You have a seat.")

    game = start_tonight(laptop, club, ticked=18)
    assert players_of(game) == set(NAMES[1:19])

    for out in (NAMES[10:19], NAMES[2:10]):
        game.do("eliminate", players=out, force=True)
    game.do("finish")
    first.goto(club.url)
    follow(first, "Share")
    assert f"{NAMES[1]} wins" in first.get_by_label("Text for a chat").input_value()
    with first.expect_download() as picture:
        follow(first, "Download the picture")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")


def test_a_list_goes_round_the_chat_and_the_night_starts_from_it(device, server):
    club, laptop = RemoteClub(server), device()
    club.play(["Ann Lee", "Bo", "Cy", "Di"])
    set_a_weekly_date(laptop, club, seats=3)
    press(laptop, "Copy the invitation")
    expect(laptop.get_by_role("button", name="Copied")).to_be_visible()

    follow(laptop, "Paste the replies")
    chat = laptop.get_by_label("The list or the replies")
    chat.press("ControlOrMeta+v")
    sent = chat.input_value()
    assert sent.endswith(
        "At Ann’s\n👉 Add your name, and send the list on.\n\n1. \n2. \n3. ",
    )
    passed_on = sent.replace("1. \n2. \n3. ", "1. ann\n2. Bo\n3. Eve\n4. Cyril")
    chat.fill(f"[14/01, 19:02] Cy: {passed_on}\n[14/01, 19:20] Bo: Sorry, can’t make it")
    press(laptop, "Show the preview")
    assert_accessible(laptop)
    laptop.locator("#proposals li", has_text="Cyril").get_by_label("Name").fill("Cy")
    press(laptop, "Save the replies")
    expect(laptop.locator("#coming li")).to_have_text(["Ann Lee", "Eve", "Cy"])
    expect(laptop.locator("#absent li")).to_have_text(["Bo"])

    assert players_of(start_tonight(laptop, club, ticked=3)) == {"Ann Lee", "Eve", "Cy"}
