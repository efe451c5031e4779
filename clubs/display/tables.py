"""A season's standings, worked out once for each revision of its club."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from functools import lru_cache
from uuid import UUID

from django.db.models import Sum
from django.utils.translation import gettext as _

from clubs.models import Night, Result, Season
from clubs.rules.nights import moved_up
from clubs.rules.points import decimals_needed
from clubs.rules.standings import Line, Ranking, Standing, standings

SEASONS_IN_MEMORY = 8


@dataclass(frozen=True, slots=True)
class History:
    """The nights that count, oldest first, and for each of them its lines. Guests have none."""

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
    # A mean needs more than the nights' scores do.
    night_decimals: int


def ranking_of(season: Season) -> Ranking:
    return Ranking(**{one.name: getattr(season, one.name) for one in fields(Ranking)})


def among_members(season: Season, lines: list[Line], guests: Iterable[int | None]) -> list[Line]:
    """The members' lines of a night on which guests took these places."""
    if season.guests != "skipped" or not (gone := sorted(filter(None, guests))):
        return lines
    return [(member, moved_up(place, gone), points, hits) for member, place, points, hits in lines]


def table_of(season: Season) -> Table:
    """Not for use inside `changing`, where the revision is ahead of the results."""
    return _table_at(season, season.club.revision)


@lru_cache(maxsize=SEASONS_IN_MEMORY)
def _table_at(season: Season, _revision: UUID) -> Table:
    counted = season.nights.counted()
    nights = list(counted.only("date", "name", "weight", "fault", "players", "season"))
    by_night: dict[int, list[Line]] = defaultdict(list)
    guests: dict[int, list[int | None]] = defaultdict(list)
    members = dict(season.club.members.filter(guest=False).values_list("pk", "name"))
    results = Result.objects.filter(night__in=counted.values("pk"))
    columns = ("night", "member", "place", "points", "knockouts", "entered_as_guest")
    for row in results.values_list(*columns):
        if row[1] in members:
            by_night[row[0]].append(row[1:5])
        elif row[1] or row[5]:
            guests[row[0]].append(row[2])
    added = season.adjustments.filter(night=None).values_list("member").annotate(Sum("points"))
    history = History(
        nights=nights,
        lines=[among_members(season, by_night[night.pk], guests[night.pk]) for night in nights],
        adjustments={member: int(points) for member, points in added if member in members},
        members=members,
    )
    table = standings(history.lines, ranking_of(season), history.adjustments)
    figures = {season.missed} | {line[2] for lines in history.lines for line in lines}
    decimals = decimals_needed(figures | {standing.points for standing in table})
    return Table(history, table, decimals, decimals_needed(figures))
