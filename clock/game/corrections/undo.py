"""Taking back the latest action. That needs the log, so `storage/undoing.py` carries it out."""

from typing import ClassVar, Literal

from blindup.common.instants import MINUTE_MS
from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Key
from clock.game.events import Event
from clock.game.events.night import Finished
from clock.game.events.timing import ClockSet, EndingSet, HandSet, Noted, Replanned
from clock.game.refusals import Objection
from clock.game.state import State

# An end that is taken back this soon was a slip of the finger, and play never stopped.
SLIP_MS = MINUTE_MS


class Undo(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"undo": _("Action undone")}

    type: Literal["undo"]
    version: inputs.Index | None = None
    # A command that waits to be sent has an id, and no version yet.
    command_id: Key | None = None


def undoing(state: State, action: Event, now: int, *, is_loaded: bool = False) -> Noted:
    """The event that takes this action back. A clock that it had stopped stays paused."""
    began_hands = isinstance(action, HandSet) and action.cause == "hands_begun"
    stopped_clock = isinstance(action, Finished) or (began_hands and not state.timer.is_running)
    has_stood = stopped_clock and (is_loaded or now - action.at > SLIP_MS)
    has_moved = isinstance(action, ClockSet | HandSet) and state.started_at is not None
    return Noted(
        at=now,
        cause="undo",
        paused_at=action.at if has_stood else None,
        furthest_row=state.reached_row(now) if has_moved else 0,
        last_fact_id=state.ledger.last_fact_id,
    )


def objection_to_undo(before: State, after: State, action: Event, now: int) -> Objection | None:
    if isinstance(action, HandSet) and after.hand and now - action.at > SLIP_MS:
        text = _("The clock has run since then, and undoing that puts it back.")
        return None if before.position(now) == action.position else Objection("clock_ran", text)
    reached = before.reached_row(now) + 1
    is_plan_in_use = (
        isinstance(action, Replanned) and before.position(now).row > action.position.row
    )
    # Taking back the wish to steer takes back all that it did, to levels in play too.
    was_steered = isinstance(action, EndingSet) and before.rows[:reached] != after.rows[:reached]
    text = _("The clock has moved on under the new plan, so undoing it may change the blinds.")
    return Objection("plan_in_use", text) if is_plan_in_use or was_steered else None
