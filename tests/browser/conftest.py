import os
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.fonts import own_fonts
from tests.support.needs import program
from tests.support.pages import LAPTOP
from tests.support.server import Server
from tests.support.site import Site

CHROMIUM_FLAGS = [
    "--host-resolver-rules=MAP clock.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost,"
    " EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--use-fake-device-for-media-stream",
    "--use-fake-ui-for-media-stream",
]

expect.set_options(timeout=20_000)


# Playwright keeps an event loop running, so it must end before any test outside this package.
@pytest.fixture(scope="package")
def browser(tmp_path_factory):
    # The headless shell opens a page in a third of the time of the whole browser.
    names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    executable = os.environ.get("CHROMIUM") or program(*names)
    env = os.environ | own_fonts(tmp_path_factory.mktemp("fonts"))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS, env=env)


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    """Shared by the tests. One that moves time or kills the server takes `own_server`."""
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(scope="package")
def site(server):
    return Site(server)


@pytest.fixture
def own_server(browser, tmp_path):
    with Server(tmp_path) as running:
        yield running


@pytest.fixture
def device(browser):
    with devices(browser) as open_page:
        yield open_page


@contextmanager
def devices(browser):
    """Yields what opens a page on a new device. A script error or a breach of the CSP fails."""
    contexts, faults = [], []

    def note_breach(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(size=LAPTOP, **options):
        options = {"locale": "en-IE", "timezone_id": "Europe/Dublin", **options}
        # With motion, axe could measure contrast halfway through a fade.
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", note_breach)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
