"""What a player does only for themselves, and staff for whichever player they name."""

from django.http import HttpRequest

from blindup.common.json_bodies import missing
from clock.access.passes import as_staff
from clock.game.floor.choosing import find
from clock.game.rights import Actor, NotAllowed
from clock.models import Game
from clock.views.json_guards import passes_csrf_check


def is_from_own_page(request: HttpRequest) -> bool:
    """Another site's page may send a request too, and must not act through this browser."""
    return "X-CSRFToken" in request.headers and passes_csrf_check(request)


def staff_behind(request: HttpRequest, game: Game) -> Actor | None:
    """The host or helper whose browser is acting as a player, and needs no Yes from itself."""
    visitor = as_staff(request, game) if is_from_own_page(request) else None
    return visitor.actor if visitor else None


def subject_of(game: Game, actor: Actor, named: int | str | None) -> int | str:
    if actor.role != "player":
        if named is None:
            raise missing("player")
        return named
    if actor.id is None or (named is not None and find(game.state, named).id != actor.id):
        raise NotAllowed(actor.role)
    return actor.id
