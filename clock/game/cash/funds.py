"""Where a game's money has gone."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from clock.game.cash.counters import pool_steps
from clock.game.state import State
from payouts.rules.charges import Destination


@dataclass(frozen=True, slots=True)
class Fund:
    kind: Literal["pool", "bounties", "cut", "extras_cut", "kept_back", "charge"]
    # The host's own: a charge's name or a cut's label. Any other is called after its kind.
    name: str
    to: Destination | Literal["bounties"]
    # What has gone in.
    amount: Decimal
    # Whether the screens show its sum.
    shown: bool = False


def funds_of(state: State) -> list[Fund]:
    """They hold all that was sold and all that the house has put in, to the cent.

    The pool and every charge are listed, and any other that has money or a name. The prize pool is
    the sum of those that go to `pool`.
    """
    terms, steps = state.settings, pool_steps(state)
    apart, to = terms.extras_cut_label, terms.cut_to
    cut = steps.cut - steps.extras_cut if apart else steps.cut
    usual = (
        Fund("bounties", "", "bounties", steps.bounties),
        Fund("cut", terms.cut_label, to, cut, shown=bool(terms.cut_label)),
        Fund("extras_cut", apart, to, steps.cut - cut, shown=bool(apart)),
        Fund("kept_back", "", "house", steps.kept_back),
    )
    return [
        Fund("pool", "", "pool", steps.pool - steps.charges),
        *(fund for fund in usual if fund.amount or fund.name),
        *(
            Fund("charge", one.name, one.to, state.books.raised_by(one), one.shown)
            for one in terms.charges
        ),
    ]
