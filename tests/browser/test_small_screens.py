"""What matters most is in view on a phone, whichever way it is held."""

import pytest
from playwright.sync_api import expect

from tests.support.floor import choose, names_at, phone
from tests.support.pages import PHONE_ON_ITS_SIDE, SMALL_PHONE, assert_no_sideways_scroll
from tests.support.screens import press, shown, sign_in, tonight

HOLDS = {"upright": SMALL_PHONE, "on its side": PHONE_ON_ITS_SIDE}
# Not behind a bar or off the screen, from its top edge to its bottom edge.
IS_CLEAR = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  const at = (y) => document.elementFromPoint((left + right) / 2, y);
  return [top + 2, bottom - 2].every((y) => part.contains(at(y)));
}"""


def assert_clear(*parts):
    for part in parts:
        assert part.evaluate(IS_CLEAR), part


@pytest.mark.parametrize("size", HOLDS.values(), ids=HOLDS)
def test_the_clock_and_the_main_buttons_need_no_scrolling(server, device, size):
    game = tonight(server, names=["Ann", "Bo", "Cy"])
    guest, admin = (phone(device, game, screen, size) for screen in ("guest", "admin"))
    start = admin.get_by_role("button", name="Start the clock")
    expect(start).to_have_css("pointer-events", "auto")
    assert_clear(start)
    press(admin, "Start the clock")
    expect(admin.get_by_role("timer")).to_be_visible()
    admin.wait_for_selector("html:not(.is-shielded)")
    for page in (guest, admin):
        assert_clear(page.get_by_role("timer"), shown(page, "blinds"), shown(page, "next"))
        assert_no_sideways_scroll(page)
    for name in ("Pause", "More", "Knock-out", "Rebuy", "Undo"):
        assert_clear(admin.get_by_role("button", name=name, exact=True))


def test_a_proposal_comes_into_view(server, device):
    game = server.new_game(names=list("ABCDEFGHIJ"), players=10)
    game.do("draw_seats", table_size=5)
    game.do("resume")
    first, second, *_others = names_at(game, 1)
    game.do("eliminate", player=first)
    admin = phone(device, game, "admin", SMALL_PHONE)
    press(admin, "Knock-out")
    choose(admin, "Who is out?", second)
    assert_clear(admin.get_by_role("button", name="Choose who moves"))


def test_a_long_name_leaves_room_for_its_paid_mark(site, device):
    page = device(SMALL_PHONE)
    sign_in(page, site.game)
    page.goto(f"{site.game.url}/admin/cash")
    mark = page.get_by_role("button", name="Bartholomew Featherstonehaugh has paid")
    box = mark.bounding_box()
    assert box["x"] + box["width"] < SMALL_PHONE["width"] - 16


@pytest.mark.parametrize("minutes", [20, 120])
def test_without_scripts_the_time_keeps_to_one_line(server, device, minutes):
    page = device(SMALL_PHONE, java_script_enabled=False)
    page.goto(tonight(server, level_minutes=minutes).url)
    expect(page.get_by_role("timer")).to_have_css("white-space", "nowrap")
    assert page.get_by_role("timer").evaluate("(time) => time.scrollWidth <= time.clientWidth")
