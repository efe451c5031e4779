"""Giving a bust another moment, and so its player another place."""

from dataclasses import replace
from itertools import groupby
from operator import attrgetter

from clock.game.floor.choosing import find
from clock.game.ledger.facts import Bust, Moment
from clock.game.ledger.recording import after_their_play
from clock.game.state import State


def moved_to(state: State, bust: Bust, gap: Moment) -> list[Bust]:
    """The busts that change so that this one ranks as if it stood at that free moment.

    Nobody goes out before their own last purchase or hand. If that is later, so is the bust, and
    those that must rank above it follow. No sale moves, so each keeps the terms that it had.
    """
    between = [fact for fact in state.ledger.since(gap) if fact.moment < bust.moment]
    exits = {player.exit.id for player in state.roster if player.exit} if between else set()
    others = (fact for fact in between if fact.id not in exits)
    earliest = after_their_play(others, [find(state, bust.player)], gap)
    if earliest == gap:
        return [replace(bust, moment=gap)]
    passed = (f for f in between if isinstance(f, Bust) and f.id in exits and f.moment < earliest)
    in_order = [[bust], *(list(tied) for _moment, tied in groupby(passed, attrgetter("moment")))]
    gap = state.ledger.just_after(earliest)
    return [replace(one, moment=(*gap, rank)) for rank, tied in enumerate(in_order) for one in tied]
