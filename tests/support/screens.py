"""Opening the game screens in a browser, and listening to them."""

import time
from datetime import UTC, datetime, timedelta
from functools import partial

from playwright.sync_api import expect

# Records speech and chimes, and lets a test set the device's wall clock.
INSTRUMENTS = """
  window.spoken = [];
  window.notes = 0;
  window.wallAhead = %d;
  speechSynthesis.getVoices = () => [];
  speechSynthesis.speak = ({text}) => text && spoken.push(text);
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (when) { notes += 1; start.call(this, when); };
  window.trueNow = Date.now;
  Date.now = () => trueNow() + wallAhead;
"""
# The checklist has it, and so has the Players tab.
ALSO_IN_A_LIST = {"Add names"}
COME_BACK = "document.dispatchEvent(new Event('visibilitychange'))"


def level(small, minutes=15, **more):
    return {"kind": "level", "small": small, "big": 2 * small, "minutes": minutes, **more}


def tonight(server, **plan):
    """The default game of five and a half hours, planned to start now."""
    start = datetime.now(UTC)
    end = start + timedelta(hours=5.5)
    times = {"date": f"{start:%Y-%m-%d}", "start": f"{start:%H:%M}", "end": f"{end:%H:%M}"}
    return server.new_game(tz="UTC", **times, **plan)


def instrument(page, seconds_wrong=0):
    page.add_init_script(f"{{ {INSTRUMENTS % (seconds_wrong * 1000)} }}")
    return page


def sign_in(page, game):
    cookie = {"name": f"admin_{game.code}", "value": game.token, "url": game.server.url}
    page.context.add_cookies([cookie])


def open_screen(page, game, screen="guest", seconds_wrong=0, link="live"):
    if screen == "admin":
        sign_in(page, game)
    instrument(page, seconds_wrong).goto(game.url if screen == "guest" else f"{game.url}/{screen}")
    expect_link(page, link)
    return page


def expect_link(page, state):
    expect(page.locator("#screen")).to_have_attribute("data-link", state)


def shown(page, key):
    return page.locator(f'[data-show="{key}"]').first


def find(within, name):
    """The button of that name. On a game screen that keeps it under More, this opens More."""
    button = within.get_by_role("button", name=name, exact=True)
    menus = within.locator("body:not(:has(dialog[open])) #more .menu:not([hidden])")
    aside = menus.locator(f'> :not([hidden]):is(:text-is("{name}"), :has(:text-is("{name}")))')
    button.or_(aside).first.wait_for(state="attached")
    if button.count():
        return button.first if name in ALSO_IN_A_LIST else button
    within.locator('[data-open="more"]').click()
    under_more = within.locator("#more").get_by_role("button", name=name, exact=True)
    if under_more.count():
        return under_more
    # The game has moved on, and has brought it forward.
    within.keyboard.press("Escape")
    return button


def press(within, name):
    find(within, name).click()


def wait_for(page, condition, what):
    """Playwright's own `wait_for_function` evaluates text, which the CSP forbids."""
    for _try in range(400):
        if condition():
            return
        page.wait_for_timeout(50)
    raise AssertionError(f"gave up waiting until {what}")


def expect_spoken(page, *texts):
    wait_for(page, lambda: len(page.evaluate("spoken")) >= len(texts), f"it has said {texts}")
    spoken = page.evaluate("spoken")
    assert spoken == list(texts), spoken


def leave(game, seconds):
    """Take time off the current row until this much is left."""
    game.do("adjust", seconds=seconds - round(game.snapshot()["remaining_ms"] / 1000))


def call(page, module, body, argument=None):
    """Run `body` in the page, with a game module as `module` and the argument as `given`."""
    address = f"new URL('../js/game/{module}.js', document.querySelector('[rel=stylesheet]').href)"
    script = f"async (given) => {{ const module = await import({address});"
    return page.evaluate(f"{script} {body} }}", argument)


def let_time_pass(server, seconds, *pages):
    """The open screens sleep through it, and are woken."""
    server.move_time(seconds)
    moved_to = server.request("/api/time")[1]["server_time"]
    for page in pages:
        page.evaluate(COME_BACK)
        its_time = partial(call, page, "time", "return module.serverNow();")
        wait_for(page, lambda now=its_time: now() >= moved_to, "the screen has caught up")


def _lead_ms(server):
    """How far the server's clock is ahead of this machine's, from the quickest of many asks."""

    def ask():
        sent = time.time() * 1000
        stamp = server.request("/api/time")[1]["server_time"]
        received = time.time() * 1000
        return received - sent, stamp - (sent + received) / 2

    return min(ask() for _try in range(10))[1]


def expect_in_step(page, game):
    """The screen's row ends within 100 ms of the server's, by this machine's true clock."""
    lead = _lead_ms(game.server)

    def agrees():
        truth = game.snapshot()
        script = "const at = module.current(); return [at.row, trueNow() + at.remaining];"
        row, deadline = call(page, "store", script)
        true_deadline = truth["server_time"] + truth["remaining_ms"] - lead
        return row == truth["row"] and abs(deadline - true_deadline) < 100

    wait_for(page, agrees, "the screen is in step")
