"""Typed lines that say when each level is played."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise, zip_longest

from structure.sheets.lengths import is_timetable
from structure.sheets.sheet import LONGEST_LINE, Line
from structure.sheets.tokens import CLOCK
from structure.sheets.vocabulary import BLINDS, LEVEL, MINUTE, SMALL, fold, says

_TIME = re.compile(rf"(?:{LEVEL} ?\d+\W+|(?<!\S)\d\d?[.)] +)?({CLOCK}(?: ?- ?{CLOCK})?)")
_UNIT = rf"(?:{MINUTE}\.?|m\b|')"
_RANGE = re.compile(
    rf"\(?(?<![\d/.,:])(\d{{1,3}})(?: ?{_UNIT})? ?"
    rf"(?:(?:-|to|a|bis) ?(\d{{1,3}})(?!\d|[/.,:]\d)|\+)( ?{_UNIT})?\)?"
)


def from_timetable_columns(lines: Sequence[Line]) -> list[Line]:
    """Lines with several times each, cut into one for each time; otherwise nothing."""
    cut = {at: parts for at, line in enumerate(lines) if (parts := _at_each_time(line))}
    if sum(len(parts) > 1 for parts in cut.values()) < 2:
        return []
    first = min(at for at, parts in cut.items() if len(parts) > 1)
    if any(line.cells or _are_headings(line) for line in lines[:first]):
        return []
    rows = [parts for at, parts in cut.items() if at >= first]
    for order in (zip_longest(*rows), rows):
        parts = list(filter(None, chain.from_iterable(order)))
        if is_timetable([re.sub(r" ?[ap]\.?m\.?", "", time) for time, _line in parts]):
            below = (line for at, line in enumerate(lines) if at > first and at not in cut)
            return [*lines[:first], *(line for _time, line in parts), *below]
    return []


def _are_headings(line: Line) -> bool:
    """Tables side by side are told apart by theirs."""
    return says(
        rf"(?:{BLINDS}|{SMALL}).*(?:[\t|;,]|  )|(?:[\t|;,]|  )(?:{BLINDS})", line.text[:200]
    )


def _at_each_time(line: Line) -> list[tuple[str, Line]]:
    """Each time stands before its level, or else each stands after it."""
    text = line.plain[:LONGEST_LINE].strip("| ")
    times = list(_TIME.finditer(fold(text)))
    edges = [time.start() if not times[0].start() else time.end() for time in times]
    edges = [0, *(edges[1:] if edges[:1] == [0] else edges[:-1]), len(text)]
    parts = [text[start:end].strip("|,; \t") for start, end in pairwise(edges)]
    if any(re.fullmatch(rf"{CLOCK}\W*(?:to)?", fold(part)) for part in parts):
        return []
    return [(time[1], replace(line, text=part)) for time, part in zip(times, parts, strict=False)]


def with_ranges_marked(items: list[str]) -> list[str]:
    """Minutes that run on from line to line are put in brackets, where they read as times.

    >>> with_ranges_marked(["0-20 min 25/50", "20 to 40 min: 50/100"])
    [' (0-20 min)  25/50', ' (20-40 min) : 50/100']
    """
    found = {at: ranges for at, item in enumerate(items) if (ranges := _ranges(item))}
    run: dict[int, re.Match[str]] = {}
    end = 0
    for at, ranges in found.items():
        if following := next((one for one in ranges if int(one[1]) - end in (0, 1)), None):
            run[at], end = following, int(following[2] or following[1])
    # Without a unit, "1-2" and "2-4" are blinds.
    if len(run) < 2 or not any(one[3] or one[1] == "0" for one in run.values()):
        return items
    marked = list(items)
    for at, one in run.items():
        span = f" ({one[1]}-{one[2] or one[1]} min) "
        before = re.sub(rf"{MINUTE}:? *$", "", items[at][: one.start()], flags=re.I)
        marked[at] = before + span + items[at][one.end() :]
    return marked


def _ranges(item: str) -> list[re.Match[str]]:
    text = fold(item[:200])
    starts = (figure.start() for figure in re.finditer(r"\(?\d+", text))
    return [found for start in starts if (found := _RANGE.match(text, start))]
