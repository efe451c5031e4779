"""A new club from a club's file."""

from django.db import transaction

from blindup.hosting.child_process import LARGE_BYTES, run_apart
from clubs import limits, models
from clubs.bulk import result_values
from clubs.changes import changing, create_club
from clubs.files import records
from clubs.files.filling import SavedClub, fill
from clubs.files.reading import ScoredNight, read_club

# A running game's results are never refused, so a club may be a little over its limits.
_MOST = {
    name: most * 11 // 10
    for name, most in {
        "members": limits.MOST_MEMBERS,
        "setups": limits.MOST_SETUPS,
        "imports": limits.MOST_NIGHTS,
        "seasons": limits.MOST_SEASONS,
        "nights": limits.MOST_NIGHTS,
        "series": limits.MOST_SERIES,
        # A series goes on in a club that is full.
        "dates": 2 * limits.MOST_DATES,
        "replies": limits.MOST_DATES * (limits.MOST_MEMBERS + limits.MOST_PENDING),
        "results": limits.MOST_RESULTS,
        "adjustments": limits.MOST_SEASONS * limits.MOST_ADJUSTMENTS,
        "pot_entries": limits.MOST_SEASONS * limits.MOST_POT_ENTRIES,
    }.items()
}


def load_club(content: bytes) -> tuple[models.Club, str]:
    """The club and its new key. Raises `Problem`, and then stores nothing."""
    saved = read_saved(content)
    with transaction.atomic():
        club, key = create_club(saved.club.name, saved.club.currency)
        with changing(club):
            fill(club, saved)
    return club, key


def read_saved(content: bytes) -> SavedClub:
    """Raises `Problem`."""
    is_large = len(content) > LARGE_BYTES
    saved, *rest = run_apart(read_club, content, _MOST) if is_large else read_club(content, _MOST)
    assert isinstance(saved, records.Club)
    nights = [night for night in rest if isinstance(night, ScoredNight)]
    results = [
        (night.record.id, result.get("member"), result_values(result))
        for night in nights
        for result in night.results
    ]
    return SavedClub(saved, nights, results)
