"""Fit the finish forecast to real tournaments, and check it on years that the fit has not seen.

    python -m benchmarks.forecast TOURNAMENTS.json

docs/reference/forecast.md describes the file. The exit status is 1 when the check misses its
targets.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from math import cbrt, sqrt
from pathlib import Path
from statistics import fmean, quantiles

from benchmarks.forecast_data import Moment, read_tournaments
from structure.planning.forecast import FITTED, Course, Fit, field_size, forecast_finish, pace_of
from structure.planning.rows import Level

_MOST_ERROR = 24
_LEAST_INSIDE, _MOST_INSIDE = 0.7, 0.9


@dataclass(frozen=True, slots=True)
class Outcome:
    moment: Moment
    error: float
    inside: bool
    width: float


def fit_to(moments: Sequence[Moment]) -> Fit:
    sizes = [field_size(moment.players_left) for moment in moments]
    roots = [cbrt(_progress(moment) / size) for moment, size in zip(moments, sizes, strict=True)]
    centre = fmean(roots)
    spreads = [(root / centre - 1) * sqrt(size) for root, size in zip(roots, sizes, strict=True)]
    early, *_, late = quantiles(spreads, n=10)
    return Fit(minutes=round(centre**3, 1), early=round(early, 3), late=round(late, 3))


def check(moment: Moment, fit: Fit) -> Outcome:
    forecast = forecast_finish(
        moment.coming,
        row=0,
        remaining_ms=moment.coming[0].minutes * 60_000,
        players_left=moment.players_left,
        chips_in_play=moment.chips,
        fit=fit,
    )
    early, likely, late = (ms / 60_000 for ms in (forecast.early, forecast.likely, forecast.late))
    real = moment.minutes_to_finish
    return Outcome(moment, abs(likely - real), early <= real <= late, late - early)


def leave_each_year_out(moments: Sequence[Moment]) -> dict[int, list[Outcome]]:
    outcomes = {}
    for year in sorted({moment.year for moment in moments}):
        fit = fit_to([moment for moment in moments if moment.year != year])
        outcomes[year] = [check(moment, fit) for moment in moments if moment.year == year]
    return outcomes


def rule_error(moment: Moment, big_blinds: int) -> float:
    """The miss of "over in the middle of the first level with this few big blinds in play"."""
    minute = 0.0
    for row in moment.coming:
        minute += row.minutes
        if isinstance(row, Level) and row.big * big_blinds >= moment.chips:
            break
    return abs(minute - row.minutes / 2 - moment.minutes_to_finish)


def _progress(moment: Moment) -> float:
    paces = [pace_of(row, moment.chips) for row in moment.coming]
    course = Course.of([row.minutes for row in moment.coming], paces)
    return course.progress_by(moment.minutes_to_finish)


def _report(name: str, outcomes: Sequence[Outcome]) -> None:
    rules = (fmean(rule_error(each.moment, depth) for each in outcomes) for depth in (20, 30))
    print(
        f"| {name} | {len(outcomes)} | {fmean(each.error for each in outcomes):.1f}",
        f"{fmean(each.inside for each in outcomes):.0%}",
        f"{fmean(each.width for each in outcomes):.0f}",
        " | ".join(f"{error:.1f}" for error in rules) + " |",
        sep=" | ",
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Fit and check the finish forecast.")
    parser.add_argument("tournaments", type=Path, help="a JSON file of finished tournaments")
    tournaments = read_tournaments(parser.parse_args().tournaments)
    moments = [moment for tournament in tournaments for moment in tournament]
    print(f"{len(tournaments)} tournaments\nfitted:  {fit_to(moments)}\nshipped: {FITTED}\n")
    print("| checked on | forecasts | error | inside | width | 20 BB rule | 30 BB rule |")

    judged = [check(moment, FITTED) for moment in moments]
    _report("all, shipped constants", judged)
    if len({moment.year for moment in moments}) > 1:
        years = leave_each_year_out(moments)
        for year, outcomes in years.items():
            _report(f"{year} left out", outcomes)
        judged = [outcome for outcomes in years.values() for outcome in outcomes]
        _report("each year left out", judged)

    accurate = fmean(each.error for each in judged) <= _MOST_ERROR
    honest = _LEAST_INSIDE <= fmean(each.inside for each in judged) <= _MOST_INSIDE
    return 0 if accurate and honest else 1


if __name__ == "__main__":
    raise SystemExit(main())
