"""What every command has, and the one that takes back any other."""

from typing import Annotated, Any, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from clock.game import inputs

Key = Annotated[str, Field(pattern=r"^[^\x00]{1,64}$")]


class BaseCommand(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)

    # An empty string counts as left out, but for these fields, to which it gives these values.
    WHEN_EMPTY: ClassVar[dict[str, object]] = {}

    id: Key
    force: bool = False
    preview: bool = False
    preview_key: Key | None = None

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, data: dict[str, Any]) -> dict[str, Any]:
        emptied = {name: value for name, value in cls.WHEN_EMPTY.items() if data.get(name) == ""}
        return {name: value for name, value in data.items() if value not in (None, "")} | emptied


class Undo(BaseCommand):
    type: Literal["undo"]
    version: inputs.Index | None = None
    # A command that waits to be sent has an id, and no version yet.
    command_id: Key | None = None
