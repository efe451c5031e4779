"""What the owner is told and shown, wherever they are."""

from functools import partial

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from blindup.hosting import owner
from clock.models import Game
from clubs import access
from clubs.files.copies import KEPT_FOR
from clubs.models import Club
from computer import recovery

_READ_COOKIE = "recovery_read"


def owners_path() -> str:
    return reverse("computer:sign-in", query={"key": owner.key()})


def for_the_console() -> list[str]:
    found = recovery.latest()
    if found is None or not found.is_fresh:
        return []
    if found.copy_at is None:
        return ["The database was damaged or empty, and there was no copy of it."]
    made = f"{found.copy_at.astimezone():%Y-%m-%d %H:%M}"
    return [f"The database was damaged or empty. Its copy of {made} has taken its place."]


def for_every_page(request: HttpRequest) -> dict[str, object]:
    """A context processor. Templates call what they use, so the others cost nothing."""
    return {
        "has_owner": owner.exists,
        "is_owner": partial(owner.is_owner, request),
        "unread_recovery": partial(_unread_recovery, request),
    }


def mark_as_read(response: HttpResponse) -> None:
    if found := recovery.latest():
        response.set_cookie(_READ_COOKIE, _mark(found), max_age=KEPT_FOR, samesite="Lax")


def _unread_recovery(request: HttpRequest) -> recovery.Recovery | None:
    """For those who can make up for what is missing."""
    found = recovery.latest()
    if found is None or request.COOKIES.get(_READ_COOKIE) == _mark(found):
        return None
    clubs = Club.objects.filter(code__in=access.known_codes(request))
    if owner.is_owner(request) or any(access.is_secretary(request, club) for club in clubs):
        return found
    return found if _runs_a_game_from_before(request, found) else None


def _runs_a_game_from_before(request: HttpRequest, found: recovery.Recovery) -> bool:
    """Only a game's staff get as far as its admin's screen."""
    match = request.resolver_match
    if match is None or match.view_name != "clock:admin":
        return False
    return Game.objects.filter(code=match.kwargs["code"], created_at__lt=found.at).exists()


def _mark(found: recovery.Recovery) -> str:
    return str(found.at.timestamp())
