"""How long a game is kept, and deleting it afterwards."""

import time
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from blindup.common.instants import to_datetime
from clock import signals
from clock.game.cash.accounts import cash_of, keeps_accounts, settle_up
from clock.game.cash.cash_table import cash_table
from clock.game.cash.side_pots import side_pots
from clock.game.floor.roster import with_id
from clock.game.state import State
from clock.models import Game
from clock.storage.encoding import FORMAT_VERSION

FURTHEST_START = timedelta(days=400)
GRACE_SECONDS = 3_600
# A game whose money is open is kept this many times as long.
OPEN_MONEY_FACTOR = 8
# Staff load many pages in a night, and most of them need not write.
_LEAST_RENEWAL = timedelta(hours=1)


def date_for(planned_start: int, last_used: datetime | None = None) -> datetime:
    """When a game expires that is made or used now. The days count from its start, if later."""
    last_used = last_used or timezone.now()
    start = min(to_datetime(planned_start), last_used + FURTHEST_START)
    kept_for: timedelta = settings.KEEP_GAMES_FOR
    return max(last_used, start) + kept_for


def time_to_settle() -> timedelta:
    """How much longer than others a game is kept while its money is open."""
    kept_for: timedelta = settings.KEEP_GAMES_FOR
    return (OPEN_MONEY_FACTOR - 1) * kept_for


def has_open_money(state: State) -> bool:
    """Whether payments were recorded, and somebody still has to pay or be paid."""
    if not keeps_accounts(state):
        return False
    if state.finished_at is None or cash_table(state).gap:
        return True
    holder = with_id(state.roster, state.box_holder or 0)
    return any(pot.holds for pot in side_pots(state)) or bool(settle_up(cash_of(state), holder))


def from_now(state: State) -> datetime:
    """When a game expires whose days begin now."""
    return date_for(state.settings.starts_at) + _extension(state)


def renewed(game: Game, before: State | None = None) -> datetime:
    """When a game expires that has just changed. A clock that is behind never shortens its days."""
    usual = game.expires_at - _extension(before or game.state)
    return max(usual, date_for(game.state.settings.starts_at)) + _extension(game.state)


def note_visit(game: Game) -> None:
    """Staff who look at a game with open money still need it."""
    if has_open_money(game.state) and (due := from_now(game.state)) > (
        game.expires_at + _LEAST_RENEWAL
    ):
        Game.objects.filter(pk=game.pk, version=game.version).update(expires_at=due)
        game.expires_at = due


def purge() -> int:
    """Delete the games past their date, and count them. Several processes may do so at once."""
    return sum(map(_delete_if_expired, _expired()))


class PatientPurge:
    """Deletes only what it has seen expired for an hour, since the machine's date may be wrong."""

    def __init__(self) -> None:
        self._seen_since: dict[int, float] = {}

    def __call__(self) -> int:
        running = time.monotonic()
        self._seen_since = {pk: self._seen_since.get(pk, running) for pk in _expired()}
        due = (pk for pk, since in self._seen_since.items() if running - since >= GRACE_SECONDS)
        return sum(map(_delete_if_expired, due))


def _extension(state: State) -> timedelta:
    return time_to_settle() if has_open_money(state) else timedelta()


def _expired() -> list[int]:
    """A newer release's games are left to it: it may have to keep something of them first."""
    games = Game.objects.expired().filter(format_version__lte=FORMAT_VERSION)
    return list(games.values_list("pk", flat=True))


@transaction.atomic
def _delete_if_expired(pk: int) -> bool:
    game = Game.objects.expired().select_for_update().defer("opening_json").filter(pk=pk).first()
    if game is None:
        return False
    if game.format_version == FORMAT_VERSION:
        signals.game_expired.send(Game, game=game)
        signals.game_leaving.send(Game, game=game)
    game.delete()
    return True
