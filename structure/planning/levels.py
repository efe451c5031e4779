"""Small blinds made into levels, each with its ante."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter
from statistics import median_low

from payouts.rules.money import nearest
from structure.planning import blinds
from structure.planning.rows import Level, Row, levels_in, planned_levels
from structure.planning.settings import LONGEST_LEVEL, Settings

# Gives the level of this number its ante.
AnteSetter = Callable[[int, Level], Level]


def in_chips(amount: Fraction | int, chip: int) -> int:
    """The nearest multiple of the chip, halves up, and at least one chip.

    >>> in_chips(20, 100), in_chips(149, 100), in_chips(250, 100)
    (100, 100, 300)
    """
    return max(chip, nearest(amount.numerator, amount.denominator, chip))


def planned_antes(settings: Settings, chip: int) -> AnteSetter:
    def with_ante(number: int, level: Level) -> Level:
        if settings.ante == "none" or number < settings.ante_from:
            return level
        if settings.ante == "big_blind":
            return replace(level, ante=level.big, ante_kind="big_blind")
        if settings.ante == "fixed":
            return replace(level, ante=in_chips(settings.ante_fixed, chip))
        share = Fraction(settings.ante_percent) / 100
        return replace(level, ante=in_chips(level.big * share, chip))

    return with_ante


def copied_antes(rows: Sequence[Row], chip: int) -> AnteSetter:
    """Antes start where they do in these rows, and a blind gets the ante that it has there."""
    levels = levels_in(rows)
    models = sorted((level for level in levels if level.ante), key=attrgetter("big"))

    def with_ante(number: int, level: Level) -> Level:
        if not levels[min(number, len(levels)) - 1].ante:
            return level
        reached = bisect_right(models, level.big, key=attrgetter("big"))
        model = models[max(reached - 1, 0)]
        ante = Fraction(level.big * model.ante, max(model.big, 1))
        # Where the rows hold an ante for several levels, its share must not overtake the next.
        if reached < len(models) and models[reached].ante >= model.ante:
            ante = min(ante, Fraction(models[reached].ante))
        return replace(level, ante=in_chips(ante, chip), ante_kind=model.ante_kind)

    return with_ante


def make_levels(
    small_blinds: Iterable[int],
    minutes: int,
    antes: AnteSetter,
    *,
    played: int = 0,
    overtime: bool = False,
) -> list[Level]:
    return [
        antes(number, Level(small=small, big=2 * small, minutes=minutes, overtime=overtime))
        for number, small in enumerate(small_blinds, start=played + 1)
    ]


def with_overtime(
    rows: Sequence[Row], chips_in_play: int, chip: int, antes: AnteSetter
) -> tuple[Row, ...]:
    levels = levels_in(rows)
    last = levels[-1]
    small_blinds = blinds.overtime(usual_small_blind(last), chips_in_play, chip)
    if not small_blinds and not isinstance(rows[-1], Level):
        # The last row repeats for ever, so it cannot be a break.
        small_blinds = blinds.climb(usual_small_blind(last), 1, usual_small_blind(last), chip)
    overtime = make_levels(small_blinds, last.minutes, antes, played=len(levels), overtime=True)
    return (*rows, *overtime)


def usual_minutes(rows: Sequence[Row]) -> int | None:
    """The level length with which a re-fit carries on from these rows, if they have a level."""
    lengths = [level.minutes for level in planned_levels(rows)]
    return min(median_low(lengths), LONGEST_LEVEL) if lengths else None


def usual_small_blind(level: Level) -> float:
    """What the level counts as on the ladder, where the big blind is twice the small one.

    Equal blinds count as just under their small blind, which the next level may then keep.

    >>> usual_small_blind(Level(small=300, big=1_000, minutes=15))
    500.0
    >>> usual_small_blind(Level(small=100, big=100, minutes=15))
    99.5
    """
    return max(level.big / 2, level.small - 0.5, 0.5)
