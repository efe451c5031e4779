"""The queue for a seat in a full room."""

from dataclasses import replace

from blindup.common.problems import gettext_noop as _
from clock.game.command import Turn
from clock.game.events import Event
from clock.game.events.night import Recorded
from clock.game.floor.choosing import label
from clock.game.floor.names import same_name_key
from clock.game.floor.roster import Arrival, with_id
from clock.game.refusals import Objection, Refusal
from clock.game.state import State


def seats_for_newcomers(state: State) -> int | None:
    """Those who wait come first. None in a room with no limit."""
    return None if state.seats_free is None else max(state.seats_free - len(state.waiting), 0)


def has_no_seat(state: State) -> bool:
    return state.seats_free is not None and state.seats_free <= 0


def joining(turn: Turn, arrival: Arrival) -> Recorded:
    person = turn.state.person_of(arrival)
    if any(one.id == arrival.id for one in turn.state.waiting):
        text = _("%(name)s is already waiting for a seat.")
        raise Refusal("already_waiting", text, name=label(person))
    return Recorded(at=turn.now, cause="queued", queued=(arrival,)).about(person)


def waiting_as(state: State, who: int | str) -> Arrival | None:
    """By id, else the first of that name."""
    key = same_name_key(str(who))
    by_id = (one for one in state.waiting if str(one.id) == key)
    by_name = (one for one in state.waiting if same_name_key(state.person_of(one).name) == key)
    return next(by_id, None) or next(by_name, None)


def without_those_served(state: State, event: Recorded) -> Recorded:
    """Whoever is in by any way, or cannot come back, waits no longer."""
    roster = event.apply(state).roster

    def still_waits(arrival: Arrival) -> bool:
        if player := with_id(roster, arrival.id):
            return not (player.is_in or player.is_disqualified)
        return arrival.item == "entry"

    served = (one.id for one in state.waiting if not still_waits(one))
    return replace(event, unqueued=(*event.unqueued, *served))


def paid_for_nothing(state: State, event: Event) -> Objection | None:
    """Somebody who paid on joining the queue would leave it without the seat that they paid for."""
    if not (paying := [one for one in state.waiting if one.paid]):
        return None
    staying = set() if event.type == "finished" else {one.id for one in event.apply(state).waiting}
    gone = [one for one in paying if one.id not in staying]
    if not gone or (isinstance(event, Recorded) and event.cause == "seat_next"):
        return None
    text = _("%(name)s is marked as paid. Hand the money back first.")
    return Objection("has_paid", text, name=label(state.person_of(gone[0])))


def overfull(before: State, after: State) -> Objection | None:
    """A correction must be possible in a full room, and no table appears that it lacks."""
    if _extra_chairs(after) <= _extra_chairs(before):
        return None
    text = _("The room has too few seats for that. Extra chairs needed: %(count)s.")
    return Objection("room_full", text, count=_extra_chairs(after))


def _extra_chairs(state: State) -> int:
    is_seated = state.seating.buttons and state.finished_at is None
    return max(-(state.seats_free or 0), 0) if is_seated else 0
