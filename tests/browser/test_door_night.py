"""Sixty people, a room of 54 seats and two desks, from the first arrival to the money."""

import re
from itertools import product

from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.floor import COUNT_TAPS, seat_of, taps
from tests.support.pages import SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.phones import ask_api, helper_phone, night, player_phone
from tests.support.screens import expect_link, let_time_pass, open_screen, press, shown, sign_in

FIRST = ["Ada", "Ben", "Cléo", "Dev", "Elke", "Finn", "Gita", "Hal", "Inès", "Jon"]
LAST = ["Okoye", "Ruiz", "Patel", "Moreau", "Silva", "Voss"]
NAMES = [f"{first} {last}" for first, last in product(FIRST, LAST)]
CHARGES = [{"name": "High hand", "price": 2, "to": "side", "optional": True}]
# The half second in which a button takes no tap lasts until the test ends it.
HOLD_SHIELDS = """() => {
  const [usual, held] = [setTimeout, []];
  window.setTimeout = (work, delay) => (delay === 500 ? -held.push(work) : usual(work, delay));
  window.lowerShields = () => held.splice(0).forEach((work) => work());
}"""


def letters(name):
    return " ".join(word[:2] for word in name.lower().split())


def door_game(server, members, **plan):
    club = RemoteClub(server)
    club.start(members)
    return club.start([], door=True, buy_in=20, phones="ask", rebuys="none", **plan)


def open_desk(page, game):
    sign_in(page, game)
    page.goto(f"{game.url}/admin/desk")
    expect_link(page, "live")
    return page


def by_keys(desk, name, *keys):
    desk.keyboard.type(letters(name))
    for key in ("Enter", *keys):
        desk.keyboard.press(key)


def by_taps(desk, name, button):
    desk.keyboard.type(letters(name))
    desk.get_by_role("option", name=name).tap()
    desk.locator("#person").get_by_role("button", name=button, exact=True).tap()


def expect_just(desk, name, where):
    expect(shown(desk, "just-who")).to_have_text(name)
    expect(desk.locator("#just-now")).to_be_visible()
    expect(shown(desk, "just-where")).to_have_text(where)


