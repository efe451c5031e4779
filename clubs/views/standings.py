"""A season's standings, which anyone who has the club's address can read."""

from dataclasses import dataclass
from datetime import date
from functools import lru_cache
from uuid import UUID

from babel import Locale
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blindup.common import formats
from blindup.common.answers import TABLE_FORMATS, table_answer, wanted_format
from blindup.hosting.view_limits import limited
from clubs import seasons
from clubs.display import chart, records, rows, words
from clubs.display.champions import champions
from clubs.display.finals import qualifiers_of
from clubs.display.table_body import table_body
from clubs.display.tables import Table, ranking_of, table_of
from clubs.models import Club, Night, Season
from clubs.views.editing import number_in
from clubs.views.guards import club_page, show

LATEST_NIGHTS = 8
# The room for their scores, in characters.
SCORES_WIDTH = 32
NIGHTS_ON_A_PAGE = 60
PAGES_IN_MEMORY = 32
MOST_WINNERS = 3


@dataclass(frozen=True, slots=True)
class _Drawn:
    season: Season | None
    html: SafeString
    has_unfinished: bool
    is_disputed: bool = False


@club_page
def standings(request: HttpRequest, club: Club, season_id: int = 0) -> HttpResponse:
    drawn = _drawn_at(
        club, season_id, club.revision, formats.regional_locale(), timezone.localdate()
    )
    context = {
        "is_front": True,
        "season": drawn.season,
        "standings": drawn.html,
        "unfinished": club.nights.unfinished() if drawn.has_unfinished else None,
        "is_disputed": drawn.is_disputed,
    }
    return show(request, club, "clubs/standings.html", context)


@limited(costly=True)
@club_page
def every_night(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    season = club.seasons.kept().get(pk=season_id)
    table = table_of(season)
    firsts = range(0, len(table.history.nights) or 1, NIGHTS_ON_A_PAGE)
    page = min(number_in(request, "page"), len(firsts) - 1)
    shown = range(len(table.history.nights))[firsts[page] :][:NIGHTS_ON_A_PAGE]
    context = {**_table_context(season, table, shown), "pages": range(len(firsts)), "page": page}
    context["adjustments"] = season.adjustments.filter(night=None).select_related("member")
    return show(request, club, "clubs/every_night.html", context)


@limited(costly=True)
@club_page
def download(request: HttpRequest, club: Club, season_id: int) -> HttpResponse:
    season = club.seasons.kept().get(pk=season_id)
    table, wanted = table_of(season), wanted_format(request)
    if wanted not in TABLE_FORMATS:
        return HttpResponse(rows.chat_text(season, table), "text/plain; charset=utf-8")
    stem = slugify(f"{club.name} {season.name}", allow_unicode=True) or "standings"
    return table_answer(wanted, rows.sheet_of(table), stem)


@limited(costly=True)
@club_page
def all_time(request: HttpRequest, club: Club) -> HttpResponse:
    return show(request, club, "clubs/all_time.html", {"careers": records.careers(club)})


@lru_cache(maxsize=PAGES_IN_MEMORY)
def _drawn_at(club: Club, season_id: int, _revision: UUID, _locale: Locale, _day: date) -> _Drawn:
    """All that is the same for every reader, drawn once for each revision of the club."""
    kept = seasons.latest_first(club)
    season = club.seasons.kept().get(pk=season_id) if season_id else next(iter(kept), None)
    has_unfinished = club.nights.unfinished().exists()
    if season is None:
        return _Drawn(None, SafeString(), has_unfinished)
    html = render_to_string("clubs/standings/season.html", season_context(season, kept))
    return _Drawn(season, html, has_unfinished, club.nights.disputed().exists())


def season_context(season: Season, kept: list[Season], with_pot: bool = True) -> dict[str, object]:
    table = table_of(season)
    nights = table.history.nights
    final = seasons.final_of(season)
    last = final if final and final.finished else next(reversed(nights), None)
    pot = seasons.pot_of(season) if with_pot else None
    return {
        **_table_context(season, table, _latest_nights(table), with_pot),
        "seasons": kept,
        "champions": champions(season, table),
        "runners": chart.runners(table, ranking_of(season)),
        "chat": rows.chat_text(season, table),
        "pot": pot,
        "faulty": [night for night in nights if night.fault],
        **({"last_night": last, "last_outcome": _outcome(last)} if last else {}),
    }


def _outcome(night: Night) -> str:
    field = formats.number(max(night.results.count(), night.players or 0))
    winners = night.results.filter(place=1).exclude(member=None).select_related("member")
    names = [str(result.member) for result in winners.order_by("pk")[: MOST_WINNERS + 1]]
    if not 0 < len(names) <= MOST_WINNERS:
        return _("Results")
    text = ngettext("%(names)s won, of %(players)s", "%(names)s won, of %(players)s", len(names))
    return text % {"names": formats.listing(names), "players": field}


def _latest_nights(table: Table) -> range:
    lines = table.history.lines
    highest = max((line[2] for night in lines[-LATEST_NIGHTS:] for line in night), default=0)
    fitting = SCORES_WIDTH // (len(words.points(highest, table.night_decimals)) + 2)
    return range(len(lines))[-min(max(fitting, 1), LATEST_NIGHTS) :]


def _table_context(
    season: Season, table: Table, shown: range, with_pot: bool = True
) -> dict[str, object]:
    return {
        "club": season.club,
        "season": season,
        "summary": rows.summary_of(season, table),
        "decimals": table.night_decimals,
        "rows": table_body(season.club, table, shown, qualifiers_of(season, with_pot)),
        "nights": [table.history.nights[index] for index in shown],
    }
