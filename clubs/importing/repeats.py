"""Whether a night is one that the upload has had, or that the club already has."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from difflib import SequenceMatcher
from functools import cached_property

from clock.game.floor.names import same_name_key
from clubs.importing.readers.dates import NO_YEAR, with_or_without_a_year, years_in
from clubs.importing.readers.found import FoundNight
from clubs.models import Club, Night, Result, Season
from clubs.models.nights import REPLACED

# Fewer results in common than this may be chance.
LEAST_IN_COMMON = 3
# More nights than this on one day, or of one name, are told apart by their identities alone.
MOST_COMPARED = 50


@dataclass(eq=False)
class Seen:
    """Who came where in a night."""

    night: FoundNight | Night
    places: dict[str, int | None]

    @cached_property
    def name(self) -> str:
        return same_name_key(self.night.name)

    @property
    def is_a_sheets(self) -> bool:
        return self.night.identity.startswith("sheet:")

    def in_common(self, other: "Seen") -> int:
        return len(self.places.items() & other.places.items())

    def agrees_with(self, other: "Seen") -> bool:
        common, most = self.in_common(other), max(len(self.places), len(other.places))
        return common == most or (common >= LEAST_IN_COMMON and 2 * common > most)

    def is_told_from(self, other: "Seen") -> bool:
        if self.is_a_sheets and other.is_a_sheets:
            times = {one.night.started_at for one in (self, other) if one.night.date} - {0}
            return len({self.name, other.name} - {""}) > 1 or len(times) > 1
        return all(one.night.identity.startswith("td:") for one in (self, other))

    def has_the_players_of(self, other: "Seen") -> bool:
        both = self.places.keys() & other.places.keys()
        return 2 * len(both) >= max(len(self.places), len(other.places))

    def may_be(self, other: "Seen") -> bool:
        are_sheets = self.is_a_sheets and other.is_a_sheets
        return self.corrects(other) if are_sheets else self.agrees_with(other)

    def corrects(self, other: "Seen") -> bool:
        """Two have changed places, or most finish in the order that they did."""
        new, old = (
            sorted(one.places, key=lambda name: (one.places[name] or 0, name))
            for one in (self, other)
        )
        is_a_swap = {*new} == {*old} and len(new) - self.in_common(other) <= 2
        is_in_order = SequenceMatcher(None, new, old).ratio() > 0.66
        return is_a_swap or is_in_order or self.agrees_with(other)


@dataclass(eq=False)
class Stored(Seen):
    night: Night


@dataclass(eq=False)
class Sent(Seen):
    night: FoundNight
    copies: list[FoundNight] = field(default_factory=list)
    """The same night in other files, or in the table of its own."""
    stored: Stored | None = None

    @property
    def may_be_another_game(self) -> bool:
        """Only its day and a likeness tie it to the sheet's night that it was matched with."""
        found, stored = self.night, self.stored
        if not (stored and stored.is_a_sheets and self.is_a_sheets) or found.is_undated:
            return False
        night, most = stored.night, max(len(self.places), len(stored.places))
        is_known = (
            night.identity.startswith(found.identity) or 0 < found.started_at == night.started_at
        )
        return found.date == night.date and not is_known and 4 * self.in_common(stored) < 3 * most

    def repeats(self, other: "Sent") -> bool:
        one, two = self.night, other.night
        if one.identity == two.identity and not self.is_a_sheets:
            # Last week's save, reset and played again, keeps its id.
            return one.started_at == two.started_at or self.agrees_with(other)
        is_a_table = one.book == two.book and one.is_in_doubt != two.is_in_doubt
        is_taken = one.file in [copy.file for copy in other.copies]
        if is_taken or self.is_told_from(other) or (one.file == two.file and not is_a_table):
            return False
        if one.date and two.date:
            is_alike = self.has_the_players_of(other) if is_a_table else self.agrees_with(other)
            return one.date == two.date and is_alike
        if is_a_table and not _are_other_years(one.title, two.title):
            return self.name == other.name or self.places == other.places
        return (self.name, one.title) == (other.name, two.title) and self.agrees_with(other)


