"""Going back to a backup, in place, while the server runs."""

import shutil
from pathlib import Path
from typing import IO
from uuid import uuid4

from django.db import transaction

from blindup.hosting import owner
from clock.models import Game
from clock.now import now
from clock.storage import expiry
from clock.storage.encoding import FORMAT_VERSION
from clubs.files.recovery import after_restore, catch_up
from clubs.models import Club
from computer import backups, copies
from computer.models import PastGame


def restore(file: IO[bytes]) -> Path:
    """All of it or none. Gives the copy of what it replaced. Raises `Problem`."""
    with copies.scratch_file() as backup:
        with backup.open("wb") as opened:
            shutil.copyfileobj(file, opened)
        backups.upgrade(backup)
        # So that each club's present key is noted, even if no server has run since an upgrade.
        catch_up()
        replaced = copies.make("restore")
        with transaction.atomic():
            backups.replace_rows(backup)
            bring_up_to_date(newer_club_copies=False)
    return replaced


@transaction.atomic
def bring_up_to_date(*, newer_club_copies: bool) -> list[str]:
    """What follows any restore. Gives the codes of the clubs whose newer copies were of no use."""
    # A new `restored_at` and new revisions outdate every process's caches and open screens.
    Game.objects.update(restored_at=now())
    for game in Game.objects.filter(format_version=FORMAT_VERSION).iterator():
        due = expiry.from_now(game.state)
        Game.objects.filter(pk=game.pk, expires_at__lt=due).update(expires_at=due)
    Club.objects.update(revision=uuid4())
    if not owner.exists():
        # Nobody here could see or delete them.
        PastGame.objects.all().delete()
    return after_restore(newer_copies=newer_club_copies)
