"""What no restore may take back: a club's present key, and its deletion.

The note stands beside the copies, and stays for good, since a backup may be restored at any time.
A hosted site also keeps it on disk, for when its whole database is put back.
"""

from django.db import transaction
from django.utils import timezone
from pydantic import AwareDatetime, BaseModel, ValidationError

from blindup.hosting import disk
from clubs.files.shelves import Folder, Shelf, shelf_of
from clubs.models import Club


class Note(BaseModel):
    key_hash: str = ""
    key_number: int = 0
    is_deleted: bool = False
    # Since it was deleted, or a database without it was put in place.
    gone_since: AwareDatetime | None = None

    def outranks(self, club: Club) -> bool:
        """Release 1.1.0 did not count its keys, so all of them have the same number."""
        is_another = self.key_hash not in ("", club.key_hash)
        return is_another and self.key_number >= club.key_number


def read_note(code: str) -> Note:
    """Blank for a folder of release 1.1.0, and where it cannot be read."""
    notes = map(_note_on, _places(code))
    return max(notes, key=lambda note: (note.is_deleted, note.key_number, bool(note.key_hash)))


def note_key(club: Club) -> None:
    """Unless the note has a later key, or says that the club was deleted."""
    old, new = read_note(club.code), Note(key_hash=club.key_hash, key_number=club.key_number)
    if new != old and not old.is_deleted and not old.outranks(club):
        _write(club.code, new)


def note_absence(code: str) -> None:
    """The database lacks the club, so its copies' last 30 days begin."""
    if not Club.objects.filter(code=code).exists():
        _write(code, read_note(code).model_copy(update={"gone_since": timezone.now()}))


def after_deleting(instance: Club, **_signal: object) -> None:
    transaction.on_commit(lambda: _note_deletion(instance.code), robust=True)
    transaction.on_commit(disk.give_back_space, robust=True)


def _note_deletion(code: str) -> None:
    """Nothing can be gone back to now. The last copy stays for a while, to be loaded by hand."""
    shelf = shelf_of(code)
    shelf.remove(shelf.copies()[:-1])
    _write(code, Note(is_deleted=True, gone_since=read_note(code).gone_since or timezone.now()))


def _places(code: str) -> list[Shelf]:
    shelf = shelf_of(code)
    return [shelf] if isinstance(shelf, Folder) else [shelf, Folder(code)]


def _note_on(shelf: Shelf) -> Note:
    try:
        return Note.model_validate_json(shelf.note())
    except ValidationError:
        return Note()


def _write(code: str, note: Note) -> None:
    for shelf in _places(code):
        shelf.set_note(note.model_dump_json(exclude_defaults=True).encode())
