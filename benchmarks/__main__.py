"""Every measurement in one table.

docs/reference/benchmarks.md has the method and the latest figures.
"""

import sys
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from benchmarks import (
    awkward_input,
    beside_release,
    broadcast,
    capacity,
    chip_case,
    club_season,
    club_work,
    first_load,
    full_room,
    growth,
    icm,
    late_game,
    long_log,
    phones,
    uploads,
)
from benchmarks.harness.services import NotInstalled
from benchmarks.harness.table import Line, show


def _icm() -> Iterator[Line]:
    figures = icm.measure()
    yield Line(
        "ICM for 9 players, beside `pokerkit.calculate_icm`",
        f"{figures.players_9_ms:.2f} ms against {figures.pokerkit_9_ms:,.0f} ms:"
        f" {figures.speed_up:,.0f} times faster",
        f"{icm.LEAST_SPEED_UP:,} times faster or more",
        figures.speed_up >= icm.LEAST_SPEED_UP,
    )
    yield Line(
        "exact ICM for 200 players, all paid",
        f"{figures.players_200_ms:.0f} ms: {figures.cost_of_doubling:.1f} times the cost of 100",
        "about 8 times at most",
        figures.cost_of_doubling <= 9,
    )


if __name__ == "__main__":
    parts = (
        broadcast,
        capacity,
        full_room,
        late_game,
        long_log,
        phones,
        awkward_input,
        uploads,
        growth,
        first_load,
        club_season,
        club_work,
    )
    releases = (beside_release.lines(Path(path)) for path in sys.argv[1:])
    try:
        show(chain(*(part.lines() for part in parts), *releases, _icm()))
    except NotInstalled as reason:
        raise SystemExit(f"The benchmarks cannot go on: {reason}.") from None
    print()
    chip_case.main()
