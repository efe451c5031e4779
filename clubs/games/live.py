"""A season's standings while a game of it is being played. Points are in ten-thousandths."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import lru_cache
from uuid import UUID

from django.utils.translation import get_language

from clock.game.cash.standings import prizes
from clock.game.floor.roster import still_in
from clock.models import Game
from clubs import scores
from clubs.display.tables import History, among_members, ranking_of, table_of
from clubs.games import results
from clubs.games.linking import night_of
from clubs.members import Directory
from clubs.models import Night, Result
from clubs.rules.points import from_units
from clubs.rules.scoring import score_night
from clubs.rules.standings import Line, standings

GAMES_IN_MEMORY = 32


@dataclass(frozen=True, slots=True, kw_only=True)
class LiveRow:
    name: str
    # None for a member who is not in this game.
    player_id: int | None
    # None until they have played enough nights to qualify.
    rank: int | None
    points: int
    # Places gained since the night before. None for a newcomer.
    movement: int | None
    # What outlasting one more player would add to tonight's score. None for anyone who is out.
    next_place_worth: int | None


@dataclass(frozen=True, slots=True)
class LiveStandings:
    club: str
    season: str
    rows: tuple[LiveRow, ...]

    def row_of(self, player_id: int) -> LiveRow | None:
        return next((row for row in self.rows if row.player_id == player_id), None)


def live_standings(game: Game) -> LiveStandings | None:
    """As they would be if everyone still in went out next. None for a game outside any season."""
    night = night_of(game)
    if night is None or night.is_deleted:
        return None
    return _worked_out(night, game, game.version, night.club.revision, get_language())


@lru_cache(maxsize=GAMES_IN_MEMORY)
def _worked_out(
    night: Night, game: Game, _version: int, _revision: UUID, _language: str
) -> LiveStandings:
    """Cached, because after a knock-out the TV and every phone ask at once."""
    history = table_of(night.season).history
    if night.finished:
        tonight = list(night.results.exclude(member=None))
        return _table(night, history, {one.member_id or 0: one for one in tonight}, {})
    tonight = results.read(night, game.state, Directory(night.club))
    left = {player.id for player in still_in(game.state.roster)}
    now = _points(night, game, tonight, left, len(left))
    after = _points(night, game, tonight, left, max(len(left) - 1, 1))
    worth = {}
    for result, points, later in zip(tonight, now, after, strict=True):
        result.points = points
        if result.player_id in left:
            worth[result.player_id] = later - points
    # A late newcomer is no member until the game ends, so stands under a negative id.
    named = {
        one.member_id or -(one.player_id or 0): one
        for one in tonight
        if (one.member_id or one.entered_as) and not one.is_guest
    }
    lines: list[Line] = [
        (member, len(left) if one.player_id in left else one.place, one.points, one.knockouts)
        for member, one in named.items()
    ]
    guests = (one.place for one in tonight if one.is_guest)
    lines = among_members(night.season, lines, guests)
    if night.weight:
        history = replace(history, lines=[*history.lines, lines])
    return _table(night, history, named, worth)


def _points(
    night: Night, game: Game, tonight: Sequence[Result], left: set[int], place: int
) -> list[int]:
    """Everyone's points, with each of those left going out alone in this place."""
    played = scores.as_rules(night, tonight, scores.adjustments_of(night))
    scoring = scores.scoring_of(night.season)
    prize = sum(prizes(game.state, night.pot or Decimal(0))[place - 1 : place], Decimal(0))
    # A guest who is still in stays in first place, so that skipping them moves the members up.
    is_in = [result.player_id in left and not result.is_guest for result in tonight]
    moved = tuple(
        replace(result, place=place, prize=prize) if stays else result
        for result, stays in zip(played.results, is_in, strict=True)
    )
    alone = score_night(replace(played, results=moved), replace(scoring, ties="higher")).points
    shared = score_night(played, scoring).points
    return [one if stays else other for one, other, stays in zip(alone, shared, is_in, strict=True)]


def _table(
    night: Night, history: History, tonight: dict[int, Result], worth: dict[int, int]
) -> LiveStandings:
    season = night.season
    names = {member: one.entered_as for member, one in tonight.items()} | history.names()
    players = {member: one.player_id for member, one in tonight.items()}
    rows = tuple(
        LiveRow(
            name=names.get(row.member, ""),
            player_id=players.get(row.member),
            rank=row.rank,
            points=row.points,
            movement=row.movement,
            next_place_worth=worth.get(players.get(row.member) or 0),
        )
        for row in standings(history.lines, ranking_of(season), history.adjustments)
    )
    return LiveStandings(night.club.name, season.name, rows)


def season_of(game: Game, player: int, **_signal: object) -> dict[str, object] | None:
    """A player's place in the season, for their own phone."""
    standings = live_standings(game)
    if standings is None or (row := standings.row_of(player)) is None:
        return None
    ahead = [one for one in standings.rows if row.rank and one.rank and one.rank < row.rank]
    return {
        "name": standings.season,
        "rank": row.rank,
        "points": _shown(row.points),
        "behind": _shown(ahead[-1].points - row.points if ahead else None),
        "next_place_worth": _shown(row.next_place_worth),
    }


def _shown(units: int | None) -> str | None:
    return None if units is None else f"{from_units(units):f}"
