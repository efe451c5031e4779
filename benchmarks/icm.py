"""ICM beside `pokerkit.calculate_icm` at a final table, and for whole fields."""

import random
from collections.abc import Callable, Iterator
from decimal import Decimal
from functools import partial
from timeit import repeat

from pokerkit import calculate_icm

from benchmarks.harness.table import Line, show
from payouts.rules.icm import icm_equities
from payouts.rules.money import CENT, to_cents
from payouts.rules.prizes import split_pool

LEAST_SPEED_UP = 1_000


def _field(players: int) -> tuple[list[int], list[int]]:
    stacks = random.Random(players).sample(range(1_000, 500_000, 100), players)
    prizes = split_pool(Decimal(100 * players), players, CENT).prizes
    return stacks, [to_cents(prize) for prize in prizes]


def _best_ms(work: Callable[[], object], runs: int) -> float:
    return min(repeat(work, number=1, repeat=runs)) * 1_000


def lines() -> Iterator[Line]:
    stacks, prizes = _field(9)
    theirs = _best_ms(partial(calculate_icm, prizes, stacks), runs=3)
    ours = _best_ms(partial(icm_equities, stacks, prizes), runs=200)
    both = zip(icm_equities(stacks, prizes), calculate_icm(prizes, stacks), strict=True)
    agree = all(abs(float(one) - other) < 0.01 for one, other in both)
    yield Line(
        "ICM for 9 players, beside `pokerkit.calculate_icm`",
        f"{ours:.2f} ms against {theirs:,.0f} ms: {theirs / ours:,.0f} times faster",
        f"the same amounts, {LEAST_SPEED_UP:,} times faster or more",
        agree and theirs >= LEAST_SPEED_UP * ours,
    )
    half, whole = (_best_ms(partial(icm_equities, *_field(size)), runs=5) for size in (100, 200))
    yield Line(
        "exact ICM for 200 players, all paid",
        f"{whole:.0f} ms: {whole / half:.1f} times the cost of 100",
        "about 8 times at most",
        whole <= 9 * half,
    )


if __name__ == "__main__":
    show(lines())
