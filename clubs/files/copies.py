"""A copy of a club's file after each change, and how long it is kept."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from threading import Lock

from django.db import IntegrityError, connection
from django.db.models import F
from django.utils import timezone

from clubs.files.differences import parts_changed
from clubs.files.notes import note_absence, note_key, read_note
from clubs.files.shelves import Copy, Shelf, all_shelves, shelf_of
from clubs.files.writing import write_club
from clubs.models import Club

LATEST_KEPT = 10
KEPT_FOR = timedelta(days=30)

_log = logging.getLogger("blindup.copies")
# One thread, so that no change waits for its copy. It finishes its work before the server exits.
_copier = ThreadPoolExecutor(1, "club copies")
_waiting: set[int] = set()
_one_at_a_time = Lock()


def keep_copy(club_id: int) -> None:
    """Call it once a change is committed. Changes that come close together share a copy."""
    if club_id not in _waiting:
        _waiting.add(club_id)
        _copier.submit(_copy_in_turn, club_id)


def wait_for_copies() -> None:
    _copier.submit(int).result()


def _copy_in_turn(club_id: int) -> None:
    _waiting.discard(club_id)
    try:
        try_to_copy(club_id)
    finally:
        connection.close()


def try_to_copy(club_id: int) -> None:
    """One club's trouble, or a full disk, stops neither the others nor the server."""
    try:
        present_copy(Club(pk=club_id))
    except Club.DoesNotExist:
        pass
    except Exception:
        _log.exception("A copy of a club’s file could not be written.")


def copy_those_behind() -> None:
    for club_id in Club.objects.exclude(copied_revision=F("revision")).values_list("pk", flat=True):
        try_to_copy(club_id)


def present_copy(club: Club) -> Copy:
    """The copy of the club as it is now, which is written if need be. It refreshes `club`."""
    with _one_at_a_time:
        while True:
            with suppress(IntegrityError):
                return _present_copy(club)


def _present_copy(club: Club) -> Copy:
    club.refresh_from_db()
    shelf = shelf_of(club.code)
    # Listed before the club is read, so a higher number never holds an earlier state.
    copies = shelf.copies()
    club.refresh_from_db()
    last = copies[-1] if copies else None
    if last and (last.number, club.revision) == (club.copy_number, club.copied_revision):
        return last
    note_key(club)
    content, before = write_club(club.pk), shelf.read(last) if last else b""
    if last is None or content != before:
        number = 1 + max(club.copy_number, last.number if last else 0)
        last = Copy(number, timezone.now(), parts_changed(before, content) if before else ())
        shelf.add(last, content)
        shelf.remove(_crowded_out([*copies, last], club))
    Club.objects.filter(pk=club.pk).update(copy_number=last.number, copied_revision=club.revision)
    return last


def _crowded_out(copies: list[Copy], club: Club) -> list[Copy]:
    last_of_each_day = {copy.at.date(): copy for copy in copies}.values()
    return [
        copy
        for copy in copies[:-LATEST_KEPT]
        if copy not in last_of_each_day and copy.name != club.left_copy
    ]


def forget_old_copies() -> None:
    """A copy goes 30 days after the change that outdated it, so a club always has its newest."""
    copy_those_behind()
    now, living = timezone.now(), set(Club.objects.values_list("code", flat=True))
    for shelf in all_shelves():
        is_over = shelf.code not in living and _gone_since(shelf, now) <= now - KEPT_FOR
        shelf.remove(shelf.copies() if is_over else _outdated(shelf.copies(), now))


def _outdated(copies: list[Copy], now: datetime) -> list[Copy]:
    """A date in the future, or before that of an earlier copy, is wrong and counts for nothing."""
    outdated = []
    for index, copy in enumerate(copies[:-1]):
        later = [one.at for one in copies[index + 1 :] if one.at <= now]
        if copy.at <= now:
            later = [at for at in later if at >= copy.at] or [copy.at]
        if later and later[0] <= now - KEPT_FOR:
            outdated.append(copy)
    return outdated


def _gone_since(shelf: Shelf, now: datetime) -> datetime:
    since = read_note(shelf.code).gone_since
    if since is None or since > now:
        note_absence(shelf.code)
    return since or now
