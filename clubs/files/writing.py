"""A club as one JSON file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from pydantic_core import to_json

from clubs import models
from clubs.files import records
from clubs.files.dates import setups_named

_TRIES_WITHOUT_A_LOCK = 3


def write_club(club_id: int) -> bytes:
    """The club as it stood at one moment. A lock stops SQLite's games, so is a last resort."""
    club = models.Club.objects.filter(pk=club_id)
    for _try in range(_TRIES_WITHOUT_A_LOCK):
        before = club.get()
        content = _content(before)
        if club.get().revision == before.revision:
            return content
    with transaction.atomic():
        return _content(club.select_for_update().get())


def _content(club: models.Club) -> bytes:
    """A record on each line, so that people can read it and no one step takes long."""
    head = {"format": records.FORMAT, "format_version": records.FORMAT_VERSION}
    head |= {name: getattr(club, name) for name in records.SETTINGS}
    # These change under one revision, so each is read after those that it must not outrun.
    series = setups_named(club, _rows(club.series.all(), records.Series))
    dates = setups_named(club, _rows(club.dates.all(), records.Date))
    replies = models.Reply.objects.filter(to__in=[date["id"] for date in dates])
    lists = {
        "members": _rows(club.members.all(), records.Member),
        "setups": _rows(club.setups.all(), records.SetUp),
        "imports": _rows(club.imports.all(), records.Import),
        "seasons": _rows(club.seasons.all(), records.Season),
        "adjustments": _rows(
            models.Adjustment.objects.filter(season__club=club), records.Adjustment
        ),
        "pot_entries": _rows(models.PotEntry.objects.filter(season__club=club), records.PotEntry),
        "series": series,
        "dates": dates,
        "replies": _rows(replies, records.Reply),
        "nights": _nights(club),
    }
    parts = [to_json(head)[:-1]]
    for name, rows in lists.items():
        parts.append(b'"%b":[\n%b\n]' % (name.encode(), b",\n".join(map(to_json, rows))))
    return b",\n".join(parts) + b"}\n"


def _nights(club: models.Club) -> Iterator[Mapping[str, Any]]:
    results = defaultdict(list)
    for result in _rows(models.Result.objects.filter(night__club=club), records.Result, "night"):
        results[result.pop("night")].append(result)
    for night in _rows(club.nights.all(), records.Night):
        yield {**night, "results": results[night["id"]]}


def _rows(
    stored: QuerySet[Any], record: type[records.Record], *more: str
) -> Iterator[dict[str, Any]]:
    """In the order in which they were made, and without the values that are the defaults."""
    defaults = {name: field.default for name, field in record.model_fields.items()}
    names = [name for name in (*defaults, *more) if name != "results"]
    for row in stored.order_by("pk").values(*names).iterator():
        yield {name: value for name, value in row.items() if value != defaults.get(name)}
