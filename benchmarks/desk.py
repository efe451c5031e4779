"""One more arrival at the desk of a large club's large game, beside one at a small club's."""

import json
from collections.abc import Iterator
from itertools import islice, product
from statistics import median

from playwright.sync_api import Browser

from benchmarks.harness.chromium import chromium
from benchmarks.harness.product import Admin, App
from benchmarks.harness.table import Line, show

# Members, and how many of them have come.
LARGE, SMALL = (2_000, 1_000), (20, 10)
ROUNDS = 25
MOST_TIMES = 2
LATECOMER, TYPED = "Marta Silva", "sil"
QUIET_MS = 200

# Each key counts from when it went down until the page has laid out what it brings.
_STOPWATCH = """() => {
  let pressed = 0;
  window.waited = 0;
  const stop = () => (document.body.offsetHeight, (waited += performance.now() - pressed));
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  addEventListener("input", stop);
  addEventListener("keydown", ({ key, target }) => {
    if (key === "Enter" && target.id === "finder") stop();
  });
  const card = document.querySelector("#just-now");
  window.expectSeat = () => {
    window.seated = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (card.hidden || !card.querySelector("[data-show=just-where]").textContent) return;
        observer.disconnect();
        resolve(stop());
      });
      observer.observe(card, { attributes: true, childList: true, subtree: true });
    });
    waited = 0;
  };
}"""


def _names(count: int) -> list[str]:
    """Many have the first letters typed, and none has all three."""
    parts = ["an", "bel", "cor", "da", "es", "fi", "mar", "no", "sa", "si", "tor", "ve"]
    names = (f"{a}{b} {c}{d}n".title() for a, b, c, d in product(parts, repeat=4))
    return list(islice(names, 0, 7 * count, 7))


class _Desk:
    def __init__(self, app: App, browser: Browser, members: int, come: int) -> None:
        names, self._admin = _names(members - 1), Admin(app)
        listed = [{"id": at, "name": name} for at, name in enumerate([*names, LATECOMER], start=1)]
        file = {"format": "blindup-club", "format_version": 1, "name": "Club", "currency": "EUR"}
        held = {"members": listed, "seasons": [{"id": 1, "name": "Season", "method": "beaten"}]}
        club = self._admin.load_club(json.dumps(file | held).encode())
        plan = {"door": True, "players": come, "buy_in": 20, "club": club["code"]}
        self._game = self._admin.new_game(club["token"], **plan)
        self._admin.do(self._game, "add_names", names=names[:come])
        self._admin.do(self._game, "mark_paid", everyone=True)
        self._admin.do(self._game, "resume")

        site, self._page = f"http://127.0.0.1:{app.port}", browser.new_page()
        cookie = f"admin_{self._game.code}"
        self._page.context.add_cookies([{"name": cookie, "value": self._game.token, "url": site}])
        self._page.goto(f"{site}/g/{self._game.code}/admin/desk")
        self._page.wait_for_selector("#screen[data-link=live]")
        self._page.evaluate(_STOPWATCH)

    def arrival_ms(self) -> float:
        """The arrival is taken back afterwards, so that every round meets the same game."""
        page = self._page
        page.evaluate("expectSeat()")
        for key in (*TYPED, "Enter", "Enter"):
            page.keyboard.press(key)
        waited = float(page.evaluate("seated"))
        page.wait_for_timeout(QUIET_MS)
        newest = self._admin.get(self._game, "account")["people"][-1]
        if (newest["name"], newest["paid"]) != (LATECOMER, "20.00"):
            raise RuntimeError(f"The desk let in {newest}.")
        self._admin.do(self._game, "undo")
        page.wait_for_timeout(QUIET_MS)
        return waited


def lines() -> Iterator[Line]:
    with App() as app, chromium() as browser:
        desks = [_Desk(app, browser, *size) for size in (LARGE, SMALL)]
        rounds = [[desk.arrival_ms() for desk in desks] for _ in range(ROUNDS)]
    large, small = map(median, zip(*rounds, strict=True))
    yield Line(
        "an arrival at the desk, in a club of 2,000 and a game of 1,000, beside a club of 20",
        f"{large:.1f} ms against {small:.1f} ms: {large / small:.1f} times as long",
        f"{MOST_TIMES} times at most",
        large <= MOST_TIMES * small,
    )


if __name__ == "__main__":
    show(lines())
