"""Starting a season's final: its plan, its game and its night."""

from collections.abc import Collection, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import LONGEST_NAME
from clock.models import Game
from clubs import deleting, seasons
from clubs.games import linking
from clubs.models import Night, Season
from structure.forms import PlanForm
from structure.planning.defaults import chip_paying
from structure.planning.levels import in_chips
from structure.planning.settings import FEWEST_CHIPS

FEWEST_PLAYERS = 2
# The planner's fields for a game whose only chips are its starting stacks.
FREEZEOUT = {"rebuys": "none", "reentries": 0, "addon_chips": 0, "bonus_chips": 0}
FREE = FREEZEOUT | {"buy_in": 0, "bounty": 0, "cut_per_entry": 0, "kept_back": 0, "charges": ""}
# Where nobody has named the smallest chip, the average stack holds at least so many.
_CHIPS_IN_A_STACK = 100


def name_of(season: Season) -> str:
    return " · ".join([gettext("The final"), season.name])[:LONGEST_NAME].strip()


def under_way(season: Season) -> Night | None:
    """The final that has been played or can be. One whose game went before its end is neither."""
    night = seasons.final_of(season)
    return night if night and (night.finished or night.games.exists()) else None


def pot_to_play_for(season: Season) -> Decimal:
    night = seasons.final_of(season)
    return max(seasons.pot_of(season) + (night.from_pot if night else 0), Decimal(0))


def check_can_start(season: Season, players: int) -> None:
    if under_way(season):
        text = _("This season’s final has been started. To start it afresh, delete its night.")
        raise Problem("final_started", text)
    if players < FEWEST_PLAYERS:
        raise Problem("too_few", _("That would leave too few players for a game."))


def planner_fields(
    fields: Mapping[str, Any], stacks: Collection[int], from_pot: Decimal
) -> dict[str, Any]:
    """With the average as everybody's stack, the levels are planned for the sum of them all."""
    given = PlanForm(fields)
    chip = given.initial["smallest_chip"]
    if not fields.get("smallest_chip"):
        chip = chip_paying(chip, Fraction(sum(stacks), len(stacks) * _CHIPS_IN_A_STACK))
    average = Fraction(sum(in_chips(stack, chip) for stack in stacks), len(stacks))
    if average < FEWEST_CHIPS * chip:
        text = _("These stacks are too small for a smallest chip of %(chip)s.")
        raise Problem("small_stacks", text, chip=chip)
    planned: dict[str, Any] = {
        "players": len(stacks),
        "smallest_chip": chip,
        "stack": in_chips(average, chip),
    }
    # What cannot be read is left for the form to refuse.
    if not given.has_error("added_money"):
        planned["added_money"] = given.initial["added_money"] + from_pot
    return {**fields, **planned, "bonus_players": 0}


def link(game: Game, season: Season) -> None:
    """Call it inside `changing`, with a game that has just been made."""
    check_can_start(season, len(game.state.roster))
    for abandoned in season.nights.finals():
        deleting.delete(abandoned)
    linking.link(game, season, is_final=True)
