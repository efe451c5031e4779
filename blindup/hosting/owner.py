"""The owner of a laptop's server: whoever holds the key in its data folder.

A loopback address would prove nothing, since tunnels and proxies come from one.
"""

from pathlib import Path

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.utils.crypto import constant_time_compare, salted_hmac

from blindup.common.stored_keys import stored_key
from blindup.common.tokens import REMEMBERED_FOR

_COOKIE = "owner"


def exists() -> bool:
    """A hosted site has no owner."""
    return connection.vendor == "sqlite" and not settings.PUBLIC_URL


def key() -> str:
    return stored_key(_key_file())


def replace_key() -> None:
    """Signs every browser out."""
    _key_file().unlink(missing_ok=True)


def is_key(offered: str) -> bool:
    return bool(offered) and exists() and constant_time_compare(offered, key())


def is_owner(request: HttpRequest) -> bool:
    """Whether this browser is signed in. A view that acts on it needs CSRF protection."""
    offered = request.COOKIES.get(_COOKIE, "")
    return bool(offered) and exists() and constant_time_compare(offered, _token())


def sign_in(response: HttpResponseBase) -> None:
    response.set_cookie(_COOKIE, _token(), max_age=REMEMBERED_FOR, httponly=True, samesite="Lax")


def _key_file() -> Path:
    return Path(settings.DATA_DIR, "owner-key")


def _token() -> str:
    return salted_hmac("blindup owner", key(), algorithm="sha256").hexdigest()
