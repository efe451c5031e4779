from collections.abc import Sequence
from dataclasses import replace

from blindup.common.problems import gettext_noop as _
from clock.game import commands
from clock.game.cash import bounties
from clock.game.events import RosterChanged
from clock.game.floor.choosing import chosen_or_unnamed, find_several_in_play, label
from clock.game.floor.facts import Bust, last_bust
from clock.game.floor.roster import Exit, Player, still_in
from clock.game.refusals import Refusal
from clock.game.state import State


def eliminate(state: State, command: commands.Eliminate, now: int) -> RosterChanged:
    losers = find_several_in_play(state, command.players) or [_one_loser(state, command.player)]
    check_somebody_stays(state, len(losers))
    # The largest stack is listed first and finishes highest, so it goes out last.
    in_order, first, level = losers[::-1], state.next_fact_id(), state.level(now)
    bare, winners = bounties.collect(state, in_order, command.by, forced=command.force)
    out = [
        replace(loser, seat=None, exit=Exit(first + (0 if command.tie else rank), now, level))
        for rank, loser in enumerate(bare)
    ]
    if isinstance(command, commands.ReportedBust):
        order, turn = command.rank
        out = [replace(loser, exit=Exit(order, now, level, finer=(turn,))) for loser in out]
    return RosterChanged(
        at=now,
        cause="eliminate",
        players=(*out, *winners),
        facts=hand_lost(in_order, winners, first, now),
        wins=bounties.wins(state, winners, [loser.bounty for loser in losers]),
    ).about(*losers)


def hand_lost(
    losers: Sequence[Player], winners: Sequence[Player], first_id: int, at: int
) -> tuple[Bust, ...]:
    """The facts of one hand, from the losers as they were before it."""
    return tuple(
        Bust(
            kind="knockout",
            id=fact_id,
            player=loser.id,
            at=at,
            hand=first_id,
            by=tuple(winner.id for winner in winners),
            bounty=loser.bounty,
            seat=loser.seat,
        )
        for fact_id, loser in enumerate(losers, start=first_id)
    )


def check_somebody_stays(state: State, leaving: int = 1) -> None:
    if leaving >= len(still_in(state.roster)):
        raise Refusal("last_player", _("The last player cannot be knocked out."))


def check_not_disqualified(state: State, player: Player) -> None:
    if is_disqualified(state, player):
        raise Refusal("disqualified", _("%(name)s was disqualified."), name=label(player))


def is_disqualified(state: State, player: Player) -> bool:
    bust = last_bust(state.stories, player.id) if player.exit else None
    return bust is not None and bust.kind == "disqualified"


def _one_loser(state: State, who: int | str | None) -> Player:
    """Of unnamed entries the most used up goes, so that no cap is met sooner than it need be."""
    dealt = state.dealt
    return chosen_or_unnamed(
        state,
        who,
        lambda player: (dealt.get(player.id, 0), -player.addons, -player.rebuys, -player.bonuses),
    )
