"""Who is coming, and who may say so."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from secrets import token_urlsafe
from typing import Literal

from django.db.models import Max, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from blindup.common.tokens import hash_of
from clock.game.floor.names import same_name_key
from clubs import limits
from clubs.changes import changing
from clubs.dates.holding import holding
from clubs.members import Directory
from clubs.models import Club, Date, Member, Reply

Status = Literal["coming", "waiting", "absent", "pending"]


@dataclass(frozen=True, slots=True)
class Attendance:
    """Each list is in the order of answering."""

    coming: list[Reply]
    waiting: list[Reply]
    absent: list[Reply]
    pending: list[Reply]

    def by_status(self) -> dict[Status, list[Reply]]:
        return {
            "coming": self.coming,
            "waiting": self.waiting,
            "absent": self.absent,
            "pending": self.pending,
        }

    def status_of(self, reply: Reply) -> Status:
        return next(status for status, replies in self.by_status().items() if reply in replies)


def attendance(date: Date) -> Attendance:
    replies = list(date.replies.select_related("member").order_by("turn", "pk"))
    counted = [one for one in replies if one.member and not one.pending]
    willing = [one for one in counted if one.coming]
    seats = date.seats or len(willing)
    absent = [one for one in counted if not one.coming]
    return Attendance(willing[:seats], willing[seats:], absent, [o for o in replies if o.pending])


def seated(date: Date | None) -> list[Member]:
    return [one.member for one in attendance(date).coming if one.member] if date else []


def new_token() -> str:
    return token_urlsafe(24)


def is_held_by(reply: Reply, token: str) -> bool:
    return constant_time_compare(reply.token_hash, hash_of(token))


def is_known(date: Date, token: str) -> bool:
    return date.replies.filter(token_hash=hash_of(token)).exists()


def answer(club: Club, date_id: int, name: str, coming: bool, token: str) -> tuple[Reply, Status]:
    """From anybody. A member's first reply counts, and its token can change it. The rest waits."""
    with holding(club):
        date, member = _open_date(club, date_id), Directory(club).find(name)
        theirs = _of_one_person(date, member, name)
        counted = theirs.filter(pending=False).first()
        theirs.filter(pending=True, token_hash=hash_of(token)).exclude(coming=coming).delete()
        if member and (counted is None or is_held_by(counted, token)):
            reply = _count(date, member, coming, hash_of(token))
        else:
            # Saying again what has been said changes nothing, and takes nobody's reply over.
            reply = theirs.filter(coming=coming).first() or _ask(date, member, name, coming, token)
        return reply, attendance(date).status_of(reply)


def record(
    club: Club, date_id: int, answers: Iterable[tuple[str, bool]], seen: datetime | None = None
) -> list[Reply]:
    """From the secretary, so all of it counts, and a new name becomes a member.

    What members have said themselves since the list was `seen` is newer, and stays.
    """
    answers, known = list(answers), Directory(club)
    are_members = all(known.find(name) for name, _coming in answers)
    with holding(club) if are_members else changing(club):
        date, directory = _open_date(club, date_id), Directory(club)
        own = date.replies.filter(pending=False).exclude(token_hash="")
        newer = set(own.filter(at__gt=seen).values_list("member", flat=True)) if seen else set()
        said = ((directory.find_or_add(name), coming) for name, coming in answers)
        return [_count(date, member, coming) for member, coming in said if member.pk not in newer]


def accept(club: Club, date_id: int, reply_id: int) -> None:
    """Whoever sent it can change the reply from now on. One that has been withdrawn is let be."""
    with changing(club):
        date = _open_date(club, date_id)
        if reply := date.replies.filter(pk=reply_id, pending=True).first():
            member = reply.member or Directory(club).find_or_add(reply.name)
            _count(date, member, reply.coming, reply.token_hash)


def remove(club: Club, date_id: int, reply_id: int) -> None:
    with holding(club):
        club.dates.get(pk=date_id).replies.filter(pk=reply_id).delete()


def _open_date(club: Club, date_id: int) -> Date:
    date = club.dates.get(pk=date_id)
    if date.called_off:
        raise Problem("called_off", _("This night is called off."))
    if date.is_over:
        raise Problem("over", _("This night is over."))
    return date


def _of_one_person(date: Date, member: Member | None, name: str) -> QuerySet[Reply]:
    """With those from before they were a member."""
    keys = set(map(same_name_key, (member.name, *member.spellings) if member else (name,)))
    strangers = date.replies.filter(member=None)
    by_name = date.replies.filter(pk__in=[o.pk for o in strangers if same_name_key(o.name) in keys])
    return by_name | date.replies.filter(member=member) if member else by_name


def _count(date: Date, member: Member, coming: bool, token_hash: str = "") -> Reply:
    """It settles what was waiting in their name. The same answer again keeps its place."""
    theirs = _of_one_person(date, member, member.name)
    reply = theirs.filter(pending=False).first() or Reply(to=date, member=member)
    is_news = reply.coming != coming
    if is_news:
        reply.coming, reply.turn, reply.at = coming, _next_turn(date), timezone.now()
    if is_news or token_hash:
        theirs.filter(pending=True).delete()
    reply.token_hash = token_hash or reply.token_hash
    reply.save()
    return reply


def _ask(date: Date, member: Member | None, name: str, coming: bool, token: str) -> Reply:
    if date.replies.filter(pending=True).count() >= limits.MOST_PENDING:
        raise Problem("too_many", _("Too many replies are waiting for the secretary."))
    return date.replies.create(
        member=member,
        name="" if member else name,
        coming=coming,
        pending=True,
        token_hash=hash_of(token),
    )


def _next_turn(date: Date) -> int:
    return int(date.replies.aggregate(last=Max("turn", default=0))["last"]) + 1
