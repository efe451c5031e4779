"""Keeping room on the disk, and telling a full one from other reasons why a write fails."""

import errno
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.db import connection

# SQLite needs about this much to fold its journal back in.
LEAST_FREE_BYTES = 1024 * 1024
# Only games may use the last of the disk. A night takes well under a megabyte.
KEPT_FOR_GAMES = 100 * 1024 * 1024

_POSTGRESQL_DISK_FULL = "53100"


def is_full(folder: Path) -> bool:
    return _has_less_than(LEAST_FREE_BYTES, folder)


def is_nearly_full(folder: Path, after: int = 0) -> bool:
    """Whether writing `after` more bytes would use some of what is kept for games."""
    return _has_less_than(KEPT_FOR_GAMES + after, folder)


def _has_less_than(size: int, folder: Path) -> bool:
    with suppress(OSError):
        return shutil.disk_usage(folder).free < size
    return False


def give_back_space() -> None:
    """Call it once a large deletion is committed. SQLite shrinks as it empties its journal."""
    if connection.vendor == "sqlite":
        # Writers wait while this waits for readers, so it soon leaves the job to a later commit.
        database = connection.settings_dict["NAME"]
        with suppress(sqlite3.Error), closing(sqlite3.connect(database, timeout=0.2)) as own:
            own.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def is_to_blame(error: BaseException, folder: Path) -> bool:
    """SQLite reports some writes to a full disk as faults of another kind, so look at it too."""
    cause = error.__cause__ or error
    if sqlite_error := getattr(cause, "sqlite_errorname", None):
        return sqlite_error == "SQLITE_FULL" or is_full(folder)
    if isinstance(cause, OSError):
        return cause.errno in (errno.ENOSPC, errno.EDQUOT)
    return getattr(cause, "sqlstate", None) == _POSTGRESQL_DISK_FULL
