"""Giving a player another place, and disqualifying one."""

from dataclasses import replace
from itertools import groupby
from typing import Annotated, ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.standings import places
from clock.game.command import Command, Turn
from clock.game.corrections.checks import changes_between, checked
from clock.game.corrections.moving import moved_to
from clock.game.events.night import Recorded, Stakes
from clock.game.events.timing import Noted
from clock.game.floor.choosing import find, still_playing
from clock.game.floor.knockouts import check_not_disqualified, hand_lost
from clock.game.floor.roster import Player, still_in
from clock.game.ledger.facts import Bust
from clock.game.ledger.recording import busts_keeping_out, stamps
from clock.game.refusals import Refusal
from clock.game.state import State
from structure.planning.settings import MOST_PLAYERS

_Ties = list[list[Player]]


class SetPlace(Command):
    """The host has seen who finished where, so a knock-out that no longer fits is no objection."""

    AFTER_THE_END = True
    WORDS: ClassVar = {"set_place": _("Place corrected")}

    type: Literal["set_place"]
    player: inputs.Who
    place: Annotated[int, inputs.whole(1, MOST_PLAYERS)]

    def decide(self, turn: Turn) -> Recorded | Noted:
        state, player = turn.state, find(turn.state, self.player)
        after = _placed(state, player, self.place)
        if places(after) == places(state):
            return Noted(at=turn.now)
        event = changes_between(state.ledger, after.ledger, "set_place", turn.now)
        event = replace(event, place=self.place, former_place=places(state)[player.id])
        return checked(turn, event, asks=False).about(player)


class Disqualify(Command):
    """A player who is out already keeps their place. A winner hands theirs to the runner-up."""

    AFTER_THE_END = True
    WORDS: ClassVar = {"disqualify": _("Player disqualified")}

    type: Literal["disqualify"]
    player: inputs.Who
    chips: inputs.CountedChips

    def decide(self, turn: Turn) -> Recorded:
        state = after = turn.state
        player = find(state, self.player)
        check_not_disqualified(player)
        if state.finished_at is not None and still_in(state.roster) == [player]:
            # Behind the runners-up, who may have tied.
            after = _placed(state, player, 1 + list(places(state).values()).count(2))
        if (bust := find(after, player.id).exit) is None:
            [bust] = hand_lost(
                [player], (), stamps(state, state.finished_at or turn.now), tie=False
            )
        if player.exit:
            bust = replace(bust, was_out_to=bust.by)
        bust = replace(bust, outcome="disqualified", by=(), chips_removed=self.chips)
        event = changes_between(
            state.ledger, after.ledger.with_facts([bust]), "disqualify", turn.now
        )
        if state.final_count:
            event = replace(event, stakes=Stakes(state.deal, state.count_without(player.id)))
        return checked(turn, event, asks=False).about(player)


def _placed(state: State, player: Player, place: int) -> State:
    """Those between shift by one. After the end, a new winner takes the old one's part."""
    above, below = _either_side(state, player, place)
    are_out = all(tied[0].exit for tied in ([player], *below))
    if state.finished_at is not None and not (are_out and above):
        state = _with_winners(state, [*above, [player], *below], state.finished_at)
    if (bust := find(state, player.id).exit) is None:
        return state
    lower, higher = (
        find(state, one[0].id).exit if one else None for one in (_at(below, 0), _at(above, -1))
    )
    if lower and lower.moment >= bust.moment:
        gap = state.ledger.just_after(lower.moment)
    elif higher and higher.moment <= bust.moment:
        gap = state.ledger.just_before(higher.moment)
    else:
        return state
    return replace(state, ledger=state.ledger.with_facts(moved_to(state, bust, gap)))


def _at(ties: _Ties, index: int) -> list[Player]:
    return ties[index] if ties else []


def _either_side(state: State, player: Player, place: int) -> tuple[_Ties, _Ties]:
    """The others who have a place, best first and in their ties, above and below this one."""
    place_of = places(state)
    if player.id not in place_of:
        raise still_playing(player)
    first = len(state.roster) - len(place_of) + 1
    if not first <= place <= len(state.roster):
        text = _("Enter a number from %(least)s to %(most)s.")
        raise Refusal("no_such_place", text, least=first, most=len(state.roster)).about("place")
    others = [one for one in state.roster if one.id in place_of and one.id != player.id]
    others.sort(key=lambda one: place_of[one.id])
    above, below = others[: place - first], others[place - first :]
    if above and below and place_of[above[-1].id] == place_of[below[0].id]:
        text = _("Place %(place)s is in the middle of a tie. Move one of those players first.")
        raise Refusal("place_tied", text, place=place).about("place")

    def in_ties(players: list[Player]) -> _Ties:
        return [list(tied) for _place, tied in groupby(players, lambda one: place_of[one.id])]

    return in_ties(above), in_ties(below)


def _with_winners(state: State, order: _Ties, end: int) -> State:
    """Only the first of these is still in. Whoever else was went out at the end, in this order."""
    winners, runners_up = order[0], order[1] if len(order) > 1 else []
    # With two players changing places at the top, the last hand was recorded the wrong way round.
    last_hand = winners[0].exit
    was_heads_up = len(winners) == 1 and runners_up == still_in(state.roster)
    by = (winners[0].id,) if was_heads_up and last_hand and last_hand.by else ()
    stamped, busts = stamps(state, end), list[Bust]()
    for tied in reversed(order[1:]):
        if tied[0].exit is None:
            busts += hand_lost(tied, by, stamped, tie=True)
    struck = [bust.id for one in winners if one.exit for bust in busts_keeping_out(state, one)]
    return replace(state, ledger=state.ledger.with_facts(busts, struck))
