"""When each purchase is on sale, as a range of rows."""

from itertools import accumulate

from blindup.common.problems import gettext_noop as _
from clock.game.refusals import Objection
from clock.game.state import State
from structure.planning.rows import Break, levels_in, row_of_level

NEVER = range(0)


def rebuy_rows(state: State) -> range:
    level = state.structure.last_rebuy_level
    return NEVER if level is None else range(_row_after_breaks(state, level))


def entry_rows(state: State) -> range:
    """For re-entries too."""
    return range(_row_after_breaks(state, last_entry_level(state)))


def last_entry_level(state: State) -> int:
    """Unless the terms say, the last of rebuys, or what that would have been."""
    settings = state.settings
    if settings.entry_minutes is None and state.structure.last_rebuy_level is not None:
        return state.structure.last_rebuy_level
    played = accumulate(level.minutes for level in levels_in(state.rows))
    return 1 + sum(one < (settings.entry_minutes or settings.rebuy_minutes) for one in played)


def closed_from_row(state: State) -> int | None:
    """The first row in which nobody is expected to come in, or to come back.

    Every game allows a late entry for a while. That counts only where the host has planned for one.
    """
    if state.waiting:
        return None
    settings = state.settings
    expects_entries = state.door or settings.reentries or settings.entry_minutes is not None
    return max(rebuy_rows(state).stop, entry_rows(state).stop if expects_entries else 0)


def too_late_to_enter(state: State, now: int) -> Objection | None:
    if state.position(now).row in entry_rows(state):
        return None
    text = _("Late entry closed after level %(level)s.")
    return Objection("entry_closed", text, level=last_entry_level(state))


def addon_rows(state: State) -> range:
    """The break after the add-on's level, or with no break the level on either side."""
    level = state.structure.addon_level
    row = None if level is None else row_of_level(state.rows, level)
    if level is None or row is None:
        return NEVER
    has_break = row + 1 < len(state.rows) and isinstance(state.rows[row + 1], Break)
    return range(row + 1, _row_after_breaks(state, level)) if has_break else range(row, row + 2)


def _row_after_breaks(state: State, level: int) -> int:
    return row_of_level(state.rows, level + 1) or len(state.rows)
