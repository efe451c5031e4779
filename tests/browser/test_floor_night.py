"""A pub night from the first name to settling up, run from a phone. The draw is truly random."""

import re
from collections import Counter
from decimal import Decimal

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
from tests.support.pages import TV
from tests.support.screens import let_time_pass, open_screen, press, shown

NAMES = [
    "Ann", "Bo", "Chloé", "Dmitri", "Eve", "Finn", "Gus", "Hana", "Ivo", "José",
    "Kit", "李雷", "Mo", "Nia", "Oisín", "Pia", "Quinn", "Rui", "سارة", "Tom",
]  # fmt: skip
LATE = ["Uma", "Vic", "Wes", "Xia"]


class Room:
    def __init__(self, server, device):
        self.game = server.new_game(players=20, currency="EUR", places=4, rounding=1)
        self.admin = phone(device, self.game, "admin")
        self.guest = phone(device, self.game, "guest")
        self.tv = open_screen(device(TV), self.game, "tv")
        self.board = self.tv.locator("#board")
        self.me = None

    def still_in(self):
        return [one["name"] for one in self.game.snapshot()["players"] if not one["place"]]

    def others(self, names):
        return [name for name in names if name != self.me]

    def expect_players(self, left, entries=24):
        for page in (self.admin, self.guest, self.tv):
            figure = page.locator("dl > div:visible", has=page.get_by_text("Players", exact=True))
            expect(figure).to_contain_text(re.compile(rf"(?<!\d){left}\s*/\s*{entries}"))

    def expect_guest_told(self):
        expect(self.guest.locator("#new-seat")).to_contain_text(seat_of(self.game, self.me))
        press(self.guest, "Got it")
        expect(self.guest.locator("#new-seat")).to_be_hidden()
        expect(shown(self.guest, "own-seat")).to_have_text(seat_of(self.game, self.me))

    def expect_on_tv(self, name):
        line = self.board.get_by_role("listitem").filter(has=self.tv.get_by_text(name, exact=True))
        expect(line).to_contain_text(seat_of(self.game, name))

    def knock_out(self, *names):
        for name in names:
            press(self.admin, "Knock-out")
            choose(self.admin, "Who is out?", name)
            expect_last_action(self.admin, f"Knock-out recorded: {name}")

    def let_news_pass(self):
        let_time_pass(self.game.server, 130, self.tv, self.admin)
        expect(self.board).to_be_hidden()


def names_are_pasted_and_seats_drawn(room):
    admin = room.admin
    tab(admin, "Players")
    press(admin, "Add names")
    pasted = "\n".join(f"{number}. {name}" for number, name in enumerate(NAMES, start=1))
    admin.get_by_label("One name on each line").fill(f"Who is in:\n{pasted}")
    expect(admin.locator("#names-read li")).to_have_text(NAMES)
    press(admin, "Add")
    tab(admin, "Seats")
    press(admin, "Draw seats")
    admin.locator("#draw").get_by_label("Seats at a table").select_option("8")
    press(admin, "Draw")
    expect(room.board.get_by_role("listitem")).to_have_count(20)
    expect(room.board.get_by_text("Button")).to_have_count(3)
    for table in (1, 2, 3):
        shown_there = room.board.locator(".seats").nth(table - 1).locator("bdi").all_inner_texts()
        assert sorted(shown_there) == sorted(names_at(room.game, table))


def a_guest_picks_their_name(room):
    room.me = names_at(room.game, 1)[0]
    press(room.guest, "Pick your name to see your seat")
    choose(room.guest, "Which one is you?", room.me)
    room.guest.reload()
    expect(shown(room.guest, "own-seat")).to_have_text(seat_of(room.game, room.me))
    tab(room.guest, "Seats")
    expect(room.guest.locator("#tables [aria-current]")).to_contain_text(room.me)


def four_arrive_late(room):
    press(room.admin, "Start the clock")
    expect(room.tv.get_by_role("timer")).to_be_visible()
    room.let_news_pass()
    for name in LATE:
        press(room.admin, "Late entry")
        room.admin.locator("#entry-name").fill(name)
        press(room.admin, "Add the player")
        expect_last_action(room.admin, f"Late entry recorded: {name}")
        expect(room.admin.locator("#movers")).to_contain_text(name + seat_of(room.game, name))
        room.expect_on_tv(name)
    room.expect_players(24)
    assert [len(names_at(room.game, table)) for table in (1, 2, 3)] == [8, 8, 8]
    room.let_news_pass()


def two_rebuy_in_two_taps_each(room):
    for name in ("Bo", "Uma"):
        taps(room.admin)
        press(room.admin, "Rebuy")
        choose(room.admin, "Who rebuys?", name)
        expect_last_action(room.admin, f"Rebuy recorded: {name}")
        assert taps(room.admin) == 2
    for page in (room.tv, room.guest):
        expect(shown(page, "pool")).to_have_text("€260")


def a_wrong_knock_out_is_undone(room):
    seat = seat_of(room.game, room.me)
    room.knock_out(room.me)
    assert taps(room.admin) == 2
    room.expect_players(23)
    expect(shown(room.guest, "own-seat")).to_have_text("Place 24")
    press(room.admin, "Undo")
    room.expect_players(24)
    expect(shown(room.guest, "own-seat")).to_have_text(seat)
    expect(room.guest.locator("#new-seat")).to_be_hidden()


