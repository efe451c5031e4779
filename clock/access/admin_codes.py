"""Who is an admin of a game: its two codes, the lock on guessing them, and tokens."""

from datetime import timedelta
from math import ceil

from django.conf import settings
from django.contrib.auth.hashers import check_password, is_password_usable, make_password
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare, get_random_string, salted_hmac

from blindup.common.typed_input import tidy
from blindup.hosting import owner
from clock.game.codes import ALPHABET
from clock.models import Game
from clock.storage import expiry

MOST_TRIES = 5
LOCK_TIME = timedelta(minutes=5)
SECOND_CODE_LENGTH = 8
# Other devices' commands extend a game's life without renewing this device's cookie.
COOKIE_MARGIN = timedelta(days=30)


class WrongCode(Exception):
    def __init__(self, tries_left: int) -> None:
        super().__init__(tries_left)
        self.tries_left = tries_left


class Locked(Exception):
    def __init__(self, seconds: int) -> None:
        super().__init__(seconds)
        self.seconds = seconds


def plain_code(text: str) -> str:
    """A code without its letter case, or the spaces and dashes that people add to read it."""
    return tidy(text).replace(" ", "").replace("-", "")


def set_code(game: Game, code: str | None) -> None:
    """With None, only the second code opens it. Hashing is slow, so this is for sync views."""
    game.admin_code_hash = make_password(None if code is None else plain_code(code))
    game.access_salt = get_random_string(43)
    game.code_tries, game.locked_until = 0, None


def has_chosen_code(game: Game) -> bool:
    return is_password_usable(game.admin_code_hash)


def choose_first_code(game: Game, code: str) -> bool:
    """False if it has one already. No old code can have leaked, so nobody is signed out."""
    if has_chosen_code(game):
        return False
    row = Game.objects.filter(pk=game.pk, admin_code_hash=game.admin_code_hash)
    return bool(row.update(admin_code_hash=make_password(plain_code(code))))


def change_code(game: Game, code: str | None) -> None:
    """Also replaces the second code and every token, so sign this device in again."""
    set_code(game, code)
    game.save(update_fields=["admin_code_hash", "access_salt", "code_tries", "locked_until"])


def second_code(game: Game) -> str:
    """Derived with the secret key, so the admin can read it though the database cannot tell it."""
    number = int(_derive(game, "second code"), 16)
    base = len(ALPHABET)
    return "".join(ALPHABET[number // base**place % base] for place in range(SECOND_CODE_LENGTH))


def check_code(game: Game, typed: str) -> None:
    """Return if either code was typed. Raises `WrongCode` or `Locked`."""
    tries = _count_try(game)
    code = plain_code(typed)
    is_second = constant_time_compare(code, second_code(game).lower())
    if not (is_second or check_password(code, game.admin_code_hash)):
        raise WrongCode(MOST_TRIES - tries)
    Game.objects.filter(pk=game.pk).update(code_tries=0, locked_until=None)
    game.code_tries, game.locked_until = 0, None


def seconds_locked(game: Game) -> int:
    if game.locked_until is None:
        return 0
    return max(0, ceil((game.locked_until - timezone.now()).total_seconds()))


def token(game: Game) -> str:
    return _derive(game, "token")


def is_token(game: Game, offered: str) -> bool:
    return constant_time_compare(offered, token(game)) or owner.is_key(offered)


def is_admin(request: HttpRequest, game: Game) -> bool:
    """Whether this browser is signed in. A view that acts on it needs CSRF protection."""
    return has_cookie(request, game) or owner.is_owner(request)


def sign_in(response: HttpResponse, game: Game) -> None:
    set_cookie(response, game, _cookie_name(game), token(game))


def set_cookie(response: HttpResponse, game: Game, name: str, secret: str) -> None:
    """One that lasts as long as the game, and that no script can read."""
    response.set_cookie(
        name,
        secret,
        max_age=game.expires_at - timezone.now() + expiry.time_to_settle() + COOKIE_MARGIN,
        secure=settings.CSRF_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def stay_signed_in(request: HttpRequest, response: HttpResponse, game: Game) -> None:
    """Renew an admin's cookie. The owner is given none, since it would outlast their key."""
    if game.pk and has_cookie(request, game) and _cookie_name(game) not in response.cookies:
        sign_in(response, game)


def has_cookie(request: HttpRequest, game: Game) -> bool:
    return constant_time_compare(request.COOKIES.get(_cookie_name(game), ""), token(game))


def _cookie_name(game: Game) -> str:
    return f"admin_{game.code}"


def _derive(game: Game, purpose: str) -> str:
    return salted_hmac(f"blindup {purpose}", game.access_salt, algorithm="sha256").hexdigest()


@transaction.atomic
def _count_try(game: Game) -> int:
    """Count a try before it is checked, so that parallel guesses cannot outrun the lock."""
    row = Game.objects.select_for_update().filter(pk=game.pk)
    game.refresh_from_db(fields=["code_tries", "locked_until"], from_queryset=row)
    if seconds := seconds_locked(game):
        raise Locked(seconds)
    game.code_tries = game.code_tries % MOST_TRIES + 1
    game.locked_until = timezone.now() + LOCK_TIME if game.code_tries == MOST_TRIES else None
    game.save(update_fields=["code_tries", "locked_until"])
    return game.code_tries
