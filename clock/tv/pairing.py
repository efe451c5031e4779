"""Connecting a TV once, and disconnecting it. `following` says what it then shows."""

import secrets
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import get_random_string

from blindup.common.json_bodies import bearer
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.tokens import REMEMBERED_FOR, hash_of
from blindup.hosting import owner
from blindup.hosting.rates import UNKNOWN_CODES, payer_at
from clock import signals
from clock.access.admin_codes import plain_code
from clock.game.codes import ALPHABET
from clock.models import Game, Starter, Tv

# One fewer than a game's, so that neither is taken for the other.
CODE_LENGTH = 5
CODE_LASTS = timedelta(minutes=30)

TV_COOKIE = "tv"
_BROWSER_COOKIE = "has_tvs"


@dataclass(frozen=True, slots=True)
class Sender:
    """Who sent a request, as far as a TV can follow them."""

    browser: str
    is_owner: bool

    @property
    def browser_hash(self) -> str:
        return hash_of(self.browser) if self.browser else ""


def sender_of(request: HttpRequest, *, to_connect: bool = False) -> Sender:
    """A browser has no mark until it connects a TV. `remember` gives it that."""
    if (token := bearer(request)) is not None:
        return Sender("", owner.is_key(token))
    unmarked = secrets.token_urlsafe() if to_connect else ""
    return Sender(request.COOKIES.get(_BROWSER_COOKIE) or unmarked, owner.is_owner(request))


def remember(response: HttpResponse, sender: Sender) -> None:
    if sender.browser:
        set_cookie(response, _BROWSER_COOKIE, sender.browser)


def set_cookie(response: HttpResponse, name: str, secret: str) -> None:
    secure = settings.CSRF_COOKIE_SECURE
    response.set_cookie(name, secret, REMEMBERED_FOR, secure=secure, httponly=True, samesite="Lax")


def note_start(request: HttpRequest, game: Game, **_signal: object) -> None:
    """For each request that makes a game. Cookies count only where CSRF has been checked."""
    if bearer(request) is None and not getattr(request, "csrf_processing_done", False):
        return
    sender = sender_of(request)
    if sender.browser or sender.is_owner:
        marks = {"browser_hash": sender.browser_hash, "is_owner": sender.is_owner}
        Starter.objects.get_or_create(marks, game=game)


def new_tv() -> tuple[Tv, str]:
    """One that waits to be connected, and its token, which is not kept."""
    now, token = timezone.now(), secrets.token_urlsafe()
    was_never_connected = Q(connected_at=None, code_at__lte=now - CODE_LASTS)
    Tv.objects.filter(was_never_connected | Q(seen_at__lt=now - REMEMBERED_FOR)).delete()
    return Tv.objects.create(token_hash=hash_of(token)), token


def with_token(token: str) -> Tv | None:
    return Tv.objects.filter(token_hash=hash_of(token)).first() if token else None


def code_of(tv: Tv) -> str:
    """Its pairing code, which is replaced when it has expired."""
    while tv.code is None or tv.code_at <= timezone.now() - CODE_LASTS:
        code, now = get_random_string(CODE_LENGTH, ALPHABET), timezone.now()
        try:
            with transaction.atomic():
                Tv.objects.filter(pk=tv.pk).update(code=code, code_at=now)
        except IntegrityError:
            continue
        tv.code, tv.code_at = code, now
    return tv.code


def read_code(text: str) -> str:
    """
    >>> read_code(" k7m-4q")
    'K7M4Q'
    """
    code = plain_code(text).upper()
    if len(code) != CODE_LENGTH or not set(code) <= set(ALPHABET):
        message = _("A TV’s code has 5 letters and digits, and never 0, O, 1, I or L.")
        raise Problem("not_a_tv_code", message)
    return code


def connect_by_code(request: HttpRequest, code: str, game: Game, sender: Sender) -> Tv:
    """A code works once. Raises `Problem`, or `Exhausted` after too many wrong ones."""
    payer = payer_at(request.META.get("REMOTE_ADDR", ""))
    if settings.RATE_LIMITS:
        UNKNOWN_CODES.take(payer, 1)
    with transaction.atomic():
        showing_it = Tv.objects.filter(code=code, code_at__gt=timezone.now() - CODE_LASTS)
        if (tv := showing_it.select_for_update().first()) is None:
            message = _("No TV is showing this code. Look at the TV again: it may have a new one.")
            raise Problem("unknown_tv", message)
        _connect(tv, game, sender)
    if settings.RATE_LIMITS:
        UNKNOWN_CODES.adjust(payer, -1)
    return tv


def show(tv: Tv, game: Game, sender: Sender) -> None:
    """A TV that follows other games is connected afresh, as if by its code."""
    if _followers(game).filter(pk=tv.pk).exists():
        Tv.objects.filter(pk=tv.pk).update(game_code=game.code, game_since=timezone.now())
    else:
        _connect(tv, game, sender)


def within_reach(game: Game, sender: Sender) -> QuerySet[Tv]:
    """What a game's host may move or disconnect: its TVs, and their own. The owner has all."""
    connected = Tv.objects.exclude(connected_at=None).order_by("connected_at", "pk")
    if sender.is_owner:
        return connected
    own = Q(browser_hash=sender.browser_hash) if sender.browser else Q(pk=None)
    return connected.filter(own | Q(pk__in=_followers(game)))


def disconnect_others(game: Game, sender: Sender) -> None:
    """Whoever knew a game's old admin code could have connected any of these."""
    tvs = Tv.objects.filter(connected_in=game.code)
    (tvs.exclude(browser_hash=sender.browser_hash) if sender.browser else tvs).delete()


def _connect(tv: Tv, game: Game, sender: Sender) -> None:
    now = timezone.now()
    Tv.objects.filter(pk=tv.pk).update(
        code=None,
        connected_in=game.code,
        connected_at=now,
        club_code=_club_code(game),
        browser_hash=sender.browser_hash,
        # Anyone on the Wi-Fi can start a game, and must not learn of the owner's by doing so.
        follows_owner=sender.is_owner or Starter.objects.filter(game=game, is_owner=True).exists(),
        game_code=game.code,
        game_since=now,
    )


def _followers(game: Game) -> QuerySet[Tv]:
    follows = Q(game_code=game.code) | Q(connected_in=game.code)
    if club_code := _club_code(game):
        follows |= Q(club_code=club_code)
    if starter := Starter.objects.filter(game=game).first():
        if starter.browser_hash:
            follows |= Q(club_code="", browser_hash=starter.browser_hash)
        if starter.is_owner:
            follows |= Q(club_code="", follows_owner=True)
    return Tv.objects.filter(follows)


def _club_code(game: Game) -> str:
    answers = signals.club_wanted.send(Game, game=game)
    return next((code for _receiver, code in answers if code), "")
