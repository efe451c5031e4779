"""The settings of a game's screens, and how time and a change act on them."""

import unicodedata
from collections.abc import Mapping
from typing import Any, cast

from blindup.common.instants import MINUTE_MS, SECOND_MS
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import INVISIBLE
from clock.game.snapshot import NOTHING_BESIDE, ScreenSettings

USUAL = NOTHING_BESIDE["screen"]
PANELS = {
    "counters": _("Players and chips"),
    "prizes": _("Prizes"),
    "leaders": _("Chip leaders"),
    "knockouts": _("Latest knock-outs"),
    "bounties": _("Biggest bounties"),
    "raised": _("Sum raised"),
    "standings": _("Season standings"),
    "seats": _("Seats"),
    "levels": _("Coming levels"),
    "pictures": _("Sponsors’ pictures"),
}
LONGEST_MESSAGE = 200
LONGEST_RULES = 4_000
USUAL_MESSAGE_MINUTES = 5
MOST_MESSAGE_MINUTES = 24 * 60
COUNTDOWNS = (30, 60)
MOST_PICTURES = 8

# A countdown stays at zero for this long, so that the table sees that time is up.
_TIME_UP_MS = 5 * SECOND_MS
_DOUBLE_TAP_MS = 3 * SECOND_MS
# With room for the spaces and marks that cleaning takes away.
_LONGEST_TYPED = 10 * LONGEST_RULES
_NO_MESSAGE = {"message": "", "message_minutes": 0, "message_at": None}
_NO_COUNTDOWN = {"countdown_seconds": 0, "countdown_at": None}


def as_of(screen: ScreenSettings, now: int) -> ScreenSettings:
    """Without a message or a countdown that has run out."""
    posted, called = screen["message_at"], screen["countdown_at"]
    shown_for = screen["message_minutes"] * MINUTE_MS
    if posted is not None and shown_for and now >= posted + shown_for:
        screen = merged(screen, _NO_MESSAGE)
    if called is not None and now >= called + screen["countdown_seconds"] * SECOND_MS + _TIME_UP_MS:
        screen = merged(screen, _NO_COUNTDOWN)
    return screen


def changed(screen: ScreenSettings, changes: Mapping[str, Any], now: int) -> ScreenSettings:
    """What the changes leave out stays as it is. A double tap neither chimes nor starts again."""
    before = as_of(screen, now)
    after = merged(before, changes)
    if "message" in changes:
        is_repeat = after["message"] == before["message"]
        after["message_at"] = _start(before["message_at"] if is_repeat else None, now)
        after["message_minutes"] = changes.get("message_minutes", USUAL_MESSAGE_MINUTES)
    if "countdown_seconds" in changes:
        is_repeat = after["countdown_seconds"] == before["countdown_seconds"]
        after["countdown_at"] = _start(before["countdown_at"] if is_repeat else None, now)
    after = after if after["message"] else merged(after, _NO_MESSAGE)
    return after if after["countdown_seconds"] else merged(after, _NO_COUNTDOWN)


def merged(screen: ScreenSettings, changes: Mapping[str, Any]) -> ScreenSettings:
    return cast(ScreenSettings, {**screen, **changes})


def clean_message(text: str) -> str:
    r"""One line.

    >>> clean_message(" Pizza\nis  here ")
    'Pizza is here'
    """
    return _within(LONGEST_MESSAGE, " ".join(_lines(text)), text)


def clean_rules(text: str) -> str:
    """Its line breaks stay, and count as one character each, however the browser sends them."""
    return _within(LONGEST_RULES, "\n".join(_lines(text)), text)


def _start(same_since: int | None, now: int) -> int:
    return same_since if same_since is not None and 0 <= now - same_since < _DOUBLE_TAP_MS else now


def _lines(text: str) -> list[str]:
    visible = unicodedata.normalize("NFC", INVISIBLE.sub("", text[:_LONGEST_TYPED]))
    spaced = (
        "".join(" " if unicodedata.category(char) == "Cc" else char for char in line)
        for line in visible.splitlines()
    )
    return [" ".join(line.split()) for line in spaced]


def _within(most: int, cleaned: str, typed: str) -> str:
    cleaned = cleaned.strip()
    length = len(typed) if len(typed) > _LONGEST_TYPED else len(cleaned)
    if length > most:
        text = _("That is %(length)s characters. There is room for %(most)s.")
        raise Problem("too_long", text, length=length, most=most)
    return cleaned
