import json

import pytest
from playwright.sync_api import expect

from tests.support.floor import (
    choose,
    expect_last_action,
    names_at,
    phone,
    player_called,
    seat_of,
    tab,
    taps,
)
from tests.support.pages import SMALL_PHONE, TV, assert_accessible, assert_no_sideways_scroll
from tests.support.phones import player_phone
from tests.support.screens import let_time_pass, open_screen, press, shown, sign_in, wait_for

FIVE = ["Ann", "Bo", "Cy", "Di", "Ed"]
CROWD = ["Zoë Ångström", "Łukasz O’Neil", *(f"Guest {number}" for number in range(198))]
ODD = ["<img src=x onerror=alert(1)>", "=1+1", "سارة", "%(seat)s $&", "W" * 60, "👩‍🚀 李雷"]


def test_a_host_with_no_names_keeps_one_tap_and_viewers_load_no_more(server, device):
    game = server.new_game()
    game.do("resume")
    admin, guest, fetched = phone(device, game, "admin"), device(), []
    guest.on("request", lambda request: fetched.append(request.url))
    open_screen(guest, game)
    press(admin, "Knock-out")
    expect_last_action(admin, "Knock-out recorded")
    assert taps(admin) == 1
    tab(admin, "Players")
    expect(admin.locator("#players").get_by_role("button")).to_have_text(["Add names"])
    for page in (admin, guest):
        expect(page.get_by_role("tab", name="Seats")).to_be_hidden()
    assert [url.rpartition("/")[2] for url in fetched if "/js/floor/" in url] == ["loader.js"]


def test_a_bounty_takes_one_more_tap_and_can_be_split(server, device):
    game = server.new_game(names=FIVE, currency="EUR", bounty=4, bounty_kind="progressive")
    game.do("resume")
    admin = phone(device, game, "admin")
    press(admin, "Rebuy")
    choose(admin, "Who rebuys?", "Ed")
    choose(admin, "Who won the bounty?", "Ann")
    expect_last_action(admin, "Rebuy recorded: Ed")
    assert taps(admin) == 3
    press(admin, "Knock-out")
    choose(admin, "Who is out?", "Several in one hand", "Di", "Ann", "Out in this order")
    choose(admin, "Who won the bounty?", "Several winners", "Bo", "Cy", "Split the bounty")
    expect_last_action(admin, "Knock-out recorded: Di, Ann")
    assert [player_called(game, name)["place"] for name in ("Di", "Ann")] == [4, 5]
    tab(admin, "Players")
    admin.locator("#roster").get_by_text("Bo", exact=True).click()
    expect(admin.locator("#player-facts")).to_contain_text("Own bounty€6.50Bounties won€2.50")


def test_closing_the_picker_records_nothing(server, device):
    game = server.new_game(names=FIVE, bounty=4)
    admin = phone(device, game, "admin")
    press(admin, "Knock-out")
    choose(admin, "Who is out?", "Ann")
    press(admin.get_by_role("dialog", name="Who won the bounty?"), "Close")
    press(admin, "Add-on")
    choose(admin, "Who takes the add-on?", "Bo")
    press(admin, "Do it anyway")
    expect_last_action(admin, "Add-on recorded: Bo")
    assert game.snapshot()["version"] == 1


def test_the_picker_and_the_roster_find_a_table(server, device):
    game = server.new_game(names=CROWD[:40])
    game.do("draw_seats", table_size=3)
    admin = open_screen(device(), game, "admin")
    tab(admin, "Players")
    admin.locator("#roster-search").fill("Table 3")
    expect(admin.locator("#roster bdi")).to_have_count(len(names_at(game, 3)))
    press(admin, "Knock-out")
    admin.keyboard.type("table 1")
    assert set(admin.locator(".choice bdi").all_inner_texts()) == set(names_at(game, 1))


def test_the_final_table_may_seat_one_more(server, device):
    game = server.new_game(names=CROWD[:8])
    admin = phone(device, game, "admin")
    tab(admin, "Seats")
    press(admin, "Draw seats")
    admin.locator("#draw").get_by_label("Seats at a table").select_option("6")
    admin.get_by_label("Seats at the final table").select_option("7")
    press(admin, "Draw")
    expect_last_action(admin, "Seats drawn")
    game.do("eliminate", player=1)
    press(admin, "Draw the final table")
    expect(admin.locator("#tables .seats")).to_have_count(1)
    assert len(names_at(game, 1)) == 7


