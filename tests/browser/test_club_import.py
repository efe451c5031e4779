"""A secretary brings a history in, loads the club's file, and takes the import back."""

import json
import sqlite3
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

from playwright.sync_api import expect

from tests.support.club_importing import EXPORT, SEASON, save, zipped
from tests.support.clubs import RemoteClub
from tests.support.pages import SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.planner import reach

FILES = {
    "season.csv": SEASON.replace("Zoë", "Zoe", 1).encode("cp1252"),
    "final 2024-03-01.csv": EXPORT,
    "grid.csv": "Player,4/4/2024,1/5/2024\nAnn,1,2\nBo,2,1",
    "Thursday.tdt": save(),
    "never_started_" * 4 + ".tdt": save(StartTime=0),
}


def check(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_a_history_comes_in_and_goes_again(server, device):
    club = RemoteClub(server)
    page = device(SMALL_PHONE, timezone_id="Australia/Sydney")
    club.sign_in(page)
    page.goto(f"{club.url}import")
    upload = {"name": "history.zip", "mimeType": "application/zip", "buffer": zipped(FILES)}
    page.get_by_label("Files").set_input_files(upload)
    page.get_by_role("button", name="Show the preview").click()
    page.get_by_text("Are the letters right?").click()
    check(page)
    page.get_by_label("Encoding").select_option("cp1252")
    page.get_by_label("Files").set_input_files(upload)
    with page.expect_navigation():
        page.get_by_role("button", name="Read the files again").click()

    expect(page.get_by_label("when was it played?")).to_have_value("2024-03-01")
    expect(page.get_by_text("This tournament was never started.")).to_be_visible()
    expect(page.get_by_role("cell", name="2 Feb 2024")).to_be_visible()
    check(page)
    page.get_by_role("radio", name="Places").check()
    page.get_by_label("The day comes first").check()
    page.get_by_role("button", name="Update the preview").click()
    page.get_by_label("is Zo").check()
    reach(page, "#language").click()
    page.get_by_role("button", name="English").click()
    expect(page.get_by_label("is Zo")).to_be_checked()
    page.get_by_label("Season", exact=True).select_option(label="Season 2030")
    page.get_by_role("button", name="Bring in 6 nights").click()
    expect(page.get_by_role("link", name="Ann", exact=True).first).to_be_visible()
    assert [row["nights"] for row in club.season()["standings"]] == [6, 6, 3, 2]

    file = server.request(f"{club.api}/file", token=club.key)[1]
    page.goto(f"{server.url}/clubs/load")
    content = json.dumps(file).encode()
    saved = {"name": "club.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("The club’s file").set_input_files(saved)
    page.get_by_role("button", name="Load the club").click()
    expect(page.get_by_role("heading", name="Thursday Club")).to_be_visible()

    page.goto(f"{club.url}import")
    check(page)
    page.get_by_role("link", name="Take back").click()
    expect(page.get_by_text("Its 6 nights go for good")).to_be_visible()
    check(page)
    with page.expect_navigation():
        page.get_by_role("button", name="Take back").click()
    assert club.season()["nights"] == []


def test_a_sheet_is_labelled_until_its_totals_agree_and_corrected_a_week_later(server, device):
    club = RemoteClub(server)
    page = device(SMALL_PHONE, java_script_enabled=False)
    club.sign_in(page)

    def send(*rows):
        page.goto(f"{club.url}import")
        page.get_by_label("Or paste").fill("\n".join(["League 2029/30", *rows]).replace(",", "\t"))
        page.get_by_role("button", name="Show the preview").click()
        page.get_by_role("radio", name="Points").check()
        page.get_by_role("button", name="Update the preview").click()
        expect(page.locator("#differences tbody tr")).to_have_count(1)
        differing = page.locator("#differences td").all_inner_texts()
        page.get_by_label("Column B2").select_option(label="Bonus")
        page.get_by_role("button", name="Read the sheet again").click()
        expect(page.locator("#differences")).to_have_count(0)
        assert_no_sideways_scroll(page)
        return differing

    def standings():
        expect(page.get_by_role("heading", name="League 2029/30")).to_be_visible()
        season = server.request(f"{club.api}/seasons/{page.url.split('/')[-2]}")[1]
        return len(season["nights"]), {row["name"]: row["points"] for row in season["standings"]}

    assert send("Name,Host,20-Dec,3-Jan,Total", "Ann,3,10,7,20", "Bo,,7,9,16") == [
        "Ann",
        "20",
        "17",
    ]
    page.get_by_role("button", name="Bring in 2 nights").click()
    assert standings() == (2, {"Ann": 20, "Bo": 16})

    send("Name,Host,20-Dec,3-Jan,10-Jan,Total", "Ann,3,10,7,7,27", "Bo,,7,10,10,27")
    expect(page.get_by_text("Bo · Points: 9 → 10")).to_be_visible()
    page.get_by_role("button", name="Bring in 1 night").click()
    assert standings() == (3, {"Ann": 27, "Bo": 27})


def test_a_command_waits_for_a_long_write_and_counts_once(server):
    game = server.new_game(players=8)
    database = sqlite3.connect(server.data_dir / "blindup.sqlite3", timeout=60)
    with ThreadPoolExecutor(1) as thread, closing(database):
        database.execute("BEGIN IMMEDIATE")
        sent = thread.submit(game.do, "eliminate")
        assert not wait([sent], timeout=0.2).done
    assert sent.result()["counters"]["players_left"] == 7