def each_once(sent: Sequence[Sent]) -> list[Sent]:
    """A save says more than a sheet, the later save the most, and a list more than a table."""

    def says_less(one: Sent) -> tuple[int, ...]:
        found = one.night
        return (1, found.is_in_doubt) if found.book else (0, found.still_in, -len(found.people))

    kept: dict[object, list[Sent]] = defaultdict(list)
    repeated = set()
    for one in sorted(sent, key=says_less):
        keys = (one.night.identity, one.night.date, one.name, frozenset(one.places.items()))
        others = (other for key in keys if key for other in kept[key][:MOST_COMPARED])
        if first := max(filter(one.repeats, others), key=one.in_common, default=None):
            first.copies.append(one.night)
            first.night = _with_the_points_of(one, first)
            repeated.add(one)
        else:
            for key in keys:
                kept[key].append(one)
    return [one for one in sent if one not in repeated]


def _with_the_points_of(table: Sent, listed: Sent) -> FoundNight:
    """Where one worksheet has a night's places, and another its points."""
    found, night = listed.night, listed.night.night
    if night.keeps_points or not table.night.night.keeps_points or found.book != table.night.book:
        return found
    brought = (one.brought for one in table.night.night.results)
    points = dict(zip(table.places, brought, strict=True))
    pairs = zip(listed.places, night.results, strict=True)
    results = tuple(replace(one, brought=points.get(name)) for name, one in pairs)
    return found.changed(results=results, keeps_points=True)


