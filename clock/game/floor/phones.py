"""Whether players' phones may take part."""

from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game.command import Command, Turn
from clock.game.events.night import PhonesSet
from clock.game.events.timing import Noted
from clock.game.state import Phones


class SetPhones(Command):
    AFTER_THE_END = True
    WORDS: ClassVar = {
        "phones_off": _("Players’ phones switched off"),
        "phones_ask": _("Players’ phones switched on: they ask"),
        "phones_trust": _("Players’ phones switched on: they are trusted"),
    }

    type: Literal["set_phones"]
    phones: Phones

    def decide(self, turn: Turn) -> PhonesSet | Noted:
        is_new = self.phones != turn.state.phones
        return PhonesSet(at=turn.now, phones=self.phones) if is_new else Noted(at=turn.now)
