"""What an entry and a re-entry share: a price of their own, extras, and paying at once."""

from dataclasses import replace

from clock.game import inputs
from clock.game.cash.charges import had_enough, sale_of, taken
from clock.game.command import Command, Turn
from clock.game.corrections.checks import check_paid
from clock.game.events.night import Recorded
from clock.game.floor.choosing import find
from clock.game.floor.roster import with_id
from clock.game.ledger.facts import Method, Payment
from clock.game.ledger.recording import stamps


class EntryTerms(Command):
    take: inputs.ChargeNames = ()
    price: inputs.Money | None = None
    method: Method | None = None

    @property
    def right(self) -> str:
        """To name a price or to take the money is for those who may move the cash."""
        return self.type if self.price is None and self.method is None else "pay"

    def with_extras(self, turn: Turn, event: Recorded) -> Recorded:
        """The event, whose first fact is the entry, with what is taken and what is paid."""
        state, entry = turn.state, event.facts[0]
        if not (self.take or self.method):
            return event
        entered = event.apply(state)
        stamped, buyer = stamps(entered, entry.at, level=entry.level), find(entered, entry.player)
        for item in taken(state, self.take):
            turn.ask(had_enough(entered, item, buyer, entry.moment))
            sale = replace(sale_of(item, buyer.id, next(stamped)), moment=entry.moment)
            event = replace(event, facts=(*event.facts, sale))
        earlier = with_id(state.roster, buyer.id)
        cost = find(event.apply(state), buyer.id).cost - (earlier.cost if earlier else 0)
        if self.method and cost > 0:
            check_paid(buyer, buyer.paid + cost)
            stamp = next(stamps(event.apply(state), turn.now))
            paid = Payment(**stamp, player=buyer.id, amount=cost, is_mark=True, method=self.method)
            event = replace(event, facts=(*event.facts, replace(paid, pays_for=entry.id)))
        return event
