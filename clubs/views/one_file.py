"""A club as one HTML file: its own pages, linked to each other and to nothing else."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Count, Prefetch
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe

from blindup.hosting.static_files import release
from clubs import seasons
from clubs.display import records
from clubs.models import Adjustment, Club, Night, Result, Season
from clubs.views.members import best_finishes
from clubs.views.nights import night_context, with_winners
from clubs.views.standings import season_context

# A larger club's file has its latest seasons and nights, and the members who played them most.
MOST_SEASONS = 20
MOST_STANDINGS = 3_000
MOST_NIGHTS = 300
MOST_RESULTS = 6_000
MOST_MEMBERS = 300

_STYLES = ("base", "page", "club", "club-file")
# What people typed is escaped, quotation marks too, so only markup can match these.
_LINK = re.compile(r' href="([^"]*)"')
_ID = re.compile(r' (id|aria-labelledby|aria-describedby)="')


class _Page(NamedTuple):
    address: str
    template: str
    context: Mapping[str, object]


def club_as_html(club: Club, next_date: str) -> str:
    every_season = seasons.latest_first(club)
    kept = _seasons_that_fit(every_season)
    nights = _nights_that_fit(club, kept)
    is_whole = kept == every_season and len(nights) == club.nights.played().count()
    results = _results_by_member(nights)
    listed = [
        *_season_pages(club, kept, nights),
        *_night_pages(nights),
        *_member_pages(club, results, is_whole),
    ]
    home = club.get_absolute_url()
    anchors = {page.address: _anchor(page.address.removeprefix(home)) for page in listed}
    shared = {
        "club": club,
        "frame": "clubs/file/page.html",
        "in_file": True,
        "sees_money": club.money_is_public,
    }
    context = {
        "club": club,
        "styles": mark_safe(
            "".join(release().files[f"css/{name}.css"].decode() for name in _STYLES)
        ),
        "next_date": next_date,
        "pages": [(anchors[page.address], _drawn(page, shared, anchors)) for page in listed],
        "today": timezone.localdate(),
        "is_whole": is_whole and len(results) <= MOST_MEMBERS,
    }
    return render_to_string("clubs/file/club.html", context)


def _anchor(path: str) -> str:
    """
    >>> _anchor("nights/12/")
    'nights-12'
    """
    return re.sub(r"\W+", "-", path).strip("-")


def _drawn(page: _Page, shared: Mapping[str, object], anchors: Mapping[str, str]) -> SafeString:
    """A link to anything that is not in the file loses its address, and so tells no code."""
    html: str = render_to_string(page.template, {**page.context, **shared})
    html = _LINK.sub(lambda link: f' href="#{to}"' if (to := anchors.get(link[1])) else "", html)
    html = _ID.sub(rf' \1="{anchors[page.address]}--', html)
    return mark_safe(re.sub(r"\n\s+", "\n", html))


def _seasons_that_fit(latest_first: list[Season]) -> list[Season]:
    kept, rows = [], 0
    for season in latest_first[:MOST_SEASONS]:
        rows += season.nights.counted().members_results().values("member").distinct().count()
        if rows > MOST_STANDINGS:
            break
        kept.append(season)
    return kept


def _nights_that_fit(club: Club, kept: list[Season]) -> list[Night]:
    """Latest first, each with what its page lists."""
    played = club.nights.played().filter(season__in=kept).reverse()
    sizes = played.annotate(size=Count("results")).order_by(*Night._meta.ordering or ())
    latest = dict(sizes.values_list("pk", "size")[:MOST_NIGHTS])
    totals = zip(latest, accumulate(latest.values()), strict=True)
    fitting = played.filter(pk__in=[night for night, total in totals if total <= MOST_RESULTS])
    return list(
        fitting.select_related("season__club").prefetch_related(
            Prefetch("results", Result.objects.best_first().select_related("member")),
            Prefetch("adjustments", Adjustment.objects.select_related("member")),
        )
    )


def _results_by_member(nights: list[Night]) -> dict[int, list[Result]]:
    results = defaultdict(list)
    for night in nights:
        for result in night.results.all():
            if result.member_id and night.weight:
                results[result.member_id].append(result)
    return results


def _season_pages(club: Club, kept: list[Season], nights: list[Night]) -> Iterator[_Page]:
    listing = reverse("clubs:nights", args=[club.code])
    for season in kept:
        context = season_context(season, kept, with_pot=club.money_is_public)
        yield _Page(season.get_absolute_url(), "clubs/file/season.html", context)
    own = [night.pk for night in nights]
    listed = with_winners(club.nights.filter(pk__in=own))
    yield _Page(listing, "clubs/nights.html", {"nights": listed})


def _night_pages(nights: list[Night]) -> Iterator[_Page]:
    for night in nights:
        context = night_context(night, list(night.results.all()))
        context["adjustments"] = night.adjustments.all()
        yield _Page(night.get_absolute_url(), "clubs/night.html", context)


def _member_pages(
    club: Club, results: Mapping[int, list[Result]], is_whole: bool
) -> Iterator[_Page]:
    """Head to head is left out, since it grows with the square of the members."""
    careers = records.careers(club)
    yield _Page(
        reverse("clubs:all-time", args=[club.code]), "clubs/all_time.html", {"careers": careers}
    )
    regulars = sorted(careers, key=lambda career: -len(results.get(career.member.pk, ())))
    for career in regulars[:MOST_MEMBERS]:
        played = results.get(career.member.pk, [])
        context = {
            "member": career.member,
            "career": career,
            "results": played,
            "best_finishes": best_finishes(played) if is_whole else [],
        }
        address = reverse("clubs:member", args=[club.code, career.member.pk])
        yield _Page(address, "clubs/member.html", context)
