import urllib.request

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from playwright.sync_api import expect

from clock.tv.themes import THEMES, with_accent
from tests.clock.views.tv.conftest import upload
from tests.support.pages import assert_accessible, assert_colours_accessible
from tests.support.screens import level, open_screen, shown, tonight, wait_for
from tests.support.server import direct

SIZES = [(1280, 720), (1920, 1080), (1024, 768)]
LONGEST_MESSAGE = "W" * 200
NAMES = ["Bartholomew Featherstonehaugh", "Aoife", "Zoë", "Dev", "Eli", "Fay", "Gus", "Hal"]
ROWS = [
    level(1_000_000, ante=2_000_000),
    {"kind": "break", "minutes": 15},
    *(level(1_000_000 * step) for step in range(2, 14)),
]

# What is off the screen, cut, over something else, or as large as the blinds. A name may end in …
FAULTS = """() => {
  const faults = [], boxes = [];
  const sizeOf = (element) => parseFloat(getComputedStyle(element).fontSize);
  const blinds = sizeOf(document.querySelector(".face__blinds"));
  const clocks = ".face__time, .face__blinds, .join__start, .call b";
  const frames = ".notices > *, .spread .panel, main, #screen";
  const leaves = (box, edge) => box.left < edge.left - 1 || box.right > edge.right + 1
    || box.top < edge.top - 1 || box.bottom > edge.bottom + 1;
  const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right
    && a.top + 1 < b.bottom && b.top + 1 < a.bottom;

  function note(owner, name, { left, right, top, bottom }) {
    const box = { owner, name, left, right, top, bottom };
    for (let frame = owner; frame !== document.body; frame = frame.parentElement) {
      const style = getComputedStyle(frame), edge = frame.getBoundingClientRect();
      if (style.textOverflow === "ellipsis") box.right = Math.min(box.right, edge.right);
      const isFrame = style.overflow !== "visible" || frame.matches(frames);
      if (isFrame && leaves(box, edge)) faults.push(`cut: ${name}`);
    }
    for (const other of boxes) {
      if (other.owner !== owner && meet(box, other)) faults.push(`${name} over ${other.name}`);
    }
    boxes.push(box);
  }

  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode, owner = text.parentElement, range = new Range();
    const name = text.data.trim().slice(0, 30), size = sizeOf(owner);
    range.selectNode(text);
    if (!name || owner.closest(".visually-hidden, .remote")) continue;
    // A line's box is taller than its letters.
    for (const { left, right, top, height } of range.getClientRects()) {
      const middle = top + height / 2;
      note(owner, name, { left, right, top: middle - 0.4 * size, bottom: middle + 0.4 * size });
      if (size >= blinds && !owner.closest(clocks)) faults.push(`large: ${name}`);
    }
  }
  for (const picture of document.querySelectorAll("img, .join svg")) {
    for (const box of picture.getClientRects()) note(picture.parentElement, picture.tagName, box);
  }
  return faults;
}"""


def set_screen(game, **fields):
    status, answer = game.server.request(f"/api/games/{game.code}/screen", fields, game.token)
    assert status == 200, answer


def send_pictures(game, **files):
    address = f"{game.server.local_url}/api/games/{game.code}/screen"
    headers = {"Content-Type": MULTIPART_CONTENT, "Authorization": f"Bearer {game.token}"}
    direct.open(urllib.request.Request(address, encode_multipart(BOUNDARY, files), headers)).close()


def set_theme(tv, game, name):
    set_screen(game, theme=name, accent="#3040a0")
    accent = with_accent(THEMES[name], "#3040a0").accent
    expect(tv.locator("html")).to_have_css("--accent", accent)


def assert_fits_every_screen(tv):
    for width, height in SIZES:
        tv.set_viewport_size({"width": width, "height": height})
        tv.evaluate("dispatchEvent(new Event('resize'))")
        assert tv.evaluate(FAULTS) == [], (width, height)
        expect(tv.locator(".join svg:visible")).to_have_count(1)


def test_every_theme_reads_and_nothing_is_cut_on_any_screen(device, server):
    game = server.new_game(name="W" * 60, names=NAMES, rows=ROWS, stack=100_000_000, places=5)
    game.do("set_ending", hard_stop=True)
    send_pictures(game, logo=upload("teal"), pictures=[upload("orange")])
    set_screen(game, panels=["levels", "prizes"])
    tv = open_screen(device(), game, "tv")
    expect(tv.locator(".arrivals")).to_contain_text("Aoife")
    assert_fits_every_screen(tv)
    assert_accessible(tv, ["region"])

    game.do("resume")
    set_screen(game, message=LONGEST_MESSAGE)
    expect(shown(tv, "message")).to_have_text(LONGEST_MESSAGE)
    expect(shown(tv, "blinds")).to_have_text("1,000,000 / 2,000,000")
    for theme in THEMES:
        set_theme(tv, game, theme)
        assert_fits_every_screen(tv)
        assert_colours_accessible(tv)

    set_screen(game, countdown_seconds=60)
    expect(tv.get_by_text("Clock called")).to_be_visible()
    assert_fits_every_screen(tv)

    game.do("next")
    expect(tv.locator('[data-panel="levels"] li:visible')).to_have_count(10)
    assert_fits_every_screen(tv)
    assert_accessible(tv, ["color-contrast", "region"])
    tv.set_viewport_size({"width": 1280, "height": 720})
    for key in ("stop", "next"):
        assert shown(tv, key).evaluate("(line) => parseInt(getComputedStyle(line).fontSize)") >= 21

    game.do("next")
    game.do("draw_seats")
    expect(tv.locator("#board")).to_be_visible()
    assert_fits_every_screen(tv)


def test_panels_take_turns_and_the_end_has_a_podium(device, server):
    game = tonight(server, names=NAMES[:3], places=3, buy_in=100, currency="EUR")
    game.do("resume")
    page = device()
    page.clock.install()
    tv = open_screen(page, game, "tv")
    set_screen(game, panels=["counters", "prizes", "levels"])

    def comes_round(name):
        tv.clock.run_for(3_000)
        return tv.locator(f'[data-panel="{name}"]:visible').count()

    wait_for(tv, lambda: comes_round("levels"), "the levels have their turn")
    game.do("eliminate", player="Zoë")
    wait_for(tv, lambda: comes_round("counters"), "the counters are back")
    expect(shown(tv, "players")).to_have_text("2 / 3")

    game.do("eliminate", player=NAMES[0])
    game.do("finish")
    expect(tv.locator(".step__name")).to_have_text(["Aoife", NAMES[0], "Zoë"])
    assert_colours_accessible(tv)


def test_a_thing_keeps_its_word_whole_beside_a_deal_of_long_names(device, server):
    game = server.new_game(names=NAMES[:2], buy_in=100, prize_list="200 + Hamper", rebuys="none")
    game.do("resume")
    game.do("deal", amounts=[120, 80])
    tv = open_screen(device(), game, "tv")
    thing = tv.locator(".podium").get_by_text("Hamper")
    count_lines = """(word) => {
      const range = new Range();
      range.selectNodeContents(word);
      return range.getClientRects().length;
    }"""
    assert thing.evaluate(count_lines) == 1
    assert_fits_every_screen(tv)