def test_a_draw_for_one_table_is_no_final_table_and_its_news_covers_only_the_header(server, device):
    game = server.new_game(names=FIVE, phones="ask")
    game.do("set_ending", hard_stop=True)
    game.do("resume")
    game.do("eliminate", player="Ed")
    tv, ann = open_screen(device(TV), game, "tv"), player_phone(device, game, "Ann")
    game.do("draw_seats")
    expect(shown(tv, "board-title")).to_have_text("Find your seat")
    expect(ann.locator("#new-seat")).to_be_visible()
    news, stop = ann.locator("#new-seat").bounding_box(), shown(ann, "stop").bounding_box()
    assert news["y"] + news["height"] <= stop["y"]


def test_one_of_two_hundred_is_found_whatever_the_accents_and_case(server, device):
    game = server.new_game(names=CROWD)
    admin = open_screen(device(), game, "admin")
    press(admin, "Knock-out")
    admin.keyboard.type("ANGS zoe")
    expect(admin.locator(".choice")).to_have_text(["Zoë Ångström"])
    admin.keyboard.press("Enter")
    expect_last_action(admin, "Knock-out recorded: Zoë Ångström")
    tab(admin, "Players")
    admin.locator("#roster-search").fill("lukasz oneil")
    expect(admin.locator("#roster bdi")).to_have_text(["Łukasz O’Neil"])


def test_the_roster_is_kept_from_the_players_tab(server, device):
    game = server.new_game(players=6, currency="EUR")
    admin = phone(device, game, "admin")
    tab(admin, "Players")
    press(admin, "Add names")
    admin.locator("#new-names").fill("Ann, Bo, ann")
    expect(admin.locator("#names-read .bad")).to_have_text("ann (twice)")
    press(admin, "Add")
    press(admin, "Do it anyway")
    admin.locator("#roster").get_by_text("ann", exact=True).click()
    admin.locator("#rename-name").fill("Ann B")
    press(admin, "Rename")
    press(admin, "Late entry")
    admin.locator("#entry-name").fill("Cy")
    admin.get_by_label("Already counted").check()
    press(admin, "Add the player")
    expect(admin.get_by_text("2 entries have no name.")).to_be_visible()
    press(admin, "Remove unnamed")
    press(admin, "Owes €10. Mark Bo as paid")
    expect(admin.get_by_role("button", name="Mark Bo as not paid")).to_have_text("Paid")
    admin.locator("#roster").get_by_text("Bo", exact=True).click()
    admin.locator("#player").get_by_text("More").click()
    press(admin, "Remove no-show")
    expect(admin.get_by_role("alertdialog")).to_contain_text("Hand the money back")
    press(admin, "Do it anyway")
    expect(admin.locator("#player")).to_be_hidden()
    expect(admin.locator("#roster bdi")).to_have_text(["Ann", "Ann B", "Cy"])


def test_odd_names_stay_text_on_every_screen_and_in_speech(server, device):
    game = server.new_game(names=ODD)
    game.do("draw_seats")
    admin, guest = (
        phone(device, game, "admin", SMALL_PHONE),
        phone(device, game, "guest", SMALL_PHONE),
    )
    tv = open_screen(device(TV), game, "tv")
    tv.keyboard.press("Shift")
    tab(admin, "Players")
    tab(guest, "Seats")
    for page, within in ((admin, "#roster"), (guest, "#tables"), (tv, "#board")):
        expect(page.locator(f"{within} bdi")).to_have_count(len(ODD))
        assert set(page.locator(f"{within} bdi").all_text_contents()) == set(ODD)
        assert_no_sideways_scroll(page)
    game.do("resume")
    admin.locator("#roster").get_by_text(ODD[0]).click()
    press(admin, "Move")
    choose(admin, f"Where does {ODD[0]} sit?", "Table 1, seat 9")
    said = "img src=x onerror=alert(1), please go to table 1, seat 9."
    wait_for(tv, lambda: said in tv.evaluate("spoken"), "the TV has called the move")
    assert not any(page.locator("img").count() for page in (admin, guest, tv))


def test_a_phone_that_missed_a_move_is_told_when_it_is_opened(server, device):
    game = server.new_game(names=FIVE)
    game.do("draw_seats")
    guest = phone(device, game, "guest")
    press(guest, "Pick your name to see your seat")
    choose(guest, "Which one is you?", "Cy")
    expect(shown(guest, "own-seat")).to_have_text(seat_of(game, "Cy"))
    guest.goto("about:blank")
    game.do("move", player="Cy", table=1, seat=8)
    guest.goto(game.url)
    expect(guest.locator("#new-seat")).to_contain_text("Table 1, seat 8")
    game.do("remove", player="Cy")
    expect(guest.locator("#new-seat")).to_be_hidden()
    expect(guest.get_by_role("button", name="Pick your name")).to_be_visible()


