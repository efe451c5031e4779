"""What a player can ask for, the command that grants it, and when it has been recorded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Literal

from blindup.common.problems import gettext_noop as _
from clock.game.cash.purchases import AddOn, Rebuy
from clock.game.command import Command
from clock.game.floor.choosing import find, label
from clock.game.floor.knockouts import Eliminate
from clock.game.floor.roster import with_id
from clock.game.ledger.facts import Moment, Sale
from clock.game.refusals import Refusal
from clock.game.state import State

Kind = Literal["out", "rebuy", "addon", "call", "confirm"]
ABOUT_CHIPS = ("out", "rebuy", "addon")


@dataclass(frozen=True, slots=True)
class Asked:
    kind: Kind
    # Who won the hand, by id or by name.
    by: Sequence[int | str] = ()


@dataclass(frozen=True, slots=True)
class Wish:
    kind: str
    player: int
    by: tuple[int, ...] = ()
    # When it was made: the latest fact then, and a number that rises from one request to the next.
    # One that has not been made yet has none.
    moment: Moment = ()


def asks_by(state: State) -> bool:
    return bool(state.settings.bounty) or state.settings.credit_knockouts


def command_for(
    wish: Wish, earlier: Sequence[Wish] = (), later: Sequence[Wish] = ()
) -> Command | None:
    """None if it changes nothing in the game. The others are the player's own that still wait."""
    if wish.kind == "addon":
        return AddOn(id="request", type="addon", player=wish.player).as_reported(wish.moment)
    # Whoever has said that they are out, and then rebuys, has named the winner already.
    by = wish.by or next((one.by for one in earlier if one.kind == "out"), ())
    if wish.kind == "rebuy":
        return Rebuy(id="request", type="rebuy", player=wish.player, by=by).as_reported(wish.moment)
    if wish.kind == "out":
        bust = Eliminate(id="request", type="eliminate", player=wish.player, by=by)
        bust = bust.as_reported(wish.moment)
        return bust.awaiting_a_rebuy() if any(one.kind == "rebuy" for one in later) else bust
    return None


def check_turn(state: State, wish: Wish, earlier: Sequence[Wish]) -> None:
    """A rebuy brings a player back in, so it must never be recorded after their later bust."""
    comes_after = {"out": ("rebuy", "addon"), "rebuy": ("rebuy",)}.get(wish.kind, ())
    if any(one.kind in comes_after for one in earlier):
        text = _("%(name)s asked for chips before this. Answer that request first.")
        raise Refusal("earlier_request", text, name=label(find(state, wish.player)))


def recorded(wishes: Sequence[Wish], before: State, after: State) -> set[Wish]:
    """Of everybody's, oldest first, those that the step from one state to the next fulfils."""
    found, whose = set(), attrgetter("player")
    for _player, queue in groupby(sorted(wishes, key=whose), whose):
        found.update(_fulfilled(list(queue), before, after))
    return found


def _fulfilled(queue: list[Wish], before: State, after: State) -> list[Wish]:
    """A command is one event of a player's night, so it stands for the oldest that they told of."""
    was, player = (with_id(state.roster, queue[0].player) for state in (before, after))
    if not (was and player):
        return []
    if player.addons > was.addons:
        return [one for one in queue if one.kind == "addon"]
    losses = [one for one in queue if one.kind != "addon"]
    out = list(takewhile(lambda one: one.kind == "out", losses))
    if losses and _rebuys_since(losses[0], after) > _rebuys_since(losses[0], before):
        return losses[: len(out) + 1]
    return out if player.exit else []


def _rebuys_since(wish: Wish, state: State) -> int:
    """One that a correction puts earlier in the night is not the one that was asked for."""
    later = (fact for fact in state.ledger.since(wish.moment[:1]) if fact.player == wish.player)
    return sum(isinstance(fact, Sale) and fact.item == "rebuy" for fact in later)
