"""The facts of a night in words, as they stand today."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cached_property

from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from blindup.common import formats
from clock.display.listings import name_of
from clock.game.cash.side_pots import awarded
from clock.game.corrections.amending import with_its_pair
from clock.game.corrections.checks import doubt_in_words
from clock.game.floor.roster import Person, with_id
from clock.game.ledger.books import Doubt, Win
from clock.game.ledger.facts import Award, Bust, Expense, Fact, MovedMoney, Payout, Sale
from clock.game.ledger.items import Item
from clock.game.rights import CASH, Actor, may
from clock.game.state import State
from payouts.rules.money import NOTHING

_KINDS = {
    "entry": _("Buy-in"),
    "reentry": _("Re-entry"),
    "bounty": _("Bounty"),
    "rebuy": _("Rebuy"),
    "addon": _("Add-on"),
    "bonus": _("Bonus"),
    "out": _("Knock-out"),
    "disqualified": _("Disqualified"),
    "payment": _("Payment"),
    "payout": _("Settled up"),
    "winnings": _("Winnings paid"),
    "award": _("Side pot won"),
    "cash_in": _("Cash table: chips bought"),
    "cash_out": _("Cash table: chips handed in"),
    "gap_shared": _("Cash table: gap shared"),
    "expense": _("Expense"),
}


def facts_for(state: State, reader: Actor) -> list[Fact]:
    """In the order of the night. What balances an upgraded game is nothing that happened."""
    facts = (fact for fact in state.ledger.facts if fact.kind != "balance")
    return [fact for fact in facts if isinstance(fact, Sale | Bust) or may(reader, CASH)]


def kind_of(fact: Fact) -> str:
    """A sale's item, a bust's outcome, or else its kind."""
    if isinstance(fact, Bust):
        return fact.outcome
    if isinstance(fact, Payout) and fact.is_winnings:
        return "winnings"
    return fact.item if isinstance(fact, Sale) else fact.kind


def title_of(fact: Fact) -> str:
    return (isinstance(fact, Sale) and fact.charge) or gettext(_KINDS[kind_of(fact)])


def item_title(item: Item) -> str:
    return item.charge.name if item.charge else gettext(_KINDS[item.name])


class FactWords:
    """It looks through the books once, however many facts it is asked about."""

    def __init__(self, state: State) -> None:
        self.state = state

    @cached_property
    def _wins(self) -> dict[int, list[Win]]:
        wins = defaultdict(list)
        for win in self.state.books.wins:
            wins[win.fact].append(win)
        return wins

    @cached_property
    def _doubts(self) -> dict[int, Doubt]:
        return {doubt.fact: doubt for doubt in reversed(self.state.books.doubts)}

    @cached_property
    def _awarded(self) -> dict[Award, Decimal]:
        return awarded(self.state)

    def whole(self, fact: Fact) -> list[Fact]:
        """To people, a rebuy and the bust before it are one thing."""
        return with_its_pair(self.state, fact) if kind_of(fact) == "rebuy" else [fact]

    def text(self, fact: Fact, *, is_named: bool = True) -> str:
        text = title_of(fact)
        if is_named:
            text = with_names(text, self.subject(fact))
        amount = self.amount(fact)
        details = [*self.winners(self.whole(fact)), *[self.money(amount)] * bool(amount)]
        return " · ".join([text, *details, *self.notes(fact)])

    def subject(self, fact: Fact) -> str:
        """Whose it is, or what an expense was for."""
        if isinstance(fact, Expense):
            return fact.name
        return self.name(fact.player) if fact.player else ""

    def notes(self, fact: Fact) -> list[str]:
        if isinstance(fact, Award):
            return [fact.pot]
        return [gettext("by transfer")] * (isinstance(fact, MovedMoney) and fact.method != "cash")

    def name(self, player_id: int) -> str:
        """A line of the log can be about somebody who has been removed since."""
        return name_of(with_id(self.state.ledger.people, player_id) or Person(player_id))

    def money(self, amount: Decimal | None) -> str:
        return formats.money(amount or NOTHING, self.state.settings.currency)

    def amount(self, fact: Fact) -> Decimal | None:
        if isinstance(fact, Sale):
            return self.state.books.prices.sold_in(fact).price
        if isinstance(fact, Award) and fact.amount is None:
            return self._awarded.get(fact)
        return getattr(fact, "amount", None)

    def winners(self, facts: Sequence[Fact]) -> Iterator[str]:
        """With the cash of those facts that still stand."""
        cash: dict[int, Decimal] = {}
        for bust in (fact for fact in facts if isinstance(fact, Bust)):
            cash = dict.fromkeys(bust.by, NOTHING) | cash
            for win in self._wins.get(bust.id, ()):
                cash[win.player] = cash.get(win.player, NOTHING) + win.cash
        names = (
            f"{self.name(one)} ({self.money(won)})" if won else self.name(one)
            for one, won in cash.items()
        )
        if cash:
            yield chips_to(", ".join(names))

    def doubt(self, facts: Sequence[Fact]) -> str:
        """Why the first of these that no longer fits does not."""
        doubt = next((self._doubts[fact.id] for fact in facts if fact.id in self._doubts), None)
        return formats.explain(doubt_in_words(self.state, doubt)) if doubt else ""


def with_names(action: str, names: str) -> str:
    return (
        gettext("%(action)s: %(names)s") % {"action": action, "names": names} if names else action
    )


def chips_to(winners: str) -> str:
    return gettext("chips to %(winners)s") % {"winners": winners}
