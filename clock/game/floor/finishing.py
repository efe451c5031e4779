"""Ending a game, with or without a count of the stacks."""

from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.counters import count
from clock.game.command import Command, Turn
from clock.game.corrections.checks import too_few_have_come
from clock.game.events.night import Finished
from clock.game.events.timing import Noted
from clock.game.floor.choosing import find_several_in_play
from clock.game.refusals import Objection, Refusal, game_over
from clock.game.state import FinalCount, Split, Stack
from payouts.rules.deals import MOST_DEAL_PLAYERS
from structure.planning.settings import MOST_PLAYERS


class CountedStack(BaseModel):
    model_config = ConfigDict(frozen=True)

    player: inputs.Who
    chips: inputs.CountedChips


class Finish(Command):
    AFTER_THE_END = True
    WORDS: ClassVar = {"finished": _("Game ended")}

    type: Literal["finish"]
    stacks: Annotated[tuple[CountedStack, ...], inputs.listed(MOST_PLAYERS)] = ()
    split: Split = "places"

    def decide(self, turn: Turn) -> Finished | Noted:
        if len(turn.state.roster) < 2:
            raise too_few_have_come()
        has_count = bool(self.stacks) or self.split == "icm"
        if turn.state.finished_at is None:
            return Finished(at=turn.now, final_count=_count(turn, self) if has_count else None)
        if has_count:
            raise game_over()
        return Noted(at=turn.now)


def _count(turn: Turn, command: Finish) -> FinalCount:
    state, counters = turn.state, count(turn.state)
    players = find_several_in_play(state, [stack.player for stack in command.stacks])
    total = sum(stack.chips for stack in command.stacks)
    if len(players) != counters.players_left or not total:
        text = _("A count needs one stack for each player left, and that is %(count)s.")
        raise Refusal("count_players", text, count=counters.players_left).about("stacks")
    if command.split == "icm" and len(players) > MOST_DEAL_PLAYERS:
        text = _("A deal takes at most %(most)s players.")
        raise Refusal("too_many_players", text, most=MOST_DEAL_PLAYERS).about("split")
    if total != counters.chips_in_play:
        # Colour-ups and miscounts make a real total drift, so the host may go on.
        text = _("The stacks add up to %(total)s, but %(chips)s chips are in play.")
        turn.ask(Objection("count_total", text, total=total, chips=counters.chips_in_play))
    pairs = zip(players, command.stacks, strict=True)
    return FinalCount(tuple(Stack(player.id, one.chips) for player, one in pairs), command.split)
