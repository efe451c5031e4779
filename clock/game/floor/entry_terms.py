"""What all ways in share: a seat or the queue, a price of their own, extras, paying at once."""

from dataclasses import replace

from clock.game import inputs
from clock.game.cash.charges import had_enough, name_of_item, sale_of, taken
from clock.game.command import Command, Turn
from clock.game.corrections.checks import check_paid
from clock.game.events.night import Recorded
from clock.game.floor.choosing import find
from clock.game.floor.queue import joining, seats_for_newcomers
from clock.game.floor.roster import Arrival, with_id
from clock.game.floor.seating import seat_arrivals, seats_changed
from clock.game.ledger.facts import Method, Payment, Sale
from clock.game.ledger.recording import Stamp, stamps
from clock.game.state import State
from payouts.rules.money import NOTHING


class EntryTerms(Command):
    take: inputs.ChargeNames = ()
    price: inputs.Money | None = None
    method: Method | None = None

    @property
    def right(self) -> str:
        """To name a price or to take the money is for those who may move the cash."""
        return self.type if self.price is None and self.method is None else "pay"

    def with_choices(self, state: State, arrival: Arrival) -> Arrival:
        """What was sent takes the place of what they had chosen."""
        if "take" in self.model_fields_set:
            arrival = replace(arrival, take=tuple(map(name_of_item, taken(state, self.take))))
        return arrival if self.price is None else replace(arrival, price=self.price)

    def arriving(self, turn: Turn, arrival: Arrival, stamp: Stamp | None = None) -> Recorded:
        """Whoever must wait owes nothing yet. What they pay all the same is kept for their seat."""
        arrival = self.with_choices(turn.state, arrival)
        if seats_for_newcomers(turn.state) == 0:
            return joining(turn, self._with_payment(turn, arrival))
        return self.admitting(turn, self.type, arrival, stamp)

    def _with_payment(self, turn: Turn, arrival: Arrival) -> Arrival:
        if not self.method:
            return arrival
        listed = Recorded(at=turn.now, cause="queued", people=(turn.state.person_of(arrival),))
        sold = self.selling(turn, listed, arrival, next(stamps(turn.state, turn.now)))
        paid = sum((fact.amount for fact in sold.facts if isinstance(fact, Payment)), NOTHING)
        return replace(arrival, paid=paid, method=self.method)

    def admitting(
        self, turn: Turn, cause: str, arrival: Arrival, stamp: Stamp | None = None
    ) -> Recorded:
        state, person = turn.state, turn.state.person_of(arrival)
        event = seats_changed(turn, cause, seat_arrivals(state, [person], turn.chance))
        stamp = stamp or next(stamps(state, turn.now))
        return self.selling(turn, event, arrival, stamp).about(person)

    def selling(self, turn: Turn, event: Recorded, arrival: Arrival, stamp: Stamp) -> Recorded:
        sale = Sale(
            **stamp, player=arrival.id, item=arrival.item, price=arrival.price, chips=arrival.chips
        )
        event = self._with_extras(turn, replace(event, facts=(sale,)), arrival)
        if arrival.has_bonus:
            later = next(stamps(event.apply(turn.state), turn.now))
            bonus = Sale(**later, player=arrival.id, item="bonus")
            event = replace(event, facts=(*event.facts, bonus))
        return event

    def _with_extras(self, turn: Turn, event: Recorded, arrival: Arrival) -> Recorded:
        """The event, whose first fact is the entry, with what is taken and what is paid."""
        state, entry = turn.state, event.facts[0]
        if not (arrival.take or arrival.paid or self.method):
            return event
        entered = event.apply(state)
        stamped, buyer = stamps(entered, entry.at, level=entry.level), find(entered, entry.player)
        for item in taken(state, arrival.take):
            turn.ask(had_enough(entered, item, buyer, entry.moment))
            sale = replace(sale_of(item, buyer.id, next(stamped)), moment=entry.moment)
            event = replace(event, facts=(*event.facts, sale))
        earlier = with_id(state.roster, buyer.id)
        cost = find(event.apply(state), buyer.id).cost - (earlier.cost if earlier else 0)
        # What they paid to wait stays as it was paid.
        amounts = {arrival.method: arrival.paid}
        if self.method and cost > arrival.paid:
            amounts[self.method] = amounts.get(self.method, NOTHING) + cost - arrival.paid
        for method, amount in amounts.items():
            if not amount:
                continue
            check_paid(buyer, buyer.paid + sum(amounts.values()))
            stamp = next(stamps(event.apply(state), turn.now))
            paid = Payment(**stamp, player=buyer.id, amount=amount, is_mark=True, method=method)
            event = replace(event, facts=(*event.facts, replace(paid, pays_for=entry.id)))
        return event
