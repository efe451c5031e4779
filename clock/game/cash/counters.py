"""The figures of a game, and the funds that hold its money."""

from dataclasses import dataclass
from decimal import Decimal
from operator import attrgetter

from blindup.common.problems import gettext_noop as _
from clock.game.ledger.facts import ENTRIES
from clock.game.ledger.items import Item
from clock.game.refusals import Refusal
from clock.game.state import State
from payouts.rules.money import NOTHING, nearest
from payouts.rules.pool import PoolSteps, Takings, work_out_pool

# A club stores 15 digits of an amount, two of them cents.
TOO_MUCH_MONEY = 10**13

_PRICE, _BOUNTY = attrgetter("price"), attrgetter("bounty")


@dataclass(frozen=True, slots=True, kw_only=True)
class Counters:
    players_left: int
    entries: int
    people: int
    rebuys: int
    addons: int
    bonuses: int
    chips_in_play: int
    # What the players have bought and the house has put in goes to these five, to the cent.
    prize_pool: Decimal
    bounties: Decimal
    kept_back: Decimal
    cut: Decimal = NOTHING
    # But for those that go to the pool.
    charges: Decimal = NOTHING
    # Added money, and what it takes to reach the guarantee.
    from_house: Decimal = NOTHING

    @property
    def average_stack(self) -> int:
        return nearest(self.chips_in_play, self.players_left or 1, step=1)


def count(state: State) -> Counters:
    books, steps = state.books, pool_steps(state)
    return Counters(
        players_left=books.players_left,
        entries=books.entries,
        people=len(books.roster),
        rebuys=books.count("rebuy"),
        addons=books.count("addon"),
        bonuses=books.count("bonus"),
        chips_in_play=books.chips_in_play,
        prize_pool=steps.pool,
        bounties=steps.bounties,
        kept_back=steps.kept_back,
        cut=steps.cut,
        charges=books.total(_PRICE, "charge") - steps.charges,
        from_house=steps.added_money + steps.made_up,
    )


def pool_steps(state: State) -> PoolSteps:
    books, terms = state.books, state.settings
    extras, extra_bounties = (books.total(part, "rebuy", "addon") for part in (_PRICE, _BOUNTY))
    # Bounties are paid in full, so what extras bring short of theirs comes out of the buy-ins.
    short = max(extra_bounties - extras, NOTHING)

    def uncut(entry: Item) -> Decimal:
        return max(terms.cut_per_entry - entry.price + entry.bounty, NOTHING)

    takings = Takings(
        entries=books.entries,
        buy_ins=books.total(_PRICE, *ENTRIES, "bounty"),
        extras=extras,
        buy_in_bounties=books.total(_BOUNTY, *ENTRIES, "bounty") + short,
        extra_bounties=extra_bounties - short,
        forfeited_bounties=books.forfeited,
        uncut=books.total(uncut, *ENTRIES),
        charges=sum((books.raised_by(one) for one in terms.charges if one.to == "pool"), NOTHING),
    )
    return work_out_pool(takings, terms)


def check_sums(state: State, before: State | None = None) -> None:
    """Raises `Refusal` if no club could record this game's money.

    With `before`, only if it has grown, so that a game which an older release let in can go on.
    """
    largest = _largest_sum(state)
    if largest >= TOO_MUCH_MONEY and (before is None or largest > _largest_sum(before)):
        text = _("The money in a game must stay below %(most)s.")
        raise Refusal("too_much_money", text, most=TOO_MUCH_MONEY)


def _largest_sum(state: State) -> Decimal:
    """No cost, prize, bounty or cut is more than this."""
    steps, deal = pool_steps(state), state.deal
    dealt = sum((share.amount for share in deal.shares), deal.left_to_play_for) if deal else NOTHING
    bounties = state.books.total(_BOUNTY, *state.items)
    sold = steps.takings + state.books.total(_PRICE, "charge")
    return max(state.settings.buy_in, sold, steps.pool, bounties, dealt)
