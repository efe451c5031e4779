"""The main job over plain http, in the two engines that Playwright cannot drive here."""

import pytest

from tests.engines.firefox import firefox
from tests.engines.gateway import gateway_to
from tests.engines.webkit import WebKit, webkit
from tests.support.server import Server, wait_until

TIME, PLAYERS = '[role="timer"]', '[data-show="players"]'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def gateway(server):
    """A script error or a breach of the CSP fails the test."""
    with gateway_to(server.url) as opened:
        yield opened
    assert not opened.faults


@pytest.fixture(params=[firefox, webkit])
def browser(request, gateway, tmp_path):
    with request.param(tmp_path, gateway.port) as started:
        yield started


def expect_live(browser):
    browser.wait_for("#screen", "it.dataset.link === 'live'", "is live")


def expect_running_clock(browser):
    expect_live(browser)
    browser.wait_for("#screen", "it.dataset.status === 'running'", "is running")
    # A reload by the fallback, or the answer to a question of the page's, would move it too.
    browser.evaluate("window.isSamePage = true")
    for _second in range(2):
        later = f"it.textContent < '{browser.text(TIME)}'"
        browser.wait_for(TIME, f"window.isSamePage && {later}", "counts down")


def start_a_game(browser, server):
    browser.visit(server.url)
    assert browser.evaluate("isSecureContext") is False
    browser.fill('[name="players"]', "3")
    browser.wait_for("body", "location.search.includes('players=3')", "has the new plan")
    browser.click("#start-game")
    expect_live(browser)
    return browser.evaluate("location.href").removesuffix("/admin")


def expect_kept_awake(browser):
    browser.wait_for("video", "!it.paused && it.videoWidth > 0", "plays")
    browser.click(TIME)
    if isinstance(browser, WebKit):
        browser.wait_for("video", "it.srcObject.getAudioTracks().length === 1", "has sound")
    sound = "!it.muted" if isinstance(browser, WebKit) else "it.muted"
    browser.wait_for("video", f"!it.paused && {sound}", "plays on")


def expect_faults_to_be_noticed(browser, faults):
    """Otherwise a tour without faults would prove nothing."""
    browser.evaluate("document.querySelector('#snapshot').setAttribute('style', 'top: 0')")
    wait_until(lambda: "Content Security Policy" in str(faults), "a breach is noticed")
    browser.evaluate("document.querySelector('#share').remove()")
    browser.click('[data-open="share"]')
    wait_until(lambda: "TypeError" in str(faults), "a script error is noticed")
    faults.clear()


def test_a_night_is_planned_started_and_followed_on_every_screen(browser, gateway, server):
    game = start_a_game(browser, server)
    browser.press("#start")
    expect_running_clock(browser)
    browser.press('.taps [data-command="eliminate"]')
    browser.expect_text(PLAYERS, "2 / 3")

    for screen in (f"{game}/tv", game):
        browser.visit(screen)
        expect_running_clock(browser)
        browser.expect_text(PLAYERS, "2 / 3")
    expect_kept_awake(browser)

    assert not gateway.faults
    expect_faults_to_be_noticed(browser, gateway.faults)
