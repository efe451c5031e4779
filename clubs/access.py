"""The secretary's key, which clubs a browser knows, and for whom it answers."""

from hashlib import sha256
from typing import NamedTuple
from urllib.parse import quote, unquote

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac

from blindup.common.tokens import REMEMBERED_FOR
from blindup.hosting import owner
from clock.access.admin_codes import plain_code
from clock.game.codes import ALPHABET
from clubs.models import Club

# 24 characters of 31 are 118 bits: too many to guess, so no lock-out and no slow hash.
KEY_GROUPS, GROUP_LENGTH = 6, 4
MOST_KNOWN = 20

_KNOWN_COOKIE = "clubs"


def set_key(club: Club) -> str:
    """A new key, of which only the hash is kept. Saving the club signs every device out."""
    key = "-".join(get_random_string(GROUP_LENGTH, ALPHABET) for _group in range(KEY_GROUPS))
    club.key_hash = _hash(key)
    return key


def is_key(club: Club, offered: str) -> bool:
    """For a bearer token. The key of the computer's owner opens every club."""
    return is_own_key(club, offered) or owner.is_key(offered)


def club_with_key(typed: str) -> Club | None:
    return Club.objects.filter(key_hash=_hash(typed)).first()


def is_own_key(club: Club, typed: str) -> bool:
    return constant_time_compare(_hash(typed), club.key_hash)


def is_secretary(request: HttpRequest, club: Club) -> bool:
    """Whether this browser is signed in. A view that acts on it needs CSRF protection."""
    return has_signed_in(request, club) or owner.is_owner(request)


def has_signed_in(request: HttpRequest, club: Club) -> bool:
    """With the club's own key."""
    return constant_time_compare(request.COOKIES.get(_cookie_name(club), ""), _token(club))


def sign_in(response: HttpResponse, club: Club) -> None:
    _set_cookie(response, _cookie_name(club), _token(club))


def sign_out(response: HttpResponse, club: Club) -> None:
    response.delete_cookie(_cookie_name(club), samesite="Lax")


def known_codes(request: HttpRequest) -> list[str]:
    """The clubs that this browser has opened, latest first."""
    codes = request.COOKIES.get(_KNOWN_COOKIE, "").split(".")[:MOST_KNOWN]
    return [code for code in codes if code.isascii() and code.isalnum()]


def remember(request: HttpRequest, response: HttpResponse, club: Club) -> None:
    codes = list(dict.fromkeys([club.code, *known_codes(request)]))
    _set_cookie(response, _KNOWN_COOKIE, ".".join(codes[:MOST_KNOWN]))
    if has_signed_in(request, club) and _cookie_name(club) not in response.cookies:
        sign_in(response, club)


class Replier(NamedTuple):
    """The token of all this browser's replies, and the name in its last. Both may be empty."""

    token: str
    name: str


def replier(request: HttpRequest, club: Club) -> Replier:
    token, _dot, name = request.COOKIES.get(f"replier_{club.code}", "").partition(".")
    return Replier(token if token.isascii() else "", unquote(name))


def remember_replier(response: HttpResponse, club: Club, who: Replier) -> None:
    _set_cookie(response, f"replier_{club.code}", f"{who.token}.{quote(who.name)}")


def _hash(key: str) -> str:
    return sha256(plain_code(key).encode()).hexdigest()


def _token(club: Club) -> str:
    return salted_hmac("blindup secretary", club.key_hash, algorithm="sha256").hexdigest()


def _cookie_name(club: Club) -> str:
    return f"secretary_{club.code}"


def _set_cookie(response: HttpResponse, name: str, value: str) -> None:
    response.set_cookie(
        name,
        value,
        max_age=REMEMBERED_FOR,
        secure=settings.CSRF_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
