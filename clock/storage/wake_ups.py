"""The commands that the server sends by itself when their time comes, watched or not."""

from contextlib import suppress
from datetime import timedelta

from django.utils import timezone

from clock.game.refusals import Refusal
from clock.game.rights import BLIND_UP
from clock.game.timing.ending import Steer
from clock.models import Game
from clock.storage import writer
from clock.storage.encoding import Unreadable

# A command that is stored sets the next wake-up. One that fails is tried again after this long.
RETRY = timedelta(minutes=1)


def wake_games() -> None:
    due = Game.objects.live().filter(wake_at__lte=timezone.now())
    for code in list(due.values_list("code", flat=True)):
        # Of several processes, only one changes the row.
        if due.filter(code=code).update(wake_at=timezone.now() + RETRY):
            _steer(code)


def _steer(code: str) -> None:
    with suppress(Refusal, Unreadable, Game.DoesNotExist):
        if game := writer.find(code):
            writer.execute(game, Steer(id=f"steer {game.version}", type="steer"), BLIND_UP)
