"""Entering again, and the terms on which one person has entered."""

from dataclasses import replace
from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.purchases import at_the_limit
from clock.game.command import Command, Turn
from clock.game.corrections.checks import checked
from clock.game.events.night import Recorded
from clock.game.events.timing import Noted
from clock.game.floor.choosing import find, latest_out, still_playing
from clock.game.floor.entry_terms import EntryTerms
from clock.game.floor.knockouts import check_not_disqualified
from clock.game.floor.roster import Arrival
from clock.game.ledger.facts import ENTRIES, Sale
from clock.game.ledger.recording import Recording, was_out
from clock.game.refusals import Objection
from clock.game.state import State
from clock.game.timing import windows


class Reenter(EntryTerms, Recording):
    SENDER = "helper"
    WORDS: ClassVar = {"reenter": _("Re-entry recorded")}

    type: Literal["reenter"]
    player: inputs.Who | None = None

    @property
    def right(self) -> str:
        return "amend" if self.before is not None else super().right

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        player = latest_out(state) if self.player is None else find(state, self.player)
        stamp = next(self.stamps_for(turn, player))
        if self.before is None:
            check_not_disqualified(player)
            if player.is_in:
                raise still_playing(player)
            turn.ask(windows.too_late_to_enter(state, turn.now))
        elif not was_out(state, player, stamp["moment"]):
            raise still_playing(player)
        if state.settings.reentries:
            turn.ask(at_the_limit(state, "reentry", player))
        else:
            turn.ask(Objection("no_reentries", _("This game has no re-entries.")))
        arrival = Arrival(id=player.id, item="reentry")
        if self.before is None:
            event = self.arriving(turn, arrival, stamp)
        else:
            event = Recorded(at=turn.now, cause="reenter")
            event = self.selling(turn, event, self.with_choices(state, arrival), stamp)
        return (checked(turn, event) if self.is_backdated else event).about(player)


class SetEntry(Command):
    """The price and the chips are those of their latest entry."""

    SENDER = "cashier"
    AFTER_THE_END = True
    WORDS: ClassVar = {"entry_set": _("Entry changed")}

    type: Literal["set_entry"]
    player: inputs.Who
    price: inputs.Money | None = None
    chips: inputs.BoughtChips | None = None
    guest: bool | None = None

    def decide(self, turn: Turn) -> Recorded | Noted:
        state, player = turn.state, find(turn.state, self.player)
        was = sale = latest_entries(state)[player.id]
        # What is usual goes on following the terms.
        usual = state.items[sale.item]
        if self.price is not None:
            sale = replace(sale, price=None if self.price == usual.price else self.price)
        if self.chips is not None:
            sale = replace(sale, chips=None if self.chips == usual.chips else self.chips)
        is_guest = player.person.is_guest if self.guest is None else self.guest
        person = replace(player.person, is_guest=is_guest)
        if (sale, person) == (was, player.person):
            return Noted(at=turn.now)
        event = Recorded(
            at=turn.now, cause="entry_set", people=(person,), facts=(sale,), former=(was,)
        )
        return checked(turn, event).about(player)


def latest_entries(state: State) -> dict[int, Sale]:
    """By player."""
    sales = (fact for fact in state.ledger.facts if isinstance(fact, Sale))
    return {sale.player: sale for sale in sales if sale.item in ENTRIES}
