"""When small chips come off the tables, and whether a chip case can pay for them.

Players make change among themselves, so only worth matters: a value can come off when the case's
larger chips are worth as much as all the chips in play. That does not depend on the deal.
"""

from collections.abc import Iterable, Sequence
from math import gcd

from structure.planning.rows import Break, ColourUp, Row, amounts_of, is_overtime, levels_in

# A chip is too small to stay to the end when the chips in play are worth more than this many.
_MOST_OF_ONE_VALUE = 500


def colour_ups(
    rows: Sequence[Row], values: Iterable[int], first_row: int = 0
) -> tuple[ColourUp, ...]:
    """Each chip leaves at the first break after it was last needed, or else at the level change.

    None is set before `first_row`, at the very start or in overtime, and the largest chip stays.
    """
    ordered = sorted(set(values))
    planned = [
        index
        for index, row in enumerate(rows)
        if index >= max(first_row, 1) and not is_overtime(row)
    ]
    found = []
    for value in ordered[:-1]:
        spare = first_spare_row(rows, value, ordered)
        chances = [index for index in planned if index >= spare]
        breaks = [index for index in chances if isinstance(rows[index], Break)]
        if chances:
            found.append(ColourUp(value, (breaks or chances)[0]))
    return tuple(found)


def first_spare_row(rows: Sequence[Row], value: int, values: Iterable[int]) -> int:
    """The row from which larger chips pay every blind and ante."""
    larger = [other for other in values if other > value]
    for index in reversed(range(len(rows))):
        amounts = amounts_of([rows[index]])
        if any(all(amount % other for other in larger) for amount in amounts):
            return index + 1
    return 0


def chip_still_needed(rows: Sequence[Row], values: Iterable[int]) -> int:
    """The largest chip that pays the last two levels. One alone may be round by chance."""
    step = gcd(*amounts_of(levels_in(rows)[-2:]))
    return max((value for value in values if step % value == 0), default=step)


def most_in_play(values: Sequence[int], bank: Sequence[int], leaving: Sequence[int]) -> int:
    """The most chips in play at which the case can still colour up the `leaving` values."""
    limits = (
        max(value * _MOST_OF_ONE_VALUE, _worth_above(value, values, bank)) for value in leaving
    )
    return min([_worth_above(0, values, bank), *limits])


def affordable(
    wanted: Sequence[ColourUp], values: Sequence[int], bank: Sequence[int], in_play: int
) -> tuple[ColourUp, ...]:
    return tuple(each for each in wanted if _worth_above(each.value, values, bank) >= in_play)


def used_after(
    colour_ups: Sequence[ColourUp], values: Sequence[int], bank: Sequence[int], used: Sequence[int]
) -> tuple[int, ...]:
    """The chips that have left the case once each colour-up is paid in the next larger ones."""
    in_play = _worth_above(0, values, used)
    totals = list(used)
    for row in sorted({each.row for each in colour_ups}):
        gone = max(each.value for each in colour_ups if each.row <= row)
        for index, value in enumerate(values):
            owed = in_play - _worth_above(gone, values, totals)
            if value > gone and owed > 0:
                totals[index] = min(bank[index], totals[index] - (-owed // value))
    return tuple(totals)


def _worth_above(limit: int, values: Sequence[int], counts: Sequence[int]) -> int:
    return sum(value * count for value, count in zip(values, counts, strict=True) if value > limit)
