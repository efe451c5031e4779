"""Every measurement in one table.

docs/reference/benchmarks.md has the method and the latest figures.
"""

from benchmarks import (
    awkward_input,
    broadcast,
    capacity,
    chip_case,
    club_season,
    club_work,
    corrections,
    desk,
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
from benchmarks.harness.table import show

if __name__ == "__main__":
    parts = (
        broadcast,
        capacity,
        full_room,
        late_game,
        corrections,
        desk,
        long_log,
        phones,
        awkward_input,
        uploads,
        growth,
        first_load,
        club_season,
        club_work,
        icm,
    )
    try:
        show(line for part in parts for line in part.lines())
    except NotInstalled as reason:
        raise SystemExit(f"The benchmarks cannot go on: {reason}.") from None
    print()
    chip_case.main()
