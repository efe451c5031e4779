"""A group that plays every week: tonight's game, Play again, and that game to its end."""

import re
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.floor import choose
from tests.support.planner import reach
from tests.support.screens import expect_link, let_time_pass, open_screen, press, shown, tonight
from tests.support.server import ADMIN_CODE

HOUR = 3600


def play_to_the_end(admin, server, losers):
    press(admin, "Start the clock")
    expect(shown(admin, "play")).to_have_text("Pause")
    for left, name in zip(range(len(losers), 0, -1), losers, strict=True):
        let_time_pass(server, HOUR, admin)
        press(admin, "Knock-out")
        choose(admin, "Who is out?", name)
        expect(shown(admin, "players")).to_contain_text(f"{left} /")
    press(admin, "End the game")
    expect(admin.locator(".results__winner")).to_contain_text("Ann")


def test_the_game_planned_tonight_for_next_week_is_played_to_its_end(own_server, device):
    game = tonight(own_server, name="Fridays", players=4, names=["Ann", "Bo", "Cy", "Di"])
    start = datetime.fromtimestamp(game.snapshot()["planned_end"] / 1000 - 5.5 * HOUR, UTC)
    admin = open_screen(device(timezone_id="UTC"), game, "admin")
    play_to_the_end(admin, own_server, ["Di", "Cy", "Bo"])

    admin.get_by_role("link", name="Play again").click()
    expect(admin.locator('[name="start"]')).to_have_value(re.compile(f"{start:%H:%M}( [ap]m)?$"))
    date = reach(admin, '[name="date"]')
    date.fill(f"{start + timedelta(days=7):%Y-%m-%d}")
    admin.locator("#start-game").click()
    expect(admin.get_by_label("Name of the game")).to_have_value("Fridays")
    kept = start + timedelta(days=14)
    expect(admin.get_by_text(f"kept until {kept.day} {kept:%B %Y}")).to_be_visible()
    admin.get_by_label("One name on each line").fill("Ann, Bo\nCy")
    expect(admin.locator("#names-read li")).to_have_text(["Ann", "Bo", "Cy"])
    admin.get_by_label("Admin code").fill(ADMIN_CODE)
    press(admin, "Create the game")
    expect_link(admin, "live")
    expect(shown(admin, "players")).to_have_text("3 / 3")

    # It starts two hours late, so that it runs past seven days from its making.
    own_server.move_time(7 * 24 * HOUR - HOUR)
    admin.reload()
    play_to_the_end(admin, own_server, ["Bo", "Cy"])
    expect(admin.get_by_role("heading", name="Fridays")).to_be_visible()
