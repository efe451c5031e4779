"""Storing what a club's file holds: in a new club, or in place of what one has now."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from clubs import models
from clubs.bulk import Values, insert_results, store_rows
from clubs.files import records
from clubs.files.dates import fill_dates
from clubs.files.reading import ScoredNight
from clubs.scores import fault_as_json

# Each stored id by the file's, under the name of the field that refers to it.
Ids = dict[str, dict[Any, Any]]


@dataclass(frozen=True)
class SavedClub:
    """Read, scored and made ready, so that storing it is brief."""

    club: records.Club
    nights: list[ScoredNight]
    # The file's ids of a night and a member, and the other columns.
    results: list[tuple[int, int | None, Values]]


def fill(club: models.Club, saved: SavedClub, *, in_place: bool = False) -> Ids:
    """Call it inside `changing`.

    In place, members, seasons and nights keep their ids, so links and open pages still mean them.
    Those that the file lacks stay until `remove_the_rest`.
    """
    ids: Ids = {}

    def store(model: Any, rows: Iterable[tuple[Any, dict[str, Any]]]) -> dict[Any, Any]:
        in_the_file, made = [], []
        for record, others in rows:
            values = record.model_dump(exclude={"results"})
            values |= {f"{name}_id": ids[name][values.pop(name)] for name in ids.keys() & values}
            in_the_file.append(values.pop("id", None))
            made.append(values | others)
        return {**dict(zip(in_the_file, store_rows(model, made), strict=True)), None: None}

    def owned(model: Any, rows: list[Any]) -> list[tuple[Any, dict[str, Any]]]:
        free = _free_ids(model, club, [row.id for row in rows]) if in_place else set()
        return [
            (row, {"club_id": club.pk, "id": row.id if row.id in free else None}) for row in rows
        ]

    file = saved.club
    vars(club).update(file.model_dump(include=set(records.SETTINGS)))
    club.save(update_fields=records.SETTINGS)
    _delete_rows_without_ids(club)
    ids["imported"] = store(models.Import, owned(models.Import, file.imports))
    ids["member"] = store(models.Member, owned(models.Member, file.members))
    ids["season"] = store(models.Season, owned(models.Season, file.seasons))
    ids["carried_from"] = ids["season"]

    present = dict(club.nights.values_list("identity", "pk"))
    taken = set(present.values())
    rows = owned(models.Night, [night.record for night in saved.nights])
    for night, (record, others) in zip(saved.nights, rows, strict=True):
        others["id"] = present.get(record.identity, None if record.id in taken else others["id"])
        others["fault"] = fault_as_json(night.fault)
    ids["night"] = store(models.Night, rows)

    store(models.SetUp, [(one, {"club_id": club.pk}) for one in file.setups])
    store(models.Adjustment, [(one, {}) for one in file.adjustments])
    store(models.PotEntry, [(one, {}) for one in file.pot_entries])
    fill_dates(club, file, ids["member"])
    insert_results(
        (ids["night"][night], ids["member"][member], values)
        for night, member, values in saved.results
    )
    return ids


def remove_the_rest(club: models.Club, ids: Ids, spared: Collection[str] = ()) -> None:
    """What the file lacks, but for the nights whose identities are `spared`, and their seasons."""
    _others(club.nights.exclude(identity__in=spared), ids["night"]).delete()
    _others(club.seasons, ids["season"]).filter(nights=None).delete()
    _others(club.members, ids["member"]).delete()
    _others(club.imports, ids["imported"]).delete()


def _others(rows: Any, stored: dict[Any, Any]) -> Any:
    return rows.filter(pk__in=set(rows.values_list("pk", flat=True)) - set(stored.values()))


def _free_ids(model: Any, club: models.Club, wanted: list[int]) -> set[int]:
    """A database from another computer may have given one to another club."""
    taken = model.objects.filter(pk__in=wanted).exclude(club=club)
    return set(wanted) - set(taken.values_list("pk", flat=True))


def _delete_rows_without_ids(club: models.Club) -> None:
    """A file gives these no ids, so they cannot be updated in place."""
    models.Result.objects.filter(night__club=club).delete()
    models.Adjustment.objects.filter(season__club=club).delete()
    models.PotEntry.objects.filter(season__club=club).delete()
    club.setups.all().delete()
