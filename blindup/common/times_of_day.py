"""Times of day as people type them on a page, where "7:30" may be either half of the day.

Scripts keep to the 24-hour clock, which is `typed_input.read_time`.
"""

from datetime import time

from django.utils.translation import gettext as _

from blindup.common.typed_input import TIME_OF_DAY, read_time, tidy


def readings(text: str) -> tuple[time, ...]:
    """The 24-hour clock's reading, and then the other if the text leaves it open.

    >>> [len(readings(text)) for text in ("7:30", "12h", "07:30", "7:30 am", "19:30")]
    [2, 2, 1, 1, 1]
    """
    first, match = read_time(text), TIME_OF_DAY.fullmatch(tidy(text))
    if not match or match["half"] or match["hour"].startswith("0") or int(match["hour"]) > 12:
        return (first,)
    return first, first.replace(hour=(first.hour + 12) % 24)


def has_am_or_pm(text: str) -> bool:
    return bool((match := TIME_OF_DAY.fullmatch(tidy(text))) and match["half"])


def write_time(value: time) -> str:
    """Text with one reading, for a field or an address.

    >>> [write_time(time(hour, 30)) for hour in (9, 11, 12, 23)]
    ['09:30', '11:30 am', '12:30 pm', '23:30']
    """
    return f"{value:%H:%M}" + {10: " am", 11: " am", 12: " pm"}.get(value.hour, "")


def in_words(value: time) -> str:
    """Such as "23:30 in the evening"."""
    if value.hour < 5:
        text = _("%(time)s at night")
    elif value.hour < 12:
        text = _("%(time)s in the morning")
    elif value.hour < 18:
        text = _("%(time)s in the afternoon")
    else:
        text = _("%(time)s in the evening")
    return text % {"time": f"{value:%H:%M}"}
