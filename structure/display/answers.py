"""A plan as JSON and as the rows of a spreadsheet."""

from collections.abc import Iterator
from dataclasses import asdict

from django.utils.translation import gettext as _

from blindup.common.spreadsheets import headings
from structure.display.changes import message_of
from structure.display.timetable import timetable
from structure.exports import cells_for_people
from structure.planning import estimates
from structure.planning.plan import Plan
from structure.planning.rows import rows_as_json


def plan_as_json(plan: Plan) -> dict[str, object]:
    structure, steps = plan.structure, estimates.expected_pool_steps(plan.settings)
    return {
        "rows": rows_as_json(structure.rows),
        "starts_at": plan.settings.starts_at,
        "ends_at": plan.ends_at,
        "forecast": {**finish_of(plan), "rough": plan.forecast.rough},
        "last_rebuy_level": structure.last_rebuy_level,
        "addon_level": structure.addon_level,
        "colour_ups": [asdict(colour_up) for colour_up in structure.colour_ups],
        "chips_in_play": plan.chips_in_play,
        "target_big_blind": plan.target_big_blind,
        "currency": plan.settings.currency,
        "prize_pool": f"{plan.prize_pool:.2f}",
        "prizes": [f"{prize:.2f}" for prize in plan.prizes],
        "prize_items": list(plan.awards.things),
        "rounding": f"{plan.prize_step:.2f}",
        "cut": f"{steps.cut:.2f}",
        "made_up": f"{steps.made_up:.2f}",
        "warnings": [
            {
                "code": warning.code,
                "message": message_of(warning),
                "fix": dict(warning.fix.changes) if warning.fix else None,
            }
            for warning in plan.warnings
        ],
        "chips": [asdict(count) for count in plan.chips],
    }


def finish_of(plan: Plan) -> dict[str, int]:
    """The instants at which the game is likely to be over, at the earliest and at the latest."""
    forecast, start = plan.forecast, plan.settings.starts_at
    return {name: start + getattr(forecast, name) for name in ("early", "likely", "late")}


def plan_as_table(plan: Plan) -> Iterator[list[object]]:
    """The editor's export, so that it imports back, with the times and events beside it."""
    names, *rows = cells_for_people(plan.structure.rows)
    yield [*names, *headings(Ends=_("Ends"), Events=_("Events"))]
    for cells, line in zip(rows, timetable(plan), strict=True):
        events = [event for event in line.events if event != line.row.note]
        yield [*cells, line.ends, ", ".join(events)]
