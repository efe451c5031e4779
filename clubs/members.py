"""Who a name means, and what becomes of a member. Call what changes one inside `changing`."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from django.db.models import Model, QuerySet

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key, without_accents
from clubs import limits
from clubs.bulk import update_column
from clubs.models import Adjustment, Club, Member, Night, PotEntry, Reply, Result
from clubs.models.nights import NightQuerySet

# A regular is whoever has played most of this many latest nights.
RECENT_NIGHTS = 10

# By table and column: the id of each row that changes, and its text.
BlottedNotes = dict[tuple[type[Model], str], list[tuple[int, str]]]


class Directory:
    """A club's members by id, and by every spelling in any letter case."""

    def __init__(self, club: Club) -> None:
        self._club = club
        self.by_id = {member.pk: member for member in club.members.all()}
        self._by_name = by_spelling(self.by_id.values())

    def find(self, name: str) -> Member | None:
        return self._by_name.get(same_name_key(name))

    def add(self, member: Member) -> Member:
        member.save()
        self.by_id[member.pk] = self._by_name[same_name_key(member.name)] = member
        return member

    def find_or_add(self, name: str, came_with: Night | None = None) -> Member:
        if member := self.find(name):
            return member
        limits.check_room(self._club, members=1)
        return self.add(Member(club=self._club, name=name, came_with=came_with))


def by_spelling(members: Collection[Member]) -> dict[str, Member]:
    """By `same_name_key`. A member's name wins over another's spelling."""
    spellings = {same_name_key(name): one for one in members for name in one.spellings}
    return spellings | {same_name_key(one.name): one for one in members if one.name}


def by_name(members: Iterable[Member]) -> list[Member]:
    """Sorted here, because not every database puts Álvaro among the As."""
    return sorted(members, key=lambda member: without_accents(member.name))


def regulars_first(club: Club) -> list[Member]:
    """Those who can be ticked for a game: the regulars, others seen lately, and the rest.

    Each group is by name, so that a name is found where it was last week.
    """
    recent = list(club.nights.played().reverse().values_list("pk", flat=True)[:RECENT_NIGHTS])
    played = Counter(Result.objects.filter(night__in=recent).values_list("member", flat=True))
    active = by_name(club.members.named().filter(retired=False))
    return sorted(active, key=lambda one: (2 * played[one.pk] <= len(recent), not played[one.pk]))


def distinct_spellings(name: str, spellings: Iterable[str]) -> list[str]:
    by_key = {same_name_key(spelling): spelling for spelling in spellings if spelling}
    by_key.pop(same_name_key(name), None)
    return list(by_key.values())[: limits.MOST_SPELLINGS]


def shared_nights(one: Member, other: Member) -> NightQuerySet:
    return Night.objects.filter(results__member=one).filter(results__member=other)


def merge(leaving: Member, staying: Member) -> list[Night]:
    """Gives the nights that need scoring again, for an adjustment or for a guest's place."""
    shared = shared_nights(leaving, staying)
    if night := shared.kept().first():
        text = _("Both played on %(night)s, so they are two people.")
        raise Problem("both_played", text, night=str(night.date or night.name))
    again = {night.pk for night in _skipping(leaving)} if leaving.guest != staying.guest else set()
    # In a deleted night the double stays without a name, so it comes back with the same points.
    deleted = list(shared.values_list("pk", flat=True))
    leaving.adjustments.filter(night__in=deleted).delete()
    doubles = leaving.results.filter(night__in=deleted)
    doubles.update(member=None, entered_as="", entered_as_guest=leaving.guest)
    leaving.results.update(member=staying)
    leaving.adjustments.update(member=staying)
    _merge_replies(leaving, staying)
    spellings = (leaving.name, *staying.spellings, *leaving.spellings)
    staying.spellings = distinct_spellings(staying.name, spellings)
    staying.foreign_ids = list(dict.fromkeys([*staying.foreign_ids, *leaving.foreign_ids]))
    staying.retired = staying.retired and leaving.retired
    staying.imported = staying.came_with = None
    staying.save()
    leaving.delete()
    again.update(staying.adjustments.exclude(night=None).values_list("night", flat=True))
    return list(Night.objects.filter(pk__in=again).select_related("season"))


def _merge_replies(leaving: Member, staying: Member) -> None:
    """Where both have answered, the later answer holds, and a second Yes loses no place."""
    kept: dict[int, Reply] = {}
    for reply in Reply.objects.filter(member__in=(leaving, staying), pending=False).order_by("at"):
        if earlier := kept.get(reply.to_id):
            if earlier.coming and reply.coming:
                Reply.objects.filter(pk=reply.pk).update(turn=earlier.turn)
            earlier.delete()
        kept[reply.to_id] = reply
    leaving.replies.update(member=staying)


def set_guest(member: Member, guest: bool) -> list[Night]:
    """Saves the member, and gives the nights that need scoring again."""
    has_changed, member.guest, member.came_with = member.guest != guest, guest, None
    member.save()
    return list(_skipping(member).select_related("season")) if has_changed else []


def _skipping(member: Member) -> QuerySet[Night]:
    """The nights whose points may depend on whether this is a guest, if only by a formula."""
    return Night.objects.filter(results__member=member)


def erase(member: Member, notes: BlottedNotes) -> None:
    """The results stay, so that nobody else's points or rank change."""
    for (model, column), texts in notes.items():
        update_column(model, column, texts)
    member.results.update(entered_as="")
    member.replies.all().delete()
    for reply in Reply.objects.filter(to__club=member.club, member=None):
        if same_name_key(reply.name) in by_spelling([member]):
            reply.delete()
    member.name, member.spellings, member.foreign_ids, member.retired = "", [], [], True
    member.save()
    if not (member.results.exists() or member.adjustments.exists()):
        member.delete()


def notes_without(member: Member) -> BlottedNotes:
    """What people and imports have written, with the member's names blotted out."""
    entered_as = member.results.values_list("entered_as", flat=True)
    if not (names := {member.name, *member.spellings, *entered_as} - {""}):
        return {}
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
    return {
        (rows.model, column): [
            (pk, pattern.sub("…", text))
            for pk, text in rows.exclude(**{column: ""}).values_list("pk", column)
            if pattern.search(text)
        ]
        for rows, column in (
            (member.club.nights.all(), "remark"),
            (member.club.dates.all(), "place"),
            (member.club.series.all(), "place"),
            (Adjustment.objects.filter(season__club=member.club), "reason"),
            (PotEntry.objects.filter(season__club=member.club), "note"),
        )
    }
