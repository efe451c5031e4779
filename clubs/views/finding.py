"""Finding a club again: by the browser's memory, by its code, or by its key alone."""

import re

from django.http import HttpRequest
from django.urls import reverse

from blindup.hosting import owner
from clock.access.admin_codes import plain_code
from clock.game.codes import ALPHABET
from clubs import access
from clubs.models import Club
from clubs.models.club import CODE_LENGTH

_CODE = re.compile(f"[{ALPHABET}]{{{CODE_LENGTH}}}")
_IN_A_LINK = re.compile(r"/c/(\w+)")


def known_clubs(request: HttpRequest) -> list[Club]:
    """Those that this browser has opened, latest first. The computer's owner knows the rest too."""
    codes = access.known_codes(request)
    known = sorted(Club.objects.filter(code__in=codes), key=lambda club: codes.index(club.code))
    if owner.is_owner(request):
        known += Club.objects.exclude(code__in=codes).order_by("name")
    return known


def place_of_code(typed: str, **_signal: object) -> tuple[str, str] | None:
    """Whether there is such a club is for the club's own page to say.

    >>> {place_of_code(text) for text in ("k7m4 qx2a-bcde", "http://10.0.0.2/c/K7M4QX2ABCDE/pot")}
    {('K7M4QX2ABCDE', '/c/K7M4QX2ABCDE/')}
    """
    link = _IN_A_LINK.search(typed)
    code = plain_code(link[1] if link else typed).upper()
    return (code, reverse("clubs:club", args=[code])) if _CODE.fullmatch(code) else None
