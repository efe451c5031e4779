"""What has happened in a game. Events are stored, so their names and fields are for keeps.

An event holds its outcome (the levels planned, the seats drawn, the facts changed), so an old game
replays the same under newer rules. That is safe beside undo because only the latest action can be
cancelled. Pause and resume can come after that action, so they hold nothing but their time.
"""

from collections.abc import Iterable

from clock.game.events import night, notes, timing
from clock.game.state import State

MovesMoney = night.Recorded | night.TermsSet
"""The events that can upset a deal, and so can cancel it."""

Action = (
    MovesMoney
    | night.DealAgreed
    | night.PhonesSet
    | night.Finished
    | timing.ClockSet
    | timing.HandSet
    | timing.Replanned
    | timing.EndingSet
)
"""The events that can be undone."""

Event = (
    Action
    | timing.Resumed
    | timing.Paused
    | timing.Steered
    | timing.ClockStepped
    | timing.Noted
    | notes.NoteMade
)


def fold(state: State, events: Iterable[Event]) -> State:
    for event in events:
        state = event.apply(state)
    return state
