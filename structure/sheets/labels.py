"""What a host says of a grid's columns and lines, and a first guess at it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from blindup.common.problems import Problem
from structure.planning.rows import levels_in
from structure.sheets.breaks import is_break
from structure.sheets.cells import Shape, pieces
from structure.sheets.figures import read_chips
from structure.sheets.grid import Grid
from structure.sheets.sheet import Line, Sheet
from structure.sheets.vocabulary import role_of

Label = Literal["small", "big", "both", "ante", "minutes", "note", "skip"]

_OF_ROLE: dict[str, Label] = {
    "small": "small", "big": "big", "blinds": "both", "ante": "ante", "minutes": "minutes",
    "time": "minutes", "note": "note",
}  # fmt: skip
_OF_SHAPE: dict[Shape, Label] = {
    "pair": "both", "length": "minutes", "span": "minutes", "clock": "minutes",
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Labels:
    """They are about the turned grid if the levels run across."""

    columns: tuple[Label, ...]
    # The numbers of the lines that are ticked.
    lines: frozenset[int]
    across: bool = False


def guessed_labels(grid: Grid, sheet: Sheet | None = None, *, across: bool = False) -> Labels:
    """From headings, from what the cells look like, and from what the reader made of them."""
    grid, sheet = grid.facing(across), None if across else sheet
    left_out = {left.line.number for left in sheet.skipped} if sheet else set()
    has_pairs = any(_figures_in(line) > 1 for line in grid.lines)
    least = 2 if has_pairs else 1
    ticked = {line.number for line in grid.lines if _may_be_a_row(line, least)} - left_out
    columns: list[Label] = []
    for cells in grid.columns:
        below = [
            c for c, line in zip(cells, grid.lines, strict=True) if line.number in ticked and c
        ]
        label = _by_heading(cells) or _by_shape(below) or _by_reading(below, sheet, columns)
        columns.append(label if label and below else "skip")
    # A label comes once for each of the tables that stand side by side.
    tables = max(columns.count("small"), columns.count("both"), 1)
    once = (one if columns[:at].count(one) < tables else "skip" for at, one in enumerate(columns))
    return Labels(tuple(once), frozenset(ticked), across)


def _figures_in(line: Line) -> int:
    return len(re.findall(r"\d[\d.,]*", " ".join(line.cells)))


def _may_be_a_row(line: Line, least: int) -> bool:
    shapes = [piece.shape for cell in line.cells for piece in pieces(Line(0, cell))]
    figures = sum(bool(re.match(r"\W?\d", cell)) for cell in line.cells)
    return figures >= least or "pair" in shapes or is_break(line.text)


def _by_heading(cells: Sequence[str]) -> Label | None:
    first = next((at for at, cell in enumerate(cells) if re.match(r"\W?\d", cell)), 0)
    return _OF_ROLE.get(role_of(cells[first - 1])) if first else None


def _by_shape(cells: Sequence[str]) -> Label | None:
    shapes = [[piece.shape for piece in pieces(Line(0, cell))] for cell in cells]
    usual = (label for shape, label in _OF_SHAPE.items() if shapes.count([shape]) * 2 > len(cells))
    return next(usual, None)


def _by_reading(cells: Sequence[str], sheet: Sheet | None, taken: list[Label]) -> Label | None:
    figures = set()
    for cell in cells:
        with suppress(Problem):
            figures.add(read_chips(cell))
    levels = levels_in(sheet.rows) if sheet else []
    for name in ("small", "big", "ante", "minutes"):
        read = {getattr(level, name) for level in levels} - {0}
        if read and read <= figures and _OF_ROLE[name] not in taken:
            return _OF_ROLE[name]
    return None
