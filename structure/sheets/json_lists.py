"""The lists of levels in JSON or in a Tournament Director save, as lines under headings."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeAlias

from blindup.cells import literals
from blindup.common.problems import Problem
from structure.sheets.lengths import statements
from structure.sheets.sheet import MOST_COLUMNS, MOST_LINES, MOST_PARTS, Line, too_many_lines
from structure.sheets.vocabulary import BREAK, heading_words, role_of

# Lists and objects that are searched for levels.
MOST_LISTS = 20_000

Value: TypeAlias = str | list["Value"] | dict[str, "Value"]

_OPENING = re.compile(r"""^[^\n,;|\t]{0,80}?(?:[\[{]\s*+[\[{"'“]|\{\s*+\w++\s*+:)""", re.M)


def json_parts(text: str) -> tuple[list[list[Line]], list[Line]]:
    """The lists of levels, if there are any, and a line for each figure that is outside them."""
    root = _parsed(text) if _OPENING.search(text[:5_000]) else []
    found = list(islice(_tables(root, iter(range(MOST_LISTS))), MOST_PARTS))
    if not found:
        return [], []
    if "ante_kind" in found[0][1][0].cells:
        # Whatever else our own exports hold follows from their rows, or is no part of a sheet.
        return [lines for _value, lines in found], []
    outside = list(islice(_outside(root, "", {id(value) for value, _lines in found}), MOST_LINES))
    settings = list(filter(_is_setting, outside))[:MOST_COLUMNS]
    tables = [[*settings, *lines] for _value, lines in found]
    return tables, [line for line in outside if line not in settings]


def _parsed(text: str) -> Value:
    # A chat or a word processor turns every quotation mark.
    straight = text if '"' in text else text.replace("“", '"').replace("”", '"')
    try:
        return _as_text(literals.read_values(straight))
    except Problem as problem:
        if problem.code == "cut_short" or re.match(r"\s*(?:\{|\[(?!\w))", text):
            raise
        return []  # Typed lines, with a bracket among them.


def _as_text(value: literals.Value) -> Value:
    match value:
        case list():
            return list(map(_as_text, value))
        case dict():
            return {key: _as_text(part) for key, part in value.items()}
        case bool():
            return str(value).lower()
        case float():
            # A number in JSON has no thousands mark: 1.125 must not look as if it had.
            return re.sub(r"\.\d{3}$", r"\g<0>0", str(value).removesuffix(".0"))
    return value or ""


def _tables(value: Value, budget: Iterator[int]) -> Iterator[tuple[Value, list[Line]]]:
    if isinstance(value, str) or not value or next(budget, None) is None:
        return
    items = value if isinstance(value, list) else list(value.values())
    if lines := _table(items) or (isinstance(value, list) and _bare_list(items)):
        if len(lines) > MOST_LINES:
            raise too_many_lines()
        yield value, lines
        return
    for item in items:
        yield from _tables(item, budget)


def _table(items: list[Value]) -> list[Line]:
    objects = [item for item in items if isinstance(item, dict)]
    if any(_is_list_of_levels(part) for item in objects for part in item.values()):
        return []
    records = list(map(_flat, objects[: MOST_LINES + 1]))
    keys = list(dict.fromkeys(key for record in records for key in record))[:MOST_COLUMNS]
    roles = set(map(role_of, keys))
    blinds = [record.get(key, "") for key in keys if role_of(key) == "blinds" for record in records]
    if not ({"small", "big"} <= roles or any(re.match(r"\d+ ?/ ?\d", cell) for cell in blinds)):
        return []
    rows = (
        Line.of_cells(number, [record.get(key, "") for key in keys])
        for number, record in enumerate(records, start=1)
    )
    return [Line.of_cells(0, keys), *rows]


def _is_list_of_levels(value: Value) -> bool:
    first = value[0] if isinstance(value, list) and value else ""
    return isinstance(first, dict) and {"small", "big"} <= set(map(role_of, first))


def _bare_list(items: list[Value]) -> list[Line]:
    """`[[25, 50], [50, 100]]` or `["25/50", "50/100"]`."""
    texts = [_joined(item, "\t") for item in items[: MOST_LINES + 1]]
    if sum(bool(re.match(r"\d+ ?[/\t] ?\d", text)) for text in texts) * 2 <= max(len(items), 2):
        return []
    return [Line.of_cells(number, text.split("\t")) for number, text in enumerate(texts, start=1)]


def _flat(record: dict[str, Value]) -> dict[str, str]:
    flat = {}
    for key, value in record.items():
        if isinstance(value, dict) and role_of(key) == "blinds":
            flat.update({inner: _joined(part, "/") for inner, part in value.items()})
        elif isinstance(value, dict):
            parts = {f"{key} {inner}": _joined(part, "/") for inner, part in value.items()}
            flat |= {name: part for name, part in parts.items() if re.search(r"[1-9]", part)}
        else:
            flat[key] = _joined(value, "/")
    return flat


def _joined(value: Value, separator: str) -> str:
    if isinstance(value, list):
        return separator.join(part for part in value if isinstance(part, str))
    return value if isinstance(value, str) else ""


def _outside(value: Value, key: str, tables: set[int]) -> Iterator[Line]:
    if id(value) in tables:
        return
    if isinstance(value, dict):
        # Within "breaks", a "duration" is a break's.
        within = f"{key} " if re.search(BREAK, key) else ""
        for inner, part in value.items():
            yield from _outside(part, within + inner[:60], tables)
    elif isinstance(value, list):
        for part in value:
            yield from _outside(part, key, tables)
    elif re.search(r"[1-9]", value):
        yield Line.of_cells(0, [f"{heading_words(key)}: {value}" if key else value])


def _is_setting(line: Line) -> bool:
    """One length for all levels or all breaks, under a key that says so."""
    return role_of(line.text.partition(":")[0]) in ("minutes", "time", "break") and any(
        statements(line)
    )
