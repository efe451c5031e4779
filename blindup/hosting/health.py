"""/healthz, and what everything else answers while the database is away."""

import logging
from collections.abc import Callable
from threading import Event

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError, connection
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from blindup.hosting import disk
from blindup.hosting.rates import counts
from blindup.hosting.refusals import refusal

PATH = "/healthz"
RETRY_SECONDS = 5

_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")

_outages = logging.getLogger("blindup.outages")
# Most of a damaged database still answers, so a probe would not find it again. A start mends it.
_damage_was_met = Event()


def is_damage(error: BaseException) -> bool:
    return getattr(error.__cause__ or error, "sqlite_errorname", "").startswith(_DAMAGE)


def note(error: BaseException) -> None:
    """For whatever meets an error of the database outside a request."""
    if is_damage(error):
        _outages.warning("The database is damaged. Start Blind Up again, to restore its copy.")
        _damage_was_met.set()


def healthz(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware and not a view, because a probe comes by any host name and without TLS."""

    def middleware(request: HttpRequest) -> HttpResponse:
        return _report() if request.path_info == PATH else get_response(request)

    return middleware


class DatabaseAway(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """A damaged database can no longer be copied, so what it took now would be lost."""
        is_a_change = request.method not in ("GET", "HEAD")
        return _damaged(request) if is_a_change and _damage_was_met.is_set() else None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if is_damage(error):
            note(error)
            return _damaged(request)
        if disk.is_to_blame(error, settings.DATA_DIR):
            _outages.warning("The disk is full: %r", error)
            text = _("The server's disk is full, so nothing can be stored. Free some space on it.")
            return refusal(request, 503, _("The disk is full"), text, RETRY_SECONDS)
        if not isinstance(error, OperationalError | InterfaceError):
            return None
        _outages.warning("The database cannot be used: %r", error)
        text = _("The server cannot reach its database. Clocks keep counting. Try again shortly.")
        return refusal(request, 503, _("Back in a moment"), text, RETRY_SECONDS)


def _damaged(request: HttpRequest) -> HttpResponse:
    text = _("Stop Blind Up and start it again. It then goes back to its latest copy.")
    return refusal(request, 503, _("The database is damaged"), text, RETRY_SECONDS)


def _report() -> HttpResponse:
    """Games go on without Redis, so its absence is reported and is no failure."""
    parts = {"database": _database_status()}
    if connection.vendor == "sqlite" and disk.is_full(settings.DATA_DIR):
        parts["disk"] = "full"
    is_usable = set(parts.values()) == {"ok"}
    if "shared" in settings.CACHES:
        is_up = counts.run(lambda store: store.get("probe", store is not counts.local))
        parts["redis"] = "ok" if is_up else "down"
    status = "ok" if set(parts.values()) == {"ok"} else "degraded" if is_usable else "down"
    return JsonResponse(
        {"status": status, **parts},
        status=200 if is_usable else 503,
        headers={"Cache-Control": "no-store"},
    )


def _database_status() -> str:
    if _damage_was_met.is_set():
        return "damaged"
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except (DatabaseError, InterfaceError):
        return "down"
    return "ok"
