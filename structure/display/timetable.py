"""The rows of a plan with their times, and what happens at each."""

from collections import defaultdict
from dataclasses import dataclass

from django.utils.translation import gettext as _

from blindup.common import formats
from blindup.common.instants import MINUTE_MS, time_of_day
from structure.planning import estimates
from structure.planning.plan import Plan
from structure.planning.rows import Break, Level, Row, numbered, row_of_level


@dataclass(frozen=True, slots=True)
class Line:
    number: int
    row: Row
    ends: str
    average_big_blinds: str
    events: list[str]


def timetable(plan: Plan) -> list[Line]:
    events = _events(plan)
    instant = plan.settings.starts_at
    lines = []
    for index, (number, row) in enumerate(numbered(plan.structure.rows)):
        instant += row.minutes * MINUTE_MS
        depth = _in_big_blinds(_average_stack(plan, number), row) if isinstance(row, Level) else ""
        notes = [row.note] if row.note else []
        ends = time_of_day(instant, plan.settings.zone)
        lines.append(Line(number, row, ends, depth, notes + events[index]))
    return lines


def _in_big_blinds(chips: float, level: Level) -> str:
    depth = chips / level.big
    return formats.number(depth, decimals=1 if depth < 10 else 0)


def _average_stack(plan: Plan, level: int) -> float:
    """As the level starts, with nobody out and the rebuys spread evenly over their levels."""
    settings, structure = plan.settings, plan.structure
    rebought = min((level - 1) / (structure.last_rebuy_level or 1), 1)
    added_on = level > (structure.addon_level or 0)
    rebuys_to_come = float(estimates.expected_rebuys(settings)) * (1 - rebought)
    addons_to_come = 0 if added_on else float(estimates.expected_addons(settings))
    to_come = rebuys_to_come * settings.chips_per_rebuy + addons_to_come * settings.addon_chips
    to_come += estimates.expected_reentries(settings) * (1 - rebought) * settings.stack
    return (plan.chips_in_play - to_come) / settings.players


def _events(plan: Plan) -> defaultdict[int, list[str]]:
    rows = plan.structure.rows
    events = defaultdict(list)
    for level, at_a_break, at_a_level in (
        (plan.structure.last_rebuy_level, _("rebuys close"), _("last level of rebuys")),
        (plan.structure.addon_level, _("add-on"), _("add-on after this level")),
    ):
        if (index := row_of_level(rows, level or 0)) is None:
            continue
        if any(isinstance(row, Break) for row in rows[index + 1 : index + 2]):
            events[index + 1].append(at_a_break)
        else:
            events[index].append(at_a_level)
    leaving = defaultdict(list)
    for colour_up in plan.structure.colour_ups:
        leaving[colour_up.row].append(formats.number(colour_up.value))
    for row, values in leaving.items():
        events[row].append(_("colour up %(values)s") % {"values": formats.listing(values)})
    return events