class History:
    """The club's nights. Each is matched with one night of the upload at most."""

    def __init__(self, club: Club) -> None:
        places: dict[int, dict[str, int | None]] = defaultdict(dict)
        results = Result.objects.filter(night__club=club)
        for night_id, name, place in results.values_list("night", "member__name", "place"):
            places[night_id][name or ""] = place
        self.nights = [Stored(one, places[one.pk]) for one in club.nights.select_related("season")]
        self._by_identity = {one.night.identity: one for one in self.nights}
        self._identities = set(self._by_identity)
        self._taken: set[Stored] = set()
        self._kept: dict[str | date | None, list[Stored]] = defaultdict(list)
        for one in (one for one in self.nights if not one.night.is_deleted):
            self._kept[one.night.date].append(one)
            self._kept[one.name].append(one)
        self._imports = club.imports.defer("aliases").in_bulk()

    def match_days(self, sent: Sequence[Sent]) -> None:
        dated = [one for one in sent if not one.night.is_undated]
        for one in dated:
            found = one.night
            for identity in (f"{found.identity}:{found.started_at}", found.identity):
                known = self._by_identity.get(identity)
                if known and (known.night.started_at == found.started_at or one.agrees_with(known)):
                    self._take(one, [] if one.is_a_sheets and one.is_told_from(known) else [known])
        for one in dated:
            self._take(one, filter(one.may_be, self._of_its_day(one)))

    def match_dated_on_import(self, book: Sequence[Sent]) -> None:
        """1.1.0 dated "Week 1" or "9-Jan" on the day of its import. Most results must agree."""
        pairs = []
        for one in (one for one in book if not one.stored):
            found = one.night
            key = found.date.replace(NO_YEAR) if found.date and not found.is_undated else one.name
            alike = (
                other
                for other in self._dated_on_import[key][-MOST_COMPARED:]
                if str(other.night.date).startswith(season := other.night.season.name)
                or not _are_other_years(found.title, season)
            )
            if best := max(alike, key=one.in_common, default=None):
                pairs.append((one, best))
        if sum(2 * one.in_common(other) - len(one.places) for one, other in pairs) > 0:
            for one, other in pairs:
                self._take(one, [other])

    @cached_property
    def _dated_on_import(self) -> dict[str | date | None, list[Stored]]:
        """By name, and by the day and month that the name is."""
        found = defaultdict(list)
        for one in (one for one in self.nights if one.is_a_sheets and one.name):
            day, imported = one.night.date, self._imports.get(one.night.imported_id)
            is_then = day and imported and abs(day - imported.created_at.date()).days < 2
            if is_then and not one.night.identity.startswith(REPLACED):
                for key in {one.name, *with_or_without_a_year(one.night.name)}:
                    found[key].append(one)
        return found

    def in_doubt(self, book: Sequence[Sent]) -> list[Sent]:
        """Those that may be second games, unless the file is known and has its days' games."""
        doubtful = [one for one in book if one.may_be_another_game]
        days = {one.night.date for one in book} - {None}
        stored = [one.stored.night for one in book if one.stored]
        imports = filter(None, {self._imports.get(night.imported_id) for night in stored})
        has_its_name = len(days) > 1 and any(book[0].night.file in one.files for one in imports)
        is_known = len(stored) > len(doubtful) or (has_its_name and len(doubtful) == 1)
        has_all = all(other in self._taken for day in days for other in self._kept[day])
        return [] if is_known and has_all else doubtful

    def season_of(self, sheet: Sequence[Sent], may_guess: bool) -> Season | None:
        """Where the club has these nights. Those with only names must mostly agree with them."""
        dated_last = sorted(sheet, key=lambda one: not one.night.is_undated)
        if known := [one.stored.night for one in dated_last if one.stored]:
            return next((one.season for one in reversed(known) if not one.is_deleted), None)
        votes, title = Counter[Season](), sheet[0].night.title
        for one in sheet if may_guess else []:
            for other in self._of_its_name(one):
                season = other.night.season
                is_all = len(sheet) == 1 and season.name == title and one.corrects(other)
                if not _are_other_years(title, season.name):
                    votes[season] += 1 if is_all else 2 * one.in_common(other) - len(one.places)
        return next((season for season, lead in votes.most_common(1) if lead >= 0), None)

    def clashes(self, sheet: Sequence[Sent], season: Season) -> bool:
        return any(
            other.night.season == season for one in sheet for other in self._of_its_name(one)
        )

    def match_the_rest(self, sheet: Sequence[Sent], season: Season) -> None:
        """By season and name. Then, in a sheet that is known, more loosely."""
        for one in sheet:
            own = [self._by_identity.get(one.night.identity), *self._of_its_name(one)]
            self._take(one, (o for o in own if o and o.night.season == season and _by_name(one, o)))
        known = {one.stored.night.imported_id for one in sheet if one.stored and one.is_a_sheets}
        moved = defaultdict(list)
        for other in self.nights if known else []:
            if other.night.imported_id in known - {None} and not other.night.is_deleted:
                moved[frozenset(other.places.items())].append(other)
        for one in sheet if known else []:
            that_day = (other for other in self._of_its_day(one) if other.is_a_sheets)
            self._take(one, filter(one.has_the_players_of, that_day))
            # Its date or its name has been put right.
            is_telling = len(one.places) >= LEAST_IN_COMMON
            self._take(one, moved[frozenset(one.places.items())] if is_telling else [])

    def free_identity(self, found: FoundNight) -> str:
        identity, number = found.identity, found.started_at
        while identity in self._identities:
            identity, number = f"{found.identity}:{number}", number + 1
        self._identities.add(identity)
        return identity

    def _of_its_day(self, one: Sent) -> Iterator[Stored]:
        that_day = self._kept[one.night.date] if one.night.date and not one.stored else []
        return (other for other in that_day[:MOST_COMPARED] if not one.is_told_from(other))

    def _of_its_name(self, one: Sent) -> list[Stored]:
        named = self._kept[one.name] if one.name and one.is_a_sheets else []
        return [other for other in named[-MOST_COMPARED:] if _by_name(one, other)]

    def _take(self, one: Sent, candidates: Iterable[Stored]) -> None:
        free = () if one.stored else (other for other in candidates if other not in self._taken)
        if best := max(free, key=one.in_common, default=None):
            one.stored = best
            self._taken.add(best)


def _by_name(one: Sent, other: Stored) -> bool:
    return one.night.is_undated or not other.night.date


def _are_other_years(one: str, other: str) -> bool:
    return len({years[0] for years in map(years_in, (one, other)) if years}) > 1
