"""Playing again: the planner's address for another night like this one."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from clock.game.codes import ALPHABET, CODE_LENGTH
from clock.game.floor.choosing import names_of
from clock.game.floor.names import as_lines
from clock.game.floor.roster import has_names
from clock.game.state import USUAL_TABLE_SIZE, State
from clock.models import Game
from clock.storage import writer
from clock.storage.encoding import Unreadable
from clock.tv import looks
from clock.views.guards import find_game
from structure.planning.rows import planned_rows
from structure.query import as_query
from structure.sheets.packing import LONGEST_IN_AN_ADDRESS, pack_rows

# The planner adds to the address that it is given, and the usual proxies stop at 8 KB.
_LONGEST_WITH_NAMES = 4_000
_REFERENCE = re.compile(f"game:([{ALPHABET}]{{{CODE_LENGTH}}})")


@dataclass(frozen=True, slots=True)
class Rematch:
    """The planner's query string, and any packed rows that are too long to be part of it."""

    query: str
    rows_left_out: str


def rematch_of(game: Game) -> Rematch:
    """Names that would make the address too long travel as a reference to their game."""
    state, plan = game.state, _plan_query(game.state)
    plan["again"] = game.code
    if game.name:
        plan["name"] = game.name
    if state.phones != "off":
        plan["phones"] = state.phones
    if looks.has_own_look(game):
        plan["look"] = game.code
    rows = pack_rows(planned_rows(state.rows)) if state.own_rows else ""
    if rows and len(rows) <= LONGEST_IN_AN_ADDRESS:
        plan["rows"], rows = rows, ""
    query = urlencode({**plan, "names": _name_lines(game)}, doseq=True)
    if len(query) > _LONGEST_WITH_NAMES and has_names(state.roster):
        query = urlencode({**plan, "names": f"game:{game.code}"})
    return Rematch(query, rows)


def names_meant(given: Sequence[str]) -> Sequence[str]:
    """The `names` of an address, with a reference looked up. A game that has gone gives none."""
    reference = _REFERENCE.fullmatch("\n".join(given))
    if reference is None:
        return given
    game = writer.find(reference[1])
    return _name_lines(game) if game else []


def take_over_look(game: Game, earlier_code: str) -> None:
    """The TV's look travels as the code of its game. One that has gone leaves the usual look."""
    if earlier := earlier_game(earlier_code):
        looks.apply(game, looks.look_of(earlier))


def earlier_game(code: str) -> Game | None:
    with suppress(Unreadable):
        return find_game(code)
    return None


def _name_lines(game: Game) -> list[str]:
    """At a door, nobody is entered before they have come."""
    return [] if game.state.door else as_lines(names_of(*game.state.roster))


def _plan_query(state: State) -> dict[str, str]:
    size = state.seating.ordinary_size
    settings = replace(state.settings, table_size=None if size == USUAL_TABLE_SIZE else size)
    settings = replace(settings, added_money=settings.added_money - state.pot_played_for)
    if has_names(state.roster) and len(state.roster) > 1:
        players = len(state.roster)
        settings = replace(
            settings,
            players=players,
            bonus_players=min(settings.bonus_players, players),
            places=settings.places and min(settings.places, players),
            shares=settings.shares if len(settings.shares) <= players else (),
        )
    query = as_query(settings)
    del query["date"]
    return query
