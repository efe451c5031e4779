"""For scripts: a night of over twelve hours usually has a time that was typed without its "pm"."""

from collections.abc import Mapping
from datetime import time
from typing import NamedTuple

from blindup.common.problems import gettext_noop as _
from blindup.common.times_of_day import has_am_or_pm
from blindup.common.typed_input import tidy
from structure.planning.advice import Fix, PlanWarning
from structure.planning.night import later_by, minutes_between

_HALF_DAY = 12 * 60


class Doubt(NamedTuple):
    """A field, the time that it probably means, and whether the other field has am or pm."""

    name: str
    meant: time
    on_twelve_hour_clock: bool

    @property
    def with_am_or_pm(self) -> str:
        hour = self.meant.hour
        return f"{hour % 12 or 12}:{self.meant:%M} {'pm' if hour >= 12 else 'am'}"

    def as_warning(self) -> PlanWarning:
        text = _("This night lasts more than twelve hours. Do you mean to end at %(end)s?")
        changes = {"end": f"{self.meant:%H:%M}"}
        return PlanWarning("long_night", text, changes, Fix(_("End at %(end)s"), changes))


def doubt_about(typed: Mapping[str, str], start: time, end: time) -> Doubt | None:
    """A morning start is doubted only beside an end with am or pm: games do last all day."""
    if minutes_between(start, end) % (2 * _HALF_DAY) <= _HALF_DAY:
        return None
    marked = {name: has_am_or_pm(typed[name]) for name in ("start", "end")}
    for name, value, other in (("end", end, "start"), ("start", start, "end")):
        is_open = not marked[name] and value.hour <= 12 and not tidy(typed[name]).startswith("0")
        if is_open and (name == "end" or marked[other]):
            return Doubt(name, later_by(value, _HALF_DAY), marked[other])
    return None
