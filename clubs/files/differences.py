"""What differs between two copies. A record stands on each line, so only those lines are read."""

import json
import re
from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]
# The name of a list in the file, and one of its records.
Record = tuple[str, Row]

SETTINGS = "settings"
# A line's beginning, as far as it says which record this is.
_WHICH = re.compile(rb'\{"id":\d+|\{"name":"(?:[^"\\]|\\.)*"|.*')


@dataclass
class Differences:
    removed: list[Record] = field(default_factory=list)
    added: list[Record] = field(default_factory=list)
    changed: list[Record] = field(default_factory=list)


def parts_changed(before: bytes, after: bytes) -> tuple[str, ...]:
    old, new = _parts(before), _parts(after)
    return tuple(name for name, part in new.items() if part != old.get(name))


def between(before: bytes, after: bytes) -> Differences:
    """Raises `ValueError` if either is damaged. An erased member counts as none."""
    old_parts, new_parts, found = _parts(before), _parts(after), Differences()
    if old_parts.pop(SETTINGS) != (head := new_parts.pop(SETTINGS)):
        found.changed.append((SETTINGS, json.loads(head.rstrip(b",") + b"}")))
    for part, text in old_parts.items():
        old, new = _lines(text), _lines(new_parts.get(part, b""))
        for which, line in (old | new).items():
            if old.get(which) != new.get(which):
                listed = found.changed if which in old else found.added
                (listed if which in new else found.removed).append((part, _without_results(line)))
    return found


def _parts(content: bytes) -> dict[str, bytes]:
    head, *pieces = re.split(rb'\n"([a-z_]+)":\[\n', content)
    head = re.sub(rb'"format_version":\d+,', b"", head, count=1)
    return {SETTINGS: head, **dict(zip(map(bytes.decode, pieces[::2]), pieces[1::2], strict=True))}


def _lines(part: bytes) -> dict[tuple[bytes, int], bytes]:
    """Two payments may be alike in every way, so those that repeat are numbered."""
    lines: dict[tuple[bytes, int], bytes] = {}
    seen: dict[bytes, int] = {}
    for line in (line.rstrip(b",") for line in part.splitlines() if line.startswith(b"{")):
        if not re.match(rb'\{"id":\d+,"name":""', line):
            which = _WHICH.findall(line)[0]
            seen[which] = seen.get(which, 0) + 1
            lines[which, seen[which]] = line
    return lines


def _without_results(line: bytes) -> Row:
    return {name: value for name, value in json.loads(line).items() if name != "results"}