def a_move_is_put_off_and_then_made(room):
    admin = room.admin
    tab(admin, "Players")
    room.knock_out(*names_at(room.game, 3)[:2])
    expect(admin.get_by_text("Move a player from table 1 to table 3.")).to_be_visible()
    press(admin, "Later")
    expect(admin.get_by_role("button", name="Choose who moves")).to_be_hidden()
    tab(admin, "Seats")
    press(admin, "Choose who moves")
    expect(admin.get_by_text("the player due to be big blind next")).to_be_visible()
    choose(admin, "Who leaves table 1?", room.me)
    expect(admin.get_by_text("never the small blind")).to_be_visible()
    expect(admin.locator(".choice")).to_have_count(2)
    admin.locator(".choice").first.click()
    expect_last_action(admin, "Player moved")
    assert player_called(room.game, room.me)["table"] == 3
    room.expect_on_tv(room.me)
    room.expect_guest_told()
    room.let_news_pass()


def a_table_is_broken(room):
    for table, keep in ((1, 6), (2, 6), (3, 4)):
        there = names_at(room.game, table)
        room.knock_out(*room.others(there)[: len(there) - keep])
    movers, staying = names_at(room.game, 3), names_at(room.game, 1)
    press(room.admin, "Break table 3")
    expect_last_action(room.admin, "Table broken")
    expect(room.board.get_by_role("listitem")).to_have_count(4)
    for name in movers:
        room.expect_on_tv(name)
    room.expect_guest_told()
    room.expect_players(16)
    assert set(staying) < set(names_at(room.game, 1))


def the_final_table_is_drawn(room):
    for table in (1, 2):
        room.knock_out(*room.others(names_at(room.game, table))[:4])
    before = seat_of(room.game, room.me)
    press(room.admin, "Draw the final table")
    expect(room.board.get_by_role("heading")).to_have_text("Final table")
    expect(room.board.get_by_role("listitem")).to_have_count(8)
    expect(room.board.get_by_text("Button")).to_have_count(1)
    if seat_of(room.game, room.me) != before:
        room.expect_guest_told()
    expect(room.guest.locator("#tables li")).to_have_count(8)


def two_go_out_together_on_the_bubble(room):
    room.knock_out(*room.others(room.still_in())[:3])
    room.tied = room.others(room.still_in())[:2]
    press(room.admin, "Knock-out")
    press(room.admin, "Several in one hand")
    expect(room.admin.get_by_text("after any big blind ante")).to_be_visible()
    choose(room.admin, "Who is out?", *room.tied)
    press(room.admin, "They tie")
    room.expect_players(3)
    assert [player_called(room.game, name)["place"] for name in room.tied] == [4, 4]


def three_deal(room):
    admin, left = room.admin, room.still_in()
    press(admin, "Split the prizes")
    admin.frame_locator("#deal iframe").get_by_role("button", name="Record").first.click()
    for name in left:
        expect(admin.get_by_role("alertdialog")).to_contain_text(name)
    press(admin.get_by_role("alertdialog"), "Record the deal")
    expect_last_action(admin, "Deal recorded")
    press(admin, "Settings")
    tab(admin, "Game")
    press(admin.locator("#settings"), "End the game")
    press(admin.get_by_role("alertdialog"), "End the game")
    for page in (room.tv, room.guest):
        expect(page.locator("#results tbody tr")).to_have_count(5)
        for name in left + room.tied:
            expect(page.locator("#results")).to_contain_text(name)
    expect(room.board).to_be_hidden()
    expect(shown(room.guest, "own-seat")).to_have_text(re.compile("Place [123]"))


def everyone_settles_up(room):
    room.admin.get_by_role("link", name="Settle up").click()
    press(room.admin, "Copy for the chat")
    expect(room.admin.get_by_text("Copied.")).to_be_visible()
    transfers = room.admin.locator("#transfers li").all_inner_texts()
    assert len(transfers) <= 23
    received = Counter()
    for line in transfers:
        payer, amount, payee = re.fullmatch(r"(.+) pays €([\d.]+) to (.+)", line).groups()
        received[payer] -= Decimal(amount)
        received[payee] += Decimal(amount)
    won = {one["name"]: Decimal(one["prize"]) for one in room.game.snapshot()["results"]}
    assert won[room.tied[0]] == won[room.tied[1]] > 0
    for name in NAMES + LATE:
        assert received[name] == won.get(name, 0) - (20 if name in ("Bo", "Uma") else 10)
    room.guest.get_by_role("link", name="Full results").click()
    expect(room.guest.locator("tbody tr")).to_have_count(24)


def test_a_whole_night(own_server, device):
    room = Room(own_server, device)
    names_are_pasted_and_seats_drawn(room)
    a_guest_picks_their_name(room)
    four_arrive_late(room)
    two_rebuy_in_two_taps_each(room)
    a_wrong_knock_out_is_undone(room)
    a_move_is_put_off_and_then_made(room)
    a_table_is_broken(room)
    the_final_table_is_drawn(room)
    two_go_out_together_on_the_bubble(room)
    three_deal(room)
    everyone_settles_up(room)
