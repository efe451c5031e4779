"""What a player can ask for, the command that grants it, and when it has been recorded."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from operator import attrgetter
from typing import Literal

from blindup.common.problems import gettext_noop as _
from clock.game.cash.charges import Buy, name_of_item, on_offer, times_bought
from clock.game.cash.purchases import AddOn, Rebuy
from clock.game.command import Command
from clock.game.floor.choosing import find, label
from clock.game.floor.knockouts import Eliminate
from clock.game.floor.reentries import Reenter
from clock.game.floor.roster import with_id
from clock.game.ledger.facts import Moment, puts_in
from clock.game.refusals import Refusal
from clock.game.state import State

Kind = Literal["out", "rebuy", "reenter", "addon", "buy", "call", "confirm"]
ABOUT_CHIPS = ("out", "rebuy", "reenter", "addon", "buy")
WAYS_BACK = ("rebuy", "reenter")
# The player's own earlier requests that must be answered before one of these.
_COMES_AFTER = {
    "out": (*WAYS_BACK, "addon", "buy"),
    "rebuy": WAYS_BACK,
    "reenter": (*WAYS_BACK, "out"),
    "buy": ("reenter",),
}


@dataclass(frozen=True, slots=True)
class Asked:
    kind: Kind
    # Who won the hand, by id or by name.
    by: Sequence[int | str] = ()
    # What to buy.
    item: str = ""


@dataclass(frozen=True, slots=True)
class Wish:
    kind: str
    player: int
    by: tuple[int, ...] = ()
    # When it was made: the latest fact then, and a number that rises from one request to the next.
    # One that has not been made yet has none.
    moment: Moment = ()
    item: str = ""


def asks_by(state: State) -> bool:
    return bool(state.settings.bounty) or state.settings.credit_knockouts


def command_for(
    wish: Wish, earlier: Sequence[Wish] = (), later: Sequence[Wish] = ()
) -> Command | None:
    """None if it changes nothing in the game. The others are the player's own that still wait."""
    if wish.kind == "addon":
        return AddOn(id="request", type="addon", player=wish.player).as_reported(wish.moment)
    if wish.kind == "buy":
        purchase = Buy(id="request", type="buy", player=wish.player, item=wish.item)
        return purchase.as_reported(wish.moment)
    if wish.kind == "reenter":
        return Reenter(id="request", type="reenter", player=wish.player).as_reported(wish.moment)
    # Whoever has said that they are out, and then rebuys, has named the winner already.
    by = wish.by or next((one.by for one in earlier if one.kind == "out"), ())
    if wish.kind == "rebuy":
        return Rebuy(id="request", type="rebuy", player=wish.player, by=by).as_reported(wish.moment)
    if wish.kind == "out":
        bust = Eliminate(id="request", type="eliminate", player=wish.player, by=by)
        bust = bust.as_reported(wish.moment)
        return bust.awaiting_a_rebuy() if any(one.kind in WAYS_BACK for one in later) else bust
    return None


def check_turn(state: State, wish: Wish, earlier: Sequence[Wish]) -> None:
    """A rebuy brings a player back in, so it must never be recorded after their later bust."""
    if first := [one for one in earlier if one.kind in _COMES_AFTER.get(wish.kind, ())]:
        text = _("%(name)s asked for chips before this. Answer that request first.")
        if first[0].kind in ("out", "buy"):
            text = _("%(name)s has an earlier request. Answer that first.")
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
    sold = (
        item for item in on_offer(after) if times_bought(item, player) > times_bought(item, was)
    )
    oldest = {one.item: one for one in reversed(queue) if one.kind == "buy"}
    bought = [oldest[name] for name in map(name_of_item, sold) if name in oldest]
    losses = [one for one in queue if one.kind not in ("addon", "buy")]
    out = list(takewhile(lambda one: one.kind == "out", losses))
    if losses and _returns_since(losses[0], after) > _returns_since(losses[0], before):
        return [*losses[: len(out) + 1], *bought]
    return [*out, *bought] if player.exit else bought


def _returns_since(wish: Wish, state: State) -> int:
    """One that a correction puts earlier in the night is not the one that was asked for."""
    later = (fact for fact in state.ledger.since(wish.moment[:1]) if fact.player == wish.player)
    return sum(map(puts_in, later))
