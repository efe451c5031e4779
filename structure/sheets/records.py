"""Rows in the shape of the JSON interface, checked on their way in."""

import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.typed_input import read_whole
from structure.planning.rows import (
    LARGEST_FIGURE,
    LONGEST_NOTE,
    MOST_MINUTES,
    MOST_ROWS,
    Break,
    Level,
    Row,
    levels_in,
    planned_rows,
    usual_ante_kind,
)

MOST_OVERTIME_ROWS = 200

_UNPRINTABLE = {"Cc", "Cs"}
_NOT_CHARACTERS = "\ufffe\uffff"


def rows_from_json(items: object) -> tuple[Row, ...]:
    """The rows that a list of JSON objects describes.

    >>> level, pause = rows_from_json([{"small": 25, "big": 50, "minutes": 20},
    ...                                {"kind": "break", "minutes": 10}])
    >>> level.big, pause.minutes
    (50, 10)
    """
    if not isinstance(items, list | tuple):
        raise Problem("not_rows", _("The rows must be a list of levels and breaks."))
    if len(items) > MOST_ROWS + MOST_OVERTIME_ROWS:
        raise too_many_rows()
    rows = tuple(_row(item, number) for number, item in enumerate(items, start=1))
    check_count(rows)
    return rows


def check_count(rows: Sequence[Row]) -> None:
    planned = planned_rows(rows)
    if len(planned) > MOST_ROWS:
        raise too_many_rows()
    if not levels_in(planned):
        raise Problem("no_levels", _("A structure needs at least one level."))


def too_many_rows() -> Problem:
    return Problem("too_many_rows", _("A structure has at most %(most)s rows."), most=MOST_ROWS)


def tidy_note(text: str) -> str:
    """A note on one line, with nothing in it that a page or a workbook cannot hold."""
    printable = (
        " " if unicodedata.category(char) in _UNPRINTABLE or char in _NOT_CHARACTERS else char
        for char in text
    )
    return " ".join("".join(printable).split())


def _row(item: object, number: int) -> Row:
    if not isinstance(item, Mapping) or item.get("kind", "level") not in ("level", "break"):
        raise Problem("bad_row", _("Row %(row)s is neither a level nor a break."), row=number)
    minutes = _whole(item, "minutes", number, 1, MOST_MINUTES)
    if item.get("kind") == "break":
        return Break(minutes=minutes, note=_note(item, number))
    small = _whole(item, "small", number, 1, LARGEST_FIGURE)
    big = _whole(item, "big", number, 1, LARGEST_FIGURE)
    ante = 0 if item.get("ante") in (None, "") else _whole(item, "ante", number, 0, LARGEST_FIGURE)
    return Level(
        small=small,
        big=big,
        ante=ante,
        ante_kind=_choice(item, "ante_kind", number, usual_ante_kind(small, ante), _ANTE_KINDS),
        minutes=minutes,
        overtime=_choice(item, "overtime", number, False, _TRUTHS),
        note=_note(item, number),
    )


_ANTE_KINDS = {"everyone": "everyone", "big_blind": "big_blind"}
_TRUTHS = {"true": True, "false": False}


def _choice(
    item: Mapping[str, object], key: str, number: int, default: object, choices: Mapping[str, Any]
) -> Any:
    value = item.get(key)
    if value in (None, ""):
        return default
    if isinstance(value, str | bool) and str(value).lower() in choices:
        return choices[str(value).lower()]
    first, second = choices
    raise Problem(
        "bad_row",
        _("Row %(row)s: “%(key)s” must be %(first)s or %(second)s."),
        row=number,
        key=key,
        first=first,
        second=second,
    )


def _whole(item: Mapping[str, object], key: str, number: int, least: int, most: int) -> int:
    value = _as_int(item.get(key))
    if value is None or not least <= value <= most:
        raise Problem(
            "bad_row",
            _("Row %(row)s: “%(key)s” must be a whole number from %(least)s to %(most)s."),
            row=number,
            key=key,
            least=least,
            most=most,
        )
    return value


def _as_int(value: object) -> int | None:
    if isinstance(value, str):
        try:
            return read_whole(value)
        except Problem:
            return None
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def _note(item: Mapping[str, object], number: int) -> str:
    text = item.get("note")
    if text is None:
        return ""
    if not isinstance(text, str) or len(note := tidy_note(text)) > LONGEST_NOTE:
        raise Problem(
            "bad_row",
            _("Row %(row)s: a note is text of at most %(most)s characters."),
            row=number,
            most=LONGEST_NOTE,
        )
    return note
