"""States and events as the JSON text that is stored.

A field that this release does not know is an error: read without it, the game would be another.
"""

from typing import Annotated

from pydantic import Field, TypeAdapter

from blindup.common.problems import Problem
from clock.game.events import Event
from clock.game.state import State

# Of stored games and of saved files. Whatever an older release would misread raises it.
FORMAT_VERSION = 2
# What comes of reading or upgrading a record that is not as it should be.
FAULTS = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError)

_STATE = TypeAdapter(State)
_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


class Unreadable(Problem):
    """A stored game that another release wrote, and that this one would misread."""


def dump_state(state: State) -> str:
    return _STATE.dump_json(state).decode()


def load_state(text: str) -> State:
    return _STATE.validate_json(text, extra="forbid")


def state_from_file(parsed: object) -> State:
    """Unlike stored text, this is held to the ranges of the fields."""
    return _STATE.validate_python(parsed, extra="forbid")


def dump_event(event: Event) -> str:
    return _EVENT.dump_json(event).decode()


def load_event(text: str) -> Event:
    return _EVENT.validate_json(text, extra="forbid")


def event_from_file(parsed: object) -> Event:
    return _EVENT.validate_python(parsed, extra="forbid")
