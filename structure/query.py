"""Settings as the planner's query string."""

from decimal import Decimal

from blindup.common.instants import to_datetime
from blindup.common.times_of_day import write_time
from payouts.rules.money import rounding_choice
from payouts.rules.prize_list import write_prize_list
from structure.plan_fields import PlanFields
from structure.planning.chip_case.notation import write_case
from structure.planning.settings import Settings


def as_query(settings: Settings) -> dict[str, str]:
    """The parameters that give these settings again, on the same date."""
    zone = settings.zone
    start, end = to_datetime(settings.starts_at, zone), to_datetime(settings.ends_at, zone)
    times = {"start": write_time(start.time()), "end": write_time(end.time())}
    written = {
        **times,
        "date": f"{start:%Y-%m-%d}",
        "case": write_case(settings.case),
        "prize_list": "\n".join(write_prize_list(settings.prize_list)),
        "rounding": _as_text(rounding_choice(settings.rounding, settings.auto_rounding)),
    }
    query = {
        name: written.get(name) or _as_text(getattr(settings, name))
        for name in PlanFields.base_fields
    }
    return {name: text for name, text in query.items() if text}


def _as_text(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_as_text, value))
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, Decimal):
        return f"{value:f}".removesuffix(".00")
    return "" if value is None else str(value)
