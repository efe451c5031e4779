"""Making a game a night of a club."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal

from django.db import transaction

from blindup.common.instants import to_datetime
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.choosing import names_of
from clock.game.state import Phones, State
from clock.models import Game, Tv
from clock.storage import writer
from clubs import deleting, limits, seasons
from clubs.changes import changing
from clubs.games import results
from clubs.members import Directory
from clubs.models import Club, Night, Season
from structure.planning.plan import Plan


def identity_of(game: Game) -> str:
    return f"game:{game.uuid}"


def night_of(game: Game) -> Night | None:
    """The night that this game may write."""
    return Night.objects.filter(games=game).select_related("club", "season").first()


def game_of(night: Night) -> Game | None:
    """Of its games that have not been purged, the one whose results count, or else the furthest."""
    games = night.games.defer("opening_json").order_by("-version", "-pk")
    if night.finished and not night.edited:
        return games.filter(code=night.game_code).first() or games.first()
    return games.first()


@contextmanager
def holding(game: Game, club: Club) -> Iterator[Game]:
    """`changing`, with the game locked too. Yields the game as it is now."""
    with transaction.atomic():
        # The game first and then the club, in the same order as the game's writer.
        latest = Game.objects.select_for_update().defer("opening_json").get(pk=game.pk)
        with changing(club):
            yield latest


def catch_up(night: Night) -> None:
    """An unfinished night takes its game's results so far. Call it outside `changing`."""
    if not night.finished and (game := game_of(night)):
        with holding(game, night.club) as latest:
            night.refresh_from_db()
            if not night.finished:
                results.store(night, latest)


def catch_up_all(club: Club) -> None:
    for night in club.nights.filter(finished=False):
        catch_up(night)


def start(
    season: Season, plan: Plan, *, name: str, names: Sequence[str], phones: Phones = "off"
) -> Game:
    """Call it inside `changing`. A second tap finds the game that the first one made.

    With too few names to play, the others enter at the door.
    """
    for night in season.nights.unfinished().filter(name=name):
        game = game_of(night)
        if game and game.version == 0 and _is_made_of(game.state, plan, names, phones):
            return game
    door = len(names) < 2
    game = writer.create(plan, admin_code=None, name=name, names=names, phones=phones, door=door)
    link(game, season)
    return game


def _is_made_of(state: State, plan: Plan, names: Sequence[str], phones: Phones) -> bool:
    # A game with its own rows takes its usual level from them.
    settings = replace(state.settings, level_minutes=plan.settings.level_minutes)
    made_of = (settings, state.structure, names_of(*state.roster), state.phones)
    return made_of == (plan.settings, plan.structure, tuple(names), phones)


def link(
    game: Game, season: Season, earlier: Night | None = None, *, is_final: bool = False
) -> Night:
    """Call it inside `holding`, or `changing` for a new game. It reuses the game's night."""
    club = season.club
    if (linked := night_of(game)) and linked.club != club:
        if not linked.is_deleted:
            raise Problem("in_a_club", _("This game is a night of another club."))
        linked.games.remove(game)
    night = club.nights.filter(identity=identity_of(game)).first()
    already_paid = night.from_pot if night and not night.is_deleted else Decimal(0)
    if night:
        if night.is_deleted:
            # A final belongs to the season whose pot it was played for.
            night.season = night.season if night.is_final else season
            deleting.restore(night)
            night.adjustments.update(season=night.season)
    else:
        night = _new_night(game, season, is_final)
    night.games.add(game)
    Tv.objects.filter(connected_in=game.code).update(club_code=club.code)
    results.store(night, game, earlier=earlier)
    seasons.check_final(night, already_paid)
    return night


def _new_night(game: Game, season: Season, is_final: bool) -> Night:
    state, club = game.state, season.club
    directory = Directory(club)
    newcomers = sum(not directory.find(one.name) for one in state.roster if one.name)
    limits.check_room(club, nights=1, results=len(state.roster), members=newcomers)
    began = min(state.started_at or state.settings.starts_at, state.settings.starts_at)
    return Night.objects.create(
        club=club,
        season=season,
        identity=identity_of(game),
        name=game.name,
        date=to_datetime(began, state.settings.zone).date(),
        finished=False,
        is_final=is_final,
        weight=0 if state.is_final else 1,
    )
