"""JSON, and the JavaScript in which The Tournament Director saves. It is never evaluated."""

import re
from collections.abc import Collection, Iterator
from typing import TypeAlias

from blindup.cells.tables import at_line
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _

DEEPEST = 100
# Each takes time and memory. A save of 2,000 players has under half as many.
MOST_TOKENS = 2_000_000

Value: TypeAlias = str | float | bool | list["Value"] | dict[str, "Value"] | None

# `new GameBuyin(…)` and `Map.from(…)` stand for what is in their brackets.
_TOKEN = re.compile(
    r"""(?:\s|//[^\n]*+)*+(?:new\s++[\w.$]++\s*+(?=\()|[\w.$]++(?=\())?"""
    r"""("(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+'|[\w.+$-]++|\S|\Z)""",
    re.S,
)
_NEXT_BRACE = re.compile(
    r"""(?:[^"'{}]++|"(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')*+([{}])""", re.S
)
_OPENING = re.compile(r"[\[{]")
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "", "f": "", "v": "", "0": ""}
_WORDS = {"true": True, "false": False, "null": None, "none": None, "undefined": None, "nan": None}
_CLOSING = {"{": "}", "[": "]", "(": ")"}


def read_entry(text: str, wanted: str, parts: Collection[str]) -> Value:
    """One entry of the outermost object. Only these of its parts are read, and nothing after it.

    >>> text = '{V: "3", T: new Game({Look: {A: "}"}, Ids: Map.from([["a", true]])}), L: …'
    >>> read_entry(text, "T", ["Ids"])
    {'Look': None, 'Ids': [['a', True]]}
    """
    parser = _Parser(text, parts)
    parser.take("{")
    return next((value for key, value in parser.entries(1) if key == wanted), None)


def read_values(text: str) -> list[Value]:
    """Each list and object in the text, and as strings what stands around them.

    >>> read_values("Ann's: [{sb: 25, 'note': null},];")
    ["Ann's: ", [{'sb': 25.0, 'note': None}], ';']
    """
    parser, end = _Parser(text), 0
    values: list[Value] = []
    while bracket := _OPENING.search(text, end):
        parser.move_to(bracket.start())
        values += [text[end : bracket.start()], parser.value(1)]
        end = parser.at
    return [*values, text[end:]]


def too_much_in_a_save() -> Problem:
    return Problem("too_large", _("This file is larger than the save of any tournament."))


class _Parser:
    def __init__(self, text: str, parts: Collection[str] | None = None) -> None:
        self.text, self.parts = text, parts
        # The keys that lead to the value being read.
        self.path: list[str] = []
        self.matches = _TOKEN.finditer(text)
        self.token, self.at, self.taken = "", 0, 0
        self.take()

    def take(self, expected: str | None = None) -> str:
        token = self.token
        if expected is not None and token != expected:
            raise self.fault()
        self.count()
        if match := next(self.matches, None):
            self.token, self.at = match[1], match.start(1)
        return token

    def count(self) -> None:
        self.taken += 1
        if self.taken > MOST_TOKENS:
            raise too_much_in_a_save()

    def fault(self) -> Problem:
        if self.token in ("", '"', "'"):
            cause = Problem("cut_short", _("This file stops halfway: a bracket is never closed."))
        else:
            column = self.at - self.text.rfind("\n", 0, self.at)
            text = _("The save is damaged at character %(column)s.")
            cause = Problem("damaged", text, column=column)
        return at_line(self.text.count("\n", 0, self.at) + 1, cause)

    def value(self, depth: int) -> Value:
        if self.token not in _CLOSING:
            return self.scalar()
        if depth > DEEPEST:
            raise self.fault()
        is_unwanted = self.parts and len(self.path) == 2 and self.path[1] not in self.parts
        if self.token == "{" and is_unwanted:
            self.skip_object()
            return None
        bracket = self.take()
        if bracket == "{":
            return dict(self.entries(depth + 1))
        items = [self.value(depth + 1) for _item in self.until(_CLOSING[bracket])]
        return items[0] if bracket == "(" and len(items) == 1 else items

    def entries(self, depth: int) -> Iterator[tuple[str, Value]]:
        for _entry in self.until("}"):
            key = self.take()
            self.take(":")
            self.path.append(_unquoted(key) if key[0] in "\"'" else key)
            value = self.value(depth)
            yield self.path.pop(), value

    def skip_object(self) -> None:
        """Most of a save is its sounds and its history. Counting braces is far quicker."""
        end, depth = self.at + 1, 1
        while depth:
            self.count()
            if not (brace := _NEXT_BRACE.match(self.text, end)):
                self.token = ""
                raise self.fault()
            end, depth = brace.end(), depth + (1 if brace[1] == "{" else -1)
        self.move_to(end)

    def move_to(self, at: int) -> None:
        self.matches = _TOKEN.finditer(self.text, at)
        self.take()

    def until(self, closing: str) -> Iterator[None]:
        while self.token != closing:
            yield
            if self.token != closing:
                self.take(",")
        self.take()

    def scalar(self) -> Value:
        if len(self.token) > 1 and self.token[0] in "\"'":
            return _unquoted(self.take())
        try:
            value = _WORDS[word] if (word := self.token.lower()) in _WORDS else float(word)
        except ValueError:
            raise self.fault() from None
        self.take()
        return value


def _unquoted(token: str) -> str:
    if "\\" not in token:
        return token[1:-1]
    # JavaScript writes an emoji as two halves.
    halves = _ESCAPE.sub(_unescaped, token[1:-1])
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _unescaped(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    return chr(int(digits, 16)) if digits else _ESCAPED.get(escape[3], escape[3])
