"""Who has won a season."""

from datetime import timedelta

from django.utils import timezone

from clubs import seasons
from clubs.display.rows import named
from clubs.display.tables import Table
from clubs.models import Season

# Longer than a running season rests, even a monthly one that misses a night.
_LONG_QUIET = timedelta(days=90)


def champions(season: Season, table: Table) -> list[str]:
    """Nobody while it goes on, and several if they share the first place."""
    if (final := seasons.final_of(season)) and final.finished:
        winners = final.results.filter(place=1).exclude(member=None).select_related("member")
        return [str(result.member) for result in winners.order_by("pk")]
    if season.final is not None or not _is_finished(season):
        return []
    return [name for name, standing in named(table) if standing.rank == 1]


def _is_finished(season: Season) -> bool:
    """Its time has passed, or it has given way to another. Two may run side by side."""
    if season.nights.unfinished().exists():
        return False
    played = list(season.club.nights.played().values_list("season", flat=True))
    if season.pk not in played:
        return False
    after_its_last = len(played) - played[::-1].index(season.pk)
    begun_since = set(played[after_its_last:]) - set(played[:after_its_last])
    return (bool(begun_since) and _has_stopped(season)) or seasons.is_over(season)


def _has_stopped(season: Season) -> bool:
    lately = season.nights.kept().filter(date__gt=timezone.localdate() - _LONG_QUIET)
    return not lately.exists() or seasons.carried_out_of(season).exists()
