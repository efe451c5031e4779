"""Whatever a block's shape, its labels unfold it into a record for each result."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from clubs.importing.readers import headings
from clubs.importing.readers.dates import looks_like_a_date, years_in
from clubs.importing.readers.figures import is_blank
from clubs.importing.readers.headings import NAMES, date_and_name, meaning, place_named
from clubs.importing.readers.sheet import ACROSS, OF_A_RESULT, Block, Column, Labels, Line, Sheet


class When(NamedTuple):
    """Which night, as the sheet writes it."""

    day: str = ""
    name: str = ""
    season: str = ""
    title: str = ""
    part: tuple[int, ...] = ()
    """Tells apart two columns with one heading, and puts them in order."""


@dataclass(slots=True)
class Record:
    line: Line
    when: When | None
    """None for a member's total or bonus of the whole season."""
    cells: dict[str, str]
    """By label. A `figure` is a place or points, and only the secretary knows which."""
    bonuses: Sequence[tuple[str, str]] = ()
    is_whole_row: bool = False

    def __getitem__(self, label: str) -> str:
        return self.cells.get(label, "")

    @property
    def name(self) -> str:
        """From one column or two. "Nom" and "Nombre" may be half of it."""
        if "first" in self.cells and "last" in self.cells:
            return self["player"] or f"{self['first']} {self['last']}".strip()
        return " ".join(filter(None, (self["first"], self["player"], self["last"])))


def unfold(sheet: Sheet, blocks: list[Block], labels: Labels) -> Iterator[Record]:
    titled = {line.line for line in sheet.lines if labels.get(str(line.line)) == "title"}
    pairs = zip(sheet.lines, sheet.lines[1:], strict=False)
    has_several = sum(a.line in titled and b.line not in titled for a, b in pairs) > 1
    when = _titled(When(), [sheet.tab], names_any=False)
    for number, block in enumerate(blocks):
        shape, titles = _Shape(block), list[str]()
        for line in block.lines:
            label = labels.get(str(line.line), "results")
            if label == "title":
                titles += _said_in_a_title(line.said)
            elif label not in ("headings", "unused"):
                when = _titled(when, titles, has_several) if titles else when
                when = when._replace(part=(number, line.line)) if titles or not when.part else when
                own, titles = {one.label: line[one.at] for one in shape.wide}, []
                if shape.goes_down and label == "results":
                    when = _carried(when, own)
                yield from shape.records(line, label, own, when)
        when = When(title=when.title)


def _said_in_a_title(cells: list[str]) -> list[str]:
    """Without the likes of "Venue:, The Crown"."""
    if cells[1:] and meaning(cells[0])[0] not in ("", "date", "name", "season"):
        return list(filter(looks_like_a_date, cells))
    return [cell for cell in cells if not cells[1:] or not meaning(cell)[0]]


def _titled(when: When, titles: list[str], names_any: bool) -> When:
    """A title with a year names the season. The others, or that one, may name the night."""
    titles = [title for title in titles if title]
    of_nights = [one for one in titles if headings.is_an_occasion(one) and date_and_name([one])[0]]
    yearly = [one for one in titles if years_in(one) and one not in of_nights]
    rest = [one for one in titles if one not in yearly and one not in of_nights]
    names = list(filter(headings.names_a_night, rest))
    other = next((one for one in rest if one not in names), "")
    names = names or (rest if names_any and not of_nights else [])
    day, name = date_and_name([*of_nights[-1:], *names[-1:]])
    day, name = (day, name) if day or name or when.part else when[:2]
    return When(day, name, when.season, next(iter(yearly), when.title or other))


