"""From the bytes of a file to a game that is safe to store, or to a `Problem`.

It needs none of Django's apps, so that a large file can be read in a process of its own.
"""

import json
import re
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID, uuid4

from pydantic import TypeAdapter, ValidationError

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import Id, Instant
from clock.game.cash.counters import check_sums
from clock.game.events import Action, Event
from clock.game.events.timing import Noted, Paused
from clock.game.floor.names import PlayerName
from clock.game.ledger.facts import Fact
from clock.game.ledger.items import FormerTerms
from clock.game.refusals import Refusal
from clock.game.rights import Actor
from clock.game.state import State
from clock.storage import encoding
from clock.storage.game_files.consistency import is_consistent
from clock.storage.identity import derived_identity
from clock.storage.upgrades import format_2, upgraded
from structure.planning.settings import MOST_PLAYERS

FORMAT_NAME = "blindup-game"
MOST_BYTES = 10 * 1024 * 1024
# This leaves room for more commands in the loaded game.
MOST_EVENTS = 40_000

# A real file stays under these. Past them, parsing would take many times its size in memory.
_MOST_BRACKETS = 500_000
_LONGEST_LIST = 2 * MOST_PLAYERS
_BYTES_TO_A_FACT = 25
# Pydantic's words for a field and for a kind of event that it was not told of.
_UNKNOWN = {"unexpected_keyword_argument", "extra_forbidden", "union_tag_invalid"}
_GROWING: dict[str, TypeAdapter[Any]] = {
    "facts": TypeAdapter(Fact | format_2.Fact),
    "former_terms": TypeAdapter(FormerTerms),
    "struck": TypeAdapter(Id | format_2.Fact),
}
_ACTOR = TypeAdapter(Actor)
_HEADING = TypeAdapter(tuple[PlayerName, Instant])


@dataclass(frozen=True, slots=True)
class SavedGame:
    name: str
    opening: State
    events: tuple[Event, ...]
    # From the version of each undo to that of the action which it takes back.
    undoes: dict[int, int]
    state: State
    uuid: UUID = field(default_factory=uuid4)
    # By version, where it was not the host.
    actors: dict[int, Actor] = field(default_factory=dict)
    # The TV's look, not yet checked.
    screen: object = None


def read_game(content: bytes) -> SavedGame:
    """The game as it stood when it was saved, with the clock stopped there."""
    document = _document(content)
    try:
        return _game(document, len(content))
    except ValidationError as error:
        raise _unknown_or_damaged(error) from error
    except Refusal:
        raise
    except encoding.FAULTS as error:
        raise _damaged() from error


def _document(content: bytes) -> dict[str, Any]:
    if len(content) > MOST_BYTES:
        raise Problem("too_large", _("A saved game is at most 10 MB."))
    if content.count(b"{") + content.count(b"[") > _MOST_BRACKETS:
        raise _not_a_game()
    try:
        document = json.loads(content, object_hook=_with_short_lists)
    except (ValueError, RecursionError) as error:
        raise (_damaged() if FORMAT_NAME.encode() in content else _not_a_game()) from error
    if not isinstance(document, dict) or document.get("format") != FORMAT_NAME:
        raise _not_a_game()
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise _damaged()
    if version > encoding.FORMAT_VERSION:
        raise Problem("newer", _("This game was saved by a newer Blind Up. Update this one first."))
    return document


def _with_short_lists(record: dict[str, Any]) -> dict[str, Any]:
    for key, items in record.items():
        if isinstance(items, list) and len(items) > _LONGEST_LIST and key != "log":
            # Only these grow with the night. The first bad item ends the reading.
            _require(key in _GROWING)
            for item in items:
                _GROWING[key].validate_python(item)
    return record


def _game(document: dict[str, Any], size: int) -> SavedGame:
    name, saved_at = _HEADING.validate_python((document["name"], document["saved_at"]), strict=True)
    log = document["log"]
    _require(isinstance(log, list) and len(log) <= MOST_EVENTS)
    actors, version = _take_actors(log), document["version"]
    read = upgraded(document["opening"], log, version, encoding.from_file, size // _BYTES_TO_A_FACT)
    opening, events = read.opening, tuple(read.events)
    _require(is_consistent(opening))
    uuid = _identity(document, events)
    undoes = _undoes(events)
    state = _fold(opening, events, left_out=set(undoes.values()))
    if state.timer.is_running:
        events = (*events, Paused(at=saved_at))
        state = events[-1].apply(state)
    _require(is_consistent(state))
    check_sums(state)
    return SavedGame(name, opening, events, undoes, state, uuid, actors, document.get("screen"))


def _take_actors(log: list[Any]) -> dict[int, Actor]:
    """Who did what, by version. It is taken out of the records, which leaves the events."""
    return {
        version: _ACTOR.validate_python(record.pop("actor"), extra="forbid")
        for version, record in enumerate(log, start=1)
        if "actor" in record
    }


def _identity(document: dict[str, Any], events: tuple[Event, ...]) -> UUID:
    if "uuid" in document:
        return UUID(str(document["uuid"]))
    return derived_identity(document["name"], events[0].at if events else None)


def _undoes(events: tuple[Event, ...]) -> dict[int, int]:
    actions, undoes = [], {}
    for version, event in enumerate(events, start=1):
        if isinstance(event, Action):
            actions.append(version)
        elif isinstance(event, Noted) and event.cause == "undo":
            undoes[version] = actions.pop()
    return undoes


def _fold(state: State, events: tuple[Event, ...], left_out: set[int]) -> State:
    for version, event in enumerate(events, start=1):
        if version not in left_out:
            state = event.apply(state)
            _require(len(state.ledger.people) <= MOST_PLAYERS)
    return state


def _require(holds: bool) -> None:
    if not holds:
        raise ValueError


def _not_a_game() -> Problem:
    text = _("That file is not a saved game. Use the one from “Save the game” in its Settings.")
    return Problem("not_a_game", text)


def _unknown_or_damaged(error: ValidationError) -> Problem:
    first = error.errors(include_input=False)[0]
    name = str(first.get("ctx", {}).get("tag") or ("", *first["loc"])[-1])
    if first["type"] not in _UNKNOWN or not re.fullmatch(r"\w{1,40}", name):
        return _damaged()
    text = _("This game uses “%(name)s”, which this Blind Up does not know. Update it first.")
    return Problem("unknown", text, name=name)


def _damaged() -> Problem:
    text = _("That saved game is damaged or incomplete. Save the game again, and use that file.")
    return Problem("damaged", text)
