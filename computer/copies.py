"""Backups that the server makes by itself, in the data folder, and keeps for 30 days."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from typing import Literal
from uuid import uuid4

from django.conf import settings
from django.utils import timezone

from blindup.hosting import disk
from clubs.files.copies import KEPT_FOR, forget_old_copies
from computer import backups, database_files

Reason = Literal["latest", "daily", "upgrade", "restore"]

_STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(r"(?P<at>\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z)-(?P<reason>\w+).*")

_copying = Lock()
_copied: object = None


@dataclass(frozen=True, slots=True)
class Copy:
    file: Path
    at: datetime
    reason: str


def folder() -> Path:
    return Path(settings.DATA_DIR, "copies")


def new_path(reason: str) -> Path:
    """Whatever has such a name leaves after the 30 days."""
    folder().mkdir(mode=0o700, exist_ok=True)
    return folder() / f"{timezone.now():{_STAMP}}-{reason}"


@contextmanager
def scratch_file() -> Iterator[Path]:
    file = new_path(f"scratch-{uuid4().hex}")
    try:
        yield file
    finally:
        file.unlink(missing_ok=True)


def newest_first() -> list[Copy]:
    """The latest leads whatever its date, which the computer may have had wrong."""
    whole = [one for one in _entries() if one.file.suffix == ".backup"]
    return sorted(whole, key=lambda one: (one.reason == "latest", one.at), reverse=True)


def make(reason: Reason) -> Path:
    target = new_path(f"{reason}.backup")
    with database_files.drafting(target) as draft:
        backups.write(draft)
    return target


def keep_up() -> None:
    """Makes one "daily" copy each day, and replaces the "latest" when the database has changed."""
    with _copying:
        if database := database_files.live_file():
            _copy_if_due(database)


def _copy_if_due(database: Path) -> None:
    global _copied
    journal = database.with_name(f"{database.name}-wal")
    files = [one.stat() for one in (database, journal) if one.exists()]
    marks = (folder(), [(one.st_mtime_ns, one.st_size) for one in files])
    earlier, today = newest_first(), timezone.now().date()
    has_todays = any(one.reason == "daily" and one.at.date() == today for one in earlier)
    if has_todays and marks == _copied:
        return
    if disk.is_nearly_full(settings.DATA_DIR, after=sum(one.st_size for one in files)):
        raise OSError("The disk is too full for a copy.")
    if not has_todays:
        make("daily")
    make("latest")
    _copied = marks
    for one in earlier:
        if one.reason == "latest":
            one.file.unlink(missing_ok=True)


def forget_the_old() -> None:
    """The newest stays until there is a newer, and so does each club's."""
    forget_old_copies()
    spared = newest_first()[:1] if database_files.live_file() else []
    for one in _entries():
        if timezone.now() - one.at > KEPT_FOR and one not in spared:
            one.file.unlink(missing_ok=True)


def _entries() -> list[Copy]:
    names = ((file, _NAME.fullmatch(file.name)) for file in folder().glob("*"))
    return [
        Copy(file, datetime.strptime(name["at"], _STAMP).replace(tzinfo=UTC), name["reason"])
        for file, name in names
        if name
    ]
