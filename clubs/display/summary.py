"""A club's night in a few lines, with the season as it then stood and the next date."""

from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _

from blindup.common import formats
from clock.display.summary import MOST_ROWS, Row, Summary, knockouts_note, summarise
from clubs.dates import schedule
from clubs.dates.words import when
from clubs.display import words
from clubs.display.rows import named
from clubs.display.tables import ranking_of, table_of
from clubs.models import Club, Night, Result
from clubs.rules.points import decimals_needed, from_units
from clubs.rules.standings import standings

FINISHERS_BESIDE_LEADERS = 4
LEADERS = 3


def summary_of(night: Night) -> Summary:
    """It is made to be passed on, so even the secretary's has only the money that is published."""
    club, leaders = night.club, _leaders_after(night)
    best = list(night.results.best_first().select_related("member")[:MOST_ROWS])
    decimals = decimals_needed(result.points for result in best)
    rows = [_finisher(night, result, decimals) for result in best]
    occasion = _("The final") if night.is_final else "" if night.date else night.name
    title = " · ".join(filter(None, [club.name, occasion]))
    summary = summarise(title, night.date, max(night.results.count(), night.players or 0), rows)
    return replace(
        summary,
        finishers=rows[:FINISHERS_BESIDE_LEADERS] if leaders else rows,
        leaders_title=_("The season") if leaders else "",
        leaders=leaders,
        footer=next_in_words(club, night.date, with_place=True),
    )


def next_in_words(club: Club, after: date | None = None, *, with_place: bool) -> str:
    coming = schedule.next_date(club, after)
    if coming is None:
        return ""
    parts = [when(coming, long=True), coming.place if with_place else ""]
    return _("Next: %(date)s") % {"date": " · ".join(filter(None, parts))}


def _finisher(night: Night, result: Result, decimals: int) -> Row:
    club, scores = night.club, night.weight and result.member and not result.is_guest
    won = formats.money(result.won, club.currency) if club.money_is_public and result.won else ""
    knockouts = knockouts_note(float(round(from_units(result.knockouts), 2)))
    return Row(
        result.place,
        str(result.member or result.entered_as or _("No name")),
        note=won or knockouts,
        figure=words.signed(result.points, decimals) if scores else "",
    )


def _leaders_after(night: Night) -> list[Row]:
    """None for a night that does not count."""
    table = table_of(night.season)
    history = table.history
    if night not in history.nights:
        return []
    if night != history.nights[-1]:
        lines = history.lines[: history.nights.index(night) + 1]
        then = standings(lines, ranking_of(night.season), history.adjustments)
        table = replace(table, standings=then)
    leaders = named(table)[:LEADERS]
    decimals = decimals_needed(one.points for _name, one in leaders)
    return [
        Row(
            one.rank,
            name,
            figure=words.points(one.points, decimals),
            mark="▲" if (one.movement or 0) > 0 else "",
        )
        for name, one in leaders
    ]
