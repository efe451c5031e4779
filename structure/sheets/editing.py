"""Help with editing rows: what looks like a slip, and what a new level starts as."""

from collections.abc import Iterator, Sequence
from math import sqrt

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from structure.planning.blinds import ladder
from structure.planning.rows import LARGEST_FIGURE, Break, Level, Row

WIDEST_USUAL_RATIO = 3
LONGEST_USUAL_MINUTES = 120
USUAL_GROWTH = 1.4


def oddities(rows: Sequence[Row], chip: int) -> list[list[Problem]]:
    """For each row, what looks like a slip when the smallest chip is this one."""
    found = []
    level_before = None
    for index, row in enumerate(rows):
        odd = list(_of_level(row, level_before, chip) if isinstance(row, Level) else ())
        if isinstance(row, Level):
            level_before = row
        elif index == 0:
            odd.append(Problem("break_first", _("The game starts with a break.")))
        elif isinstance(rows[index - 1], Break):
            odd.append(Problem("two_breaks", _("This break follows another.")))
        if row.minutes > LONGEST_USUAL_MINUTES:
            odd.append(Problem("long_row", _("This lasts more than two hours.")))
        found.append(odd)
    return found


def _of_level(level: Level, before: Level | None, chip: int) -> Iterator[Problem]:
    if level.small > level.big:
        yield Problem("small_above_big", _("The small blind is larger than the big blind."))
    elif level.big > WIDEST_USUAL_RATIO * level.small:
        yield Problem("wide_blinds", _("The big blind is more than three times the small blind."))
    if before and level.big < before.big:
        yield Problem("blinds_fall", _("The big blind goes down here."))
    elif before and level.big > 2 * before.big:
        yield Problem("blinds_jump", _("The big blind more than doubles here."))
    if level.ante > level.big:
        yield Problem("large_ante", _("The ante is larger than the big blind."))
    if any(amount % chip for amount in (level.small, level.big, level.ante)):
        yield Problem("off_chip", _("This needs chips smaller than %(chip)s."), chip=chip)


def level_between(before: Level | None, after: Level | None, chip: int) -> Level:
    """A level to start from, in a gap or at either end.

    >>> first, last = (Level(small=small, big=2 * small, minutes=20) for small in (200, 400))
    >>> level_between(first, last, 100).small, level_between(last, None, 100).small
    (300, 600)
    """
    model = before or after or Level(small=chip, big=2 * chip, minutes=15)
    if before and after:
        small = ladder(chip).nearest(sqrt(before.small * after.small))
    elif before:
        small = ladder(chip).step(before.small, USUAL_GROWTH * before.small)
    else:
        small = ladder(chip).nearest(model.small / USUAL_GROWTH)
    small = min(small, LARGEST_FIGURE // 2)
    ante = 2 * small if model.ante == model.big else model.ante
    return Level(
        small=small, big=2 * small, ante=ante, ante_kind=model.ante_kind, minutes=model.minutes
    )
