"""What the clock's signals do to a night. Each runs in the transaction of the game's own change."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.http import HttpRequest

from blindup.common.json_bodies import bearer
from clock.access import admin_codes
from clock.game.cash.standings import places
from clock.game.refusals import Refusal
from clock.game.state import State
from clock.models import Game
from clubs import access
from clubs.changes import changing
from clubs.games import disputes, results
from clubs.games.linking import holding, identity_of, night_of
from clubs.models import Club, Night


def after_a_command(game: Game, before: State | None = None, **_signal: object) -> None:
    """Until the game ends, a command costs the club no query."""
    is_over = game.state.finished_at is not None
    if before is None or not (is_over or before.finished_at is not None):
        return
    with _holding_night(game) as night:
        if night is None:
            return
        if night.game_code == game.code or (is_over and not night.finished):
            results.store(night, game)
        elif night.finished:
            _compare_copy(night, game, before)


def _compare_copy(night: Night, game: Game, before: State) -> None:
    """The night has another copy's results. Take this game's instead, or ask the secretary."""
    now = disputes.outcome(night, game.state)
    if now == disputes.outcome(night, before):
        return
    is_a_correction = night.reopened_in == game.code or disputes.agree(night, before)
    is_played_out = before.finished_at is None and _has_got_as_far(game, night)
    if night.disputed_by == game.code:
        night.disputed_by = ""
    if is_a_correction:
        night.reopened_in = game.code if now is None else ""
    if now is not None and not disputes.agree(night, game.state):
        if is_a_correction or is_played_out:
            results.store(night, game)
        else:
            night.disputed_by = game.code
    night.save(update_fields=["reopened_in", "disputed_by"])


def before_leaving(game: Game, **_signal: object) -> None:
    """An unfinished night keeps its results so far, if a club can hold them."""
    with _holding_night(game) as night, suppress(Refusal):
        if night:
            _catch_up(night, game)


def after_loading(game: Game, request: HttpRequest, **_signal: object) -> None:
    """A file alone proves nothing: it may have been passed on, and its identity can be typed in."""
    for known in Night.objects.filter(identity=identity_of(game)).select_related("club"):
        if _may_write(request, known):
            with holding(game, known.club) as latest:
                known.games.add(latest)
                known.refresh_from_db()
                if not known.edited:
                    _catch_up(known, latest)
                    _ask_if_it_differs(known, latest)
            return


def _ask_if_it_differs(night: Night, game: Game) -> None:
    """It may have been corrected on another computer, or saved before a correction."""
    if game.state.finished_at is not None and not disputes.agree(night, game.state):
        night.disputed_by = game.code
        night.save(update_fields=["disputed_by"])


def _catch_up(night: Night, game: Game) -> None:
    is_over = game.state.finished_at is not None
    if not night.finished:
        if is_over or game.version >= night.game_version:
            results.store(night, game)
    elif not is_over and night.game_code == game.code and game.version > night.game_version:
        # It was counted as it stood, and they played on.
        results.store(night, game, counted=True)


def _has_got_as_far(game: Game, night: Night) -> bool:
    """A copy that was abandoned halfway leaves more tied for first."""
    place_of = places(game.state)
    tied = sum(place_of.get(player.id, 1) == 1 for player in game.state.roster)
    return tied <= night.results.filter(place=1).count()


def _may_write(request: HttpRequest, night: Night) -> bool:
    games = night.games.defer("opening_json")
    if (token := bearer(request)) is not None:
        is_host = any(admin_codes.is_token(game, token) for game in games)
        return is_host or access.is_key(night.club, token)
    # The JSON route has no CSRF check, so only the page can go by a cookie.
    if not getattr(request, "csrf_processing_done", False):
        return False
    is_host = any(admin_codes.is_admin(request, game) for game in games)
    return is_host or access.is_secretary(request, night.club)


@contextmanager
def _holding_night(game: Game) -> Iterator[Night | None]:
    """The game's night as it stands once the club is held, unless the secretary has edited it."""
    night = night_of(game)
    if night is None or night.edited:
        yield None
        return
    with ExitStack() as stack:
        with suppress(Club.DoesNotExist):
            stack.enter_context(changing(night.club))
        night = night_of(game)
        yield None if night is None or night.edited else night
