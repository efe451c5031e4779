"""From a command to the event that it causes, by the rules that hold for every command."""

from dataclasses import replace

from blindup.common.problems import gettext_noop as _
from clock.game.cash.counters import pool_steps
from clock.game.cash.expenses import overdrawn
from clock.game.cash.standings import awards, sharers, sharers_lead
from clock.game.command import Chance, Command, Turn
from clock.game.events import Event, MovesMoney
from clock.game.events.night import Recorded
from clock.game.floor.queue import overfull, paid_for_nothing, without_those_served
from clock.game.prize_rights import moves_a_prize
from clock.game.refusals import Objection, game_over, object_unless
from clock.game.rights import CASH, PRIZES, STAFF, Actor, NeedsHost, may, require
from clock.game.state import State


def consider(
    state: State, command: Command, now: int, chance: Chance
) -> tuple[Event, Objection | None]:
    """What would come of it, and what its sender must overrule first. Raises `Refusal`."""
    if state.finished_at is not None and not command.works_after_the_end:
        raise game_over()
    turn = Turn(state, now, chance)
    event = command.decide(turn)
    if isinstance(event, MovesMoney) and sharers(state) and _upsets_deal(state, event.apply(state)):
        text = _("That changes the prizes, so it cancels the recorded deal.")
        turn.ask(Objection("deal_recorded", text))
        event = replace(event, cancels_deal=True)
    if state.waiting and isinstance(event, Recorded):
        event = without_those_served(state, event)
    turn.ask(paid_for_nothing(state, event))
    if isinstance(event, MovesMoney) and (state.settings.tables or event.type == "terms_set"):
        turn.ask(overfull(state, event.apply(state)))
    if state.books.side_facts and (refusal := overdrawn(event.apply(state))):
        raise refusal
    return event, turn.objection


def decide(state: State, command: Command, now: int, chance: Chance, actor: Actor) -> Event:
    """Raises `NeedsHost` too, and does so before asking what only the host may answer."""
    event, objection = consider(state, command, now, chance)
    if not may(actor, PRIZES) and moves_a_prize(state, event.apply(state)):
        raise NeedsHost(PRIZES)
    if may(actor, STAFF) and paid_for_nothing(state, event):
        require(actor, CASH)
    object_unless(command.force, objection)
    return event


def _upsets_deal(before: State, after: State) -> bool:
    old, new = (awards(state, pool_steps(state).pool).prizes for state in (before, after))
    # Without a recorded deal, an ICM split at the end is simply worked out again.
    return (before.deal is not None and old != new) or not sharers_lead(after)
