"""Every dialog of the game screens, and what to press, in turn, to open it."""

from playwright.sync_api import expect

from tests.support.phones import ask_api, claim, hold
from tests.support.screens import open_screen, tonight

MORE = '[data-open="more"]'


def _under_more(*names):
    return {name: [MORE, f'#more [data-open="{name}"]'] for name in names}


_SHARED = {"more": [MORE], **_under_more("deal", "options")}
_SETTINGS = _under_more("settings")["settings"]
_PLAYER = ["#players-tab", "#player-1"]
_CHOICE = "#picker-choices button >> nth=0"
_END = [*_SETTINGS, "#settings-game-tab", '#settings [data-command="finish"]']
_TERMS = '[data-command="set_terms"]'

DIALOGS = {
    "admin": {
        **_SHARED,
        **_under_more("share", "settings", "tv-dialog", "connect-tv", "note"),
        "preview": [*_SETTINGS, "#settings-clock-tab", '[data-command="jump"] button'],
        "money-preview": [
            *_SETTINGS,
            "#settings-money-tab",
            "#settings-money > details > summary",
            "#set-guarantee",
            f"{_TERMS} > button",
        ],
        "count": _END,
        "question": [*_END, "#end-uncounted"],
        "picker": [MORE, '#more [data-command="eliminate"]'],
        "entry": [MORE, '#more [data-command="enter"]'],
        "names": ["#players-tab", '#players [data-open="names"]'],
        "player": _PLAYER,
        "fact": ["#log-tab", "#log .log__line"],
        "effects": ["#log-tab", "#log .log__line", "#fact .choice:visible >> nth=0"],
        "payment": [*_PLAYER, "#player summary", '[data-open="payment"]'],
        "own-entry": [*_PLAYER, "#player summary", '[data-open="own-entry"]'],
        "player-note": [*_PLAYER, "#player summary", '[data-open="player-note"]'],
        "disqualify": [*_PLAYER, "#player summary", '[data-open="disqualify"]'],
        "stack": ["#players-tab", "#players .floor-tools summary", "[data-count-in-turn]", _CHOICE],
        "pass": [*_SETTINGS, "#settings-phones-tab", "#helper-label", "#new-helper button"],
        "draw": [MORE, '[data-tab="seats"]', '[data-open="draw"]:visible'],
    },
    "guest": {
        **_SHARED,
        "share": ['[data-open="share"]'],
        "picker": ["[data-choose-name]:visible"],
    },
    # What a guest's screen gains once its phone has checked in.
    "player": {
        "stack": ["[data-count]"],
        "question": ['[data-ask="out"]'],
        "vote": ['[data-open="vote"]'],
        "check-in": ["#night summary", '[data-open="check-in"]:visible'],
    },
    "tv": {name: [f'[data-open="{name}"]'] for name in ("deal", "options", "details")},
}


def open_with_dialogs(page, site, screen):
    """Opens a screen that has all its dialogs to offer. Returns its game."""
    if screen != "player":
        open_screen(page, site.game, screen)
        return site.game
    game = tonight(site.server, names=["Elif", "Hugo"], players=2, buy_in=20, phones="ask")
    open_screen(hold(page, game, claim(game, "Elif")), game)
    for name in ("Elif", "Hugo"):
        ask_api(game, "stacks", {"player": name, "chips": 20_000})
    ask_api(game, "offer", {"amounts": [20, 20]})
    page.locator("#vote [data-close]").click()
    return game


def close_every_dialog(page):
    for still_open in reversed(range(page.locator("dialog[open]").count())):
        page.keyboard.press("Escape")
        expect(page.locator("dialog[open]")).to_have_count(still_open)


def work_by_keyboard(page, controls):
    """Press each control, and type a figure into each field."""
    for selector in controls:
        control = page.locator(selector)
        if control.evaluate("({ tagName }) => tagName === 'INPUT'"):
            control.fill("500")
        else:
            control.press("Enter")
