import re
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    LAPTOP,
    PHONE,
    SMALL_PHONE,
    assert_accessible,
    assert_no_sideways_scroll,
)
from tests.support.planner import open_fold, open_levels, reach
from tests.support.screens import expect_link, sign_in

EVENING = "/structure/?start=21:00&tz=Europe/Dublin"


def field(page, name):
    return page.locator(f"#id_{name}")


def game_on(server, page):
    page.wait_for_url("**/admin")
    return server.request(f"/api/games/{page.url.split('/')[-2]}")[1]


def words_on(page):
    return re.findall(r"[^\W\d]+(?:-\w+)?", page.inner_text("body"))


def test_the_first_page_is_one_screen_of_few_words(server, device):
    page = device(PHONE)
    page.goto(server.url + EVENING)
    for last in (page.get_by_text("Prizes and rules"), page.locator("#start-game")):
        expect(last).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") == PHONE["height"]
    assert 30 < len(page.inner_text("body").split()) <= 150
    page.set_viewport_size(LAPTOP)
    expect(page.get_by_role("cell", name="100 / 200")).to_be_in_viewport()
    assert len(words_on(page)) <= 150


def test_two_taps_and_no_typing_start_the_clock_and_continue_leads_back(server, device):
    page = device(PHONE, has_touch=True, is_mobile=True)
    page.goto(server.url)
    expect(page.get_by_label("Buy-in", exact=True)).to_have_value("10")
    page.get_by_role("button", name="Start the game").tap()
    expect_link(page, "live")
    for seen in ("10 × 100", "black", "Buy-in €10"):
        expect(page.locator("#checklist").get_by_text(seen)).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Start the clock").tap()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    assert game_on(server, page)["status"] == "running"

    clock = page.url
    page.go_back()
    expect(page.get_by_text("Level 1 · 8 of 8 left")).to_be_visible()
    page.get_by_role("link", name="Continue").tap()
    expect(page).to_have_url(clock)


def test_a_page_that_back_brings_out_of_memory_offers_the_game_that_it_made(server, device):
    page = device(PHONE)
    page.goto(server.url + EVENING)

    game = server.new_game()
    sign_in(page, game)
    # Under test a browser keeps no page, so this one stays by an answer that has no content.
    page.route("**/start/", lambda route: route.fulfill(status=204))
    with page.expect_response("**/start/"):
        page.get_by_role("button", name="Start the game").click(no_wait_after=True)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(page.get_by_role("link", name="Continue")).to_have_attribute(
        "href", f"/g/{game.code}/admin"
    )


def test_every_switch_counts_when_the_host_is_quicker_than_the_server(server, device):
    page, late = device(PHONE), []
    page.goto(server.url + EVENING)
    page.route("**/structure/?*", lambda route: late.append(route))
    field(page, "buy_in").fill("5")
    for switch in page.get_by_role("switch").all():
        switch.click()
    page.get_by_role("button", name="Start the game").click()
    page.unroute("**/structure/?*")
    expect(page.locator(".checklist__prices")).to_have_text("Buy-in €5")
    assert game_on(server, page)["terms"]["bonus_chips"] == 0


def test_the_switches_say_what_they_cost_and_lose_no_typing(server, device):
    page = device(PHONE)
    page.goto(server.url + EVENING)
    rebuys, addon, bonus = (page.get_by_role("switch").nth(index) for index in range(3))
    expect(addon).to_have_accessible_description("€15 for 60,000 chips, at the break")
    reach(page, "#id_bonus_chips").fill("500")
    rebuys.press("Space")
    expect(addon).not_to_be_checked()
    expect(rebuys).to_be_focused()
    expect(bonus).to_be_checked()
    for said in ("None", "500 each for 5 players"):
        bonus.press("Space")
        expect(bonus).to_have_accessible_description(said)

    field(page, "end").fill("22:15")
    expect(page.locator("#headline")).to_contain_text(re.compile(r"levels of (?!15)"))
    expect(page.locator(".advice.notice:visible")).to_have_count(0)
    page.goto(server.url)
    expect(rebuys).not_to_be_checked()
    field(page, "end").fill("02:30")
    expect(page.locator("#headline")).to_contain_text("levels of 15 min")


def test_the_plan_updates_without_losing_focus_typing_or_folds(server, device):
    page = device()
    page.goto(server.url + EVENING)
    open_fold(page, "ante")
    field(page, "players").fill("1")
    expect(page.locator("#id_players_error")).to_have_text("Enter a number from 2 to 2,000.")
    expect(field(page, "players")).to_have_attribute("aria-invalid", "true")
    page.keyboard.type("0")
    expect(page.locator("#figures")).to_contain_text("920,000")
    expect(page.locator("#id_players_error")).to_be_empty()
    expect(field(page, "players")).to_be_focused()
    expect(field(page, "ante_from")).to_be_hidden()
    field(page, "ante").select_option("big_blind")
    expect(field(page, "ante_from")).to_be_visible()
    expect(field(page, "ante_fixed")).to_be_hidden()
    expect(page.locator("#ante-summary")).to_have_text("Big blind from level 4")
    page.reload()
    expect(page.locator("#figures")).to_contain_text("920,000")


