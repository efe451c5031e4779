"""Players and helpers at a game, by their phones or through the JSON interface."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.support.floor import phone
from tests.support.pages import PHONE
from tests.support.screens import expect_link, instrument, press


def ask_api(game, path, body=None, token=None):
    status, answer = game.server.request(
        f"/api/games/{game.code}/{path}", body, token or game.token
    )
    assert status in (200, 201), answer
    return answer


def claim(game, name):
    """The token of a player whom the host has let in."""
    token = game.server.request(f"/api/games/{game.code}/claims", {"name": name})[1]["token"]
    ask_api(game, "claims/approve", {})
    return token


def request(game, token, kind, **more):
    return ask_api(game, "requests", {"id": uuid4().hex, "kind": kind, **more}, token)["id"]


def hold(page, game, token):
    """Make this page's browser a player's."""
    cookie = {"name": f"player_{game.code}", "value": token, "url": game.server.url}
    page.context.add_cookies([cookie])
    return page


def token_in(page):
    [token] = (one["value"] for one in page.context.cookies() if one["name"].startswith("player_"))
    return token


def player_phone(device, game, name, size=PHONE):
    page = hold(device(size, has_touch=True, is_mobile=True), game, claim(game, name))
    instrument(page).goto(game.url)
    expect(night(page).get_by_role("heading")).to_have_text(name)
    expect_link(page, "live")
    return page


def helper_phone(device, game, link, size=PHONE):
    page = instrument(device(size, has_touch=True, is_mobile=True))
    page.goto(game.url + link.partition(game.code)[2])
    expect_link(page, "live")
    return page


def check_in(device, game, name):
    page = phone(device, game, "guest")
    press(page, "Check in")
    page.get_by_label("Your name").fill(name)
    press(page, "That’s me")
    expect(page.locator("#check-in")).to_be_hidden()
    return page


def night(page):
    return page.get_by_role("region", name="My night")


def expect_figure(page, term, *figures):
    box = night(page).locator("dl > div", has=page.get_by_text(term, exact=True))
    expect(box.locator("dd")).to_have_text(list(figures))


def ask_for(page, button, agreement=None):
    """Press a button of My night, and agree to its question."""
    # While the last request is on its way, a tap is taken for a second one.
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    press(night(page), button)
    press(page.locator("#question"), agreement or button)


def count(page, chips):
    press(night(page), "Count")
    page.get_by_label("Chips in all").fill(str(chips))
    press(page, "Save the count")
    expect(page.locator("#stack")).to_be_hidden()


def card(staff, title):
    return noticed(staff.get_by_role("region", name=title))


def noticed(part):
    """Once it has been there long enough to take a tap."""
    expect(part).to_be_visible()
    expect(part).not_to_have_class(re.compile("is-newcomer"))
    return part
