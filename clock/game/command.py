"""What every command has. Each stands in the module of its subject, and registers itself."""

from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Protocol, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from clock.game.events import Event
from clock.game.refusals import Objection, as_one
from clock.game.state import State

Key = Annotated[str, Field(pattern=r"^[^\x00]{1,64}$")]
# Each of the staff may send what those before it may. The server's commands are its alone.
Sender = Literal["helper", "cashier", "host", "server"]
_Option = TypeVar("_Option")


class Chance(Protocol):
    """What the rules need of a random generator."""

    def choice(self, options: Sequence[_Option], /) -> _Option: ...
    def shuffle(self, items: MutableSequence[Any], /) -> None: ...


@dataclass(slots=True)
class Turn:
    """What a command is decided on, and what its sender would have to overrule."""

    state: State
    now: int
    chance: Chance
    objection: Objection | None = None

    def ask(self, objection: Objection | None) -> None:
        """One answer overrules every objection, so they are put as one question."""
        self.objection = as_one(self.objection, objection)


BY_TYPE: dict[str, type["Command"]] = {}
"""Filled as the commands' modules are imported, which `commands.py` sees to."""


class Command(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    SENDER: ClassVar[Sender] = "host"
    # The log's words, by the cause of the event.
    WORDS: ClassVar[dict[str, str]] = {}
    # The same, for lines that only those who may see the cash can read.
    CASH_WORDS: ClassVar[dict[str, str]] = {}
    # Paperwork goes on after the last hand.
    AFTER_THE_END: ClassVar[bool] = False
    # An empty string counts as left out, but for these fields, to which it gives these values.
    WHEN_EMPTY: ClassVar[dict[str, object]] = {}

    type: str
    id: Key
    force: bool = False
    preview: bool = False
    preview_key: Key | None = None

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        # A class that extends a command, as an offer does a deal, does not take its place.
        for kind in get_args(cls.model_fields["type"].annotation):
            BY_TYPE.setdefault(kind, cls)

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, data: dict[str, Any]) -> dict[str, Any]:
        emptied = {name: value for name, value in cls.WHEN_EMPTY.items() if data.get(name) == ""}
        return {name: value for name, value in data.items() if value not in (None, "")} | emptied

    @property
    def right(self) -> str:
        """What its sender needs: see `rights.py`."""
        return self.type

    @property
    def works_after_the_end(self) -> bool:
        return self.AFTER_THE_END

    def decide(self, turn: Turn) -> Event:
        """The event that it causes. Raises `Refusal`, and leaves any objection with the turn."""
        raise NotImplementedError
