"""A phone's first visit to a game, and its return. The argument is a checkout of 1.1.0."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Browser, BrowserContext

from benchmarks.harness.chromium import chromium
from benchmarks.harness.product import Admin, App, OtherCheckout, names
from benchmarks.harness.relay import Relay
from benchmarks.harness.table import Line, show

ROUND_TRIP_SECONDS = 0.15
ROUNDS = 3
PLANS: dict[str, dict[str, Any]] = {
    "a plain game": {},
    "20 names and phones on": {"names": names(20), "phones": "ask"},
}
# Counted from the start of the navigation, until the socket has spoken and every script has run.
_NOTE_WHEN_LIVE = """
  const live = new Promise((resolve) => new MutationObserver(() => {
    if (document.querySelector("#screen[data-link=live]")) resolve();
  }).observe(document, {subtree: true, attributeFilter: ["data-link"]}));
  const run = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  window.liveAfter = Promise.all([live, run]).then(() => performance.now());
"""


@dataclass(frozen=True, slots=True)
class Visit:
    milliseconds: float
    requests: int
    kilobytes: float


def _visit(phone: BrowserContext, relay: Relay, path: str) -> Visit:
    asked, received = len(relay.asked), relay.received
    with phone.new_page() as page:
        page.add_init_script(_NOTE_WHEN_LIVE)
        page.goto(f"http://127.0.0.1:{relay.port}{path}", wait_until="networkidle")
        milliseconds = page.evaluate("liveAfter")
    return Visit(milliseconds, len(relay.asked) - asked, (relay.received - received) / 1_000)


def _visits(browser: Browser, app: App, plan: str, screen: str, times: int) -> list[Visit]:
    """By one new phone."""
    game = Admin(app).new_game(**PLANS[plan])
    with Relay(app.port, ROUND_TRIP_SECONDS) as relay, browser.new_context() as phone:
        if screen:
            cookie: Any = {"name": f"admin_{game.code}", "value": game.token}
            phone.add_cookies([cookie | {"url": f"http://127.0.0.1:{relay.port}"}])
        return [_visit(phone, relay, f"/g/{game.code}{screen}") for _ in range(times)]


def lines() -> Iterator[Line]:
    with App() as app, chromium() as browser:
        for plan in PLANS:
            first, guest = _visits(browser, app, plan, "", times=2)
            _, host = _visits(browser, app, plan, "/admin", times=2)
            yield Line(
                f"a guest's first visit, {plan}",
                f"{first.kilobytes:.1f} KB in {first.requests} requests, headers included",
                "at most 60 KB",
                first.kilobytes <= 60,
            )
            yield Line(
                f"a return visit, {plan}",
                f"{guest.requests} requests for a guest, {host.requests} for the host",
                "at most 5",
                max(guest.requests, host.requests) <= 5,
            )


def lines_beside(release: Path) -> Iterator[Line]:
    with App() as new, OtherCheckout(release) as old, chromium() as browser:
        for plan in PLANS:
            rounds = [
                [_visits(browser, app, plan, "", times=1)[0].milliseconds for app in (new, old)]
                for _ in range(ROUNDS)
            ]
            now, before = map(median, zip(*rounds, strict=True))
            yield Line(
                f"a guest's first visit until live, at 150 ms, beside 1.1.0, {plan}",
                f"{now:,.0f} ms against {before:,.0f} ms: {now / before:.2f} of the time",
                "at most 0.7",
                now <= 0.7 * before,
            )


if __name__ == "__main__":
    show([*lines(), *(line for path in sys.argv[1:] for line in lines_beside(Path(path)))])
