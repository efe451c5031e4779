"""A room with named tables fills up, as the host, the TV and a waiting phone see it."""

from playwright.sync_api import expect

from tests.support.floor import names_at, open_settings, phone, player_called, tab
from tests.support.pages import SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.phones import night, player_phone
from tests.support.screens import expect_spoken, open_screen, press, tonight


def test_a_waiting_player_sees_their_turn_and_is_seated(server, device):
    game = tonight(server, door=True, players=6, tables="Red, Blue", table_size=3, phones="ask")
    admin = phone(device, game, "admin", SMALL_PHONE)
    tv = open_screen(device({"width": 1280, "height": 720}), game, "tv")
    tv.mouse.click(5, 5)
    game.do("enter", name="Ann")
    expect(admin.locator("#movers")).to_contain_text("Table Red")
    expect(admin.get_by_role("button", name="Start the clock")).to_be_hidden()
    expect(admin.get_by_text("One player is left.")).to_be_hidden()
    game.do("add_names", names="Bo, Cy, Di, Ed, Flo, Gus, Hal")
    gus = player_phone(device, game, "Gus")
    expect(night(gus)).to_contain_text("Number 1 in the queue")
    expect(tv.locator("#board h2")).to_contain_text(
        ["Table Red", "Table Blue", "Waiting for a seat"]
    )
    press(admin, "Start the clock")

    game.do("eliminate", player=names_at(game, 2)[0])
    expect(night(gus)).to_contain_text("A seat is free")
    expect_spoken(tv, "Gus, a seat is free for you.")
    admin.locator("summary", has_text="Waiting for a seat").click()
    assert_no_sideways_scroll(admin)
    assert_accessible(admin)
    press(admin, "Seat Gus")
    expect(night(gus)).to_contain_text("Table Blue, seat")
    press(admin, "Has left")
    expect(admin.locator("#queue")).to_be_hidden()

    tab(admin, "Players")
    admin.locator("#player-7").click()
    admin.locator("#player summary").click()
    press(admin.locator("#player"), "Fix to this seat")
    expect(admin.locator("#player")).to_be_hidden()
    assert player_called(game, "Gus")["fixed"]
    mover = names_at(game, 1)[0]
    seat = player_called(game, leaver := names_at(game, 2)[0])["seat"]
    game.do("eliminate", player=leaver)
    game.do("move", player=mover, table=2, seat=seat)
    game.do("eliminate", player=names_at(game, 1)[0])
    proposal = admin.locator('[data-proposal="due"]')
    expect(proposal).to_contain_text("from table Blue to table Red")
    expect(proposal).to_contain_text(f"Moved last: {mover}")
    press(admin, "Choose who moves")
    expect(admin.locator("#picker-choices button")).to_have_count(2)


def test_settings_count_the_tables_and_set_their_seats(server, device):
    game = tonight(server, door=True, players=6, tables=2, table_size=3)
    game.do("add_names", names="Ann, Bo, Cy, Di, Ed, Flo, Gus")
    admin = phone(device, game, "admin", SMALL_PHONE)
    open_settings(admin, "Money")
    admin.get_by_text("House rules").click()
    expect(admin.locator("#set-tables")).to_have_value("2")
    admin.locator("#settings").get_by_label("Seats at a table").fill("4")
    press(admin, "Preview the new terms")
    press(admin, "Apply")
    press(admin, "Seat Gus")
    expect(admin.locator("#queue")).to_be_hidden()
    assert player_called(game, "Gus")["seat"] == 4
