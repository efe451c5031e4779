"""A season's standings, worked out once for each revision of its club."""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from uuid import UUID

from django.db.models import Sum
from django.utils.translation import gettext as _

from clubs.models import Night, Season
from clubs.rules.points import decimals_needed
from clubs.rules.standings import Line, Standing, standings

SEASONS_IN_MEMORY = 8


@dataclass(frozen=True, slots=True)
class History:
    """The nights that count, oldest first, and for each of them its members' lines."""

    nights: list[Night]
    lines: list[list[Line]]
    # By member. These belong to no night, so `best` never drops them.
    adjustments: dict[int, int]
    members: dict[int, str]

    def names(self) -> dict[int, str]:
        former = _("Former member")
        return {member: name or former for member, name in self.members.items()}


@dataclass(frozen=True, slots=True)
class Table:
    history: History
    standings: list[Standing]
    decimals: int


def table_of(season: Season) -> Table:
    """Not for use inside `changing`, where the revision is ahead of the results."""
    return _table_at(season, season.club.revision)


@lru_cache(maxsize=SEASONS_IN_MEMORY)
def _table_at(season: Season, _revision: UUID) -> Table:
    counted = season.nights.counted()
    nights = list(counted.only("date", "name", "weight", "fault", "players", "season"))
    by_night: dict[int, list[Line]] = defaultdict(list)
    results = counted.members_results()
    for row in results.values_list("night", "member", "place", "points", "knockouts"):
        by_night[row[0]].append(row[1:])
    added = season.adjustments.filter(night=None).values_list("member").annotate(Sum("points"))
    history = History(
        nights=nights,
        lines=[by_night[night.pk] for night in nights],
        adjustments={member: int(points) for member, points in added},
        members=dict(season.club.members.values_list("pk", "name")),
    )
    table = standings(history.lines, season.best, season.least_nights, history.adjustments)
    figures = {line[2] for lines in history.lines for line in lines}
    return Table(history, table, decimals_needed({*figures, *history.adjustments.values()}))
