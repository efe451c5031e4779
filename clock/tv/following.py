"""The game that a connected TV shows now."""

from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from blindup.common.instants import to_instant
from clock import signals
from clock.models import Game, Tv
from clock.now import now
from clock.storage import writer
from clock.storage.encoding import Unreadable
from clock.tv.choosing import Showing, choose

# A year of weekly games, set up ahead.
_MOST_FOLLOWED = 60
_NOTE_A_VISIT_EVERY = timedelta(days=1)


def game_on(tv: Tv) -> Game | None:
    """It notes a change, so that the TV stays with that game."""
    if tv.connected_at is None:
        return None
    # Not if a host has chosen another game for it meanwhile.
    row = Tv.objects.filter(pk=tv.pk, game_since=tv.game_since)
    if tv.seen_at < timezone.now() - _NOTE_A_VISIT_EVERY:
        row.update(seen_at=timezone.now())
    shown = _showing(tv.game_code)
    is_busy = shown and shown.is_in_play and shown.is_on(now())
    followed = [] if is_busy else filter(None, map(_showing, _codes_followed(tv)))
    if not (code := choose(shown, to_instant(tv.game_since), followed, now())):
        return None
    if code != tv.game_code:
        row.update(game_code=code, game_since=timezone.now(), code=None)
    elif tv.code:
        row.update(code=None)
    return writer.find(code)


def _codes_followed(tv: Tv) -> list[str]:
    followed = Q(code=tv.connected_in)
    if tv.club_code:
        for _receiver, games in signals.club_games_wanted.send(Game, club_code=tv.club_code):
            followed |= Q(pk__in=games)
    else:
        if tv.browser_hash:
            followed |= Q(starter__browser_hash=tv.browser_hash)
        if tv.follows_owner:
            followed |= Q(starter__is_owner=True)
    latest = Game.objects.live().filter(followed).order_by("-pk")
    return list(latest.values_list("code", flat=True)[:_MOST_FOLLOWED])


def _showing(code: str) -> Showing | None:
    with suppress(Unreadable):
        if game := writer.find(code):
            state, made_at = game.state, to_instant(game.created_at)
            latest = game.log.filter(version=game.version).first()
            return Showing(
                code,
                made_at=made_at,
                planned_start=state.settings.starts_at,
                last_used=max(made_at, latest.event.at if latest else 0),
                started_at=state.started_at,
                finished_at=state.finished_at,
            )
    return None
