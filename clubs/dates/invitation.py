"""The text for the club's chat, and what a pasted chat would change."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

from django.utils.translation import gettext as _

from clubs.dates import words
from clubs.dates.replies import Attendance
from clubs.members import Directory
from clubs.models import Date, Reply
from clubs.rules.chats.reading import OWN_LINE_MARKS, Answer, read_chat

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
    now = {str(one): one for one in (*present.coming, *present.waiting, *present.absent)}
    found = [
        _proposal(one, now.get(one.name), bool(directory.find(one.name))) for one in chat.answers
    ]
    named = {one.name for one in found}
    missing = (
        [name for name in now if now[name].coming and name not in named] if chat.has_list else []
    )
    return found + [Proposal(name, None, _("Not in this list"), True, True) for name in missing]


def _proposal(answer: Answer, reply: Reply | None, is_member: bool) -> Proposal:
    """Old lists keep going round, so a line unsays neither a No nor a member's own reply."""
    if reply is None:
        return Proposal(answer.name, answer.coming, answer.said, is_member)
    is_firm = bool(reply.token_hash) or not reply.coming
    may_be_stale = answer.is_listed and is_firm and answer.coming != reply.coming
    coming = None if may_be_stale else answer.coming
    return Proposal(answer.name, coming, answer.said, is_member, reply.coming)
