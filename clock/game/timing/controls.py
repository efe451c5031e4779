"""The clock's controls."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from blindup.common.instants import SECOND_MS
from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.corrections.checks import too_few_have_come
from clock.game.events.timing import ClockSet, HandSet, Noted, Paused, Resumed
from clock.game.refusals import Objection
from clock.game.timing.hand_for_hand import hands_ended
from clock.game.timing.timer import LONGEST_ROW_MS, Position, start_of
from structure.planning.rows import row_of_level

DAY_SECONDS = 24 * 60 * 60


class Resume(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"resumed": _("Clock started")}

    type: Literal["resume"]

    def decide(self, turn: Turn) -> Resumed | HandSet | Noted:
        if turn.state.waits_for_hand(turn.now):
            turn.ask(Objection("hand_for_hand", _("Starting the clock ends hand for hand.")))
            return hands_ended(turn.state.position(turn.now), turn.now)
        if turn.state.started_at is None and len(turn.state.roster) < 2:
            raise too_few_have_come()
        is_running = turn.state.timer.is_running
        return Noted(at=turn.now) if is_running else Resumed(at=turn.now, keeps_stop=True)


class Pause(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"paused": _("Clock paused")}

    type: Literal["pause"]

    def decide(self, turn: Turn) -> Paused | Noted:
        return Paused(at=turn.now) if turn.state.timer.is_running else Noted(at=turn.now)


class Step(Command):
    """At either end of the rows there is nowhere to go, so the row starts again."""

    WORDS: ClassVar = {
        "next": _("Moved to the next level"),
        "previous": _("Moved to the previous level"),
    }

    type: Literal["next", "previous"]
    from_row: inputs.Index | None = None

    def decide(self, turn: Turn) -> ClockSet | Noted:
        state, now = turn.state, turn.now
        row = state.row_on_show(now)
        if self.from_row not in (None, row):
            return Noted(at=now)
        later = row + 1
        if state.has_stopped(now):  # The last hands have no break.
            later = row_of_level(state.rows, state.level(now) + 1) or row
        target = min(later, len(state.rows) - 1) if self.type == "next" else max(row - 1, 0)
        return ClockSet(at=now, cause=self.type, position=start_of(state.rows, target))


class Adjust(Command):
    WORDS: ClassVar = {"more_time": _("Time added"), "less_time": _("Time taken off")}

    type: Literal["adjust"]
    seconds: Annotated[int, Field(ge=-DAY_SECONDS, le=DAY_SECONDS)]

    def decide(self, turn: Turn) -> ClockSet:
        here = turn.state.position(turn.now)
        wanted = here.remaining_ms + self.seconds * SECOND_MS
        return ClockSet(
            at=turn.now,
            cause="less_time" if self.seconds < 0 else "more_time",
            position=Position(here.row, min(max(wanted, SECOND_MS), LONGEST_ROW_MS)),
        )
