"""The games to which the first page leads back."""

from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from clock.access import passes
from clock.models import Game
from clock.now import now
from clock.storage import writer
from clock.storage.encoding import Unreadable

_MOST_LOOKED_AT = 5
_LONGEST_WAIT = timedelta(days=1)


class OwnGame(NamedTuple):
    game: Game
    progress: str


def own_games(request: HttpRequest) -> list[OwnGame]:
    """The newest that this browser is playing, and after it a newer one that waits."""
    games = [
        game
        for newer, game in enumerate(_newest_first(request))
        if game.state.status != "finished" and not _is_false_start(game, is_replaced=newer > 0)
    ]
    begun = [game for game in games if game.state.status != "ready"]
    return [OwnGame(game, _progress(game)) for game in dict.fromkeys(begun[:1] + games[:1])]


def _is_false_start(game: Game, *, is_replaced: bool) -> bool:
    """A game with a name or a log is none: it may have been prepared for another day."""
    state = game.state
    if state.status != "ready" or game.name or game.version:
        return False
    if any(player.name for player in state.roster):
        return False
    return is_replaced or timezone.now() - game.created_at > _LONGEST_WAIT


def _newest_first(request: HttpRequest) -> list[Game]:
    named = Game.objects.live().filter(code__in=passes.codes_of_staff_cookies(request))
    games = []
    for code in named.order_by("-pk").values_list("code", flat=True)[:_MOST_LOOKED_AT]:
        with suppress(Unreadable):
            game = writer.find(code)
            if game and passes.as_staff(request, game):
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
