"""When rebuys close and the add-on is sold, and how both follow rows that change."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate

from structure.planning.rows import Break, Level, Row, level_number, levels_in, row_of_level
from structure.planning.settings import Settings


@dataclass(frozen=True, slots=True)
class Windows:
    """Level numbers, or None for what is not sold."""

    rebuys: int | None
    addon: int | None
    moved: bool = False

    @property
    def last(self) -> int:
        return max(self.rebuys or 0, self.addon or 0)

    def within(self, levels: int, played: int = 0) -> "Windows":
        """Brought forward to a third of the coming levels, if either reaches the last of them."""
        if self.last < played + levels:
            return self
        third = played + max(levels // 3, 1)
        rebuys, addon = (level and min(level, third) for level in (self.rebuys, self.addon))
        return Windows(rebuys, addon, moved=True)


def asked_windows(settings: Settings) -> Windows:
    """Among levels of the planned length: minute 90 belongs to the sixth of 15 minutes."""
    return _windows(settings, lambda minute: -(-minute // settings.level_minutes))


def own_windows(settings: Settings, rows: Sequence[Row]) -> Windows:
    """Among levels that may each have a length of their own."""
    ends = list(accumulate(level.minutes for level in levels_in(rows)))
    return _windows(settings, lambda minute: bisect_left(ends, minute) + 1).within(len(ends))


def _windows(settings: Settings, level_holding: Callable[[int], int]) -> Windows:
    return Windows(
        rebuys=None if settings.rebuys == "none" else level_holding(settings.rebuy_minutes),
        addon=level_holding(settings.addon_minutes) if settings.addon_chips else None,
    )


def level_followed(level: int | None, old: Sequence[Row], new: Sequence[Row]) -> int | None:
    """The number among the new rows of the level after which a window closes.

    One that closes at a break stays with that break. Any other stays with its level.
    """
    row = None if level is None else row_of_level(old, level)
    if level is None or row is None:
        return level
    moved_to = _rows_moved(old, new)
    has_break = row + 1 < len(old) and isinstance(old[row + 1], Break)
    anchors = [row + 1] if has_break else []
    # A level that was removed hands its window to the one before it.
    kept = (moved_to[anchor] for anchor in [*anchors, *range(row, -1, -1)] if anchor in moved_to)
    return max(level_number(new, next(kept, row)), 1)


def _rows_moved(old: Sequence[Row], new: Sequence[Row]) -> dict[int, int]:
    """From the index of each old row that is still there, edited or not, to its new one."""
    matcher = SequenceMatcher(
        None, list(map(_blinds_of, old)), list(map(_blinds_of, new)), autojunk=False
    )
    moved_to: dict[int, int] = {}
    for _kind, first, last, new_first, new_last in matcher.get_opcodes():
        for kind in (Level, Break):
            were = [index for index in range(first, last) if isinstance(old[index], kind)]
            are = [index for index in range(new_first, new_last) if isinstance(new[index], kind)]
            moved_to.update(zip(were, are, strict=False))
    # A break that was moved up or down looks like one removed and another added.
    breaks = [[at for at, row in enumerate(rows) if isinstance(row, Break)] for rows in (old, new)]
    if len(breaks[0]) == len(breaks[1]):
        moved_to.update(zip(*breaks, strict=True))
    return moved_to


def _blinds_of(row: Row) -> tuple[int, ...]:
    return (row.small, row.big) if isinstance(row, Level) else ()
