from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from clubs.models import Club


@contextmanager
def holding(club: Club) -> Iterator[None]:
    """The lock of `changing`, for what is too frequent to be worth a copy and touches no score.

    The revision stays, and with it every drawn table. The club's next copy takes the change along.
    """
    with transaction.atomic():
        if not Club.objects.filter(pk=club.pk).update(copied_revision=None):
            raise Club.DoesNotExist
        yield
