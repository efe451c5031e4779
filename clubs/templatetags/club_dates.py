from typing import Any

from django import template

from clock.game.floor.names import same_name_key
from clubs import access
from clubs.dates import replies, schedule, words
from clubs.members import Directory
from clubs.models import Date

register = template.Library()
register.filter("day_and_time", words.when)


@register.inclusion_tag("clubs/dates/card.html", takes_context=True)
def date_card(context: template.Context, date: Date | None = None) -> dict[str, Any]:
    """Without a date it is the next night's, and says if one before that is called off."""
    club, card = context["club"], {"is_next": date is None}
    shown = {name: context[name] for name in ("club", "is_secretary", "request")} | card
    if date is None:
        upcoming = schedule.upcoming(club)
        date = next((one for one in upcoming if not one.called_off), None)
        shown["called_off"] = upcoming[: upcoming.index(date) if date else None][:3]
    if date is None:
        return shown
    present, (token, name) = replies.attendance(date), access.replier(context["request"], club)
    if name and (member := Directory(club).find(name)):
        name = member.name  # They may have been renamed or merged since.
    elif context["is_secretary"]:
        name = ""  # One tap would make an erased member anew.
    own = [
        (status, place, reply)
        for status, listed in present.by_status().items()
        for place, reply in enumerate(listed, start=1)
        if same_name_key(str(reply)) == same_name_key(name)
    ]
    # What this browser has asked for comes before what stands in its name.
    own.sort(key=lambda one: not (one[2].pending and replies.is_held_by(one[2], token)))
    status, place, _reply = own[0] if own else ("", 0, None)
    return shown | {
        "date": date,
        "details": list(words.details(date, with_money=context["sees_money"])),
        "present": present,
        "name": name,
        "status": status,
        "place_in_line": place,
    }
