"""The round figures that a small blind may take, and how it climbs through them."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from structure.planning.settings import Settings

# A last blind within these multiples of the target has reached it.
UNDERSHOOT = 3 / 4
OVERSHOOT = 4 / 3

OVERTIME_GROWTH = 1.4
LAST_BIG_BLINDS_IN_PLAY = 3

# In tenths, so that every rung is worked out in whole numbers.
_USUAL_TENTHS = (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
_FINE_TENTHS = (*_USUAL_TENTHS, 14, 16, 18, 22, 35, 45, 70, 90)
_DIGITS = 18


@dataclass(frozen=True, slots=True)
class Ladder:
    """Rungs in rising order. None is more than double the one below it."""

    rungs: tuple[int, ...]

    def nearest(self, aim: float) -> int:
        """The rung nearest by ratio, not by difference."""
        above = bisect_left(self.rungs, aim)
        neighbours = self.rungs[max(above - 1, 0) : above + 1]
        return min(neighbours, key=lambda rung: max(rung / aim, aim / rung))

    def at_least(self, amount: float) -> int:
        return self._rung(bisect_left(self.rungs, amount))

    def step(self, current: float, aim: float) -> int:
        """The rung nearest the aim that is above the current blind and at most double it."""
        lowest = self._rung(bisect_right(self.rungs, current))
        highest = self._rung(bisect_right(self.rungs, 2 * current) - 1)
        return max(lowest, min(self.nearest(aim), highest))

    def between(self, lowest: int, highest: int) -> tuple[int, ...]:
        return self.rungs[bisect_left(self.rungs, lowest) : bisect_right(self.rungs, highest)]

    def _rung(self, index: int) -> int:
        return self.rungs[min(max(index, 0), len(self.rungs) - 1)]


@lru_cache(maxsize=128)
def ladder(chip: int, *, fine: bool = False) -> Ladder:
    """The rungs that this chip can pay.

    >>> ladder(25).between(25, 400)
    (25, 50, 75, 100, 150, 200, 250, 300, 400)

    An odd chip divides too few round figures, so its rungs are round numbers of chips.

    >>> ladder(7).between(28, 84)
    (28, 35, 42, 56, 70, 84)
    """
    usual = _multiples(chip, fine=False)
    if usual[-1] >= 10 ** (_DIGITS - 1) and all(high <= 2 * low for low, high in pairwise(usual)):
        return Ladder(_multiples(chip, fine=fine))
    return Ladder(tuple(chip * count for count in _multiples(1, fine=fine)))


def first_small_blind(settings: Settings) -> int:
    return ladder(settings.smallest_chip).nearest(settings.stack / (2 * settings.depth))


def climb(current: float, levels: int, target: float, chip: int) -> list[int]:
    """The small blinds of the levels after the current one, aimed at a target small blind.

    >>> climb(100, 5, 1_000, chip=25)
    [150, 250, 400, 600, 1000]
    """
    for rungs in (ladder(chip), ladder(chip, fine=True)):
        blinds = _rising(rungs, current, levels, target)
        if len(blinds) == levels:
            return blinds
    return _repeating(ladder(chip, fine=True), current, levels, target)


def overtime(current: float, chips_in_play: int, chip: int) -> list[int]:
    """The small blinds after the plan, until one big blind is a third of the chips in play."""
    rungs = ladder(chip)
    highest = min(chips_in_play / LAST_BIG_BLINDS_IN_PLAY / 2, rungs.rungs[-1])
    blinds = []
    while current < highest:
        current = rungs.step(current, current * OVERTIME_GROWTH)
        blinds.append(current)
    return blinds


def _multiples(chip: int, *, fine: bool) -> tuple[int, ...]:
    figures = _FINE_TENTHS if fine else _USUAL_TENTHS
    tenths = (figure * 10**power for figure in figures for power in range(_DIGITS))
    round_ones = {amount // 10 for amount in tenths if amount % (10 * chip) == 0}
    few_chips = {chip * count for count in range(1, (10 if fine else 4) + 1)}
    return tuple(sorted(round_ones | few_chips))


def _rising(rungs: Ladder, current: float, levels: int, target: float) -> list[int]:
    """Aim afresh at every level, which makes up for rounding. Stops short if it overshoots."""
    blinds = []
    for to_fill in range(levels, 0, -1):
        current = rungs.step(current, current * (target / current) ** (1 / to_fill))
        if current > target * OVERSHOOT:
            break
        blinds.append(current)
    return blinds


def _repeating(rungs: Ladder, current: float, levels: int, target: float) -> list[int]:
    """Share too few rungs among the levels, of which the current one is the first."""
    lowest = rungs.at_least(current)
    shared = rungs.between(lowest, max(lowest, rungs.nearest(target)))
    # A blind between two rungs cannot repeat, and the next must not skip the rung above it.
    first = 1 if lowest == current else 0
    places = range(first, levels + first)
    return [shared[min(place * len(shared) // places.stop, place)] for place in places]
