"""A change of language leaves the page, and loses nothing that was typed."""

from playwright.sync_api import expect

from tests.support.clubs import RemoteClub
from tests.support.planner import reach
from tests.support.screens import expect_link, press, sign_in, wait_for
from tests.support.site import OPEN_FOLDS


def change_language(page, name):
    page.wait_for_load_state()
    reach(page, "#language").click()
    page.wait_for_url("**/language/")
    press(page, name)
    page.wait_for_url(lambda url: not url.endswith("/language/"))


def test_the_start_page_keeps_all_but_the_admin_code(server, device):
    page = device()
    page.goto(f"{server.url}/start/?players=3")
    page.get_by_label("Admin code").fill("secret7")
    page.get_by_text("Players’ names", exact=True).first.click()
    page.get_by_label("One name on each line").fill("Ann\nBo\nCy")
    reach(page, "#language").click()
    page.wait_for_url("**/language/")
    assert "secret7" not in page.evaluate("JSON.stringify(sessionStorage)")
    expect(page.locator("#language")).to_have_attribute("hidden", "")
    press(page, "Deutsch")
    expect(page.locator("#names-read li")).to_have_text(["Ann", "Bo", "Cy"])
    expect(page.locator("#id_names")).to_be_visible()
    page.goto(page.url)
    expect(page.locator("#id_names")).to_be_empty()


def test_a_clubs_forms_keep_their_ticks_and_their_added_rows(server, device):
    club, page = RemoteClub(server), device()
    club.play(["Ann", "Bo", "Cy"])
    club.sign_in(page)
    page.goto(f"{club.url}tonight")
    page.get_by_label("Bo", exact=True).check()
    change_language(page, "Français")
    expect(page.locator(".ticks label:has(:checked)")).to_have_text(["Bo"])
    expect(page.locator("#ticked")).to_have_text("Cochés : 1")

    page.goto(f"{club.url}nights/new")
    page.locator('[name="date"]').fill("2020-01-02")
    change_language(page, "Deutsch")
    expect(page.locator("[data-posted] [name=date]")).to_have_value("2020-01-02")
    page.locator('[name="row1-name"]').fill("Ann")
    page.locator('[name="more"]').click()
    page.locator('[name="row12-name"]').fill("Zed")
    change_language(page, "English")
    expect(page.get_by_label("Name 12", exact=True)).to_have_value("Zed")
    expect(page.get_by_label("Name 1", exact=True)).to_have_value("Ann")
    expect(page.get_by_label("Date")).to_have_value("2020-01-02")
    expect(page.locator(".result-rows tbody tr")).to_have_count(20)
    assert len(club.season()["nights"]) == 1


def test_typing_that_is_stale_is_still_refused(server, device):
    club, page = RemoteClub(server), device()
    club.play(["Ann", "Bo", "Cy"])
    club.sign_in(page)
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(f"{club.url}nights/{club.season()['nights'][0]['id']}/edit")
    page.locator('[name="row2-prize"]').fill("77")
    other.locator('[name="row1-name"]').fill("")
    press(other, "Save the night")
    other.wait_for_url("**/nights/*/")
    for _attempt in range(2):
        change_language(page, "English")
        press(page, "Save the night")
        expect(page.get_by_role("alert")).to_contain_text("This night has changed")


def test_previews_follow_what_has_come_back(server, device):
    club, page = RemoteClub(server), device()
    game = club.play(["Ann", "Bo", "Cy"])
    club.sign_in(page)
    page.goto(f"{club.url}seasons/{club.season_id}/scoring")
    page.evaluate(OPEN_FOLDS)
    page.locator('[name="turning_up"]').fill("500")
    change_language(page, "Deutsch")
    expect(page.get_by_role("cell", name="510", exact=True).first).to_be_visible()

    sign_in(page, game)
    page.goto(f"{game.url}/admin/screen")
    page.evaluate(OPEN_FOLDS)
    panels = page.locator("#id_panels label")
    second = panels.nth(1).get_attribute("id")
    page.locator('[data-move="up"]').nth(1).click()
    change_language(page, "English")
    expect(panels.first).to_have_id(second)
    expect(page.locator('[data-when="draft"]')).to_be_visible()


def test_levels_too_long_for_an_address_are_not_left_without_a_question(site, device):
    page, questions = device(), []
    page.goto(f"{site.long_game.url}/again")
    page.locator("main form").evaluate("form => (form.action += '&names=Ann')")
    press(page, "Start with the same levels")
    page.get_by_label("Admin code").fill("secret7")
    page.wait_for_load_state()
    page.on("dialog", lambda question: (questions.append(question.type), question.dismiss()))
    expect(page.locator("#language")).to_have_attribute("hidden", "")
    page.get_by_role("link", name="Change the plan").click(no_wait_after=True)
    wait_for(page, lambda: questions, "it asks")
    press(page, "Create the game")
    expect_link(page, "live")
    assert questions == ["beforeunload"]
