"""What the columns of a table hold, where its headings alone do not settle it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.sheets.figures import are_blinds, are_decimals
from structure.sheets.headings import SPACED, Headings
from structure.sheets.lengths import is_timetable
from structure.sheets.sheet import Line
from structure.sheets.vocabulary import HOUR, MINUTE, SECOND, Role, fold, heading_words, says

SHORTEST_LEVEL_IN_SECONDS = 180

# What a heading such as "Big blind (k)" says of every bare figure under it.
_UNITS = {
    "k": r"\(k\)|\bin k\b|thousands|\(x? ?1?[,. ']?000s?\)",
    " h": rf"^(?!.*{MINUTE}).*{HOUR}(?![:.]m)",
    "%": "%",
}

MOST_JOINTS = 6


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns of one table, which starts at cell `first` of each line."""

    first: int
    names: tuple[str, ...]
    roles: tuple[Role, ...]
    # How many of the length column's units make a minute.
    per_minute: int
    units: tuple[str, ...]

    def of(self, cells: Sequence[str]) -> Sequence[str]:
        own = zip(cells[self.first :], self.units, strict=False)
        return [cell + unit if unit and _is_bare(cell) else cell for cell, unit in own]

    def time_in(self, cells: Sequence[str]) -> str:
        pairs = zip(self.roles, cells, strict=False)
        times = {role: cell for role, cell in reversed(list(pairs)) if cell}
        if "starts" in times and "ends" in times:
            return f"{times['starts']}-{times['ends']}"
        return times.get("starts") or times.get("time", "")


def blocks(headings: Headings, rows: Sequence[Sequence[str]]) -> Iterator[Columns]:
    """One table, or several side by side whose headings repeat."""
    roles = headings.roles
    leader = next(role for role in roles if role in ("number", "small", "big", "blinds"))
    name = heading_words(headings.names[roles.index(leader)])
    starts = [at for at, other in enumerate(headings.names) if heading_words(other) == name]
    edges = [0, *(start - starts[0] for start in starts[1:] if start - starts[0] > 1), len(roles)]
    if any(not {"small", "blinds"} & set(roles[start:end]) for start, end in pairwise(edges)):
        edges = [0, len(roles)]
    for start, end in pairwise(edges):
        names = headings.names[start:end]
        values = [[row[at] for row in rows if row[at:] and row[at]] for at in range(start, end)]
        settled = _settled(list(roles[start:end]), names, values)
        at = settled.index("minutes") if "minutes" in settled else None
        per_minute = 1 if at is None else units_per_minute(names[at], values[at])
        yield Columns(start, names, settled, per_minute, tuple(map(_unit, names, settled)))


def unread_columns(headings: Headings, lines: Sequence[Line]) -> list[str]:
    """Headings that are not understood, over figures. One may be the ante in another language."""
    if headings.separator == SPACED:
        return []
    rows = [headings.cells(line) for line in lines]
    roles = [role for columns in blocks(headings, rows) for role in columns.roles]
    return [
        name
        for at, (name, role) in enumerate(zip(headings.names, roles, strict=True))
        if name and role == "other" and any(_has_a_figure(row, at) for row in rows)
    ]


def _has_a_figure(row: Sequence[str], at: int) -> bool:
    return at < len(row) and bool(re.match(r"\W?[1-9]", row[at]))


def _unit(name: str, role: Role) -> str:
    if role not in ("small", "big", "blinds", "ante", "minutes"):
        return ""
    return next((unit for unit, pattern in _UNITS.items() if says(pattern, name)), "")


def _is_bare(cell: str) -> bool:
    return bool(re.fullmatch(r"[\d.,/ ]+", cell) and re.search(r"[1-9]", cell))


def _settled(roles: list[Role], names: Sequence[str], values: list[list[str]]) -> tuple[Role, ...]:
    _settle_vague(roles, values)
    _settle_rivals(roles, names, values)
    has_both = {"small", "big"} <= set(roles)
    for at, role in enumerate(roles):
        if role in ("time", "minutes") and values[at]:
            # "Time" is the length of a level on one sheet, and when it starts on the next.
            is_vague = role == "time" or heading_words(names[at]) in ("minute", "minutes", "min")
            is_own = "ante_kind" in roles
            if is_vague and not is_own and is_timetable(values[at]):
                roles[at] = "time"
            elif role == "time" and "minutes" not in roles:
                roles[at] = "minutes"
        elif role in ("small", "big", "blinds") and (
            role in roles[:at] or (role == "blinds" and has_both)
        ):
            is_second_half = role == "blinds" and not has_both and names[at] == names[at - 1]
            roles[at] = role if is_second_half else "other"
        elif not names[at] and at and roles[at - 1] == "blinds" and _are_halves(values[at - 1]):
            roles[at] = "blinds"
    if "minutes" not in roles:
        # Under "Day 1" and "Day 2", or a word in another language, a length shows by its unit.
        timed = [
            at for at, role in enumerate(roles) if role == "other" and _are_lengths(values[at])
        ]
        if len(timed) == 1:
            roles[timed[0]] = "minutes"
    return tuple(roles)


