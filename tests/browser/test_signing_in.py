import re

from playwright.sync_api import expect

from tests.support.pages import PHONE, SMALL_PHONE, assert_accessible
from tests.support.screens import press
from tests.support.server import ADMIN_CODE


def sign_in(page, code):
    page.get_by_label("Admin code").fill(code)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()


def test_an_organiser_starts_a_game_lets_a_helper_in_and_deletes_it(server, device):
    organiser, helper = device(SMALL_PHONE), device(PHONE)
    organiser.goto(f"{server.url}/start/?players=6")
    organiser.get_by_label("Admin code").fill(ADMIN_CODE)
    organiser.get_by_role("button", name="Create the game").click()
    organiser.wait_for_url(re.compile(r"/g/\w{6}/admin$"))
    admin_url = organiser.url

    press(organiser, "Share")
    press(organiser, "Admin code for another device")
    helper.goto(admin_url)
    sign_in(helper, organiser.locator("[data-second-code]").inner_text())
    expect(helper).to_have_url(admin_url)

    organiser.goto(f"{admin_url}/access")
    organiser.get_by_label("New admin code").fill("turn99")
    organiser.get_by_role("button", name="Change the admin code").click()
    expect(organiser.get_by_role("status")).to_contain_text("The admin code is changed.")
    assert_accessible(organiser)
    helper.reload()
    expect(helper.get_by_role("heading", name="Sign in as admin")).to_be_visible()

    organiser.get_by_role("link", name="Delete the game").click()
    organiser.get_by_role("button", name="Delete the game").click()
    expect(organiser.get_by_role("heading", name="The game is deleted")).to_be_visible()
    organiser.wait_for_load_state()  # The page's script forgets the game.
    organiser.goto(f"{server.url}/join/")
    expect(organiser.get_by_text("Lately on this device")).to_be_hidden()


def test_the_lock_counts_down_and_opens_without_a_reload(own_server, device):
    game, page = own_server.new_game(), device(PHONE)
    page.clock.install()
    page.goto(f"{game.url}/admin")
    for _ in range(5):
        sign_in(page, "wrong")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"5:00|4:\d\d"))
    expect(page.get_by_role("button", name="Sign in")).to_be_disabled()
    assert_accessible(page)

    own_server.move_time(300)
    page.clock.fast_forward(300_000)
    expect(page.get_by_text("You can try again now.")).to_be_visible()
    sign_in(page, ADMIN_CODE)
    expect(page).to_have_url(f"{game.url}/admin")
