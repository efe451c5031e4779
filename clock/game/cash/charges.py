"""Selling what is asked for by name: an optional charge, one sold by itself, or the bounty."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from typing import ClassVar, Literal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clock.game import inputs
from clock.game.command import Turn
from clock.game.corrections.checks import checked
from clock.game.events.night import Recorded
from clock.game.floor.choosing import best_unnamed, find_several, find_several_in_play, label
from clock.game.floor.roster import Player
from clock.game.ledger.facts import Fact, ItemName, Moment, Sale, puts_in
from clock.game.ledger.items import Item, item_for
from clock.game.ledger.recording import Recording, Stamp, stamps
from clock.game.refusals import Objection, Refusal, game_over
from clock.game.state import State
from clock.game.timing import windows
from payouts.rules.charge_lists import name_key
from payouts.rules.charges import BOUNTY
from payouts.rules.money import NOTHING


class Buy(Recording):
    SENDER = "helper"
    # What brings no chips may be sold as the box is counted.
    AFTER_THE_END = True
    WORDS: ClassVar = {"buy": _("Purchase recorded")}

    type: Literal["buy"]
    player: inputs.Who | None = None
    players: inputs.Several = ()
    item: inputs.Name

    def decide(self, turn: Turn) -> Recorded:
        state = turn.state
        item = find_item(state, self.item, "item")
        if comes_by_itself(item):
            text = _("Everybody pays %(item)s, so it is not sold separately.")
            raise Refusal("not_optional", text, item=name_of_item(item)).about("item")
        buyers = self._buyers(state, item)
        if self.before is None:
            if needs_a_stack(item) and state.finished_at is not None:
                raise game_over()
            turn.ask(windows.too_late_to_enter(state, turn.now) if item.bounty else None)
        stamped = list(zip(buyers, self.stamps_for(turn, *buyers), strict=False))
        objections = (had_enough(state, item, buyer, stamp["moment"]) for buyer, stamp in stamped)
        turn.ask(next(filter(None, objections), None))
        sales = tuple(sale_of(item, buyer.id, stamp) for buyer, stamp in stamped)
        event = Recorded(at=turn.now, cause="buy", facts=sales)
        return (checked(turn, event) if self.is_backdated else event).about(*buyers)

    def _buyers(self, state: State, item: Item) -> list[Player]:
        if not (named := self.players or ([] if self.player is None else [self.player])):
            return [best_unnamed(state, lambda one: times_bought(item, one))]
        must_be_in = needs_a_stack(item) and not self.is_backdated
        return (find_several_in_play if must_be_in else find_several)(state, named)

    def _leads_up_to_it(self, fact: Fact) -> bool:
        return puts_in(fact)


def on_offer(state: State) -> list[Item]:
    """What `take` and `buy` can name."""
    return [item for item in _by_name(state) if not comes_by_itself(item)]


def asking_price(state: State, item: ItemName, player: Player) -> tuple[Decimal, int]:
    """What one more would cost them now, and its chips, with all that comes with it."""
    sale = Sale(**next(stamps(state, 0, level=0)), player=player.id, item=item)
    sold = list(state.books.prices.all_sold_in(sale, holds_bounty=player.holds_bounty))
    return sum((one.price for one in sold), NOTHING), sum(one.chips for one in sold)


def find_item(state: State, name: str, field: str) -> Item:
    for item in _by_name(state):
        if name_key(name_of_item(item)) == name_key(name):
            return item
    raise Refusal("no_such_item", _("This game has no charge %(item)s."), item=name).about(field)


def taken(state: State, names: Iterable[str]) -> list[Item]:
    """Each once. To take what comes anyway is no mistake."""
    items = dict.fromkeys(find_item(state, name, "take") for name in names)
    return [item for item in items if not comes_by_itself(item)]


def _by_name(state: State) -> list[Item]:
    bounty = [state.items["bounty"]] if state.settings.sells_bounty else []
    return [*bounty, *map(item_for, state.settings.charges)]


def name_of_item(item: Item) -> str:
    return item.charge.name if item.charge else BOUNTY


def comes_by_itself(item: Item) -> bool:
    return item.charge is not None and item.charge.is_automatic


def needs_a_stack(item: Item) -> bool:
    return bool(item.chips or item.bounty)


def sale_of(item: Item, player: int, stamp: Stamp) -> Sale:
    charge = item.charge.name if item.charge else ""
    return Sale(**stamp, player=player, item=item.name, charge=charge)


def times_bought(item: Item, player: Player) -> int:
    """Of the bounty, with their latest entry."""
    return player.charges.get(item.charge.name, 0) if item.charge else player.holds_bounty


def may_have_another(item: Item, player: Player) -> bool:
    """One goes with each occasion that its buyer has had. One sold by itself has no limit."""
    occasions = {"entry": 1 + player.reentries, "person": 1, "rebuy": player.rebuys}
    most = occasions.get(item.charge.sold_with) if item.charge else 1
    return most is None or times_bought(item, player) < most


def had_enough(state: State, item: Item, player: Player, moment: Moment) -> Objection | None:
    if item.bounty and state.ledger.since(moment):
        # It goes with the entry of that moment, which need not be their latest.
        player = replace(player, holds_bounty=_held_bounty(state, player, moment))
    if may_have_another(item, player):
        return None
    text = _("%(name)s has had %(item)s already.")
    if item.charge and item.charge.sold_with == "rebuy":
        text = _("%(item)s goes with a rebuy, and %(name)s has none left for it.")
    named = item.charge.name if item.charge else Problem("item", _("the bounty"))
    return Objection("item_taken", text, name=label(player), item=named)


def _held_bounty(state: State, player: Player, moment: Moment) -> bool:
    """Whether the entry that they had at that moment has ever taken it."""
    is_held = False
    for sale in state.ledger.facts:
        if isinstance(sale, Sale) and sale.player == player.id:
            if sale.item == "reentry" and sale.moment > moment:
                break
            is_held = sale.item == "bounty" or (is_held and sale.item != "reentry")
    return is_held
