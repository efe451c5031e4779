"""Storing an upload, all of it or none, and taking it back."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from clubs.bulk import insert_results, store_rows
from clubs.changes import changing, work_first
from clubs.importing.matching import id_alias, spelling_alias
from clubs.importing.pending import Pending
from clubs.importing.planning import Choices, Plan, make_plan
from clubs.models import Adjustment, Club, Import, Member, Night, PotEntry, Result, Season


def store(club: Club, plan: Plan, pending: Pending, choices: Choices) -> Plan:
    """Gives the plan that was carried out, which is a fresh one if the club has changed since."""

    def attempt(revision: UUID) -> Plan:
        nonlocal plan
        if plan.revision != revision:
            plan = make_plan(club, pending, choices)
        if plan.nights:
            with changing(club, since=plan.revision):
                _write(club, plan)
        return plan

    return work_first(club, attempt)


def _write(club: Club, plan: Plan) -> None:
    files = list(dict.fromkeys(night.found.file for night in plan.nights))
    used = plan.matcher.aliases_used(_aliases_of(club.imports.all()))
    imported = Import.objects.create(club=club, files=files[:1_000], aliases=used)

    def add(model: Any, rows: Sequence[Member | Season | Night]) -> None:
        for row in rows:
            row.club, row.imported = club, imported
        for row, pk in zip(rows, store_rows(model, list(map(vars, rows))), strict=True):
            row.pk = pk

    add(Member, plan.matcher.new)
    store_rows(Member, list(map(vars, plan.matcher.changed.values())))
    add(Season, plan.new_seasons)
    for night in plan.nights:
        night.row.season = night.row.season  # Copies the season's new id into `season_id`.
    add(Night, [night.row for night in plan.nights])
    insert_results(
        (night.row.pk, member.pk, values)
        for night in plan.nights
        for member, values in zip(night.members, night.results, strict=True)
    )
    reason = _("Adjusted in The Tournament Director")
    adjustments = [
        {
            "season_id": night.row.season_id,
            "night_id": night.row.pk,
            "member_id": night.members[result.member].pk,
            "points": result.adjustment,
            "reason": reason,
        }
        for night in plan.nights
        for result in night.found.night.results
        if result.adjustment
    ]
    store_rows(Adjustment, adjustments)


def take_back(club: Club, import_id: int) -> None:
    """Its nights go, and those of its members and seasons that nothing else has come to use.

    A night that the secretary has worked on is in no file, so it can still be restored.
    """
    with changing(club):
        imported = club.imports.get(pk=import_id)
        imported.nights.filter(edited=False).delete()
        imported.nights.filter(deleted_at=None).update(deleted_at=timezone.now())
        members = Member.objects.filter(imported=imported)
        for uses in (Result.objects, Adjustment.objects):
            members = members.exclude(Exists(uses.filter(member=OuterRef("pk"))))
        members.delete()
        _take_back_aliases(imported)
        # A season stays if the secretary has set its scoring.
        as_made = {"method": "beaten", "turning_up": 0, "knockout": 0, "least_nights": 0}
        seasons = Season.objects.filter(imported=imported, best=None, **as_made)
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
