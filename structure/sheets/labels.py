"""A host's labels for a grid's columns and lines: a first guess, and the rows that they give."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.rows import Break, Level, levels_in
from structure.sheets.breaks import is_break, read_break
from structure.sheets.columns import Columns, units_per_minute
from structure.sheets.completion import completed
from structure.sheets.figures import is_nothing, read_chips, read_length
from structure.sheets.grid import Grid
from structure.sheets.lengths import is_timetable
from structure.sheets.sheet import Finding, Line, Sheet, Skipped, UnclearLine
from structure.sheets.table_rows import TableRow, level_of
from structure.sheets.tokens import Shape, pieces
from structure.sheets.vocabulary import Role, role_of

Label = Literal["small", "big", "both", "ante", "minutes", "note", "skip"]

_OF_ROLE: dict[str, Label] = {
    "small": "small", "big": "big", "blinds": "both", "ante": "ante", "minutes": "minutes",
    "time": "minutes", "note": "note",
}  # fmt: skip
_OF_SHAPE: dict[Shape, Label] = {
    "pair": "both", "length": "minutes", "span": "minutes", "clock": "minutes",
}  # fmt: skip

# The column that each label is on.
Table = dict[Label, int]

_ROLES: dict[Label, Role] = {
    "small": "small", "big": "big", "both": "blinds", "ante": "ante", "minutes": "minutes",
    "note": "note",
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


def read_labelled(grid: Grid, labels: Labels) -> Sheet:
    """
    >>> grid = Grid((Line.of_cells(1, ["20", "50", "25"]),))
    >>> [level] = read_labelled(grid, Labels(("minutes", "big", "small"), frozenset({1}))).rows
    >>> level.small, level.big, level.minutes
    (25, 50, 20)
    """
    grid = grid.facing(labels.across)
    ticked = [line for line in grid.lines if line.number in labels.lines]
    tables = _tables(labels.columns[: len(grid.columns)])
    taken: list[Finding] = []
    for table in tables:
        taken += _findings(table, ticked, is_alone=len(tables) == 1)
    if not any(isinstance(finding.row, Level) for finding in taken):
        raise Problem("no_levels", _("Tick the lines that are levels or breaks."))
    sheet, sources = completed(taken, grid.lines)
    if any(table.keys().isdisjoint({"small", "both"}) for table in tables):
        text = _("The sheet gives only big blinds, so each small blind is about half of one.")
        sheet = sheet.with_remark(Problem("halved", text))
    used = sources | {finding.line for finding in taken}
    unticked = Problem("not_ticked", _("It is not ticked."))
    empty = Problem("not_a_row", _("It is neither a level nor a break."))
    left = (line for line in grid.lines if line not in used)
    skipped = (Skipped(line, empty if line in ticked else unticked) for line in left)
    return replace(sheet, skipped=tuple(skipped))


def _tables(columns: Sequence[Label]) -> list[Table]:
    """A label that comes again starts another table, which stands beside the first."""
    tables: list[Table] = [{}]
    for at, label in enumerate(columns):
        if label in tables[-1]:
            tables.append({})
        if label != "skip":
            tables[-1][label] = at
    for table in tables:
        if table.keys() & {"small", "big", "both"} not in ({"small", "big"}, {"big"}, {"both"}):
            text = _(
                "Choose a column for each blind, one for both, or one for the big blind alone."
                " Use a label twice only for tables that stand side by side."
            )
            raise Problem("no_blinds_labelled", text)
    return tables


def _findings(table: Table, lines: Sequence[Line], *, is_alone: bool) -> Iterator[Finding]:
    lengths = [line.cells[table["minutes"]] for line in lines] if "minutes" in table else []
    roles = tuple(_ROLES[label] for label in table)
    if is_timetable([cell for cell in lengths if not cell.isdecimal()]):
        roles = tuple("time" if role == "minutes" else role for role in roles)
    blank = ("",) * len(roles)
    columns = Columns(0, blank, roles, units_per_minute("", lengths), blank)
    breaks = levels = 0
    for line in lines:
        record = TableRow(line, columns, [line.cells[at] for at in table.values()])
        if is_alone or any(record.cells):
            try:
                row = _row(record, breaks + 1, is_alone=is_alone)
            except Problem as cause:
                raise UnclearLine(line, cause) from cause
            breaks += isinstance(row, Break)
            levels += isinstance(row, Level)
            spent = _level_number(line, table, (levels, levels + breaks))
            yield Finding(line=line, row=row, time=record["time"], spent=spent)


def _row(record: TableRow, ordinal: int, *, is_alone: bool) -> Level | Break:
    figures = [cell for cell in record.blinds if not is_nothing(cell) and re.search("[1-9]", cell)]
    has_blinds = len(figures) > 1 or bool(re.search(r"\d\D+\d", record["blinds"]))
    says_break = is_break(record.line.text)
    roles = record.columns.roles
    if figures and not says_break and {"small", "blinds"}.isdisjoint(roles):
        small = str(_half_of(read_chips(record["big"])))
        blank = ("",) * (len(roles) + 1)
        columns = replace(record.columns, names=blank, roles=(*roles, "small"), units=blank)
        return level_of(TableRow(record.line, columns, [*record.cells, small]))
    minutes = read_length(record["minutes"], record.columns.per_minute)
    if has_blinds or not (says_break or (minutes and not figures)):
        # Both blinds may have only a space or an "x" between them.
        cells = [
            re.sub(r"(?<=[\dk])(?: | ?[x:] ?)(?=[1-9])", "/", cell)
            if role == "blinds" and not re.search("[/-]", cell)
            else cell
            for role, cell in zip(record.columns.roles, record.cells, strict=True)
        ]
        return level_of(replace(record, cells=cells))
    words = record.line.text.replace(record["time"], "") if is_alone and says_break else ""
    said = read_break(words, ordinal=ordinal)
    return Break(minutes=minutes or said.minutes, note=record.note or said.note)


def _half_of(big: int) -> int:
    """In the chips that pay the big blind.

    >>> [_half_of(big) for big in (1, 5, 25, 50, 75)]
    [1, 2, 10, 25, 25]
    """
    chip = next(chip for chip in (25, 5, 1) if chip == 1 or (big % chip == 0 and big > chip))
    return big // 2 if big % 2 == 0 else max(big // 2 // chip * chip, 1)


def _level_number(line: Line, table: Table, numbers: tuple[int, int]) -> tuple[str, ...]:
    """A level's own number needs no label, and is not lost."""
    others = (cell for at, cell in enumerate(line.cells) if at not in table.values())
    return tuple(cell for cell in others if re.sub(r"\D", "", cell) in map(str, numbers))[:1]
