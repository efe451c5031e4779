"""The chips of an evening: their values, a starting stack, and how many to prepare."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile
from math import ceil

from structure.planning import estimates
from structure.planning.blinds import OVERSHOOT
from structure.planning.rows import ColourUp
from structure.planning.settings import OwnedChips, Settings

_USUAL_VALUES = [value * 1_000**power for power in range(6) for value in (1, 5, 25, 100, 500)]

_SMALLEST_PILE = range(8, 16)
HANDFUL = 45
# Breaking one of the rules above costs more than any stack that is merely lopsided.
BROKEN_RULE = 10_000

_USUAL_COLOURS = {
    1: "#f4f4f0",
    5: "#d0312d",
    10: "#2563c9",
    20: "#8a9099",
    25: "#1f9254",
    50: "#5bc0de",
    100: "#1c1c1e",
    500: "#7d3fb2",
    1_000: "#f2c521",
    5_000: "#ee7d22",
    25_000: "#e86fa8",
    100_000: "#19a7a0",
    500_000: "#8b5a2b",
}
_OTHER_COLOURS = (
    *("#a61e4d", "#74b816", "#364fc7", "#d9b38c", "#0b7285", "#c5a3ff", "#5c5f1a"),
    *("#ffb3a7", "#495057", "#96f2d7", "#7a2e0e", "#bfd7ff", "#b08900"),
)


@dataclass(frozen=True, slots=True)
class ChipCount:
    value: int
    per_player: int
    total: int


def chip_values(settings: Settings, chips_in_play: int) -> tuple[int, ...]:
    """Those of the starting stack, and larger ones up to the last small blind."""
    chip = settings.smallest_chip
    last_small = estimates.target_big_blind(chips_in_play, settings.speed) / 2 * OVERSHOOT
    dealt = values_up_to(chip, settings.stack)[: len(deal_stack(settings.stack, chip))]
    return max(dealt, values_up_to(chip, last_small), key=len)


def recommended_chips(
    settings: Settings, values: Sequence[int], colour_ups: Sequence[ColourUp]
) -> tuple[ChipCount, ...]:
    """Enough for the starting stacks, the expected purchases and every colour-up."""
    dealt = dict(zip(values, deal_stack(settings.stack, settings.smallest_chip), strict=False))
    totals = Counter({value: count * settings.players for value, count in dealt.items()})
    for amount, times, paid_in in (
        (settings.stack, estimates.expected_reentries(settings), list(dealt)),
        (settings.chips_per_rebuy, ceil(estimates.expected_rebuys(settings)), list(dealt)),
        (settings.bonus_chips, estimates.bonuses(settings), list(dealt)),
        (settings.addon_chips, ceil(estimates.expected_addons(settings)), values),
        *((chips, times, list(dealt)) for chips, times in estimates.chips_of_charges(settings)),
    ):
        for value, count in _in_large_chips(amount, paid_in).items():
            totals[value] += count * times
    for colour_up in colour_ups:
        gone = {other.value for other in colour_ups if other.row <= colour_up.row}
        larger = min(value for value in values if value > colour_up.value and value not in gone)
        totals[larger] += -(-totals[colour_up.value] * colour_up.value // larger)
    largest = max(value for value in values if totals[value])
    return tuple(
        ChipCount(value, dealt.get(value, 0), totals[value]) for value in values if value <= largest
    )


def values_from(chip: int) -> Iterator[int]:
    """Each value is the next usual multiple of the one before, or five times it if that is less.

    >>> from itertools import islice
    >>> [list(islice(values_from(chip), 5)) for chip in (25, 10, 3)]
    [[25, 100, 500, 1000, 5000], [10, 50, 100, 500, 1000], [3, 15, 75, 375, 1875]]
    """
    while True:
        yield chip
        chip = min([5 * chip, *(v for v in _USUAL_VALUES if v > chip and v % chip == 0)])


def values_up_to(chip: int, highest: float) -> tuple[int, ...]:
    return tuple(takewhile(lambda value: value <= max(highest, chip), values_from(chip)))


@lru_cache(maxsize=256)
def deal_stack(stack: int, chip: int) -> tuple[int, ...]:
    """How many of each value, from the smallest up, make the stack that is handiest to play.

    >>> deal_stack(20_000, 100), deal_stack(10_000, 25)
    ((10, 4, 7, 2), (8, 8, 4, 7))
    """
    finished = []
    # The best start for each amount still to deal and number of chips dealt.
    starts: dict[tuple[int, int], tuple[int, tuple[int, ...]]] = {(stack, 0): (0, ())}
    for value, larger in pairwise(values_up_to(chip, 5 * stack)):
        longer: dict[tuple[int, int], tuple[int, tuple[int, ...]]] = {}
        for (left, dealt), (cost, counts) in starts.items():
            for count in range(left % larger // value, _SMALLEST_PILE.stop, larger // value):
                rest = left - count * value
                added = pile_cost(count, first=not counts, last=not rest, change=larger // value)
                option = (cost + added, (*counts, count))
                if rest == 0:
                    too_many = dealt + count > HANDFUL
                    finished.append((option[0] + too_many * BROKEN_RULE, option[1]))
                elif rest > 0:
                    key = (rest, min(dealt + count, HANDFUL + 1))
                    longer[key] = min(option, longer.get(key, option))
        starts = longer
    return min(finished)[1]


def pile_cost(count: int, *, first: bool, last: bool, change: int) -> int:
    """How far a pile is from what hosts deal. `change` of these chips make the next larger."""
    if first:
        return (count - 10) ** 2 + (count not in _SMALLEST_PILE) * BROKEN_RULE
    if last:
        return (count - 4) ** 2
    # Few of a chip are needed when two of them make the next.
    lopsided = 2 * (count - 4) ** 2 if change == 2 else (count - 8) ** 2
    return lopsided + (count == 0) * BROKEN_RULE


def usual_colour(value: int) -> str:
    # A chip is at least double the one below it, so neighbours never have the same bit length.
    return _USUAL_COLOURS.get(value, _OTHER_COLOURS[value.bit_length() % len(_OTHER_COLOURS)])


def colour_of(value: int, case: Iterable[OwnedChips]) -> str:
    own = (chips.colour for chips in case if chips.value == value)
    return next(own, "") or usual_colour(value)


def _in_large_chips(amount: int, values: Sequence[int]) -> dict[int, int]:
    counts = {}
    for value in reversed(values):
        counts[value], amount = divmod(amount, value)
    return counts
