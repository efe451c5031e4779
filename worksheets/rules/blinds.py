"""Blinds that grow by a fixed factor, against stacks that never change."""

from dataclasses import dataclass
from decimal import Decimal

from structure.planning.defaults import in_proportion
from structure.planning.settings import FEWEST_CHIPS, LONGEST_LEVEL, MOST_PLAYERS


@dataclass(frozen=True, slots=True, kw_only=True)
class Schedule:
    chips: int = 10_000
    players: int = 9
    levels: int = 20
    minutes: int = 15
    factor: Decimal = Decimal("1.5")
    small_blind: int = 25
    ratio: Decimal = Decimal(2)
    ante: bool = False

    @property
    def total_chips(self) -> int:
        return self.chips * self.players

    @property
    def average_stack(self) -> int:
        """The starting stack for ever, because nobody leaves and nobody buys more."""
        return self.total_chips // self.players

    @property
    def hours(self) -> Decimal:
        return Decimal(self.levels * self.minutes) / 60


@dataclass(frozen=True, slots=True, kw_only=True)
class ProjectedLevel:
    number: int
    small: Decimal
    big: Decimal
    depth: Decimal


@dataclass(frozen=True, slots=True)
class Projection:
    schedule: Schedule
    levels: tuple[ProjectedLevel, ...]

    @property
    def mean_depth(self) -> Decimal:
        return sum((level.depth for level in self.levels), Decimal()) / len(self.levels)

    @property
    def last(self) -> ProjectedLevel:
        return self.levels[-1]

    @property
    def has_fractions(self) -> bool:
        blinds = (blind for level in self.levels for blind in (level.small, level.big))
        return any(blind != int(blind) for blind in blinds)

    @property
    def passes_total_at(self) -> int | None:
        """The first level whose big blind is more than all the chips in play."""
        total = self.schedule.total_chips
        return next((level.number for level in self.levels if level.big > total), None)


def project(schedule: Schedule) -> Projection:
    """Work out every level, unrounded.

    >>> [float(level.big) for level in project(Schedule(levels=3)).levels]
    [50.0, 75.0, 112.5]
    """
    numbers = range(1, schedule.levels + 1)
    return Projection(schedule, tuple(_level(schedule, number) for number in numbers))


def planner_query(schedule: Schedule) -> dict[str, int | str]:
    """The planner's fields. As in the calculator, nobody gets more chips than they start with."""
    stack = max(schedule.chips, FEWEST_CHIPS)
    return {
        "players": min(schedule.players, MOST_PLAYERS),
        "stack": stack,
        "level_minutes": min(schedule.minutes, LONGEST_LEVEL),
        "smallest_chip": in_proportion(stack, {})["smallest_chip"],
        "rebuys": "none",
        "addon_chips": 0,
        "bonus_chips": 0,
    }


def _level(schedule: Schedule, number: int) -> ProjectedLevel:
    small = schedule.small_blind * schedule.factor ** (number - 1)
    big = small * schedule.ratio
    return ProjectedLevel(number=number, small=small, big=big, depth=schedule.average_stack / big)
