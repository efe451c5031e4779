"""The one way in which a club changes: one writer at a time, all of it or none."""

from collections.abc import Iterator
from contextlib import contextmanager
from uuid import uuid4

from django.db import transaction

from clubs import access, deleting, keys
from clubs.files.copies import keep_copy
from clubs.models import Club


@contextmanager
def changing(club: Club) -> Iterator[None]:
    """Read what the change depends on inside. Raises `Club.DoesNotExist` if it has just gone."""
    with transaction.atomic():
        # PostgreSQL queues writers on the row, and SQLite on its IMMEDIATE transaction.
        club.revision = uuid4()
        if not Club.objects.filter(pk=club.pk).update(revision=club.revision):
            raise Club.DoesNotExist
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
    with keys.replacing(club), changing(club):
        key = access.set_key(club)
        club.save(update_fields=["key_hash"])
    return key
