"""Giving a bust another moment, and so its player another place."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from clock.game.ledger.facts import Bust, Fact, Moment, is_play, people_in, puts_out
from clock.game.state import State


def moved_to(state: State, bust: Bust, gap: Moment) -> list[Bust]:
    """The busts that change so that this one, which is listed first, ranks as if at that gap.

    Nobody goes out before their own last purchase or hand. If that is later, so is the bust, and
    those that must rank above it follow. No sale moves, so each keeps the terms that it had.
    """
    between = [fact for fact in state.ledger.since(gap) if fact.moment < bust.moment]
    exits = {player.exit.id for player in state.roster if player.exit} if between else set()
    earliest = _last_part_of(bust.player, (fact for fact in between if fact.id not in exits))
    if earliest is None:
        return [replace(bust, moment=gap)]
    passed = (f for f in between if isinstance(f, Bust) and f.id in exits and f.moment < earliest)
    in_order = [[bust], *(list(tied) for _moment, tied in groupby(passed, attrgetter("moment")))]
    gap = state.ledger.just_after(earliest)
    return [replace(one, moment=(*gap, rank)) for rank, tied in enumerate(in_order) for one in tied]


def moved_to_its_report(state: State, bust: Bust, reported: Moment) -> list[Bust]:
    """Below all who were recorded as out since, but for those whom this player knocked out."""
    knockouts = filter(puts_out, state.ledger.since(reported))
    moment = _last_part_of(bust.player, knockouts) or reported
    return moved_to(state, bust, state.ledger.just_after(moment))


def _last_part_of(player: int, facts: Iterable[Fact]) -> Moment | None:
    """When the last of these was that needs the player to be in."""
    theirs = (fact.moment for fact in facts if is_play(fact) and player in people_in(fact))
    return max(theirs, default=None)
