"""The grids in which the secretary says what a sheet's rows and columns are."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from clubs.importing.readers.sheet import Labels, Line, Sheet, letter_of

COLUMNS = {
    "unused": _("Not used"),
    "player": _("Player"),
    "night": _("A night"),
    "bonus": _("Bonus"),
    "total": _("Total"),
    "date": _("Date"),
    "name": _("Night’s name"),
    "place": _("Place"),
    "points": _("Points"),
    "member": _("A member"),
    "finisher": _("Who took a place"),
    "prize": _("Prize"),
    "buy_in": _("Buy-in"),
    "rebuys": _("Rebuys"),
    "addons": _("Add-ons"),
    "knockouts": _("Knock-outs"),
    "field": _("Entrants"),
    "season": _("Season"),
    "first": _("First name"),
    "last": _("Last name"),
    "awarded": _("Awarded to"),
}
ROWS = {
    "results": _("Results"),
    "headings": _("Headings"),
    "title": pgettext_lazy("row of a sheet", "Title"),
    **{label: COLUMNS[label] for label in ("bonus", "total", "unused")},
}
# What a corrected sheet may change.
FIELDS = COLUMNS | {"bounties": _("Bounties"), "rebuy_cost": _("Cost of rebuys")}

# On one page. Each is a field, of which a form may have 4,500.
MOST_ROWS_SHOWN = 600


@dataclass(frozen=True)
class Menu:
    field: str
    key: str
    label: str
    is_chosen: bool
    """A guess is sent as nothing, so that it is made again when another label changes."""


@dataclass
class Table:
    columns: list[Menu]
    rows: list[tuple[Menu, list[str]]] = field(default_factory=list)


@dataclass
class Grid:
    name: str
    is_open: bool
    tables: list[Table] = field(default_factory=list)
    more_rows: int = 0
    column_labels = COLUMNS
    row_labels = ROWS


def chosen_labels(sheets: Sequence[Sheet], data: Mapping[str, Any]) -> dict[str, Labels]:
    names = {f"label-{at}": sheet.name for at, sheet in enumerate(sheets)}
    chosen: dict[str, Labels] = {}
    for name, label in data.items():
        prefix, _dash, key = name.rpartition("-")
        if prefix in names and label in (ROWS if key.isdecimal() else COLUMNS):
            chosen.setdefault(names[prefix], {})[key] = label
    return chosen


def grids_of(
    sent: Sequence[Sheet], read: Sequence[Sheet], chosen: Mapping[str, Labels], due: Collection[str]
) -> list[Grid]:
    """In the order in which they were sent, each with the labels that it was last read with."""
    latest = {sheet.name: sheet for sheet in (*sent, *read)}
    return [
        _grid(f"label-{at}", sheet, chosen.get(name, {}), name in due, MOST_ROWS_SHOWN // len(sent))
        for at, (name, sheet) in enumerate(latest.items())
    ]


def _grid(prefix: str, sheet: Sheet, chosen: Labels, is_open: bool, most: int) -> Grid:
    def menu(key: str) -> Menu:
        label = chosen.get(key) or sheet.labels.get(key, "results")
        return Menu(f"{prefix}-{key}", key, label, key in chosen)

    def is_plain(line: Line) -> bool:
        return str(line.line) not in sheet.labels and str(line.line) not in chosen

    shown = {line.line for line in sorted(sheet.lines, key=is_plain)[:most]}
    grid = Grid(sheet.name, is_open, more_rows=len(sheet.lines) - len(shown))
    for line in sheet.lines:
        keys = (f"{letter_of(at)}{line.line}" for at in count())
        columns = list(map(menu, takewhile(sheet.labels.__contains__, keys)))
        if columns or not grid.tables:
            grid.tables.append(Table(columns))
        table = grid.tables[-1]
        if line.line in shown:
            cells = [line[at] for at in range(max(len(table.columns), len(line.cells)))]
            table.rows.append((menu(str(line.line)), cells))
    return grid
