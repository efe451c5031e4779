"""Real tournaments, as moments at which to check a forecast, and as knock-outs to replay."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from structure.planning.forecast import Course, pace_of
from structure.planning.rows import Break, Level, Row, numbered, row_of_level, usual_ante_kind


@dataclass(frozen=True, slots=True)
class Moment:
    """The start of a level after the last rebuy, and how long the game then ran."""

    year: int
    coming: tuple[Row, ...]
    players_left: int
    chips: int
    minutes_to_finish: float


def read_tournaments(path: Path) -> list[list[Moment]]:
    return [list(_moments(game)) for game in _games(path)]


def read_knockouts(path: Path) -> list[list[float]]:
    """For each tournament, the progress at which each player went out."""
    return [_knockouts(game) for game in _games(path)]


def _games(path: Path) -> list[dict[str, Any]]:
    return list(json.loads(path.read_text(encoding="utf-8")))


def _rows(game: dict[str, Any]) -> list[Row]:
    rows = [_row(row) for row in game["rows"]]
    while isinstance(rows[-1], Break):
        rows.pop()
    return rows


def _knockouts(game: dict[str, Any]) -> list[float]:
    """Their times include pauses, so each is scaled to the clock and then held to its level."""
    rows, finish = _rows(game), game["clock_minutes"]
    paces = [pace_of(row, game["total_chips"]) for row in rows]
    course = Course.of([row.minutes for row in rows], paces)
    *others, (last_wall_minute, _level) = game["eliminations"]
    minutes = []
    for wall_minute, level in others:
        row = row_of_level(rows, level)
        start = course.starts[-1 if row is None else row]
        end = finish if row is None else start + rows[row].minutes
        minutes.append(min(max(wall_minute * finish / last_wall_minute, start), end, finish))
    return [course.progress_by(minute) for minute in (*sorted(minutes), finish)]


def _moments(game: dict[str, Any]) -> Iterator[Moment]:
    rows = _rows(game)
    last_rebuy = max((level for _, level in game["rebuy_times"]), default=0)
    left = game["clock_minutes"]
    for index, (number, row) in enumerate(numbered(rows)):
        if isinstance(row, Level) and last_rebuy < number <= game["final_level"] and left > 0:
            out = sum(level < number for _, level in game["eliminations"])
            yield Moment(
                year=int(game["date"][:4]),
                coming=tuple(rows[index:]),
                players_left=game["players"] - out,
                chips=game["total_chips"],
                minutes_to_finish=left,
            )
        left -= row.minutes


def _row(row: dict[str, Any]) -> Row:
    if row["kind"] == "break":
        return Break(minutes=row["minutes"])
    return Level(
        small=row["small"],
        big=row["big"],
        ante=row["ante"],
        ante_kind=usual_ante_kind(row["small"], row["ante"]),
        minutes=row["minutes"],
    )
