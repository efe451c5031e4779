"""The race: the leaders' points after each night, as the lines of a drawing."""

from dataclasses import dataclass

from clubs.display.tables import Table
from clubs.rules.standings import Ranking, race

LEADERS = 5
# In a drawing of 360 by 220.
_LEFT, _RIGHT, _TOP, _BOTTOM = 4, 264, 12, 210
_LABEL_HEIGHT = 16
_LONGEST_LABEL = 10
_MOST_STEPS = 130


@dataclass(frozen=True, slots=True)
class Runner:
    name: str
    path: str
    label_y: int


def runners(table: Table, ranking: Ranking) -> list[Runner]:
    """None before the second night, when there is no race to show."""
    history = table.history
    leaders = [standing.member for standing in table.standings[:LEADERS]]
    if len(history.nights) < 2 or not leaders:
        return []
    totals = race(history.lines, leaders, ranking)
    figures = [0, *(total for member in leaders for total in totals[member])]
    lowest, span = min(figures), max(figures) - min(figures) or 1
    heights = {
        member: [round(_BOTTOM - (one - lowest) * (_BOTTOM - _TOP) / span) for one in [0, *line]]
        for member, line in totals.items()
    }
    leaders.sort(key=lambda member: heights[member][-1])
    labels = _apart([heights[member][-1] for member in leaders])
    names = history.names()
    return [
        Runner(_short(names.get(member, "")), _path(heights[member]), label)
        for member, label in zip(leaders, labels, strict=True)
    ]


def _path(heights: list[int]) -> str:
    last = len(heights) - 1
    steps = [*range(0, last, -(-last // _MOST_STEPS)), last]
    return " ".join(f"{_LEFT + step * (_RIGHT - _LEFT) // last},{heights[step]}" for step in steps)


def _apart(heights: list[int]) -> list[int]:
    """Each label as near its line as the others allow.

    >>> _apart([12, 14, 209, 210])
    [12, 28, 194, 210]
    """
    labels: list[int] = []
    for index, height in enumerate(heights):
        lowest = _BOTTOM - (len(heights) - 1 - index) * _LABEL_HEIGHT
        labels.append(min(max(height, labels[-1] + _LABEL_HEIGHT if labels else 0), lowest))
    return labels


def _short(name: str) -> str:
    return name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"
