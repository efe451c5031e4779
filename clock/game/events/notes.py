"""What staff have written in the log."""

from dataclasses import dataclass
from typing import Annotated, Literal

from blindup.common import ranges
from clock.game.floor.names import PlayerName
from clock.game.state import State

LONGEST_NOTE = 500


@dataclass(frozen=True, slots=True, kw_only=True)
class NoteMade:
    """Undo passes over it, so that a ruling never stands between a host and a mistake."""

    type: Literal["note_made"] = "note_made"
    at: ranges.Instant
    # Whom it is about, as they were called at the time.
    name: PlayerName = ""
    text: Annotated[str, ranges.text(LONGEST_NOTE)]

    def apply(self, state: State) -> State:
        return state
