"""Every command, and reading one from JSON. docs/reference/commands.md describes each."""

from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import InitErrorDetails

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game import command
from clock.game.command import Command
from clock.game.near_misses import near_misses


def _find_all() -> dict[str, type[Command]]:
    """Commands stand in the packages of the rules, so a new one is named in no list."""
    for package in ("timing", "floor", "cash", "corrections"):
        found = import_module(f"clock.game.{package}")
        for module in iter_modules(found.__path__, f"{found.__name__}."):
            import_module(module.name)
    return command.BY_TYPE


COMMANDS = _find_all()
AnyCommand: Any = Annotated[reduce(or_, COMMANDS.values()), Field(discriminator="type")]
_COMMAND: TypeAdapter[Command] = TypeAdapter(AnyCommand)


def read_command(data: dict[str, Any], thousands_mark: str = ",") -> Command:
    """Raises pydantic's ValidationError, with the `Problem` behind each error that has one."""
    kind = data.get("type")
    if isinstance(kind, str) and kind in COMMANDS:
        misspelt = near_misses(data, COMMANDS[kind].model_fields)
        if errors := [_misspelt(kind, name, meant) for name, meant in misspelt]:
            raise ValidationError.from_exception_data("Command", errors)
    return _COMMAND.validate_python(data, context={"thousands_mark": thousands_mark})


def _misspelt(kind: str, name: str, meant: str) -> InitErrorDetails:
    text = _("There is no field “%(name)s”. Did you mean “%(meant)s”?")
    problem = Problem("near_miss", text, name=name, meant=meant)
    return {"type": "value_error", "loc": (kind, name), "input": name, "ctx": {"error": problem}}
