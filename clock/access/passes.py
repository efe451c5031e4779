"""Passes, which let a device act as a helper or a player, and who a token or a browser is."""

import secrets
from dataclasses import dataclass
from typing import cast

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from blindup.common.tokens import hash_of
from clock.access import admin_codes
from clock.game.floor.roster import with_id
from clock.game.rights import HOST, STAFF, VIEWER, Actor, Role, may
from clock.models import Game, Pass
from clock.now import now

_TOKEN_BYTES = 24


@dataclass(frozen=True, slots=True)
class Visitor:
    actor: Actor
    # The host and a viewer have none.
    held: Pass | None = None


def issue(game: Game, role: Role, label: str, token: str = "") -> tuple[Pass, str]:
    """A new pass and its token, which is not kept."""
    token = token or secrets.token_urlsafe(_TOKEN_BYTES)
    return game.passes.create(role=role, label=label, token_hash=hash_of(token), at=now()), token


def token_from(game: Game, secret: str) -> str:
    """The same each time, so that a device whose answer was lost can be given it again."""
    return salted_hmac(f"pass {game.pk}", secret, algorithm="sha256").hexdigest()


def with_token(game: Game, token: str) -> Pass | None:
    return game.passes.filter(token_hash=hash_of(token)).first() if token else None


def by_token(game: Game, token: str) -> Visitor | None:
    if admin_codes.is_token(game, token):
        return Visitor(HOST)
    held = with_token(game, token)
    return Visitor(actor_holding(game, held), held) if held else None


def by_cookies(request: HttpRequest, game: Game) -> Visitor | None:
    """The browser in its highest role. A view that acts on it needs CSRF protection."""
    if request.GET.get("as") == "player":
        return as_player(request, game)
    return as_staff(request, game) or as_player(request, game)


def as_staff(request: HttpRequest, game: Game) -> Visitor | None:
    if admin_codes.is_admin(request, game):
        return Visitor(HOST)
    visitor = by_token(game, _cookie(request, game, "helper"))
    return visitor if visitor and may(visitor.actor, STAFF) else None


def codes_of_staff_cookies(request: HttpRequest) -> list[str]:
    """The games in which this browser may be staff. `as_staff` says whether it is."""
    names = (name.partition("_") for name in request.COOKIES)
    return [code for kind, _mark, code in names if kind in ("admin", "helper") and code.isalnum()]


def as_player(request: HttpRequest, game: Game) -> Visitor | None:
    return by_token(game, player_token(request, game))


def player_token(request: HttpRequest, game: Game) -> str:
    return _cookie(request, game, "player")


def actor_in(request: HttpRequest, game: Game) -> Actor:
    """Who is looking at a page."""
    visitor = by_cookies(request, game)
    return visitor.actor if visitor else VIEWER


def actor_holding(game: Game, held: Pass) -> Actor:
    if held.is_helpers:
        return Actor(cast(Role, held.role), held.pk, held.label)
    player = with_id(game.state.listed, held.player or 0)
    if player is None or game.state.phones == "off":
        return VIEWER
    return Actor("player", player.id, player.name)


def hand_over(response: HttpResponse, game: Game, held: Pass, token: str) -> None:
    """Keep the pass in this browser, beside any of the other kind."""
    kind = "helper" if held.is_helpers else "player"
    admin_codes.set_cookie(response, game, f"{kind}_{game.code}", token)


def take_back(response: HttpResponse, game: Game) -> None:
    """Take a player's pass out of this browser."""
    response.delete_cookie(f"player_{game.code}", samesite="Lax")


def _cookie(request: HttpRequest, game: Game, kind: str) -> str:
    return request.COOKIES.get(f"{kind}_{game.code}", "")
