"""A club's dates, and the series that bring new ones. Call what changes one inside `changing`."""

import datetime
from collections.abc import Mapping
from typing import Any
from uuid import uuid5

from django.db.models import F
from django.utils import timezone

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs import limits
from clubs.dates.holding import holding
from clubs.models import Club, Date, Series
from clubs.rules.repeats import AHEAD, day_after

# Then a date goes, with its replies.
KEPT_FOR = datetime.timedelta(days=30)
HANDED_ON = ("start", "tz", "place", "seats", "setup")


def next_date(club: Club, after: datetime.date | None = None) -> Date | None:
    """The next that takes place, or the first on a later day than `after`."""
    dates = (one for one in upcoming(club) if not one.called_off)
    return next((one for one in dates if after is None or one.date > after), None)


def upcoming(club: Club) -> list[Date]:
    """Those that are called off too. Tonight's is among them until its game has ended."""
    kept = [one for one in all_dates(club) if not one.dropped]
    played = club.nights.kept().filter(finished=True)
    now = timezone.now()

    def is_played(date: Date) -> bool:
        """The afternoon's game does not end the evening's date."""
        same_day = [one for one in kept if one.date == date.date and not one.called_off]
        earlier = sum(one.starts_at < date.starts_at for one in same_day)
        return date.starts_at <= now and played.filter(date=date.date).count() > earlier

    return [one for one in kept if not (one.is_over or is_played(one))]


def all_dates(club: Club) -> list[Date]:
    """Earliest first. Nothing runs while a laptop is shut, so reading moves the series on."""
    if any(map(_is_behind, club.series.all())):
        with holding(club):
            _move_on(club)
    return sorted(club.dates.order_by("pk"), key=lambda one: one.starts_at)


def add(club: Club, date: datetime.date, repeat: str, **arranged: Any) -> Date:
    _move_on(club)
    if repeat and club.series.count() >= limits.MOST_SERIES:
        text = _("A club has at most %(most)s repeating dates.")
        raise Problem("club_full", text, most=limits.MOST_SERIES)
    if club.dates.count() >= limits.MOST_DATES:
        raise Problem("club_full", _("A club has at most %(most)s dates."), most=limits.MOST_DATES)
    if not repeat:
        return club.dates.create(date=date, **arranged)
    series = club.series.create(repeat=repeat, anchor=date, **arranged)
    _extend(series)
    return series.dates.earliest("number")


def change(date: Date, changes: Mapping[str, Any], *, later: bool = False) -> None:
    """With `later`, the rest of its series gets the same changes, or ends if it is called off."""
    changes = {name: value for name, value in changes.items() if value != getattr(date, name)}
    _update(date, changes)
    if not (later and (series := date.series)):
        return
    rest = series.dates.filter(number__gt=date.number)
    if changes.get("called_off") or (date.called_off and not changes):
        rest.update(called_off=True, dropped=True, sequence=F("sequence") + 1)
        series.delete()
        return
    # The tick alone was forgotten when the night was changed.
    changes = changes or _own_arrangement(date, series)
    shared = {name: changes[name] for name in HANDED_ON if name in changes}
    for name, value in shared.items():
        setattr(series, name, value)
    if "date" in changes:
        series.anchor, series.anchor_number = date.date, date.number
    series.save()
    for one in rest:
        _update(one, shared | ({"date": _day(series, one.number)} if "date" in changes else {}))


def _own_arrangement(date: Date, series: Series) -> dict[str, Any]:
    usual = {name: getattr(series, name) for name in HANDED_ON}
    usual["date"] = _day(series, date.number)
    return {name: getattr(date, name) for name in usual if getattr(date, name) != usual[name]}


def _update(date: Date, changes: Mapping[str, Any]) -> None:
    for name, value in changes.items():
        setattr(date, name, value)
    date.sequence += bool(changes)
    date.save()


def _move_on(club: Club) -> None:
    for series in club.series.all():
        _extend(series)
    club.dates.filter(date__lt=_today() - KEPT_FOR).delete()


def _extend(series: Series) -> None:
    arranged = {name: getattr(series, name) for name in HANDED_ON}
    while _is_behind(series):
        number = series.next_number
        if (day := _day(series, number)) >= _today() - KEPT_FOR:
            values = {"series": series, "number": number, "date": day, **arranged}
            identity = uuid5(series.identity, str(number))
            series.club.dates.get_or_create(identity=identity, defaults=values)
        series.next_number += 1
    series.save(update_fields=["next_number"])


def _is_behind(series: Series) -> bool:
    earliest_of_those_ready = series.next_number - AHEAD[series.repeat]
    return earliest_of_those_ready < 0 or _day(series, earliest_of_those_ready) < _today()


def _day(series: Series, number: int) -> datetime.date:
    return day_after(series.anchor, series.repeat, number - series.anchor_number)


def _today() -> datetime.date:
    return timezone.now().date()
