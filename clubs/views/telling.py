"""What a club passes on: a night's picture, and the whole club as one file."""

from datetime import date
from functools import lru_cache
from uuid import UUID

from babel import Locale
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.text import slugify

from blindup.common import formats
from blindup.common.answers import download
from blindup.hosting.view_limits import limited
from clock.views.summary import shows_a_picture, summary_context
from clubs import access
from clubs.display.summary import next_in_words, summary_of
from clubs.models import Club
from clubs.views.guards import club_page, show
from clubs.views.one_file import club_as_html

FILES_IN_MEMORY = 2


@limited(costly=True)
@shows_a_picture
@club_page
def share(request: HttpRequest, club: Club, night_id: int) -> HttpResponse:
    night = club.nights.played().get(pk=night_id)
    context = {"night": night, **summary_context(summary_of(night))}
    return show(request, club, "clubs/share.html", context)


@limited(costly=True)
@club_page
def site(request: HttpRequest, club: Club) -> HttpResponse:
    with_place = "place" in request.GET and access.is_secretary(request, club)
    next_date = next_in_words(club, with_place=with_place)
    html = _file_at(club, next_date, club.revision, formats.regional_locale(), timezone.localdate())
    stem = slugify(club.name, allow_unicode=True) or "club"
    return download(html, f"{stem}.html", "text/html; charset=utf-8")


@lru_cache(maxsize=FILES_IN_MEMORY)
def _file_at(club: Club, next_date: str, _revision: UUID, _locale: Locale, _day: date) -> bytes:
    return club_as_html(club, next_date).encode()