def _carried(when: When, own: dict[str, str]) -> When:
    """A date or a name may stand once, beside or above its rows."""
    day, name = own.get("date", ""), own.get("name", "")
    if (day, name, own.get("season", "")) == when[:3]:
        return when
    if "date" not in own and looks_like_a_date(name):
        day, name = date_and_name([name])
    elif day != when.day and re.search(r"[^\W\d]{3}", day) and not looks_like_a_date(day):
        is_a_name = not re.search(r"\d", day) or re.match(r"\D+\d{1,2}$", day)
        return when._replace(day="", name=day) if is_a_name else when._replace(day=day)
    if day:
        when = when._replace(day=day, name=name or (when.name if day == when.day else ""))
    elif name and name != when.name:
        when = when._replace(day=when.day if "date" in own else "", name=name)
    return when._replace(season=own["season"]) if own.get("season") else when


class _Shape:
    def __init__(self, block: Block) -> None:
        used = [column for column in block.columns if column.label != "unused"]
        groups: dict[object, list[Column]] = defaultdict(list)
        for one in used:
            if one.label in ("night", "member"):
                groups[one.at].append(one)
            elif one.label == "finisher" or (one.is_grouped and one.label in OF_A_RESULT):
                groups[place_named(" ".join(one.about)) or "", *one.about[1:]].append(one)
                groups[one.about] += groups.pop(("", *one.about[1:]), [])
        self.groups = [group for group in groups.values() if group]
        self.wide = [one for one in used if not any(one in group for group in self.groups)]
        self.has_names = any(column.label in NAMES for column in self.wide)
        self.goes_down = any(column.label in ("date", "name", "season") for column in self.wide)
        self.has_nights_down = bool(block.having("date", "name", "member", "finisher"))
        self.has_results = bool(block.having("place", "points", "awarded"))
        self.nights = {g[0].at: date_and_name(g[0].about or [g[0].heading]) for g in self.groups}

    def records(self, line: Line, label: str, own: dict[str, str], when: When) -> Iterator[Record]:
        down = _in_any_part(when) if self.has_nights_down else when
        if not self.groups:
            night = down if label == "results" and self.has_results else None
            yield _as(label, Record(line, night, own, _bonuses(line, self.wide), True))
            return
        if self.has_names:
            yield Record(line, None, own, _bonuses(line, self.wide))
        # A night that goes down may have a row for its places, and another for its points.
        kinds = (meaning(cell)[0] for cell in line.cells[: self.groups[0][0].at])
        figure = next((kind for kind in kinds if kind in OF_A_RESULT[1:]), "figure")
        for group in (one for one in self.groups if any(line[column.at] for column in one)):
            cells = {one.label: line[one.at] for one in group}
            for across in cells.keys() & ACROSS:
                holds_names = across == "finisher" or (across == "night" and not self.has_names)
                cells["player" if holds_names else figure] = cells.pop(across)
            first, night, about = group[0], down, " ".join(group[0].about)
            if first.label == "night" or not self.has_nights_down:
                day, name = self.nights[first.at]
                night = when._replace(day=day, name=name, part=(*when.part, first.at))
            elif "player" in cells:
                cells["place"] = str(place_named(about) or about)
            else:
                cells["player"] = about or first.heading
            cells = own | {"total": ""} | cells
            for each in [cells] if self.has_names or cells.get("player") == about else _tied(cells):
                yield _as(label, Record(line, night, each, _bonuses(line, group)))


def _tied(cells: dict[str, str]) -> list[dict[str, str]]:
    """Those who tie may share a cell, as "Ann / Bo"."""
    names = re.split(r" ?[/&] ?", cells.get("player", ""))
    return [cells | {"player": name} for name in names if not is_blank(name)]


@lru_cache(maxsize=1)
def _in_any_part(when: When) -> When:
    """Cached, so that a night's rows share one."""
    return when._replace(part=())


def _bonuses(line: Line, columns: list[Column]) -> Sequence[tuple[str, str]]:
    return tuple((one.heading, line[one.at]) for one in columns if one.label == "bonus")


def _as(label: str, record: Record) -> Record:
    """A row that is labelled as a total or a bonus is of the whole season."""
    if label == "results":
        return record
    figure, name = record["figure"] or record["points"], {"player": record.name}
    if label == "total":
        return Record(record.line, None, name | {"total": figure})
    return Record(record.line, None, name, [(record.line.said[0], figure)])
