"""Seating those who wait, and letting them go."""

from dataclasses import replace
from typing import ClassVar, Literal

from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.cash.charges import name_of_item, on_offer
from clock.game.command import Command, Turn
from clock.game.events.night import Recorded
from clock.game.floor.entry_terms import EntryTerms
from clock.game.floor.queue import has_no_seat, waiting_as
from clock.game.floor.roster import Arrival
from clock.game.refusals import Refusal
from clock.game.state import State


class SeatNext(EntryTerms):
    """They asked in time, so it does not matter that entries have closed since."""

    SENDER = "helper"
    WORDS: ClassVar = {
        "seat_next": _("Seated after waiting"),
        "queued": _("Waiting for a seat"),
    }

    type: Literal["seat_next"]
    player: inputs.Who | None = None

    def decide(self, turn: Turn) -> Recorded:
        state, arrival = turn.state, _find(turn.state, self.player)
        if has_no_seat(state):
            raise Refusal("no_seat", _("Every seat is taken."))
        on_sale = set(map(name_of_item, on_offer(state)))
        arrival = replace(arrival, take=tuple(name for name in arrival.take if name in on_sale))
        return self.admitting(turn, "seat_next", self.with_choices(state, arrival))


class LeaveQueue(Command):
    SENDER = "helper"
    WORDS: ClassVar = {"leave_queue": _("No longer waiting")}

    type: Literal["leave_queue"]
    player: inputs.Who

    def decide(self, turn: Turn) -> Recorded:
        arrival = _find(turn.state, self.player)
        event = Recorded(at=turn.now, cause="leave_queue", unqueued=(arrival.id,))
        return event.about(turn.state.person_of(arrival))


def _find(state: State, who: int | str | None) -> Arrival:
    if not state.waiting:
        raise Refusal("not_waiting", _("Nobody is waiting for a seat."))
    if arrival := state.waiting[0] if who is None else waiting_as(state, who):
        return arrival
    raise Refusal("not_waiting", _("That player is not waiting for a seat."))
