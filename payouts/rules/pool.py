"""From what the players paid to the prize pool, step by step."""

from dataclasses import dataclass
from decimal import Decimal

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from payouts.rules.charge_lists import name_key, name_taken
from payouts.rules.charges import BOUNTY
from payouts.rules.money import NOTHING, percent_of
from payouts.rules.terms import Terms


@dataclass(frozen=True, slots=True, kw_only=True)
class Takings:
    """Totals paid for entries and for extras (rebuys and add-ons), and the bounties in each."""

    entries: int
    buy_ins: Decimal
    extras: Decimal = NOTHING
    buy_in_bounties: Decimal = NOTHING
    extra_bounties: Decimal = NOTHING
    # Bounties that nobody can win any more. They join the pool, and no cut is taken from them.
    forfeited_bounties: Decimal = NOTHING
    # What free and cheap seats leave unpaid of the cut from each buy-in. The others do not pay it.
    uncut: Decimal = NOTHING
    # Those that go to the pool. They join it whole.
    charges: Decimal = NOTHING


@dataclass(frozen=True, slots=True, kw_only=True)
class PoolSteps:
    """What each step really took or gave. None takes more than there was left."""

    takings: Decimal
    bounties: Decimal
    entry_cut: Decimal
    buy_ins_cut: Decimal
    extras_cut: Decimal
    kept_back: Decimal
    charges: Decimal
    added_money: Decimal
    # What the house owes to reach its guarantee.
    made_up: Decimal
    pool: Decimal

    @property
    def cut(self) -> Decimal:
        return self.entry_cut + self.buy_ins_cut + self.extras_cut


def work_out_pool(takings: Takings, terms: Terms) -> PoolSteps:
    """Take off bounties, cuts and what is kept back, add what is given, and meet the guarantee.

    >>> steps = work_out_pool(Takings(entries=8, buy_ins=Decimal(80)), Terms(cut_percent=10))
    >>> str(steps.cut), str(steps.pool)
    ('8.00', '72.00')
    """
    paid = takings.buy_ins + takings.extras + NOTHING
    buy_ins = max(takings.buy_ins - takings.buy_in_bounties, NOTHING)
    extras = max(takings.extras - takings.extra_bounties, NOTHING)
    bounties = max(paid - buy_ins - extras - takings.forfeited_bounties, NOTHING)

    entry_cut = min(terms.cut_per_entry * takings.entries - takings.uncut, buy_ins) + NOTHING
    buy_ins_cut = percent_of(buy_ins - entry_cut, terms.cut_percent)
    own_percent = terms.extras_cut_percent
    extras_cut = percent_of(extras, terms.cut_percent if own_percent is None else own_percent)

    left = paid - bounties - entry_cut - buy_ins_cut - extras_cut
    kept_back = min(terms.kept_back, left) + NOTHING
    raised = left - kept_back + takings.charges + terms.added_money
    made_up = max(terms.guarantee - raised, NOTHING)
    return PoolSteps(
        takings=paid,
        bounties=bounties,
        entry_cut=entry_cut,
        buy_ins_cut=buy_ins_cut,
        extras_cut=extras_cut,
        kept_back=kept_back,
        charges=takings.charges + NOTHING,
        added_money=terms.added_money + NOTHING,
        made_up=made_up,
        pool=raised + made_up,
    )


def impossible_terms(
    terms: Terms, buy_in: Decimal, bounty: Decimal = NOTHING
) -> dict[str, Problem]:
    """What no turnout could satisfy, by the name of the field to change."""
    found = {}
    if terms.cut_per_entry > (most := max(buy_in - bounty, NOTHING)):
        message = (
            _("The cut can be at most %(most)s, the buy-in less its bounty.")
            if bounty
            else _("The cut can be at most the buy-in, %(most)s.")
        )
        found["cut_per_entry"] = Problem("cut_above_buy_in", message, most=most)
    for name in ("cut_percent", "extras_cut_percent"):
        if not 0 <= (getattr(terms, name) or 0) <= 100:
            message = _("Enter a number from %(least)s to %(most)s.")
            found[name] = Problem("out_of_range", message, least=0, most=100)
    names = [name_key(charge.name) for charge in terms.charges]
    if terms.bounty_optional and bounty and BOUNTY in names:
        found["charges"] = name_taken(names.index(BOUNTY), BOUNTY)
    return found
