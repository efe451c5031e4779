import pytest
from playwright.sync_api import expect

from tests.support.pages import PHONE, PHONE_ON_ITS_SIDE

TABLE = "stack=55000&stack=35000&stack=10000&prize=5000&prize=3000&prize=2000&currency=EUR"
IDS = "player=7&player=2&player=5"
FRAME_IT = """address => {
  window.heard = [];
  addEventListener("message", event => heard.push(event.data));
  const frame = Object.assign(document.createElement("iframe"), {src: address, height: 700});
  document.body.replaceChildren(frame);
}"""


def chip_chop(page):
    return page.locator(".comparison tbody td:nth-of-type(2) .amount")


def test_prizes_follow_the_typing_and_survive_a_reload(server, device):
    page = device()
    page.goto(f"{server.url}/payouts/")
    prizes, pool = page.locator(".prizes .amount"), page.get_by_label("Prize pool")
    expect(prizes).to_have_text(["€120", "€80", "€50"])

    pool.fill("lots")
    expect(page.locator("#id_pool_error")).to_have_text("Enter a number.")
    expect(pool).to_have_attribute("aria-invalid", "true")

    pool.fill("1k")
    expect(prizes).to_have_text(["€500", "€300", "€200"])
    expect(page.locator("#id_pool_error")).to_be_empty()
    expect(pool).to_be_focused()
    page.reload()
    expect(prizes).to_have_text(["€500", "€300", "€200"])

    page.get_by_text("Buy-in, cuts and guarantee").click()
    page.get_by_label("Buy-in", exact=True).fill("10")
    expect(prizes).to_have_text(["€40", "€25", "€15"])
    expect(pool).to_have_value("80")
    page.get_by_label("Buy-in", exact=True).clear()
    expect(pool).to_be_enabled()
    expect(page.locator(".figures dd").first).to_have_text(f"€{pool.input_value()}")


@pytest.mark.parametrize("scripts", [True, False])
def test_players_and_prizes_are_added_and_removed(server, device, scripts):
    page = device(PHONE, java_script_enabled=scripts)
    page.goto(f"{server.url}/deal/?{TABLE}")
    page.get_by_label("Stack of Player 1").fill("50k")
    page.get_by_role("button", name="Add a player").click()
    added = page.get_by_label("Stack of Player 4")
    expect(added).to_be_focused()
    added.fill("5k")
    added.press("Enter")
    expect(chip_chop(page)).to_have_text(["€5,000", "€3,500", "€1,000", "€500"])

    page.get_by_role("button", name="Remove Place 3").click()
    expect(chip_chop(page)).to_have_text(["€4,000", "€2,800", "€800", "€400"])
    page.get_by_role("button", name="Remove Player 2").click()
    expect(page.get_by_label("Stack of Player 2")).to_have_value("10,000")
    page.get_by_role("button", name="Add a prize").click()
    expect(page.get_by_label("Place 3", exact=True)).to_be_focused()


def test_the_frame_hands_a_deal_to_its_screen_and_leaves_the_history_alone(server, device):
    page = device(PHONE)
    page.goto(f"{server.url}/payouts/")
    page.evaluate(FRAME_IT, f"/deal/?{TABLE}&name=Ann&name=Bo&name=Cy&{IDS}&embed=1&record=1")
    frame, visits = page.frame_locator("iframe"), page.evaluate("history.length")

    frame.get_by_role("link", name="lowest prize first").click()
    frame.get_by_label("everyone takes the lowest prize first").check()
    frame.get_by_label("Left to play for").fill("1000")
    expect(chip_chop(frame)).to_have_text(["€3,650", "€3,050", "€2,300"])
    frame.get_by_role("button", name="Record this deal Chip chop").click()

    frame.get_by_text("Agree other amounts").click()
    frame.get_by_role("button", name="Chip chop", exact=True).click()
    frame.get_by_label("Agreed amount Ann").fill("3500")
    record = frame.get_by_role("button", name="Record this deal Agreed amounts")
    expect(frame.locator("#still_to_share")).to_have_text("Still to share: €150")
    expect(record).to_be_disabled()
    frame.get_by_label("Agreed amount Cy").fill("2450")
    record.click()
    page.keyboard.press("Escape")

    page.wait_for_function("() => heard.length === 3")
    deal = {"type": "deal", "players": [7, 2, 5], "left_to_play_for": "1000.00"}
    deal["stacks"] = ["55,000", "35,000", "10,000"]
    assert page.evaluate("heard") == [
        deal | {"amounts": ["3650.00", "3050.00", "2300.00"], "method": "Chip chop", "even": False},
        deal
        | {"amounts": ["3500.00", "3050.00", "2450.00"], "method": "Agreed amounts", "even": None},
        {"type": "close"},
    ]
    assert page.evaluate("history.length") == visits


def test_amounts_that_are_out_of_date_cannot_be_recorded(server, device):
    page = device(PHONE)
    page.goto(f"{server.url}/deal/?{TABLE}&embed=1&record=1")
    record = page.get_by_role("button", name="Record this deal").first
    page.context.set_offline(True)
    page.get_by_label("Stack of Player 1").fill("5000")
    expect(page.get_by_role("alert")).to_contain_text("out of date")
    expect(record).to_be_disabled()

    page.context.set_offline(False)
    page.keyboard.press("Enter")
    expect(record).to_be_enabled()
    expect(page.get_by_role("alert")).to_have_count(0)


def test_200_named_players_update_in_place(server, device):
    page = device()
    players = "".join(f"name=Guest+number+{n}&stack={100_000 + n}&" for n in range(200))
    page.goto(f"{server.url}/deal/?{players}{'prize=1000.00&' * 200}currency=EUR")
    page.locator("#id_prize_1").fill("2000")
    expect(page.locator("#result h2")).to_have_text("Three ways to share €201,000")


def test_nothing_typed_is_lost_while_an_answer_is_on_its_way(server, device):
    page, held = device(PHONE), []
    page.goto(f"{server.url}/deal/?{TABLE}")
    page.route("**/deal/?*", lambda route: held.append(route))
    with page.expect_request("**/deal/?*"):
        page.get_by_role("button", name="Add a player").click()
        page.keyboard.type("5")
    page.keyboard.type("000")
    page.get_by_label("Name of player 4").fill("Di")
    page.get_by_role("button", name="Remove Player 2").dblclick()
    page.get_by_label("Stack of Player 1").fill("85k")
    held[0].continue_()
    page.unroute("**/deal/?*")
    expect(chip_chop(page)).to_have_text(["€8,500", "€1,000", "€500"])
    expect(page.get_by_label("Stack of Di")).to_have_value("5000")


def test_where_scripts_cannot_run_the_plain_button_is_in_view(server, device):
    page = device(PHONE_ON_ITS_SIDE)
    address = f"{server.url}/deal/?{'stack=100&' * 9}prize=90&currency=EUR&embed=1"
    button = page.get_by_role("button", name="Work out the deal")
    page.goto(address)
    expect(button).to_be_hidden()
    page.route(
        "**/payouts/live.js", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    page.goto(address)
    expect(button).to_be_in_viewport()
    page.get_by_label("Stack of Player 1").fill("1000")
    button.click()
    expect(chip_chop(page).first).to_have_text("€50")
