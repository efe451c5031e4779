"""The cash page on a phone, left open while the game goes on."""

from playwright.sync_api import expect

from tests.support.pages import SMALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.screens import press, sign_in

NAMES = ["Ann", "Bo", "Cy", "Di"]


def open_cash(device, game, **options):
    page = device(SMALL_PHONE, **options)
    sign_in(page, game)
    page.goto(f"{game.url}/admin/cash")
    return page


def test_the_page_follows_the_game_and_takes_payments_and_ticks(server, device):
    game = server.new_game(currency="EUR", names=NAMES, cut_percent=10, cut_label="For the hospice")
    page = open_cash(device, game)
    page.get_by_text("Other payments").click()
    page.locator("#payment").get_by_label("Amount").fill("4,50")
    game.do("rebuy", player="Ann")
    expect(page.locator("#owed")).to_have_text("€50")

    page.get_by_label("Player", exact=True).select_option("Bo")
    press(page, "Record a payment")
    expect(page.locator("#in-box")).to_have_text("€4.50")
    mark = page.get_by_role("button", name="Ann has paid")
    mark.dblclick(delay=90)
    expect(page.locator("#in-box")).to_have_text("€24.50")
    expect(mark).to_be_focused()

    game.do("eliminate", players=["Bo", "Cy", "Di"])
    game.do("finish")
    expect(page.get_by_text("The game is not over")).to_have_count(0)
    before = page.locator("#transfers li").all_inner_texts()
    press(page, "Di pays €10 to Ann")
    expect(page.locator("#transfers [aria-pressed=true]")).to_have_text("Di pays €10 to Ann")
    assert page.locator("#transfers li").all_inner_texts() == before
    expect(page.locator("#in-box")).to_have_text("€24.50")
    assert_accessible(page)
    assert_no_sideways_scroll(page)


def test_without_scripts_a_stale_mark_says_that_the_debt_has_changed(server, device):
    game = server.new_game(currency="EUR", names=NAMES)
    page = open_cash(device, game, java_script_enabled=False)
    game.do("rebuy", player="Ann")
    press(page, "Ann has paid")
    expect(page.get_by_role("alert")).to_contain_text("the amount owed is 20.")
    press(page, "Ann has paid")
    expect(page.locator("#in-box")).to_have_text("€20")
