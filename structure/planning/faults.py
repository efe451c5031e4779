"""What can be wrong with a plan."""

from collections.abc import Sequence
from typing import Literal

from structure.planning import estimates
from structure.planning.blinds import UNDERSHOOT
from structure.planning.schedule import Outline
from structure.planning.settings import Settings
from structure.planning.windows import Windows

SHALLOW_BIG_BLINDS = 40
MINUTES_A_HAND = 2
FULL_TABLE = 9

Fault = Literal[
    "too_many_levels",
    "will_overrun",
    "shallow_start",
    "window_moved",
    "late_window",
    "short_levels",
]
MISFITS: frozenset[Fault] = frozenset({"too_many_levels", "will_overrun"})


def orbit_minutes(players: int) -> int:
    """How long the button takes to go round a table."""
    return min(players, FULL_TABLE) * MINUTES_A_HAND


def planned_faults(settings: Settings, outline: Outline) -> list[Fault]:
    big_blinds = [2 * small for small in outline.small_blinds]
    faults = faults_of_levels(
        settings, big_blinds, settings.level_minutes, outline.schedule.windows
    )
    if len(set(big_blinds)) < len(big_blinds):
        # With levels to spare, a last blind under the target only means that no rung is nearer.
        return ["too_many_levels", *(fault for fault in faults if fault != "will_overrun")]
    return faults


def faults_of_levels(
    settings: Settings, big_blinds: Sequence[int], level_minutes: int, windows: Windows
) -> list[Fault]:
    """The faults that any levels can have, whoever chose their blinds."""
    target = estimates.target_big_blind(estimates.expected_chips(settings), settings.speed)
    found: dict[Fault, bool] = {
        "will_overrun": max(big_blinds) < target * UNDERSHOOT,
        "shallow_start": settings.stack < big_blinds[0] * SHALLOW_BIG_BLINDS,
        "window_moved": windows.moved,
        "late_window": not windows.moved and 2 * windows.last > len(big_blinds),
        "short_levels": 2 * level_minutes < orbit_minutes(settings.players),
    }
    return [fault for fault, present in found.items() if present]
