"""What upsets a deal or moves a prize is the host's to do, whichever command does it."""

from clock.game.cash.counters import pool_steps
from clock.game.cash.standings import Standing, places_paid, sharers, standings
from clock.game.floor.roster import still_in
from clock.game.state import State


def moves_a_prize(before: State, after: State) -> bool:
    """Whether a deal changes, or something that has been won shrinks or passes to another name.

    Winning a prize by going out moves none, and nor does a purchase that makes one larger.
    """
    if (before.deal, before.final_count) != (after.deal, after.final_count):
        return True
    if before.roster is after.roster:
        return False
    assured, now = _assured(before), {one.player.id: one for one in _standings(after)}
    return any(
        _has_lost(was, now.get(was.player.id))
        for was in _standings(before)
        if was.prize or was.bounties or was.item or was.tied_for or was.player.id in assured
    )


def _standings(state: State) -> list[Standing]:
    return standings(state, pool_steps(state).pool)


def _assured(state: State) -> set[int]:
    """Those still in who are sure of a prize, although its size is open."""
    left = {player.id for player in still_in(state.roster)}
    is_in_the_money = len(left) < len(state.roster) and len(left) <= places_paid(state)
    return sharers(state) | (left if is_in_the_money else set())


def _has_lost(was: Standing, now: Standing | None) -> bool:
    if now is None or now.player.name != was.player.name:
        return True
    has_lost_a_thing = was.item not in ("", now.item) or was.tied_for not in ((), now.tied_for)
    return has_lost_a_thing or now.prize < was.prize
