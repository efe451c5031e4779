"""Whom other apps expect at a game, such as a club's members."""

from collections.abc import Sequence
from typing import cast

from typing_extensions import TypedDict

from clock import signals
from clock.game.floor.names import same_name_key
from clock.models import Game


class Expected(TypedDict):
    name: str
    # Other names that mean them.
    spellings: Sequence[str]
    # What the desk shows beside the name.
    note: str


def members_of(game: Game) -> list[Expected] | None:
    """The likeliest first. None for a game outside any club."""
    answers = signals.members_wanted.send(Game, game=game)
    lists = (members for _receiver, members in answers if members is not None)
    return cast(list[Expected] | None, next(lists, None))


def absent_names(game: Game) -> list[str]:
    playing = {same_name_key(player.name) for player in game.state.listed}
    return [
        member["name"]
        for member in members_of(game) or ()
        if playing.isdisjoint(map(same_name_key, (member["name"], *member["spellings"])))
    ]


def guests_of(game: Game) -> set[int]:
    """By id. In a club's game the club knows best, and elsewhere the ticks."""
    answers = signals.guests_wanted.send(Game, game=game)
    ticked = {player.id for player in game.state.roster if player.person.is_guest}
    known = (guests for _receiver, guests in answers if guests is not None)
    return cast(set[int], next(known, ticked))
