"""What a chip count comes to later in the night, and when it cannot be right."""

from collections import Counter
from collections.abc import Mapping
from math import gcd

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.roster import Player
from clock.game.ledger.facts import ItemName, Sale
from clock.game.state import State


def chips_added(state: State, player: Player) -> int:
    """What add-ons and bonuses have put on top of the player's stack."""
    return chips_of(state, player.bought)


def chips_of(state: State, bought: Mapping[ItemName, int]) -> int:
    return sum(bought.get(item, 0) * state.items[item].chips for item in ("addon", "bonus"))


def has_rewritten_the_past(before: State, after: State) -> bool:
    """Whether more has happened than that the latest facts came or went."""
    old, new = before.ledger.facts, after.ledger.facts
    shared = min(len(old), len(new))
    return old[:shared] != new[:shared]


def bought_before(state: State, instants: dict[int, int]) -> dict[int, Counter[ItemName]]:
    """What each of these players had bought before an instant of their own."""
    bought = {player: Counter[ItemName]() for player in instants}
    for fact in state.ledger.facts:
        if isinstance(fact, Sale) and fact.at < instants.get(fact.player, 0):
            bought[fact.player][fact.item] += 1
    return bought


def doubt_about(state: State, chips: int, chips_in_play: int) -> Problem | None:
    if chips > chips_in_play:
        text = _("%(chips)s is more than all the %(total)s chips in play.")
        return Problem("count_too_high", text, chips=chips, total=chips_in_play)
    if chips % (step := _finest_step(state)):
        text = _("No stack comes to %(chips)s, since the chips go in steps of %(step)s.")
        return Problem("count_uneven", text, chips=chips, step=step)
    return None


def _finest_step(state: State) -> int:
    settings = state.settings
    given = settings.stack, settings.chips_per_rebuy, settings.addon_chips, settings.bonus_chips
    return gcd(settings.smallest_chip, *state.chip_values, *given)