def test_the_tv_pages_through_two_hundred_in_large_type(own_server, device):
    game = own_server.new_game(names=CROWD)
    game.do("draw_seats")
    tv, seen = open_screen(device(TV), game, "tv"), {}
    lines = tv.locator("#board li")
    measure = """(lines) => lines.map((line) => [
        line.querySelector("bdi").textContent, line.lastChild.textContent,
        parseFloat(getComputedStyle(line).fontSize), line.getBoundingClientRect().bottom])"""
    for _turn in range(24):
        expect(lines.first).to_be_visible()
        for name, seat, size, bottom in lines.evaluate_all(measure):
            assert size >= 30
            assert bottom <= TV["height"]
            seen[name] = seat
        if len(seen) == len(CROWD):
            break
        let_time_pass(own_server, 10, tv)
    players = game.snapshot()["players"]
    assert seen == {one["name"]: f"Table {one['table']}, seat {one['seat']}" for one in players}


def test_a_viewer_of_two_thousand_hears_no_roster_for_the_clock_or_a_paid_mark(server, device):
    game = server.new_game(names=[f"Guest {number}" for number in range(2000)])
    game.do("draw_seats")
    guest, frames = device(), []
    guest.on(
        "websocket",
        lambda socket: socket.on("framereceived", lambda frame: frames.append(json.loads(frame))),
    )
    open_screen(guest, game)
    wait_for(guest, lambda: any("players" in frame for frame in frames), "the greeting is here")
    for version, command in enumerate([("resume", {}), ("mark_paid", {"player": 7})], start=2):
        frames.clear()
        game.do(command[0], **command[1])
        wait_for(
            guest,
            lambda due=version: any(one.get("version") == due for one in frames),
            "it is told",
        )
        assert not any({"players", "seating"} & set(frame) for frame in frames)
        assert len(json.dumps(frames)) < 1000
        assert "paid" not in json.dumps(frames)


def assert_usable(page):
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_a_proposal_and_a_new_seat_are_accessible(server, device):
    game = server.new_game(names=CROWD[:14], bounty=2)
    game.do("draw_seats", table_size=7)
    tv = open_screen(device(TV), game, "tv")
    expect(tv.locator("#board")).to_be_visible()
    assert_usable(tv)
    game.do("eliminate", players=names_at(game, 1)[:2], force=True)
    admin = phone(device, game, "admin", SMALL_PHONE)
    expect(admin.get_by_role("button", name="Choose who moves")).to_be_visible()
    assert_usable(admin)
    guest, me = phone(device, game, "guest", SMALL_PHONE), names_at(game, 2)[0]
    press(guest, "Pick your name to see your seat")
    choose(guest, "Which one is you?", me)
    taken = {player_called(game, name)["seat"] for name in names_at(game, 1)}
    game.do("move", player=me, table=1, seat=min({*range(1, 8)} - taken))
    expect(guest.locator("#new-seat")).to_be_visible()
    tab(guest, "Seats")
    assert_usable(guest)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_ledger_and_the_results_are_accessible_and_print(server, device, scheme):
    game = server.new_game(names=ODD, bounty=2, currency="EUR")
    game.do("eliminate", player=2, by=[3])
    page = device(SMALL_PHONE, color_scheme=scheme)
    sign_in(page, game)
    page.goto(f"{game.url}/admin/cash")
    press(page, "=1+1 has paid")
    expect(page.locator("#in-box")).to_have_text("€10")
    page.get_by_label("Who holds the cash box?").select_option("سارة")
    expect(page.locator("#transfers")).to_contain_text("pays €10 to سارة")
    expect(page.locator("#transfers")).not_to_contain_text("box")
    assert_usable(page)
    page.get_by_role("link", name="Results").click()
    assert_usable(page)
    page.emulate_media(media="print")
    expect(page.get_by_role("table")).to_be_visible()
    expect(page.get_by_role("link")).to_have_count(0)


def test_play_again_leads_through_the_planner_to_a_game_with_the_same_players(server, device):
    game = server.new_game(names=CROWD, stack=30_000)
    page = device()
    page.goto(f"{game.url}/results")
    page.get_by_role("link", name="Play again").click()
    page.locator("#start-game").click()
    page.get_by_label("Admin code").fill("again1")
    press(page, "Create the game")
    page.wait_for_url("**/admin")
    again = server.request(f"/api/games/{page.url.split('/')[-2]}")[1]
    assert [player["name"] for player in again["players"]] == CROWD
    assert again["terms"]["stack"] == 30_000
