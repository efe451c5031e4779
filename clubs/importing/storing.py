"""Storing an upload, all of it or none, and taking it back."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any
from uuid import UUID, uuid4

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.bulk import insert_results, store_rows, update_column
from clubs.changes import changing, work_first
from clubs.importing.matching import id_alias, spelling_alias
from clubs.importing.pending import Pending
from clubs.importing.planning import Choices, Plan, make_plan
from clubs.models import Adjustment, Club, Import, Member, Night, PotEntry, Reply, Result, Season
from clubs.models.nights import REPLACED
from clubs.scores import rescore

# What a corrected sheet may change of a night.
_CORRECTED = ("date", "name", "players", "buy_in", "keeps_points", "fault")


def store(club: Club, plan: Plan, pending: Pending, choices: Choices) -> Plan:
    """Gives the plan that was carried out, which is a fresh one if the club has changed since."""

    def attempt(revision: UUID) -> Plan:
        nonlocal plan
        if plan.revision != revision:
            plan = make_plan(club, pending, choices)
        if plan.has_news and not plan.is_held_back:
            with changing(club, since=plan.revision):
                _write(club, plan)
        return plan

    return work_first(club, attempt)


def _write(club: Club, plan: Plan) -> None:
    nights = [*plan.nights, *plan.updates]
    files = [night.found.file for night in nights] or [one.file for one in plan.notes.sums]
    used = plan.matcher.aliases_used(_aliases_of(club.imports.all()))
    imported = Import.objects.create(club=club, files=[*dict.fromkeys(files)][:1_000], aliases=used)
    plan.import_id = imported.pk

    def add(model: Any, rows: Sequence[Any]) -> None:
        for row in rows:
            row.club, row.imported = club, imported
            for name in ("season", "member"):
                if hasattr(model, name):
                    setattr(row, name, getattr(row, name))  # Copies a new row's id.
        for row, pk in zip(rows, store_rows(model, list(map(vars, rows))), strict=True):
            row.pk = pk

    add(Member, plan.matcher.new)
    store_rows(Member, list(map(vars, plan.matcher.changed.values())))
    add(Season, plan.new_seasons)
    add(Night, [night.row for night in plan.nights])
    add(Adjustment, plan.bonuses)
    earlier = {one.row.pk: _set_aside(one.before, imported) for one in plan.updates if one.before}
    add(Night, list(earlier.values()))
    _move_results({night: aside.pk for night, aside in earlier.items()})
    store_rows(Night, [vars(night.row) for night in plan.updates])
    insert_results(
        (night.row.pk, member.pk, values)
        for night in nights
        for member, values in zip(night.members, night.results, strict=True)
    )
    adjustments = [
        {
            "season_id": night.row.season_id,
            "night_id": night.row.pk,
            "member_id": night.members[result.member].pk,
            "points": result.adjustment,
            "reason": _("Bonus") if night.found.book else _("Adjusted in The Tournament Director"),
        }
        for night in nights
        for result in night.found.night.results
        if result.adjustment
    ]
    store_rows(Adjustment, adjustments)


def _set_aside(night: Night, imported: Import) -> Night:
    """As a deleted night, its results follow their members through merges and the club's file."""
    aside = copy(night)
    aside.pk, aside.deleted_at = None, imported.created_at
    aside.identity = f"{REPLACED}{uuid4().hex[:12]}:{night.identity}"
    return aside


def _move_results(to: Mapping[int, int]) -> None:
    """From each night to another, with its adjustments."""
    for model in (Result, Adjustment) if to else ():
        rows = model._default_manager.filter(night__in=to).values_list("pk", "night")
        update_column(model, "night_id", [(pk, to[night]) for pk, night in rows])


def _take_back_corrections(imported: Import) -> None:
    """What it replaced returns, to the night or to where a later import has set that aside."""
    nights = {one.identity: one for one in imported.club.nights.select_related("season")}
    own = set(imported.nights.values_list("identity", flat=True))
    returning, stale = {}, []
    for aside in imported.club.nights.replaced().order_by("-pk"):
        identity = aside.identity.split(":", 2)[-1]
        night, nights[identity] = nights.get(identity), aside
        if aside.imported_id == imported.pk and night and not night.edited:
            # It may have been scored the season's way since.
            aside.keeps_points &= night.keeps_points or not night.has_own_points
            vars(night).update({name: getattr(aside, name) for name in _CORRECTED})
            returning[aside.pk] = night
        if aside.imported_id == imported.pk or identity in own:
            stale.append(aside.pk)
    for model in (Result, Adjustment):
        model._default_manager.filter(night__in=returning.values()).delete()
    _move_results({aside: night.pk for aside, night in returning.items()})
    store_rows(Night, list(map(vars, returning.values())))
    Night.objects.filter(pk__in=stale).delete()
    rescore(list(returning.values()))


def take_back(club: Club, import_id: int) -> None:
    """Its nights go, and those of its members and seasons that nothing else has come to use.

    A night that the secretary has worked on is in no file, so it can still be restored.
    """
    with changing(club):
        imported = club.imports.get(pk=import_id)
        _take_back_corrections(imported)
        imported.adjustments.all().delete()
        imported.nights.filter(edited=False).delete()
        imported.nights.filter(deleted_at=None).update(deleted_at=timezone.now())
        members = Member.objects.filter(imported=imported)
        for uses in (Result.objects, Adjustment.objects, Reply.objects):
            members = members.exclude(Exists(uses.filter(member=OuterRef("pk"))))
        members.delete()
        _take_back_aliases(imported)
        # A season stays if the secretary has set its scoring.
        as_made = {"method": "beaten", "turning_up": 0, "knockout": 0, "least_nights": 0}
        as_made |= {"ties": "mean", "guests": "counted", "doubling": "all", "rank_by": "total"}
        seasons = Season.objects.filter(imported=imported, best=None, missed=0, **as_made)
        for holds in (Night.objects, Adjustment.objects, PotEntry.objects):
            seasons = seasons.exclude(Exists(holds.filter(season=OuterRef("pk"))))
        seasons.delete()
        imported.delete()


def _take_back_aliases(imported: Import) -> None:
    """The spellings and ids that it gave. Any that another import has used since stay."""
    going = set(imported.aliases) - _aliases_of(imported.club.imports.exclude(pk=imported.pk))
    changed = []
    for member in imported.club.members.all():
        spellings = [one for one in member.spellings if spelling_alias(one) not in going]
        foreign_ids = [one for one in member.foreign_ids if id_alias(one) not in going]
        if (spellings, foreign_ids) != (member.spellings, member.foreign_ids):
            member.spellings, member.foreign_ids = spellings, foreign_ids
            changed.append(member)
    store_rows(Member, list(map(vars, changed)))


def _aliases_of(imports: QuerySet[Import]) -> set[str]:
    return {alias for aliases in imports.values_list("aliases", flat=True) for alias in aliases}
