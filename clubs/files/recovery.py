"""Bringing the database and the clubs' copies into step, after a kill or a restore."""

import logging
import re

from django.db import connection, transaction

from blindup.common.problems import Problem
from clubs import keys
from clubs.changes import changing
from clubs.files import copies, filling
from clubs.files.loading import read_saved
from clubs.files.notes import Note, note_absence, note_key, read_note
from clubs.files.shelves import Copy, Shelf, all_shelves
from clubs.models import Club, Member, Night, Season

_log = logging.getLogger("blindup.copies")

_RAISE_NEXT_ID = {
    "sqlite": [
        "DELETE FROM sqlite_sequence WHERE name = %(table)s AND seq < %(id)s",
        "INSERT INTO sqlite_sequence SELECT %(table)s, %(id)s"
        " WHERE %(table)s NOT IN (SELECT name FROM sqlite_sequence)",
    ],
    "postgresql": [
        "SELECT setval(ids, greatest(nextval(ids), %(id)s))"
        " FROM pg_get_serial_sequence(%(table)s, 'id') AS ids"
    ],
}


def catch_up() -> None:
    """For every start. The database may have been put back by hand, so it goes by the notes too."""
    after_restore(newer_copies=False)


def after_restore(*, newer_copies: bool) -> list[str]:
    """Each club gets its present key, and a deleted one goes again.

    With `newer_copies`, a club comes back from a copy that is newer than the database. Without,
    such copies wait under Go back. Gives the codes of the clubs that could not be brought back.
    """
    clubs, ahead, left = Club.objects.in_bulk(field_name="code"), [], []
    for shelf in all_shelves():
        club, note = clubs.get(shelf.code), read_note(shelf.code)
        if club:
            _follow_note(club, note)
        newer = [copy for copy in shelf.copies() if not club or copy.number > club.copy_number]
        if newer and not note.is_deleted and (club or not note.gone_since):
            _keep_ids_free(shelf, newer)
            ahead.append((shelf, newer, club, note))
    for shelf, newer, club, note in ahead:
        if newer_copies and _bring_back(shelf, newer, club, note):
            continue
        if club:
            Club.objects.filter(pk=club.pk).update(left_copy=newer[-1].name, copied_revision=None)
        else:
            note_absence(shelf.code)
        if newer_copies:
            left.append(shelf.code)
    transaction.on_commit(copies.copy_those_behind)
    return left


def _follow_note(club: Club, note: Note) -> None:
    if note.is_deleted:
        club.delete()
    elif note.outranks(club):
        with transaction.atomic():
            keys.sign_out_hosts(club)
            # Another machine of a hosted site may know of a later key still.
            Club.objects.filter(pk=club.pk, key_number__lte=note.key_number).update(
                key_hash=note.key_hash, key_number=note.key_number
            )
    else:
        try:
            note_key(club)
        except OSError:
            _log.exception("A club’s key could not be noted beside its copies.")


def _bring_back(shelf: Shelf, newer: list[Copy], club: Club | None, note: Note) -> bool:
    """Copies with no key beside them may be those of a club that release 1.1.0 deleted."""
    if club is None and not note.key_hash:
        return False
    for copy in reversed(newer):
        try:
            saved = read_saved(shelf.read(copy))
        except Problem:
            continue
        with transaction.atomic():
            club = club or Club.objects.create(
                code=shelf.code, key_hash=note.key_hash, key_number=note.key_number
            )
            with changing(club):
                filling.remove_the_rest(club, filling.fill(club, saved, in_place=True))
                # The games are as old as the database, so none has written these results.
                club.nights.filter(finished=True).update(game_code="")
        return True
    return False


def _keep_ids_free(shelf: Shelf, newer: list[Copy]) -> None:
    """An older database would give out again the ids by which later copies know their rows."""
    found = (re.findall(rb'\n\{"id":(\d{1,15}),', shelf.read(copy)) for copy in newer)
    highest = max((int(number) for numbers in found for number in numbers), default=1)
    with transaction.atomic(), connection.cursor() as cursor:
        for model in (Member, Season, Night):
            for statement in _RAISE_NEXT_ID[connection.vendor]:
                cursor.execute(statement, {"table": model._meta.db_table, "id": highest})