def test_two_desks_let_sixty_people_into_a_room_of_54_seats(own_server, device):
    game = door_game(own_server, NAMES, players=60, tables=6, reentries=1, places=6)
    laptop = open_desk(device(), game)
    link = ask_api(game, "passes", {"label": "Mia", "cash": True})["url"]
    phone = helper_phone(device, game, link)
    phone.add_init_script(COUNT_TAPS)
    phone.get_by_role("link", name="Desk").tap()
    expect(phone.locator("#finder")).to_be_focused()
    expect_link(phone, "live")

    ways = [("Enter", "Cash"), ("2", "Transfer"), ("3", "Pays later")]
    for turn, (one, other) in enumerate(zip(NAMES[:54:2], NAMES[1:54:2], strict=True)):
        key, button = ways[turn % 3]
        by_keys(laptop, one, key)
        by_taps(phone, other, button)
        for desk, name in ((laptop, one), (phone, other)):
            expect_just(desk, name, re.compile(r"Table \d, seat \d"))
    expect_just(laptop, one, seat_of(game, one))
    seats = {(player["table"], player["seat"]) for player in game.snapshot()["players"]}
    assert seats == set(product(range(1, 7), range(1, 10)))
    expect(shown(laptop, "room")).to_have_text("Tables · 54 of 54 seats")

    waiting = NAMES[54:]
    for turn, name in enumerate(waiting, start=1):
        desk = laptop if turn % 2 else phone
        by_keys(desk, name, "Enter") if turn % 2 else by_taps(desk, name, "Join the waiting list")
        expect_just(desk, name, f"Number {turn} in the queue")
    assert taps(phone) == 2 * 30
    expect(shown(laptop, "desk-figures")).to_have_text("54 in · 54 entries · pool €1,080")
    expect(shown(phone, "takings")).to_have_text("In the box €360 · transfers €360 · owed €360")
    for desk in (laptop, phone):
        assert_accessible(desk)

    own_phones = [player_phone(device, game, name) for name in waiting]
    press(laptop, "Start the clock")
    for turn, own in enumerate(own_phones, start=1):
        expect(night(own)).to_contain_text(f"Number {turn} in the queue")
    for busted, name, own in zip(NAMES, waiting, own_phones, strict=False):
        free = seat_of(game, busted)
        by_keys(laptop, busted, "4")
        expect(night(own)).to_contain_text("A seat is free")
        phone.get_by_role("region", name="A seat is free").get_by_role("button", name=name).tap()
        press(phone.locator("#person"), "Cash")
        expect_just(phone, name, free)
        expect(night(own)).to_contain_text(free)
        own.close()

    game.do("eliminate", players=NAMES[6:8])
    expect(laptop.locator("#everybody li", has_text=NAMES[6])).to_contain_text("re-entry left")
    by_keys(laptop, NAMES[0], "1")
    by_taps(phone, NAMES[1], "Transfer")
    expect(laptop.locator("#everybody li", has_text="entry 2")).to_have_count(2)
    expect(shown(laptop, "desk-figures")).to_have_text("54 in · 62 entries · pool €1,240")

    left = [player["id"] for player in game.snapshot()["players"] if not player["place"]]
    for player in left[7:]:
        game.do("eliminate", player=player)
    let_time_pass(own_server, 3 * 60 * 60, laptop)
    expect(shown(laptop, "entries-close")).to_have_text("entries are closed")
    admin = open_screen(device(), game, "admin")
    press(admin, "Hand for hand")
    press(laptop, "Next hand")
    expect(laptop.locator(".top")).to_contain_text("On the bubble", use_inner_text=True)
    expect(shown(laptop, "hand")).to_have_text("Hand for hand: hand 2")
    by_keys(laptop, NAMES[0], "4")
    expect_just(laptop, NAMES[0], "Place 7")
    assert game.snapshot()["to_money"] == 0


def test_a_desk_takes_back_only_its_own_arrival(server, device):
    extras = {"charges": CHARGES, "bounty": 5, "bounty_optional": True}
    game = door_game(server, NAMES[:3], players=9, **extras)
    desk = open_desk(device(SMALL_PHONE, has_touch=True, is_mobile=True), game)
    desk.keyboard.type("Zoë Guest")
    desk.get_by_role("option", name="Add “Zoë Guest”").tap()
    for label in ("Bounty, €5", "High hand, €2", "Guest"):
        desk.locator("#person").get_by_label(label).check()
    expect(shown(desk, "person-total")).to_have_text("€22")
    assert_no_sideways_scroll(desk)
    assert_accessible(desk)
    press(desk.locator("#person"), "Cash")
    expect(desk.locator("#everybody li")).to_have_text(re.compile("bountyguest.*Paid, cash"))
    expect(shown(desk, "takings")).to_have_text("In the box €22")

    # The other desk is quicker with Ada, and the keys that would let her in do nothing.
    by_keys(desk, NAMES[0])
    game.do("enter", name=NAMES[0])
    expect(shown(desk, "person-terms")).to_have_text(seat_of(game, NAMES[0]))
    desk.keyboard.press("Enter")
    desk.keyboard.press("1")

    press(desk.locator("#just-now"), "Undo")
    expect(desk.locator("#question")).to_contain_text("Hand the money back")
    press(desk, "Do it anyway")
    expect(desk.locator("#just-now")).to_be_hidden()
    assert [(one["name"], one["place"]) for one in game.snapshot()["players"]] == [(NAMES[0], None)]

    helper = helper_phone(device, game, ask_api(game, "passes", {"label": "Mia"})["url"])
    helper.get_by_role("link", name="Desk").tap()
    expect(helper.locator("#everybody li")).to_have_text(re.compile(r"Okoye\d · \d$"))
    by_keys(helper, NAMES[1])
    expect(helper.locator("#person button")).to_have_text(["Enter"])
    helper.keyboard.press("Enter")
    expect_just(helper, NAMES[1], re.compile("Table"))
    press(helper.locator("#just-now"), "Undo")
    expect(helper.locator("#everybody li")).to_have_count(1)


