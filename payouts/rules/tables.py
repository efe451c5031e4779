"""The tables that a room has, in the order in which they open."""

import re
from typing import Annotated

from blindup.common.declarations import Lines
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.ranges import text

MOST_TABLES = 1_000
LONGEST_TABLE_NAME = 20

TableName = Annotated[str, text(LONGEST_TABLE_NAME)]

# The screens put that word before every name, in their own language.
_WORD_FOR_TABLE = re.compile(r"^(?:table|tisch|mesa) ", re.IGNORECASE)
_COUNT = re.compile(r"(-?\d[\d.]{0,8})(?: (?:tables?|tische?|mesas?))?", re.IGNORECASE)


def read_tables(typed: str, _thousands_mark: str = ",") -> tuple[str, ...]:
    """Their names. Tables that are only counted are called by their numbers.

    >>> read_tables("3"), read_tables("Table Red, Blue")
    (('1', '2', '3'), ('Red', 'Blue'))
    """
    if len(typed) > 2 * MOST_TABLES * LONGEST_TABLE_NAME:
        raise _out_of_range()
    parts = [part for part in map(_tidied, re.split(r"[\n,;]", typed)) if part]
    if len(parts) == 1 and (count := _COUNT.fullmatch(parts[0])):
        if not (count[1].isdecimal() and 1 <= int(count[1]) <= MOST_TABLES):
            raise _out_of_range()
        return _numbered(int(count[1]))
    if len(parts) > MOST_TABLES:
        raise _out_of_range()
    names: dict[str, str] = {}
    for name in (_WORD_FOR_TABLE.sub("", part) for part in parts):
        if len(name) > LONGEST_TABLE_NAME:
            message = _("A table’s name has at most %(most)s characters.")
            raise Problem("name_too_long", message, most=LONGEST_TABLE_NAME)
        if name.casefold() in names:
            raise Problem("same_table", _("Two tables are called %(name)s."), name=name)
        names[name.casefold()] = name
    return tuple(names.values())


def _tidied(part: str) -> str:
    return "".join(filter(str.isprintable, " ".join(part.split()))).strip()


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, count + 1)))


def _out_of_range() -> Problem:
    message = _("Enter a number from %(least)s to %(most)s.")
    return Problem("out_of_range", message, least=1, most=MOST_TABLES)


class Tables(Lines):
    def __init__(self) -> None:
        super().__init__(read_tables, lambda name, _mark: name, MOST_TABLES)

    def as_text(self, value: tuple[str, ...]) -> str:
        return str(len(value)) if value and value == _numbered(len(value)) else "\n".join(value)
