"""Who has won a season."""

from clubs import seasons
from clubs.display.rows import named
from clubs.display.tables import Table
from clubs.models import Season


def champions(season: Season, table: Table) -> list[str]:
    """Nobody while it goes on, and several if they share the first place."""
    if (final := seasons.final_of(season)) and final.finished:
        winners = final.results.filter(place=1).exclude(member=None).select_related("member")
        return [str(result.member) for result in winners.order_by("pk")]
    if season.final is not None or not _is_finished(season):
        return []
    return [name for name, standing in named(table) if standing.rank == 1]


def _is_finished(season: Season) -> bool:
    """Its time has passed, or another has begun since its last night. Two may run side by side."""
    if season.nights.unfinished().exists():
        return False
    played = list(season.club.nights.played().values_list("season", flat=True))
    if season.pk not in played:
        return False
    after_its_last = len(played) - played[::-1].index(season.pk)
    begun_since = set(played[after_its_last:]) - set(played[:after_its_last])
    return bool(begun_since) or seasons.is_over(season)
