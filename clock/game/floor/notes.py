"""A ruling or a penalty, for the log. It is no part of the state, so no screen can show it."""

from typing import Annotated, ClassVar, Literal

from pydantic import AfterValidator

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Command, Turn
from clock.game.events.notes import LONGEST_NOTE, NoteMade
from clock.game.floor.choosing import find, label
from clock.game.floor.names import one_line


def _cleaned(typed: str) -> str:
    if len(typed) > LONGEST_NOTE or len(text := one_line(typed)) > LONGEST_NOTE:
        raise Problem("too_long", _("Enter at most %(most)s characters."), most=LONGEST_NOTE)
    if not text:
        raise Problem("no_text", _("Write the note first."))
    return text


class MakeNote(Command):
    SENDER = "helper"
    AFTER_THE_END = True
    WORDS: ClassVar = {"note_made": _("Note for staff")}
    WHEN_EMPTY: ClassVar = {"text": ""}

    type: Literal["note"]
    player: inputs.Who | None = None
    text: Annotated[str, AfterValidator(_cleaned)]

    def decide(self, turn: Turn) -> NoteMade:
        name = "" if self.player is None else label(find(turn.state, self.player))
        return NoteMade(at=turn.now, name=name, text=self.text)
