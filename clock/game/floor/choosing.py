"""Finding the player that a command means."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any

from blindup.common.problems import gettext_noop as _
from clock.game.floor.names import same_name_key
from clock.game.floor.roster import Person, Player, still_in, with_id
from clock.game.refusals import Refusal
from clock.game.state import State


def label(player: Person | Player) -> str:
    return player.name or f"#{player.id}"


def names_of(*players: Player) -> tuple[str, ...]:
    return tuple(player.name for player in players if player.name)


def find(state: State, who: int | str) -> Player:
    """By id, else by name. A form sends its ids as text."""
    return find_several(state, [who])[0]


def find_several(state: State, several: Iterable[int | str]) -> list[Player]:
    by_name: dict[str, list[Player]] | None = None
    players = []
    for who in several:
        is_id = isinstance(who, int) or who.isdecimal()
        if not (is_id and (player := with_id(state.roster, int(who)))):
            by_name = by_name or _by_name(state)
            player = _only(by_name.get(same_name_key(str(who)), []), str(who))
        players.append(player)
    if len({player.id for player in players}) < len(players):
        raise Refusal("named_twice", _("A player is listed twice."))
    return players


def find_in_play(state: State, who: int | str) -> Player:
    return find_several_in_play(state, [who])[0]


def find_several_in_play(state: State, several: Iterable[int | str]) -> list[Player]:
    players = find_several(state, several)
    if out := next((player for player in players if player.exit), None):
        raise Refusal("already_out", _("%(name)s is already out."), name=label(out))
    return players


def player_needed() -> Refusal:
    return Refusal("player_needed", _("Say which player."))


def still_playing(player: Player) -> Refusal:
    return Refusal("still_in", _("%(name)s is still in."), name=label(player))


def best_unnamed(state: State, best: Callable[[Player], Any]) -> Player:
    """For a one-tap counter, the unnamed entry still in that ranks lowest by `best`."""
    unnamed = [player for player in still_in(state.roster) if not player.name]
    if not unnamed:
        raise player_needed()
    return min(unnamed, key=best)


def latest_out(state: State) -> Player:
    """Of those who may come back."""
    out = [(p.exit.moment, p.id) for p in state.roster if p.exit and not p.is_disqualified]
    if not out:
        raise Refusal("nobody_out", _("Nobody is out."))
    return find(state, max(out)[1])


def _by_name(state: State) -> dict[str, list[Player]]:
    found = defaultdict(list)
    for player in state.roster:
        if player.name:
            found[same_name_key(player.name)].append(player)
    return found


def _only(matches: list[Player], name: str) -> Player:
    if len(matches) > 1:
        raise Refusal("same_name", _("Several players are called %(name)s."), name=name)
    if not matches:
        raise Refusal("no_such_player", _("There is no player %(name)s."), name=name)
    return matches[0]
