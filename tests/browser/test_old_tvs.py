"""Today's Chromium, without what the TVs of 2019 (Chromium 63) lack."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import TV
from tests.support.screens import expect_link, open_screen, press, shown, tonight, wait_for

OF_2019 = """{
  const lacking = [
    [window, "AbortController AbortSignal BigInt ResizeObserver WeakRef queueMicrotask"],
    [window, "reportError structuredClone"],
    [Array.prototype, "at findLast findLastIndex flat flatMap toReversed toSorted toSpliced with"],
    [String.prototype, "at matchAll replaceAll trimEnd trimStart"],
    [Object, "fromEntries groupBy hasOwn"],
    [Promise, "allSettled any withResolvers"],
    [Intl, "DisplayNames ListFormat Locale RelativeTimeFormat Segmenter"],
    [Element.prototype, "checkVisibility getAnimations replaceChildren toggleAttribute"],
    [Element.prototype, "requestFullscreen"],
    [Document.prototype, "exitFullscreen fullscreenElement"],
    [HTMLFormElement.prototype, "requestSubmit"],
    [Navigator.prototype, "userActivation"],
  ];
  for (const [owner, names] of lacking) for (const name of names.split(" ")) delete owner[name];
}"""
NO_SOCKETS = "window.WebSocket = function () { throw new Error('refused by the policy'); };"
# The fallback's checks come when a test calls `check`.
CHECKS_BY_HAND = """{
  const every = setInterval;
  window.setInterval = (action, ms) => (ms === 5000 ? (window.check = action) : every(action, ms));
}"""


@pytest.fixture
def game(server):
    running = tonight(server, names=["Ann", "Ben", "Cy"], hard_stop=True)
    running.do("resume")
    return running


@pytest.fixture
def old_tv(device):
    tv = device(TV)
    for script in (OF_2019, NO_SOCKETS):
        tv.add_init_script(script)
    return tv


def test_an_old_tv_polls_through_a_game_and_works_out_a_deal(old_tv, game):
    tv = open_screen(old_tv, game, "tv", link="polling")
    expect(tv.get_by_role("timer")).not_to_have_text(tv.get_by_role("timer").inner_text())
    expect(shown(tv, "stop")).to_contain_text("We stop at")
    game.do("draw_seats")
    game.do("next")
    game.do("eliminate", player="Cy")
    expect(shown(tv, "level")).to_contain_text("Level 2")
    expect(shown(tv, "players")).to_have_text("2 / 3")

    tv.mouse.move(500, 500)
    press(tv, "Split the prizes")
    calculator = tv.frame_locator("#deal iframe")
    before = calculator.locator("#result").inner_text()
    calculator.locator('input[name="stack"]').first.fill("1234")
    expect(calculator.locator("#result")).not_to_have_text(before, use_inner_text=True)
    expect(calculator.locator("#result table").first).to_be_visible()
    press(tv, "Close")

    game.do("finish")
    expect(tv.locator("#results")).to_contain_text("Ann")


def check(tv, times):
    """Run the fallback's check, leaving time for a tick and an answer. Whether it reloaded."""
    loads = []
    tv.on("request", lambda request: request.is_navigation_request() and loads.append(request))
    for _check in range(times):
        tv.evaluate("check()")
        tv.wait_for_timeout(300)
        if loads:
            break
    return bool(loads)


def test_a_page_that_stops_ticking_is_loaded_again(device, game):
    tv = device(TV)
    tv.add_init_script(CHECKS_BY_HAND)
    open_screen(tv, game, "tv")
    probes = []
    tv.on("request", lambda request: request.method == "HEAD" and probes.append(request))
    # The watch may have loaded after the first tick. A real check comes five seconds later.
    tv.evaluate("new Promise((done) => addEventListener('alive', () => done()))")
    tv.evaluate("check()")
    game.do("next")
    expect(shown(tv, "level")).to_contain_text("Level 2")
    tv.evaluate("check()")
    assert not probes

    tv.evaluate("window.setTimeout = () => 0")
    assert check(tv, 30)
    expect_link(tv, "live")


def test_a_page_that_hears_nothing_is_loaded_again_only_if_the_server_answers(old_tv, game):
    old_tv.add_init_script(CHECKS_BY_HAND)
    tv = open_screen(old_tv, game, "tv", link="polling")
    tv.evaluate("() => { window.fetch = () => new Promise(() => {}); }")
    tv.context.set_offline(True)
    tv.evaluate("wallAhead = 60000")
    wait_for(tv, lambda: tv.get_by_role("timer").inner_text() < "14:00", "a minute has gone")
    assert not check(tv, 7)

    tv.context.set_offline(False)
    assert check(tv, 30)
    expect_link(tv, "polling")
