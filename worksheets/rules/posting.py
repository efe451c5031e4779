"""Where a big blind's chips go when it owes a live blind and an ante."""

from dataclasses import dataclass, replace
from typing import Literal

Profile = Literal["blind_first", "ante_first", "unknown"]

_WORKED_STACKS = (600, 1_000, 1_200, 1_999, 2_000, 2_600, 5_000)
_CONTRASTED_STACKS = (600, 1_200)


@dataclass(frozen=True, slots=True, kw_only=True)
class Hand:
    """What is known before any chip moves. The target is the student's assumption."""

    stack: int = 1_200
    blind: int = 1_000
    ante: int = 1_000
    target: int = 3_000
    profile: Profile = "blind_first"


@dataclass(frozen=True, slots=True, kw_only=True)
class Allocation:
    live: int
    ante_paid: int
    behind: int

    @property
    def total(self) -> int:
        return self.live + self.ante_paid + self.behind

    @property
    def contribution(self) -> int:
        return self.live + self.ante_paid

    @property
    def stack_after_ante(self) -> int:
        return self.live + self.behind


@dataclass(frozen=True, slots=True, kw_only=True)
class TargetStep:
    top_up: int
    available: int
    shortfall: int
    target_below_live: bool
    after: Allocation


@dataclass(frozen=True, slots=True)
class Receipt:
    """The payments and the target step are withheld when the order of payment is unknown."""

    hand: Hand
    paid: Allocation | None = None
    step: TargetStep | None = None


@dataclass(frozen=True, slots=True)
class WorkedCase:
    receipt: Receipt
    either_order: bool


def make_receipt(hand: Hand) -> Receipt:
    """Pay the blind and the ante in the profile's order, then try to reach the target.

    >>> make_receipt(Hand(stack=1200, blind=1000, ante=1000)).paid
    Allocation(live=1000, ante_paid=200, behind=0)
    """
    if hand.profile == "unknown":
        return Receipt(hand)
    paid = _allocate(hand)
    return Receipt(hand, paid, _reach(hand.target, paid))


def worked_cases() -> list[WorkedCase]:
    cases = []
    for stack in _WORKED_STACKS:
        blind_first = make_receipt(Hand(stack=stack))
        ante_first = make_receipt(replace(blind_first.hand, profile="ante_first"))
        cases.append(WorkedCase(blind_first, either_order=blind_first.paid == ante_first.paid))
        if stack in _CONTRASTED_STACKS:
            cases.append(WorkedCase(ante_first, either_order=False))
    return cases


def _allocate(hand: Hand) -> Allocation:
    if hand.profile == "blind_first":
        live = min(hand.stack, hand.blind)
        ante_paid = min(hand.ante, hand.stack - live)
    else:
        ante_paid = min(hand.stack, hand.ante)
        live = min(hand.blind, hand.stack - ante_paid)
    return Allocation(live=live, ante_paid=ante_paid, behind=hand.stack - live - ante_paid)


def _reach(target: int, paid: Allocation) -> TargetStep:
    top_up = max(0, target - paid.live)
    available = min(top_up, paid.behind)
    return TargetStep(
        top_up=top_up,
        available=available,
        shortfall=top_up - available,
        target_below_live=target < paid.live,
        after=replace(paid, live=paid.live + available, behind=paid.behind - available),
    )
