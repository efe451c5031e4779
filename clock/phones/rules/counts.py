"""What a chip count comes to later in the night, and when it cannot be right."""

from collections import Counter
from math import gcd

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.roster import Player
from clock.game.ledger.facts import ItemName, Sale
from clock.game.state import State

_ON_TOP: tuple[ItemName, ...] = ("addon", "bonus")


def stacks_bought(player: Player) -> int:
    """After the first."""
    return player.rebuys + player.reentries


def chips_added(state: State, player: Player) -> int:
    """What add-ons, bonuses and charges have put on top of the player's stack."""
    extras = (player.bought.get(item, 0) * state.items[item].chips for item in _ON_TOP)
    charges = (one for one in state.settings.charges if not one.is_automatic)
    return sum(extras) + sum(player.charges.get(one.name, 0) * one.chips for one in charges)


def has_rewritten_the_past(before: State, after: State) -> bool:
    """Whether more has happened than that the latest facts came or went."""
    old, new = before.ledger.facts, after.ledger.facts
    shared = min(len(old), len(new))
    return old[:shared] != new[:shared]


def bought_before(state: State, instants: dict[int, int]) -> tuple[Counter[int], Counter[int]]:
    """The stacks and the chips on top that these players had bought, each before their instant."""
    stacks, chips = Counter[int](), Counter[int]()
    for fact in state.ledger.facts:
        if isinstance(fact, Sale) and fact.at < instants.get(fact.player, 0):
            stacks[fact.player] += fact.item in ("rebuy", "reentry")
            if fact.item in (*_ON_TOP, "charge"):
                chips[fact.player] += state.books.prices.sold_in(fact).chips
    return stacks, chips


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
    return gcd(
        settings.smallest_chip, *state.chip_values, *given, *(one.chips for one in settings.charges)
    )
