"""A blind structure: levels and breaks, and what happens between them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from blindup.common.ranges import Count, between, text

MOST_ROWS = 500
# Below 2**53, so that a browser shows every figure exactly.
LARGEST_FIGURE = 10**15
MOST_MINUTES = 24 * 60
LONGEST_NOTE = 120
# Beyond what overtime makes of the largest that can be typed.
_LARGEST_BLIND = 10**24

AnteKind = Literal["everyone", "big_blind"]
Chips = Annotated[int, between(0, LARGEST_FIGURE)]
ExtraChips = Annotated[int, between(-2 * LARGEST_FIGURE, LARGEST_FIGURE)]
ChipValue = Annotated[int, between(1, LARGEST_FIGURE)]
_Blind = Annotated[int, between(1, _LARGEST_BLIND)]
_Minutes = Annotated[int, between(1, MOST_MINUTES)]
_Note = Annotated[str, text(LONGEST_NOTE)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Level:
    kind: Literal["level"] = "level"
    small: _Blind
    big: _Blind
    ante: Annotated[int, between(0, _LARGEST_BLIND)] = 0
    ante_kind: AnteKind = "everyone"
    minutes: _Minutes
    overtime: bool = False
    note: _Note = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Break:
    kind: Literal["break"] = "break"
    minutes: _Minutes
    note: _Note = ""


Row = Level | Break


@dataclass(frozen=True, slots=True)
class ColourUp:
    """Chips of this value come off the tables as this row starts."""

    value: ChipValue
    row: Count


@dataclass(frozen=True, slots=True, kw_only=True)
class Structure:
    """Rows, overtime included. The last is always a level, and repeats for ever."""

    rows: tuple[Row, ...]
    last_rebuy_level: Count | None = None
    addon_level: Count | None = None
    colour_ups: tuple[ColourUp, ...] = ()


def usual_ante_kind(small: int, ante: int) -> AnteKind:
    """Who pays an ante when a sheet does not say: one this large is the big blind's."""
    return "big_blind" if ante and ante >= small else "everyone"


def levels_in(rows: Iterable[Row]) -> list[Level]:
    return [row for row in rows if isinstance(row, Level)]


def is_overtime(row: Row) -> bool:
    return isinstance(row, Level) and row.overtime


def planned_rows(rows: Iterable[Row]) -> list[Row]:
    """The levels and breaks, with overtime left out."""
    return [row for row in rows if not is_overtime(row)]


def planned_levels(rows: Iterable[Row]) -> list[Level]:
    return levels_in(planned_rows(rows))


def as_planned(rows: Iterable[Row]) -> list[Row]:
    """The same rows, with any overtime made part of the plan."""
    return [replace(row, overtime=False) if isinstance(row, Level) else row for row in rows]


def numbered(rows: Sequence[Row]) -> Iterator[tuple[int, Row]]:
    """Each row with its level number. A break carries the number of the level before it."""
    number = 0
    for row in rows:
        number += isinstance(row, Level)
        yield number, row


def level_number(rows: Sequence[Row], index: int) -> int:
    """The number of the level at this row, or of the one before a break."""
    return sum(isinstance(row, Level) for row in rows[: index + 1])


def row_of_level(rows: Sequence[Row], number: int) -> int | None:
    levels = [index for index, row in enumerate(rows) if isinstance(row, Level)]
    return levels[number - 1] if 1 <= number <= len(levels) else None


def planned_minutes(rows: Sequence[Row]) -> int:
    """How long the rows last, breaks included and overtime left out."""
    return sum(row.minutes for row in planned_rows(rows))


def amounts_of(rows: Sequence[Row]) -> Iterator[int]:
    """Every blind and ante that the rows ask for."""
    for level in levels_in(rows):
        yield from (level.small, level.big, level.ante)


def rows_as_json(rows: Sequence[Row]) -> list[dict[str, object]]:
    return [_as_json(number, row) for number, row in numbered(rows)]


def _as_json(number: int, row: Row) -> dict[str, object]:
    note = {"note": row.note} if row.note else {}
    if isinstance(row, Break):
        return {"kind": "break", "minutes": row.minutes, **note}
    return {
        "kind": "level",
        "number": number,
        "small": row.small,
        "big": row.big,
        "ante": row.ante,
        "ante_kind": row.ante_kind,
        "minutes": row.minutes,
        "overtime": row.overtime,
        **note,
    }
