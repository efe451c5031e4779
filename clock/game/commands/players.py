"""Commands about who is in the game, and what they buy."""

from typing import Annotated, Literal

from clock.game import inputs
from clock.game.commands.base import BaseCommand
from clock.game.inputs import whole
from clock.game.state import Phones
from structure.planning.settings import MOST_PLAYERS


class Eliminate(BaseCommand):
    type: Literal["eliminate"]
    player: inputs.Who | None = None
    players: inputs.Few = ()
    tie: bool = False
    by: inputs.Few = ()


class ReportedBust(Eliminate):
    """A knock-out that counts from when its player reported it. No script can send one."""

    # The latest fact at that time, and a number that rises from one report to the next.
    rank: tuple[int, int]


class Rebuy(BaseCommand):
    type: Literal["rebuy"]
    player: inputs.Who | None = None
    returning: bool = False
    by: inputs.Few = ()


class AddOn(BaseCommand):
    type: Literal["addon"]
    player: inputs.Who | None = None
    players: inputs.Several = ()
    everyone: bool = False


class Bonus(BaseCommand):
    type: Literal["bonus"]
    player: inputs.Who | None = None


class Enter(BaseCommand):
    type: Literal["enter"]
    player: inputs.Name = ""
    name: inputs.Name = ""
    chips: inputs.BoughtChips | None = None
    bonus: bool = False


class Correct(BaseCommand):
    type: Literal["correct"]
    entries: Annotated[int, whole(2, MOST_PLAYERS)] | None = None
    bonuses: Annotated[int, whole(0, MOST_PLAYERS)] | None = None


class AddNames(BaseCommand):
    type: Literal["add_names"]
    names: inputs.Names


class Rename(BaseCommand):
    type: Literal["rename"]
    player: inputs.Who
    name: inputs.Name
    arrived: bool = False


class Remove(BaseCommand):
    type: Literal["remove"]
    player: inputs.Who


class SetPhones(BaseCommand):
    type: Literal["set_phones"]
    phones: Phones


PlayerCommand = Eliminate | Rebuy | AddOn | Bonus | Enter | Correct | AddNames | Rename | Remove
