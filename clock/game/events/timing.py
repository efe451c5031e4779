"""What has happened to the clock and its levels."""

import json
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Annotated, Literal
from zlib import crc32

from blindup.common.ranges import Count, Instant, Serial, between
from clock.game.state import Hand, State
from clock.game.timing.timer import Position, Timer
from structure.planning.rows import Row, Structure
from structure.planning.settings import LONGEST_LEVEL


@dataclass(frozen=True, slots=True, kw_only=True)
class Resumed:
    type: Literal["resumed"] = "resumed"
    at: Instant
    # Up to 1.1.0, the stop followed the target to another day.
    keeps_stop: bool = False

    def apply(self, state: State) -> State:
        # What had reopened the game, or had ended hand for hand, was undone.
        if state.finished_at is not None or state.waits_for_hand(self.at):
            return state
        resumed = replace(
            state,
            timer=state.timer.resumed(self.at),
            started_at=state.started_at or self.at,
            # A pause has used up some of the night, so the blinds are looked at again.
            steered_level=0,
        )
        if self.keeps_stop:
            resumed = resumed.with_stop(state.stop(self.at), self.at)
        # A game that is taken up on another day keeps the target that it had while it stood.
        end = state.target(self.at)
        return resumed if resumed.target(self.at) == end else replace(resumed, end_time=end)


@dataclass(frozen=True, slots=True, kw_only=True)
class Paused:
    type: Literal["paused"] = "paused"
    at: Instant

    def apply(self, state: State) -> State:
        return state.with_timer(Timer(state.position(self.at)), self.at)


@dataclass(frozen=True, slots=True, kw_only=True)
class ClockSet:
    type: Literal["clock_set"] = "clock_set"
    at: Instant
    cause: Literal["next", "previous", "more_time", "less_time"]
    position: Position

    def apply(self, state: State) -> State:
        return state.with_timer(state.timer.set_to(self.position, self.at), self.at)


@dataclass(frozen=True, slots=True, kw_only=True)
class HandSet:
    """Hand for hand has begun, gone on to its next hand, or ended, which starts the clock."""

    type: Literal["hand_set"] = "hand_set"
    at: Instant
    cause: Literal["hands_begun", "next_hand", "hands_ended"]
    position: Position
    hand: Hand | None

    def apply(self, state: State) -> State:
        mark = self.hand.mark if self.hand else state.ledger.last_fact_id + 1
        played = ((state.hand.mark, mark),) if state.hand else ()
        state = replace(
            state.with_timer(Timer(self.position), self.at),
            hand=self.hand,
            hands_played=(*state.hands_played, *played),
            ledger=state.ledger.but(last_fact_id=mark),
        )
        return Resumed(at=self.at, keeps_stop=True).apply(state)


@dataclass(frozen=True, slots=True, kw_only=True)
class ClockStepped:
    """The machine's clock was set from `was` to `at`. The game moves with it, and so stays put.

    The stop does not: it is a time of day, and the clock has only now got that right.
    """

    type: Literal["clock_stepped"] = "clock_stepped"
    at: Instant
    was: Instant

    def apply(self, state: State) -> State:
        def moved(instant: int | None) -> int | None:
            return instant and instant + self.at - self.was

        return replace(
            state,
            timer=replace(state.timer, running_since=moved(state.timer.running_since)),
            started_at=moved(state.started_at),
            finished_at=moved(state.finished_at),
            end_time=moved(state.end_time),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Replanned:
    type: Literal["replanned"] = "replanned"
    at: Instant
    cause: Literal["jump", "replan", "set_rows"]
    position: Position
    structure: Structure
    own_rows: bool
    end_time: Instant | None
    level_minutes: Annotated[int, between(1, LONGEST_LEVEL)]
    stop_at: Instant | None = None
    has_planned_blinds: bool = False

    def apply(self, state: State) -> State:
        state = state.with_timer(state.timer.set_to(self.position, self.at), self.at)
        # Levels that the host has replaced have yet to be reached.
        pairs = zip(state.rows[: state.furthest_row + 1], self.structure.rows, strict=False)
        same = takewhile(lambda pair: blinds_of(pair[0]) == blinds_of(pair[1]), pairs)
        return replace(
            state,
            stop_at=self.stop_at,
            structure=self.structure,
            own_rows=self.own_rows,
            has_planned_blinds=self.has_planned_blinds,
            furthest_row=max(len(list(same)) - 1, 0),
            end_time=self.end_time,
            settings=replace(state.settings, level_minutes=self.level_minutes),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class EndingSet:
    type: Literal["ending_set"] = "ending_set"
    at: Instant
    keep_time: bool
    hard_stop: bool
    stop_at: Instant | None = None

    def apply(self, state: State) -> State:
        settings = replace(state.settings, keep_time=self.keep_time, hard_stop=self.hard_stop)
        return replace(state.with_stop(self.stop_at, self.at), settings=settings)


@dataclass(frozen=True, slots=True, kw_only=True)
class Steered:
    """The coming blinds were looked at as a level began, and changed if there is a `structure`.

    Undo passes over it. So it names the rows that it started from, as `basis`, and changes
    nothing once the host has taken those back.
    """

    type: Literal["steered"] = "steered"
    at: Instant
    level: Count
    basis: Annotated[int, between(0, 2**32)]
    structure: Structure | None = None
    is_faster: bool = False

    def apply(self, state: State) -> State:
        state = replace(state, steered_level=self.level)
        if self.structure and state.settings.keep_time and self.basis == rows_key(state.structure):
            return replace(state, structure=self.structure)
        return state


def blinds_of(row: Row) -> tuple[object, ...]:
    return (row.small, row.big, row.ante, row.ante and row.ante_kind) if row.kind == "level" else ()


def rows_key(structure: Structure) -> int:
    """A checksum. Games store it, so what goes into it is for keeps."""
    rows = [
        [row.minutes, row.note, *((row.small, row.big, row.ante) if row.kind == "level" else ())]
        for row in structure.rows
    ]
    return crc32(json.dumps([rows, structure.last_rebuy_level, structure.addon_level]).encode())


@dataclass(frozen=True, slots=True, kw_only=True)
class Noted:
    """An undo, or a command with no effect, kept so that its id is never applied later."""

    type: Literal["noted"] = "noted"
    at: Instant
    cause: Literal["undo", "no_change"] = "no_change"
    # Where the clock stays when the end of a game is taken back.
    paused_at: Instant | None = None
    # Taking back a move of the clock does not take back the levels that were played after it.
    furthest_row: Count = 0
    # Nor are the ids of undone facts given again: a page that is still open may name one.
    last_fact_id: Serial = 0

    def apply(self, state: State) -> State:
        if self.last_fact_id > state.ledger.last_fact_id:
            state = replace(state, ledger=state.ledger.but(last_fact_id=self.last_fact_id))
        if self.furthest_row > state.furthest_row:
            state = replace(state, furthest_row=self.furthest_row)
        return state if self.paused_at is None else Paused(at=self.paused_at).apply(state)
