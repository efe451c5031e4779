"""From a command to the event that it causes, or to a refusal."""

from dataclasses import replace
from typing import assert_never

from blindup.common.problems import gettext_noop as _
from clock.game import commands as c
from clock.game.cash import money, payments, purchases
from clock.game.cash.counters import count, pool_steps
from clock.game.cash.standings import awards, sharers, sharers_lead
from clock.game.events import Event, MovesMoney, Noted, PhonesSet, Replanned
from clock.game.floor import balancing, corrections, entries, finishing, knockouts, seating
from clock.game.floor.seating import Chance
from clock.game.prize_rights import moves_a_prize
from clock.game.refusals import Objection, Refusal, as_one, game_over, object_unless
from clock.game.rights import PRIZES, Actor, NeedsHost, may
from clock.game.state import State
from clock.game.timing import controls, editing, ending, replanning

# Paperwork goes on after the last hand.
AFTER_THE_END = (
    c.Finish
    | c.MarkPaid
    | c.Pay
    | c.Settle
    | c.Rename
    | c.AddNames
    | c.Swap
    | c.Correction
    | c.SetPhones
)
_TAKES_CHIPS_AWAY = c.Disqualify | c.TakeBack | c.Remove | c.Correct


def decide(state: State, command: c.Decidable, now: int, chance: Chance) -> Event:
    if state.finished_at is not None and not isinstance(command, AFTER_THE_END):
        raise game_over()
    if sharers(state):
        event = _under_a_deal(state, command, now, chance)
    else:
        event = _event(state, command, now, chance)
    if isinstance(command, _TAKES_CHIPS_AWAY):
        after = count(event.apply(state))
        if after.chips_in_play < after.players_left:
            raise Refusal("no_chips_left", _("That would leave no chips in play.")).about("chips")
    return event


def decide_for(actor: Actor, state: State, command: c.Decidable, now: int, chance: Chance) -> Event:
    """As `decide`, but raises `NeedsHost`, and does so before asking what only the host may."""
    if may(actor, PRIZES):
        return decide(state, command, now, chance)
    objection = None
    try:
        event = decide(state, command, now, chance)
    except Objection as raised:
        objection = raised
        event = decide(state, command.model_copy(update={"force": True}), now, chance)
    if moves_a_prize(state, event.apply(state)):
        raise NeedsHost(PRIZES)
    object_unless(command.force, objection)
    return event


def check_undo(state: State, action: Event, command: c.Undo, now: int) -> None:
    if isinstance(action, Replanned) and state.position(now).row > action.position.row:
        text = _("The clock has moved on under the new plan, so undoing it may change the blinds.")
        object_unless(command.force, Objection("plan_in_use", text))


def _under_a_deal(state: State, command: c.Decidable, now: int, chance: Chance) -> Event:
    """Whatever upsets the deal asks first, and then cancels it."""
    objection = None
    try:
        event = _event(state, command, now, chance)
    except Objection as raised:
        # Overruling this would cancel the deal too, so the question must say so.
        objection = raised
        event = _event(state, command.model_copy(update={"force": True}), now, chance)
    if isinstance(event, MovesMoney) and _upsets_deal(state, event.apply(state)):
        text = _("That changes the prizes, so it cancels the recorded deal.")
        objection = as_one(objection, Objection("deal_recorded", text))
        event = replace(event, cancels_deal=True)
    object_unless(command.force, objection)
    return event


def _upsets_deal(before: State, after: State) -> bool:
    old, new = (awards(state, pool_steps(state).pool).prizes for state in (before, after))
    # Without a recorded deal, an ICM split at the end is simply worked out again.
    return (before.deal is not None and old != new) or not sharers_lead(after)


def _event(state: State, command: c.Decidable, now: int, chance: Chance) -> Event:
    if isinstance(command, c.ClockCommand):
        return _clock(state, command, now)
    if isinstance(command, c.PlayerCommand):
        return _players(state, command, now, chance)
    if isinstance(command, c.MoneyCommand):
        return _money(state, command, now)
    if isinstance(command, c.Correction):
        return _correction(state, command, now, chance)
    if isinstance(command, c.SetPhones):
        is_new = command.phones != state.phones
        return PhonesSet(at=now, phones=command.phones) if is_new else Noted(at=now)
    return _seats(state, command, now, chance)


def _clock(state: State, command: c.ClockCommand, now: int) -> Event:
    match command:
        case c.Resume():
            return controls.resume(state, now)
        case c.Pause():
            return controls.pause(state, now)
        case c.Step():
            return controls.step(state, command, now)
        case c.Adjust():
            return controls.adjust(state, command, now)
        case c.Jump():
            return replanning.jump(state, command, now)
        case c.Replan():
            return replanning.replan(state, command, now)
        case c.SetRows():
            return editing.set_rows(state, command, now)
        case c.SetEnding() | c.Steer() | c.Finish():
            return _ending(state, command, now)
    assert_never(command)


def _ending(state: State, command: c.SetEnding | c.Steer | c.Finish, now: int) -> Event:
    match command:
        case c.SetEnding():
            return ending.set_ending(state, command, now)
        case c.Steer():
            return ending.steer(state, now)
        case c.Finish():
            return finishing.finish(state, command, now)
    assert_never(command)


def _players(state: State, command: c.PlayerCommand, now: int, chance: Chance) -> Event:
    match command:
        case c.Eliminate():
            return knockouts.eliminate(state, command, now)
        case c.Rebuy():
            return purchases.rebuy(state, command, now, chance)
        case c.AddOn():
            return purchases.addon(state, command, now)
        case c.Bonus():
            return purchases.bonus(state, command, now)
        case c.Enter():
            return entries.enter(state, command, now, chance)
        case c.Correct():
            return entries.correct(state, command, now, chance)
        case c.AddNames():
            return entries.add_names(state, command, now, chance)
        case c.Rename():
            return entries.rename(state, command, now)
        case c.Remove():
            return entries.remove(state, command, now)
    assert_never(command)


def _money(state: State, command: c.MoneyCommand, now: int) -> Event:
    match command:
        case c.SetPrices():
            return money.set_prices(state, command, now)
        case c.SetTerms():
            return money.set_terms(state, command, now)
        case c.SetPrizes():
            return money.set_prizes(state, command, now)
        case c.RecordDeal():
            return money.record_deal(state, command, now)
        case c.MarkPaid():
            return payments.mark_paid(state, command, now)
        case c.Pay():
            return payments.pay(state, command, now)
        case c.Settle():
            return payments.settle(state, command, now)
    assert_never(command)


def _correction(state: State, command: c.Correction, now: int, chance: Chance) -> Event:
    match command:
        case c.Reinstate():
            return corrections.reinstate(state, command, now, chance)
        case c.SetPlace():
            return corrections.set_place(state, command, now, chance)
        case c.SetKnockout():
            return corrections.set_knockout(state, command, now)
        case c.TakeBack():
            return corrections.take_back(state, command, now)
        case c.Disqualify():
            return corrections.disqualify(state, command, now, chance)
    assert_never(command)


def _seats(state: State, command: c.SeatCommand, now: int, chance: Chance) -> Event:
    match command:
        case c.DrawSeats():
            return seating.draw_seats(state, command, now, chance)
        case c.Move():
            return balancing.move(state, command, now)
        case c.Swap():
            return balancing.swap(state, command, now)
        case c.BreakTable():
            return balancing.break_table(state, now, chance)
        case c.PutOff():
            return balancing.put_off(state, now)
    assert_never(command)
