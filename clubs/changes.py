"""The one way in which a club changes: one writer at a time, all of it or none."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import F

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs import access, deleting, keys
from clubs.files.copies import keep_copy
from clubs.files.notes import note_key
from clubs.models import Club

Done = TypeVar("Done")
MOST_TRIES = 10


class _Overtaken(Exception):
    """The club has changed since the work began."""


def work_first(club: Club, attempt: Callable[[UUID], Done]) -> Done:
    """For a change that takes work: on SQLite, no game can be written while a club is held.

    `attempt` is given the club's revision. It reads and works with no lock, then writes inside
    `changing(club, since=revision)`. If the club has changed meanwhile, it starts again.
    """
    for _try in range(MOST_TRIES):
        with suppress(_Overtaken):
            return attempt(Club.objects.values_list("revision", flat=True).get(pk=club.pk))
    raise Problem("busy", _("The club kept changing while this was worked out. Try again."))


@contextmanager
def changing(club: Club, since: UUID | None = None) -> Iterator[None]:
    """Read what the change depends on inside. Raises `Club.DoesNotExist` if it has just gone."""
    held = Club.objects.filter(pk=club.pk)
    with transaction.atomic():
        # PostgreSQL queues writers on the row, and SQLite on its IMMEDIATE transaction.
        club.revision = uuid4()
        if not (held.filter(revision=since) if since else held).update(revision=club.revision):
            raise _Overtaken if since else Club.DoesNotExist
        deleting.forget_the_old(club)
        yield
        transaction.on_commit(lambda: keep_copy(club.pk), robust=True)


def create_club(name: str, currency: str) -> tuple[Club, str]:
    """The club, and its key."""
    club = Club(name=name, currency=currency)
    key = access.set_key(club)
    club.save()
    return club, key


def replace_key(club: Club) -> str:
    with transaction.atomic():
        # Before `changing`, because games are always locked before their club.
        keys.sign_out_hosts(club)
        with changing(club):
            key = access.set_key(club)
            stored = Club.objects.filter(pk=club.pk)
            stored.update(key_hash=club.key_hash, key_number=F("key_number") + 1)
            club.refresh_from_db(fields=["key_number"])
        transaction.on_commit(lambda: note_key(club), robust=True)
    return key
