"""The games to which the first page leads back."""

from contextlib import suppress
from typing import NamedTuple

from django.http import HttpRequest
from django.utils.translation import gettext as _

from clock.access import passes
from clock.models import Game
from clock.now import now
from clock.storage import writer
from clock.storage.encoding import Unreadable

_MOST_LOOKED_AT = 5


class OwnGame(NamedTuple):
    game: Game
    progress: str


def own_games(request: HttpRequest) -> list[OwnGame]:
    """The newest that this browser runs. One that waits must not hide one that is being played."""
    games = _unfinished(request)
    begun = [game for game in games if game.state.status != "ready"]
    return [OwnGame(game, _progress(game)) for game in dict.fromkeys(games[:1] + begun[:1])]


def _unfinished(request: HttpRequest) -> list[Game]:
    named = Game.objects.live().filter(code__in=passes.codes_of_staff_cookies(request))
    games = []
    for code in named.order_by("-pk").values_list("code", flat=True)[:_MOST_LOOKED_AT]:
        with suppress(Unreadable):
            game = writer.find(code)
            if game and game.state.status != "finished" and passes.as_staff(request, game):
                games.append(game)
    return games


def _progress(game: Game) -> str:
    state = game.state
    if state.status == "ready":
        return _("Ready to start")
    return _("Level %(level)s · %(left)s of %(players)s left") % {
        "level": state.level(now()),
        "left": state.books.players_left,
        "players": len(state.roster),
    }
