"""Whether a night is one that the club already has, or that the upload has had."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clubs.importing.readers.found import FoundNight
from clubs.models import Club, Result

# Fewer results in common than this may be chance.
LEAST_IN_COMMON = 3
# More nights than this on one day are told apart by their identities alone.
MOST_COMPARED = 50

# Who came where.
Places = frozenset[tuple[str, int | None]]


@dataclass(frozen=True)
class _Seen:
    identity: str
    name: str
    started_at: int
    places: Places
    file: str = ""
    is_deleted: bool = False


class Repeats:
    def __init__(self, club: Club, days: set[date | None]) -> None:
        self._by_identity: dict[str, _Seen] = {}
        self._by_day: dict[date | None, list[_Seen]] = defaultdict(list)
        places = defaultdict(set)
        dated = [day for day in days if day] or [date.min]
        results = Result.objects.filter(
            night__club=club, night__date__range=(min(dated), max(dated))
        )
        for night_id, name, place in results.values_list("night", "member__name", "place"):
            places[night_id].add((name or "", place))
        for night in club.nights.select_related("season"):
            own = frozenset(places[night.pk])
            seen = _Seen(
                night.identity, night.name, night.started_at, own, is_deleted=night.is_deleted
            )
            self._add(seen, night.date)

    def admit(self, found: FoundNight, names: Iterable[str]) -> str:
        """The identity under which to store it. Raises `Problem` if it is a repeat."""
        places = frozenset(zip(names, (one.place for one in found.night.results), strict=True))
        night = _Seen(found.identity, found.name, found.started_at, places, found.file)
        earlier = self._by_identity.get(night.identity)
        # Last week's save, reset and played again, keeps its id.
        if earlier and earlier.started_at != night.started_at and not _mostly_agree(night, earlier):
            night = replace(night, identity=f"{night.identity}:{night.started_at}")
            earlier = self._by_identity.get(night.identity)
        that_day = self._by_day[found.date][:MOST_COMPARED]
        if earlier := earlier or next((one for one in that_day if _is_same(night, one)), None):
            raise _repeat(found, earlier, differs=bool(earlier.places) and places != earlier.places)
        self._add(night, found.date)
        return night.identity

    def _add(self, night: _Seen, day: date | None) -> None:
        self._by_identity[night.identity] = night
        if not night.is_deleted:
            self._by_day[day].append(night)


def _mostly_agree(night: _Seen, other: _Seen) -> bool:
    common = len(night.places & other.places)
    return night.places == other.places or (
        common >= LEAST_IN_COMMON and 2 * common > max(len(night.places), len(other.places))
    )


def _is_same(night: _Seen, other: _Seen) -> bool:
    """Of two nights of one day that came by different ways."""
    are_saves = night.identity.startswith("td:") and other.identity.startswith("td:")
    are_sheets = night.identity.startswith("sheet:") and other.identity.startswith("sheet:")
    names = {same_name_key(one.name) for one in (night, other)} - {""}
    are_told_apart = are_saves or night.file == other.file or (are_sheets and len(names) > 1)
    return not are_told_apart and _mostly_agree(night, other)


def _repeat(found: FoundNight, earlier: _Seen, differs: bool) -> Problem:
    if earlier.file:
        text = _("%(night)s is also in %(file)s, and is taken from there.")
    elif earlier.is_deleted:
        text = _("%(night)s was deleted from the club. Restore it to have it back.")
    elif differs:
        text = _("%(night)s is already in the club, with other results. Those stay as they are.")
    else:
        text = _("%(night)s is already in the club.")
    return Problem("repeat", text, night=title(found), file=earlier.file)


def title(found: FoundNight) -> str:
    return f"{found.name} ({found.date})" if found.name else str(found.date)
