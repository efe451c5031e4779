"""Settings as the planner's query string."""

from blindup.common.instants import to_datetime
from blindup.common.times_of_day import write_time
from payouts.rules.money import AUTO
from structure.plan_fields import ASKED
from structure.planning.chip_case.notation import write_case
from structure.planning.settings import Settings


def as_query(settings: Settings) -> dict[str, str]:
    """The parameters that give these settings again, on the same date."""
    zone = settings.zone
    start, end = to_datetime(settings.starts_at, zone), to_datetime(settings.ends_at, zone)
    own = {
        "start": write_time(start.time()),
        "end": write_time(end.time()),
        "date": f"{start:%Y-%m-%d}",
        "case": write_case(settings.case),
        **({"rounding": AUTO} if settings.auto_rounding else {}),
    }
    query = {
        name: own[name] if name in own else setting.as_text(getattr(settings, name))
        for name, setting in ASKED.items()
    }
    return {name: text for name, text in query.items() if text}
