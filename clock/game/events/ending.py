"""How a game has ended."""

from dataclasses import dataclass, replace
from typing import Literal

from blindup.common.ranges import Instant
from clock.game.state import FinalCount, State
from clock.game.timing.timer import Timer


@dataclass(frozen=True, slots=True, kw_only=True)
class Finished:
    type: Literal["finished"] = "finished"
    at: Instant
    final_count: FinalCount | None = None

    def apply(self, state: State) -> State:
        timer = Timer(state.position(self.at))
        return replace(state, timer=timer, finished_at=self.at, final_count=self.final_count)
