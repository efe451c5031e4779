"""Dates and replies in a club's file. A set-up has no id there, so it goes by its name."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from clubs import models
from clubs.files import records

_IN_A_CALENDAR = ("date", "start", "tz", "place", "called_off")


def setups_named(club: models.Club, rows: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    names = dict(club.setups.values_list("pk", "name"))
    return [row | {"setup": names.get(row["setup"])} if "setup" in row else row for row in rows]


def fill_dates(club: models.Club, file: records.Club, members: Mapping[Any, Any]) -> None:
    """After the members and set-ups. A date that stays keeps its id and its later replies."""
    setups = {setup.name: setup for setup in club.setups.defer("look", "query")}

    def columns(record: records.Arrangement) -> dict[str, Any]:
        values = record.model_dump(exclude={"id", "series"})
        return values | {"club": club, "setup": setups.get(record.setup or "")}

    club.series.all().delete()
    series = {one.id: models.Series.objects.create(**columns(one)) for one in file.series}
    present, dates = {one.identity: one for one in club.dates.all()}, {}
    for record in file.dates:
        date = models.Date(series=series.get(record.series or 0), **columns(record))
        if old := present.pop(date.identity, None):
            differs = any(getattr(old, name) != getattr(date, name) for name in _IN_A_CALENDAR)
            date.pk, date.sequence = old.pk, max(date.sequence, old.sequence + differs)
        date.save()
        dates[record.id] = date.pk
    club.dates.filter(pk__in=[one.pk for one in present.values()]).delete()
    _fill_replies(
        club,
        [
            models.Reply(
                to_id=dates[one.to],
                member_id=members[one.member],
                **one.model_dump(exclude={"to", "member"}),
            )
            for one in file.replies
        ],
        set(members.values()),
    )


def _fill_replies(
    club: models.Club, saved: list[models.Reply], members: Collection[int | None]
) -> None:
    """Going back mends the secretary's mistake. It must not unsay what members have said since."""
    present = models.Reply.objects.filter(to__club=club)
    in_the_copy = {(one.to_id, one.at): one for one in saved}
    since = []
    for one in present.select_related("member"):
        same = in_the_copy.get((one.to_id, one.at))
        if same and (same.member_id, same.turn) != (one.member_id, one.turn):
            continue  # A merge has moved it.
        if one.member_id not in members:
            # Its member goes, so it waits for the secretary as a stranger's does.
            one.pk, one.name, one.member, one.pending = None, str(one), None, True
        since.append(one)
    latest = {
        (one.to_id, one.member_id, one.name, one.pending and (one.coming,)): one
        for one in sorted([*saved, *since], key=lambda one: one.at)
    }
    settled = {(one.to_id, one.member_id): one.at for one in latest.values() if not one.pending}
    kept = [o for o in latest.values() if o.at >= settled.get((o.to_id, o.member_id), o.at)]
    outdated = set(present.values_list("pk", flat=True)) - {one.pk for one in kept}
    present.filter(pk__in=outdated).delete()
    models.Reply.objects.bulk_create(one for one in kept if one.pk is None)