def test_a_planned_bonus_needs_no_tap_and_nobody_pays_twice(server, device):
    game = door_game(server, NAMES[:3], players=4, bonus_players=1, tables=1, table_size=2)
    desk = open_desk(device(), game)
    for name, is_due in zip(NAMES, (True, False), strict=False):
        by_keys(desk, name)
        expect(desk.get_by_role("switch", name="Bonus")).to_be_checked(checked=is_due)
        desk.keyboard.press("1")
        expect_just(desk, name, re.compile("seat"))
    assert game.do("enter", name=NAMES[2], method="cash")["counters"]["bonuses"] == 1
    game.do("eliminate", player=NAMES[0])
    desk.get_by_role("region", name="A seat is free").get_by_role("button").click()
    expect(shown(desk, "person-terms")).to_contain_text("paid €20")
    expect(desk.locator("#person-actions button")).to_have_text(["Enter", "Has left"])
    press(desk.locator("#person"), "Enter")
    expect(shown(desk, "takings")).to_contain_text("In the box €60")


def test_a_desk_gives_no_seat_that_is_not_its_own_and_takes_no_stray_key(server, device):
    name = "<b>$& Al"
    club = RemoteClub(server)
    club.start(NAMES[:3])
    game = club.start([], door=True, buy_in=20, players=9, reentries=1, rebuy_price=20)
    for other in (*NAMES[:2], name):
        game.do("enter", name=other)
    desk = open_desk(device(), game)
    card, just_now = desk.locator("#person"), desk.locator("#just-now")

    # Offline, it enters somebody whom the other desk lets in too.
    desk.route("**/commands", lambda route: route.abort())
    by_keys(desk, NAMES[2], "1")
    expect(shown(desk, "just-what")).to_have_text("Not sent yet")
    game.do("enter", name=NAMES[2])
    expect(desk.locator("#everybody li")).to_have_count(4)
    expect(shown(desk, "just-where")).to_have_text("")
    desk.unroute("**/commands")
    desk.locator("[data-retry]").first.dispatch_event("click")
    expect(desk.locator("#question")).to_contain_text("Two players")
    desk.keyboard.press("Escape")
    expect(just_now).to_be_hidden()

    # An arrival that was taken back elsewhere is no longer read out.
    desk.keyboard.type("Zoe\n1")
    expect_just(desk, "Zoe", re.compile("seat"))
    game.do("undo")
    expect(just_now).to_be_hidden()

    # A key that bounces buys one rebuy.
    game.do("resume")
    desk.locator("#everybody").get_by_role("button", name=name).click()
    expect(card.get_by_role("button", name="Rebuy")).to_have_css("pointer-events", "auto")
    desk.evaluate(HOLD_SHIELDS)
    desk.keyboard.press("5")
    expect_just(desk, name, re.compile("seat"))
    desk.keyboard.press("5")
    expect(shown(desk, "person-total")).to_have_text("Owes €40")
    desk.evaluate("lowerShields()")

    # The other desk's knock-out turns 4 into Rebuy, just as it is pressed.
    game.do("eliminate", player=name)
    card.get_by_role("button", name="Knock-out").wait_for(state="detached")
    desk.keyboard.press("4")
    expect(shown(desk, "person-terms")).to_contain_text("Place 4 · Owes €40")
    desk.evaluate("lowerShields()")
    assert game.snapshot()["counters"]["rebuys"] == 1
    expect_just(desk, name, "Place 4")

    game.do("remove", player=NAMES[0], force=True)
    game.do("finish", force=True)
    expect(shown(desk, "entries-close")).to_have_text("Game over")
    by_keys(desk, NAMES[0])
    expect(shown(desk, "person-name")).to_have_text(NAMES[0])
    expect(card.get_by_role("button")).to_have_count(0)