def test_untouched_chips_follow_the_stack_even_when_start_comes_at_once(server, device):
    page = device()
    page.goto(server.url + EVENING)
    open_fold(page, "bonus")
    field(page, "bonus_chips").fill("500")
    reach(page, "#id_stack").fill("5k")
    expect(field(page, "smallest_chip")).to_have_value("25")
    expect(field(page, "addon_chips")).to_have_value("15,000")
    expect(field(page, "bonus_chips")).to_have_value("500")
    field(page, "stack").fill("1000")
    page.get_by_role("button", name="Start the game").click()
    game = game_on(server, page)
    assert (game["terms"]["stack"], game["rows"][0]["small"]) == (1_000, 5)


def test_presets_and_fixes_change_the_form_in_place(server, device):
    page = device()
    page.goto(server.url + EVENING + "&players=4")
    open_levels(page)
    page.get_by_role("link", name="Two-hour turbo").click()
    expect(page.locator("#figures")).to_contain_text("23:00")
    expect(field(page, "players")).to_have_value("4")
    field(page, "level_minutes").fill("60")
    page.locator("#fix-will_overrun").click()
    expect(page.locator("[data-code=will_overrun]")).to_have_count(0)
    expect(field(page, "level_minutes")).to_have_value("20")


def test_what_was_typed_stays_and_what_was_not_follows(server, device):
    page = device()
    page.goto(server.url)
    open_levels(page)
    page.get_by_role("link", name="Two-hour turbo").click()
    expect(page.locator("#figures")).to_contain_text("2 h ·")
    expect(page).to_have_url(re.compile("length=120"))
    assert not re.search("[?&](start|end)=", page.url)
    field(page, "start").fill("19:00")
    expect(field(page, "end")).to_have_value("21:00")
    field(page, "end").fill("23:45")
    page.get_by_role("link", name="Rebuy night").click()
    expect(page.locator("#addon-summary")).to_contain_text("60,000")
    expect(field(page, "end")).to_have_value("23:45")

    open_fold(page, "rebuys")
    field(page, "rebuy_minutes").fill("120")
    expect(page.locator("#addon-summary")).to_contain_text("60,000")
    expect(field(page, "addon_minutes")).to_have_value("120")
    open_fold(page, "ending")
    page.get_by_label("Stop at the end time").check()
    expect(page.locator("#ending-summary")).to_have_text("23:45")
    page.goto(server.url)
    expect(page.locator("#ending-summary")).to_have_text("23:45")

    field(page, "players").fill("13")
    page.get_by_role("link", name="Import a sheet").click()
    expect(page).to_have_url(re.compile(r"/structure/edit/\?.*players=13&"))


def test_settings_are_remembered_but_not_an_old_start(server, device):
    page = device()
    page.goto(server.url)
    expect(field(page, "tz")).to_have_value("Europe/Dublin")
    field(page, "start").fill("19:01")
    field(page, "players").fill("10")
    expect(page).to_have_url(re.compile("players=10"))
    page.goto(server.url)
    expect(page.locator("#figures")).to_contain_text("920,000")
    expect(field(page, "start")).to_have_value("19:01")

    page.clock.set_fixed_time(datetime.now(UTC) + timedelta(days=7))
    page.goto(server.url)
    expect(page.locator("#figures")).to_contain_text("920,000")
    expect(field(page, "start")).not_to_have_value("19:01")

    open_levels(page)
    page.get_by_role("link", name="Restore the defaults").click()
    expect(field(page, "tz")).to_have_value("Europe/Dublin")
    expect(field(page, "players")).to_have_value("8")


def test_a_lost_connection_is_reported_until_it_is_back(server, device):
    page = device()
    page.goto(server.url + EVENING)
    page.context.set_offline(True)
    field(page, "players").fill("10")
    expect(page.locator("#unreachable")).to_be_visible()
    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(page.locator("#figures")).to_contain_text("920,000")
    expect(page.locator("#unreachable")).to_be_hidden()


def test_it_works_without_scripts(server, device):
    page = device(java_script_enabled=False)
    page.goto(server.url + EVENING)
    field(page, "players").fill("10")
    page.keyboard.press("Enter")
    expect(page.locator("#figures")).to_contain_text("920,000")
    open_levels(page)
    page.get_by_role("link", name="Two-hour turbo").click()
    expect(page.locator("#figures")).to_contain_text("100,000")
    page.get_by_role("switch", name="Add-on").click()
    expect(page.get_by_role("switch", name="Add-on")).to_be_checked()
    page.get_by_role("button", name="Start the game").click()
    game = game_on(server, page)
    assert (game["counters"]["entries"], game["terms"]["addon_chips"]) == (10, 30_000)


@pytest.mark.parametrize(
    "query", ["", "&players=100", "&level_minutes=8&break_every=8&ante=percent"]
)
def test_a_plan_prints_on_one_page(server, device, query):
    page = device()
    page.goto(server.url + EVENING + query)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 1


@pytest.mark.parametrize("size", [LAPTOP, SMALL_PHONE], ids=["laptop", "phone"])
@pytest.mark.parametrize("group", ["levels", "prizes"])
def test_start_is_in_view_with_every_fold_open(server, device, size, group):
    page = device(size)
    page.goto(server.url + EVENING + "&depth=20&ante=percent&players=2000&stack=1000m")
    folds = page.locator(f"#{group}-group, #plan-form details:not(.group)")
    folds.evaluate_all("folds => folds.forEach((fold) => (fold.open = true))")
    expect(page.get_by_role("button", name="Start the game")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    assert_no_sideways_scroll(page)
