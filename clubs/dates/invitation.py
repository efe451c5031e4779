"""The text for the club's chat, and what a pasted chat would change."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _

from clubs.dates import words
from clubs.dates.replies import Attendance
from clubs.members import Directory
from clubs.models import Date
from clubs.rules.chats.reading import OWN_LINE_MARKS, read_chat

# More empty lines than this would bury the chat.
MOST_EMPTY_LINES = 30


def invitation(date: Date, present: Attendance, link: str = "") -> str:
    return "\n".join(_lines(date, present, link))


def _lines(date: Date, present: Attendance, link: str) -> Iterator[str]:
    title, place, request = OWN_LINE_MARKS
    yield f"{title} {date.club.name} · {words.when(date)}"
    if details := " · ".join(words.details(date, with_money=True)):
        yield f"{place} {details}"
    if link:
        yield f"{request} {link}"
    yield f"{request} " + _("Add your name, and send the list on.")
    yield ""
    names = [str(reply) for reply in (*present.coming, *present.waiting)]
    length = max(len(names) + 1, min(date.seats or 0, MOST_EMPTY_LINES))
    for number, name in zip_longest(range(1, length + 1), names, fillvalue=""):
        if date.seats and number == date.seats + 1:
            yield "\n" + _("Waiting list") + ":"
        yield f"{number}. {name}"
    if present.absent:
        yield "\n" + _("Not coming") + ":"
        yield from (f"- {reply}" for reply in present.absent)


@dataclass(frozen=True, slots=True)
class Proposal:
    name: str
    coming: bool | None
    said: str
    is_member: bool = True
    # What the club has for them now.
    was_coming: bool | None = None


def proposals(date: Date, present: Attendance, text: str) -> list[Proposal]:
    """Whoever is missing from a pasted list is pointed out, and stays unless the secretary says."""
    directory = Directory(date.club)
    members = [one for one in directory.by_id.values() if one.name]
    chat = read_chat(text, {one.name: one.spellings for one in members})
    now = {str(one): one.coming for one in (*present.coming, *present.waiting, *present.absent)}
    found = [
        Proposal(one.name, one.coming, one.said, bool(directory.find(one.name)), now.get(one.name))
        for one in chat.answers
    ]
    named = {one.name for one in found}
    missing = [name for name in now if now[name] and name not in named] if chat.has_list else []
    return found + [Proposal(name, None, _("Not in this list"), True, True) for name in missing]
