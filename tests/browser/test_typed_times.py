"""A time without its am or pm, in the planner and in a game."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.pages import SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.screens import open_screen, press, wait_for


def test_the_planner_says_how_it_took_a_time_and_one_tap_changes_it(server, device):
    page = device(SMALL_PHONE)
    page.goto(f"{server.url}/?date=2030-05-01&level_minutes=15")
    page.locator("#id_start").fill("7:30")
    page.locator("#id_end").fill("11:30")
    expect(page.locator("#id_start_reading p")).to_have_text("19:30 in the evening")
    expect(page.locator("#id_end_reading p")).to_have_text("23:30 in the evening")
    assert_accessible(page)
    assert_no_sideways_scroll(page)
    page.get_by_role("link", name="Or 07:30 in the morning?").click()
    expect(page.locator("#id_start")).to_have_value("07:30")
    expect(page.locator("#id_end_reading p")).to_have_text("11:30 in the morning")

    page.locator("#id_end").fill("01:00")
    expect(page.locator(".headline").get_by_text("too many levels")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Start the game")).to_be_in_viewport()


def test_so_does_a_game(server, device):
    day = datetime.now(UTC).date() + timedelta(days=2)
    game = server.new_game(tz="UTC", date=str(day), start="19:30", end="01:00", hard_stop=True)
    admin = open_screen(device(SMALL_PHONE, timezone_id="UTC"), game, "admin")
    press(admin, "Settings")
    end = admin.get_by_role("textbox", name="End by")
    end.fill("11:30")
    expect(admin.locator("#end-reading p")).to_have_text("23:30 in the evening")
    assert_accessible(admin)
    press(admin, "Or 11:30 in the morning?")
    expect(end).to_have_value("11:30 am")
    end.fill("11h30")
    press(admin, "Preview the new times")
    press(admin.locator("#preview"), "Apply")
    meant = datetime.fromisoformat(f"{day}T23:30Z").timestamp() * 1000
    wait_for(admin, lambda: game.snapshot()["planned_end"] == meant, "the stop has moved")
