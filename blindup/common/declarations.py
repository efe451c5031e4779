"""A setting is declared once, as `name: Annotated[type, Setting(kind, label, …)] = default`.

Forms, commands, the snapshot and the reading of a file all take it from there, through `declared`.
Words are marked for translation, and a form translates them.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, asdict, dataclass, fields, replace
from decimal import Decimal
from typing import Annotated, Any, Literal, get_args

from pydantic import Field, GetCoreSchemaHandler, GetPydanticSchema
from pydantic_core.core_schema import CoreSchema

from blindup.common import ranges, typed_input
from blindup.common.problems import gettext_noop as _

# A text, or its context and the text.
Words = str | tuple[str, str]
WrittenNumber = Annotated[str, Field(pattern=r"^\d+(\.\d+)?$")]


class Kind:
    """What a setting holds: its range, and how it is written."""

    def range_in_a_file(self) -> GetPydanticSchema | None:
        """None where the setting's type says it all."""
        return None

    def json_type(self) -> Any:
        return str

    def as_json(self, value: Any) -> Any:
        return value

    def as_text(self, value: Any) -> str:
        """For an address."""
        return str(self.as_json(value))


@dataclass(frozen=True)
class Switch(Kind):
    """An empty tick box sends nothing, so the planner asks for one that starts on with a menu."""

    menu_label: str = ""
    on: str = _("Yes")
    off: str = _("No")

    def json_type(self) -> Any:
        return bool

    def as_text(self, value: bool) -> str:
        return "on" if value else "off"


@dataclass(frozen=True)
class Choice(Kind):
    options: Mapping[str, Words]

    def json_type(self) -> Any:
        return Literal[*self.options]


@dataclass(frozen=True)
class Whole(Kind):
    least: int
    most: int
    read = staticmethod(typed_input.read_whole)

    def range_in_a_file(self) -> GetPydanticSchema:
        return ranges.between(self.least, self.most)

    def json_type(self) -> Any:
        return int


class Minutes(Whole):
    read = staticmethod(typed_input.read_minutes)


class Length(Minutes):
    """Of a level or a break."""

    read = staticmethod(typed_input.read_row_minutes)


@dataclass(frozen=True)
class Number(Kind):
    """A small figure that may have decimals, such as a percentage."""

    least: int | Decimal
    most: int

    def range_in_a_file(self) -> GetPydanticSchema:
        return ranges.decimal(self.least, self.most)

    def json_type(self) -> Any:
        return WrittenNumber

    def as_json(self, value: Decimal) -> str:
        return f"{value.normalize():f}"


PERCENT = Number(0, 100)


@dataclass(frozen=True)
class Text(Kind):
    longest: int

    def range_in_a_file(self) -> GetPydanticSchema:
        return ranges.text(self.longest)


@dataclass(frozen=True)
class Code(Kind):
    """One of too many for a menu, such as a currency."""

    is_known: Callable[[str], bool]

    def range_in_a_file(self) -> GetPydanticSchema:
        return ranges.such_that(self.is_known)


@dataclass(frozen=True)
class Lines(Kind):
    """A list that is typed one item to a line. The items' own type holds their ranges."""

    # Takes the text and the reader's thousands mark, and gives the items or raises a `Problem`.
    read: Callable[[str, str], tuple[Any, ...]]
    # Takes an item and the reader's decimal mark.
    write: Callable[[Any, str], str]
    most: int
    # Takes an item as a script sent it.
    line_of: Callable[[object], str] = typed_input.as_typed

    def json_type(self) -> Any:
        return list[str]

    def as_json(self, value: tuple[Any, ...]) -> list[Any]:
        return [self.write(item, ".") for item in value]

    def as_text(self, value: tuple[Any, ...]) -> str:
        return "\n".join(self.write(item, ".") for item in value)


@dataclass(frozen=True)
class When:
    """Another setting has this value or, with none named, is anything but nothing."""

    name: str
    value: str | None = None
    negated: bool = False

    def holds(self, values: Mapping[str, object]) -> bool:
        """What is not known switches nothing off. static/js/conditions.js has the same rule."""
        if self.name not in values:
            return True
        found = values[self.name]
        return (bool(found) if self.value is None else found == self.value) != self.negated


def unless(name: str, value: str | None = None) -> When:
    return When(name, value, negated=True)


@dataclass(frozen=True, eq=False)
class Setting:
    kind: Kind
    # One without a label has no field of its own.
    label: Words = ""
    help: str = ""
    _: KW_ONLY
    # Its part of the planner, where it stands in the order declared, or before those if it leads.
    group: str = ""
    leads: bool = False
    wide: bool = False
    # It has a say only while all of these hold.
    when: Sequence[When] = ()
    # The command that changes it in play. `set_terms` takes its fields from this.
    changed_by: str = ""
    # In the snapshot's `terms`. The terms themselves are there anyway.
    public: bool = False
    # `declared` fills this in from the dataclass.
    default: Any = None

    def applies(self, values: Mapping[str, object]) -> bool:
        return all(condition.holds(values) for condition in self.when)

    def conditions_json(self) -> str:
        return json.dumps([asdict(condition) for condition in self.when])

    def json_type(self) -> Any:
        return self.kind.json_type() | None if self.default is None else self.kind.json_type()

    def as_json(self, value: object) -> Any:
        return None if value is None else self.kind.as_json(value)

    def as_text(self, value: object) -> str:
        return "" if value is None else self.kind.as_text(value)

    def __get_pydantic_core_schema__(self, held: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        limits = self.kind.range_in_a_file()
        return handler.generate_schema(Annotated[held, limits] if limits else held)


def declared(holder: type[Any]) -> dict[str, Setting]:
    """The settings among a dataclass's fields, by name."""
    return {
        field.name: replace(note, default=field.default)
        for field in fields(holder)
        for note in get_args(field.type)
        if isinstance(note, Setting)
    }
