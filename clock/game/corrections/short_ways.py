"""Short ways to a player's latest fact of a kind."""

from dataclasses import replace
from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.corrections.amending import Amend, striking
from clock.game.corrections.checks import checked
from clock.game.events.night import Recorded
from clock.game.events.timing import Noted
from clock.game.floor.choosing import find, label, still_playing
from clock.game.floor.knockouts import check_not_disqualified
from clock.game.floor.roster import Player
from clock.game.ledger.facts import Bust, Sale
from clock.game.ledger.recording import busts_keeping_out, was_out
from clock.game.refusals import Refusal
from clock.game.state import State


def possible_corrections(state: State, player: Player) -> set[str]:
    """The commands that a player's sheet may offer, beside those of each of their facts."""
    is_over = state.finished_at is not None
    applies = {
        "set_place": player.exit or is_over,
        "disqualify": not player.is_disqualified,
        "swap": player.seat and not is_over,
        "fix_seat": player.seat and not is_over,
        "remove": not (is_over or player.has_played),
    }
    return {name for name, it_does in applies.items() if it_does}


class Reinstate(Command):
    """Unlike `strike`, it means that they are still playing, so an ended game reopens."""

    AFTER_THE_END = True
    WORDS: ClassVar = {"reinstate": _("Knock-out taken back")}

    type: Literal["reinstate"]
    player: inputs.Who

    def decide(self, turn: Turn) -> Recorded:
        player = find(turn.state, self.player)
        if player.exit is None:
            raise still_playing(player)
        struck = tuple(bust.id for bust in busts_keeping_out(turn.state, player))
        event = Recorded(at=turn.now, cause="reinstate", struck=struck, reopens=True)
        return checked(turn, event).about(player)


class SetKnockout(Command):
    AFTER_THE_END = True
    WHEN_EMPTY: ClassVar = {"by": ()}

    type: Literal["set_knockout"]
    player: inputs.Who
    by: inputs.Few

    def decide(self, turn: Turn) -> Recorded | Noted:
        player = find(turn.state, self.player)
        check_not_disqualified(player)
        if player.last_bust is None:
            raise still_playing(player)
        amend = Amend.model_construct(id=self.id, fact=player.last_bust.id, by=self.by)
        return amend.decide(turn)


class TakeBack(Command):
    AFTER_THE_END = True

    type: Literal["take_back"]
    player: inputs.Who
    what: Literal["rebuy", "addon", "bonus"]

    def decide(self, turn: Turn) -> Recorded:
        state, player = turn.state, find(turn.state, self.player)
        theirs = [fact for fact in state.ledger.facts if fact.player == player.id]
        sales = [fact for fact in theirs if isinstance(fact, Sale) and fact.item == self.what]
        if not sales:
            raise Refusal("not_bought", _("%(name)s has none to take back."), name=label(player))
        event, moment = striking(turn, sales[-1]), sales[-1].moment
        # Without the rebuy that brought them back, they are out where they were.
        if self.what == "rebuy" and was_out(state, player, moment):
            since = (fact.id for fact in theirs if isinstance(fact, Bust) and fact.moment > moment)
            event = replace(event, struck=(*event.struck, *since))
        return checked(turn, event).about(player)
