"""What a chip count comes to later in the night, and when it cannot be right."""

from math import gcd

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game.floor.roster import Player
from clock.game.state import State


def chips_added(state: State, player: Player) -> int:
    """What add-ons and bonuses have put on top of the player's stack."""
    return player.addons * state.settings.addon_chips + player.bonuses * state.settings.bonus_chips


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
