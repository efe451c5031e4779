"""A page that was left open, went offline or was signed out does nothing unmeant."""

from playwright.sync_api import expect

from tests.support.floor import choose, open_settings, phone
from tests.support.screens import expect_link, open_screen, press, shown, tonight


def test_a_preview_follows_the_game_and_apply_gives_what_it_shows(server, device):
    game = tonight(server)
    game.do("resume")
    admin = open_screen(device(), game, "admin")
    open_settings(admin)
    admin.get_by_label("Minutes per level").fill("10")
    press(admin, "Preview the new times")
    numbers = admin.locator("#preview tbody .list__number")
    expect(numbers.first).to_have_text("1")
    game.do("jump", level=4)
    expect(numbers.first).to_have_text("4")
    previewed = admin.locator("#preview tbody td:nth-child(2)").all_text_contents()
    press(admin, "Apply")
    expect(admin.locator("dialog[open]")).to_have_count(0)
    expect(admin.locator("#levels tbody td:nth-child(2)")).to_have_text(previewed)


def test_apply_shows_the_new_plan_on_a_screen_that_missed_the_change_of_level(server, device):
    game, admin = tonight(server), device()
    admin.route_web_socket("**/ws/**", lambda socket: None)
    open_screen(admin, game, "admin", link="polling")
    admin.route(f"**/api/games/{game.code}", lambda route: route.abort())
    expect_link(admin, "offline")
    open_settings(admin)
    press(admin, "Preview the new blinds")
    expect(admin.locator("#preview")).to_be_visible()
    game.do("next")
    press(admin, "Apply")
    expect(admin.locator("#preview").get_by_text("this preview has changed")).to_be_visible()
    assert game.snapshot()["version"] == 1


def test_a_form_left_open_keeps_what_another_admin_did(server, device):
    game = server.new_game()
    admin = open_screen(device(), game, "admin")
    for entries, bonuses in [(9, None), (10, "2")]:
        open_settings(admin, "Game")
        game.do("enter")
        if bonuses:
            admin.get_by_label("Bonuses given").fill(bonuses)
        press(admin, "Save the numbers")
        expect(admin.locator("dialog[open]")).to_have_count(0)
        assert game.snapshot()["counters"]["entries"] == entries
    assert game.snapshot()["counters"]["bonuses"] == 2


def test_what_is_tapped_offline_waits_by_name_and_counts_in_order(server, device):
    game = server.new_game(names=["Ann", "Bo", "Cy"], players=3)
    admin = phone(device, game, "admin")
    admin.context.set_offline(True)
    waiting = []
    for action, title, name in [
        *[("Rebuy", "Who rebuys?", "Ann")] * 2,
        ("Knock-out", "Who is out?", "Bo"),
    ]:
        press(admin, action)
        choose(admin, title, name)
        waiting.append(f"{action} ({name})")
        expect(shown(admin, "waiting")).to_contain_text(f"Not sent yet: {', '.join(waiting)}.")
    admin.context.set_offline(False)
    expect(shown(admin, "players")).to_have_text("2 / 3")
    expect(shown(admin, "rebuys")).to_have_text("2")
    expect(shown(admin, "waiting")).to_be_hidden()


def test_what_waits_can_be_called_off_or_goes_once_the_server_takes_commands(server, device):
    game = server.new_game()
    admin = open_screen(device(), game, "admin")
    admin.context.set_offline(True)
    press(admin, "Rebuy")
    press(admin, "Do not send")
    admin.context.set_offline(False)
    press(admin, "Knock-out")
    expect(shown(admin, "players")).to_have_text("7 / 8")
    assert game.snapshot()["counters"]["rebuys"] == 0

    admin.route("**/commands", lambda route: route.abort(), times=3)
    press(admin, "Rebuy")
    press(admin, "A player who is still in")
    expect(shown(admin, "waiting")).to_contain_text("Not sent yet: Rebuy.")
    game.do("enter")
    expect(shown(admin, "rebuys")).to_have_text("1")
    expect(shown(admin, "waiting")).to_be_hidden()


def test_a_device_is_told_at_once_when_the_admin_code_changes(server, device):
    game = server.new_game()
    host, other = (open_screen(device(), game, "admin") for _device in range(2))
    open_settings(other, "Game")
    open_settings(host, "Access")
    host.locator('[name="new_code"]').fill("turn99")
    press(host, "Change the admin code")
    expect(other.get_by_text("This device is no longer an admin.")).to_be_visible()
    for name in ("Start the clock", "Rebuy", "Settings", "Undo"):
        expect(other.get_by_role("button", name=name, exact=True)).to_be_hidden()
    other.get_by_role("link", name="Sign in").click()
    other.get_by_label("Admin code").fill("turn99")
    other.keyboard.press("Enter")
    expect(other.get_by_role("button", name="Start the clock")).to_be_visible()
