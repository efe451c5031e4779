"""On an owner's computer, a game that was played leaves its file when it expires.

The purge waits an hour, and a laptop is seldom on for long, so an expired game counts as past
before it has a row here.
"""

from collections.abc import Iterable
from datetime import date

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest

from blindup.common.instants import to_datetime
from blindup.hosting import owner
from clock import signals
from clock.models import Game
from clock.storage import writer
from clock.storage.encoding import FORMAT_VERSION
from clock.storage.game_files.loading import read_game
from clock.storage.game_files.saving import write_game
from clock.tv import looks
from computer.models import PastGame


def day_of(game: Game) -> date:
    state = game.state
    return to_datetime(state.started_at or state.settings.starts_at, state.settings.zone).date()


def keep(game: Game, **kwargs: object) -> None:
    """Receives `game_expired`."""
    if owner.exists() and game.version:
        _with_file(game).save()


def present() -> list[PastGame]:
    """The games that have not expired, listed in the same way."""
    games = Game.objects.live().filter(format_version=FORMAT_VERSION)
    return _in_order(map(_without_file, games))


def latest_first() -> list[PastGame]:
    """Without their files."""
    return _in_order([*PastGame.objects.defer("file"), *map(_without_file, _not_yet_purged())])


def find(code: str) -> PastGame:
    """Raises `PastGame.DoesNotExist`."""
    game = _not_yet_purged().filter(code=code).first()
    return _with_file(game) if game else PastGame.objects.get(code=code)


def load(code: str, request: HttpRequest) -> Game:
    """It is a game again, under a new code. Raises `PastGame.DoesNotExist` or `Problem`."""
    saved = read_game(bytes(find(code).file))
    look = looks.from_json(saved.screen)
    with transaction.atomic():
        # Of two loadings at once, the second finds it gone.
        if not delete(code):
            raise PastGame.DoesNotExist
        game = writer.restore(saved, admin_code=None)
        if looks.as_json(look):
            looks.apply(game, look)
    signals.game_loaded.send(Game, game=game, request=request)
    return game


@transaction.atomic
def delete(code: str) -> bool:
    """Whether there was one."""
    if game := _not_yet_purged().filter(code=code).first():
        writer.delete(game)
    rows, _by_model = PastGame.objects.filter(code=code).delete()
    return bool(game or rows)


def _in_order(games: Iterable[PastGame]) -> list[PastGame]:
    return sorted(games, key=lambda game: (game.day, game.code), reverse=True)


def _not_yet_purged() -> QuerySet[Game]:
    return Game.objects.expired().filter(version__gt=0, format_version=FORMAT_VERSION)


def _without_file(game: Game) -> PastGame:
    return PastGame(code=game.code, name=game.name, day=day_of(game))


def _with_file(game: Game) -> PastGame:
    past = _without_file(game)
    past.file = write_game(game, looks.as_json(looks.look_of(game)))
    return past
