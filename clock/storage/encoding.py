"""States and events as the JSON text that is stored.

A field that this release does not know is an error: read without it, the game would be another.
"""

import json
from typing import Annotated, Literal, Protocol, TypeVar

from pydantic import Field, TypeAdapter

from blindup.common.problems import Problem
from clock.game.events import Event
from clock.game.state import State

# Of stored games and of saved files. Whatever an older release would misread raises it.
FORMAT_VERSION = 3
# What comes of reading or upgrading a record that is not as it should be.
FAULTS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)

_Kind = TypeVar("_Kind")
_Extra = Literal["forbid", "ignore"]

STATE = TypeAdapter(State)
EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


class Unreadable(Problem):
    """A stored game that another release wrote, and that this one would misread."""


def dump_state(state: State) -> str:
    return STATE.dump_json(state).decode()


def load_state(text: str) -> State:
    return STATE.validate_json(text, extra="forbid")


def dump_event(event: Event) -> str:
    return EVENT.dump_json(event).decode()


def load_event(text: str) -> Event:
    return EVENT.validate_json(text, extra="forbid")


class Reader(Protocol):
    def __call__(
        self, kind: TypeAdapter[_Kind], parsed: object, extra: _Extra = ..., /
    ) -> _Kind: ...


def from_file(kind: TypeAdapter[_Kind], parsed: object, extra: _Extra = "forbid") -> _Kind:
    """Unlike stored text, this is held to the ranges of the fields."""
    return kind.validate_python(parsed, extra=extra)


def from_database(kind: TypeAdapter[_Kind], parsed: object, extra: _Extra = "forbid") -> _Kind:
    return kind.validate_json(json.dumps(parsed), extra=extra)
