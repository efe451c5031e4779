"""Middleware that refuses what is too large or too frequent.

docs/reference/limits.md lists the limits.
"""

import time
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from math import ceil

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import ResolverMatch
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from blindup.hosting import bodies, child_process, disk, owner, rates
from blindup.hosting.refusals import refusal
from blindup.hosting.view_limits import ViewLimits, is_vouched_for, limits_of, match_at

# A request that computes for less than this is ordinary, however often it comes.
FREE_MS = 50
# More at once would finish no sooner, take more memory, and starve the viewers' event loop.
CALCULATIONS_AT_ONCE = 3

# A database takes this many times the size of a file, with its indexes and its journal.
_ROOM_FOR_EACH_BYTE = 10
_BUSY_SECONDS = 60

_MADE = (HTTPStatus.CREATED, HTTPStatus.FOUND, HTTPStatus.SEE_OTHER)

_Answer = Callable[[], HttpResponse]


class Limits:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if refused := _refusal_of_the_body(request):
            return refused
        if (match := match_at(request.path_info)) is None:
            return self._get_response(request)
        try:
            return self._within_allowances(request, match)
        except rates.Exhausted as exhausted:
            return _too_many(request, exhausted)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """A view may draw on an allowance itself."""
        return _too_many(request, error) if isinstance(error, rates.Exhausted) else None

    def _within_allowances(self, request: HttpRequest, match: ResolverMatch) -> HttpResponse:
        payer = rates.payer_at(request.META.get("REMOTE_ADDR", ""))
        limits = limits_of(match.func)
        code = limits.code_gate(payer, match.kwargs.get("code", "")) if limits.code_gate else ""
        if limits.crowd or (request.method in ("GET", "HEAD") and not limits.costly):
            return self._get_response(request)
        if is_vouched_for(request):
            return self._get_response(request)
        # A game has an allowance of its own, which a guest's calculations cannot use up.
        answer = partial(self._metered, request, f"{payer}:{code}" if code else payer)
        if request.method != "POST":
            return answer()
        if limits.makes and settings.RATE_LIMITS:
            answer = partial(_making, limits.makes, payer, answer)
        return _storing(request, payer, answer) if _may_store_much(request, limits) else answer()

    def _metered(self, request: HttpRequest, payer: str) -> HttpResponse:
        if not settings.RATE_LIMITS:
            return self._get_response(request)
        rates.CALCULATION_MS.take(payer, 0)
        started = _seconds_computed()
        response = self._get_response(request)
        spent_ms = round((_seconds_computed() - started) * 1_000)
        # Wrong admin codes are slow on purpose, and have a lock of their own.
        if spent_ms >= FREE_MS and response.status_code != HTTPStatus.FORBIDDEN:
            rates.CALCULATION_MS.adjust(payer, spent_ms)
        return response


def _seconds_computed() -> float:
    return time.thread_time() + child_process.spent.seconds


def _making(allowance: rates.Allowance, payer: str, answer: _Answer) -> HttpResponse:
    allowance.take(payer, 1)
    response = None
    try:
        response = answer()
    finally:
        if response is None or response.status_code not in _MADE:
            allowance.adjust(payer, -1)
    return response


def _may_store_much(request: HttpRequest, limits: ViewLimits) -> bool:
    """A game can always be started and played. Only its large files have to wait for room."""
    if limits.makes is rates.NEW_GAMES or (limits.code_gate and limits.body_mb):
        return bodies.length_of(request) > child_process.LARGE_BYTES
    return limits.stores or limits.makes is not None


def _storing(request: HttpRequest, payer: str, answer: _Answer) -> HttpResponse:
    sent = bodies.length_of(request)
    if disk.is_nearly_full(settings.DATA_DIR, after=_ROOM_FOR_EACH_BYTE * sent):
        return _no_room(request)
    if not settings.RATE_LIMITS or owner.is_owner(request):
        return answer()
    rates.STORED_BYTES.take(payer, 0)
    before = child_process.spent.answered_bytes
    response = answer()
    if response.status_code < HTTPStatus.BAD_REQUEST:
        # A small zip may hold a great deal.
        found = child_process.spent.answered_bytes - before
        rates.STORED_BYTES.adjust(payer, max(sent, found))
    return response


def _refusal_of_the_body(request: HttpRequest) -> HttpResponse | None:
    if (length := bodies.length_of(request)) and length > bodies.longest_body(request):
        text = _("The request is larger than %(most)d MB.") % {
            "most": bodies.body_limit(request) // bodies.MEGABYTE
        }
        return refusal(request, 413, _("That is too large to send"), text)
    dropped = getattr(request, "scope", {}).get(bodies.DROPPED)
    if dropped == bodies.TOO_MANY:
        text = _("The server is busy with other uploads. Send yours again in a minute.")
        return refusal(request, 429, _("Please wait a little"), text, _BUSY_SECONDS)
    return _no_room(request) if dropped == bodies.NO_ROOM else None


def _no_room(request: HttpRequest) -> HttpResponse:
    text = _("The server keeps the last of its disk for games. Free some space, and try again.")
    return refusal(request, 503, _("The disk is nearly full"), text, _BUSY_SECONDS)


def _too_many(request: HttpRequest, exhausted: rates.Exhausted) -> HttpResponse:
    count = ceil(exhausted.seconds / 60)
    wait = ngettext("Try again in %(count)d minute.", "Try again in %(count)d minutes.", count)
    if count > 120:
        count = ceil(count / 60)
        wait = ngettext("Try again in %(count)d hour.", "Try again in %(count)d hours.", count)
    text = f"{exhausted.allowance.refusal} {wait % {'count': count}}"
    return refusal(request, 429, _("Please wait a little"), text, exhausted.seconds)