def _settle_vague(roles: list[Role], values: list[list[str]]) -> None:
    """What stands under "Blind period" says more than the heading does."""
    paired = [
        at for at, role in enumerate(roles) if role == "blinds" and not _are_halves(values[at])
    ]
    for at, role in enumerate(roles):
        if role == "blinds" and at not in paired and (paired or {"small", "big"} <= set(roles)):
            roles[at] = "other"
        elif role == "blinds" and at in paired[:-1] and is_timetable(values[at]):
            roles[at] = "time"
        if roles[at] == "other" and "number" not in roles and _count_up(values[at]):
            roles[at] = "number"


def _settle_rivals(roles: list[Role], names: Sequence[str], values: list[list[str]]) -> None:
    """Fractions give way, as under "BB increase" beside "BB", or hours beside minutes."""
    for at, role in enumerate(roles):
        rivals = roles.count(role) + (roles.count("time") if role == "minutes" else 0)
        is_whole = role in ("small", "big", "minutes") and _unit(names[at], role) != "k"
        if is_whole and rivals > 1 and are_decimals(values[at]):
            roles[at] = "other"


def _count_up(cells: list[str]) -> bool:
    figures = [cell for cell in cells if cell.isdecimal()]
    return len(figures) > 1 and figures == [str(at + 1) for at in range(len(figures))]


def _are_lengths(cells: list[str]) -> bool:
    has_units = all(re.fullmatch(rf"\d+ ?{MINUTE}\.?", fold(cell)) for cell in cells)
    return has_units and len(set(cells)) < len(cells)


def _are_halves(cells: list[str]) -> bool:
    """Whether "Blinds" is a merged heading, over one column for each blind."""
    return not any(re.search(r"\d\W*[/-]\W*\d", cell) for cell in cells)


def units_per_minute(name: str, cells: list[str]) -> int:
    heading = heading_words(name)
    if re.search(MINUTE, heading):
        return 1
    if re.search(r"\bms\b|milli", heading):
        return 60_000
    if re.search(SECOND, heading):
        return 60
    figures = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 10 and int(cell)]
    for units in (60_000, 60):
        is_whole = all(figure % units == 0 for figure in figures)
        if figures and is_whole and max(figures) * 60 >= SHORTEST_LEVEL_IN_SECONDS * units:
            return units
    return 1


def with_thousands_joined(cells: list[str], headings: Headings, columns: Columns) -> list[str]:
    """The cells of a CSV line, with figures such as 1,500 whole again if they were not quoted."""
    joints = [
        at
        for at in range(1, len(cells))
        if re.fullmatch(r"\d{3}", cells[at]) and re.fullmatch(r"\D?\d{1,3}", cells[at - 1])
    ]
    width = len(headings.names)
    overflows = any(cells[width:]) and headings.roles[-1] != "note"
    is_sound = _are_sound(cells, columns) or "ante_kind" in columns.roles
    if not overflows and (is_sound or not joints):
        return cells
    extra = len(cells) - width
    choices = combinations(joints, extra) if 0 < extra <= len(joints) <= MOST_JOINTS else ()
    readings = [way for at in choices if _are_sound(way := _joined(cells, at), columns)]
    if len(readings) == 1:
        return readings[0]
    if not overflows and not any(
        cells[at].startswith("0") or len(cells[at - 1]) < 3 for at in joints
    ):
        return cells
    if not joints and not any(re.search(r"\d", cell) for cell in cells[width:]):
        return cells
    raise Problem(
        "extra_cells",
        _("Its commas do not match the headings. Write figures without a thousands mark."),
    )


def _joined(cells: list[str], joints: Sequence[int]) -> list[str]:
    joined: list[str] = []
    for at, cell in enumerate(cells):
        joined.append(joined.pop() + cell if at in joints else cell)
    return joined


def _are_sound(cells: list[str], columns: Columns) -> bool:
    found = {
        role: re.sub(r"\D", "", cell)[:16]
        for role, cell in zip(columns.roles, columns.of(cells), strict=False)
        if role in ("small", "big", "ante", "minutes")
    }
    if any(re.fullmatch(r"0\d\d", figure) for figure in found.values()):
        return False
    small, big = (int(found.get(role) or 0) for role in ("small", "big"))
    return "small" not in columns.roles or are_blinds(small, big)
