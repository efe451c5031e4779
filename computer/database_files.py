"""What a SQLite file is and holds, read without changing it or loading Django's models."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from django.db import connection

from blindup.hosting.health import is_damage

_HEADER = b"SQLite format 3\0"
# Bytes 18 and 19 are 2 in a database that has been served from, and 1 in a backup.
_JOURNAL_MODES, _AT_REST = slice(18, 20), b"\1\1"
_KEPT_TABLES = {"clock_game", "clubs_club", "computer_pastgame"}


def live_file() -> Path | None:
    """None on PostgreSQL."""
    return Path(connection.settings_dict["NAME"]) if connection.vendor == "sqlite" else None


def is_sound(file: Path) -> bool:
    """A file that is only locked or forbidden raises, since it must not be taken for damaged."""
    try:
        with _reading(file) as database:
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def is_ours(file: Path) -> bool:
    return "clock_game" in _tables(file)


def is_backup(file: Path) -> bool:
    """A whole one, from any release. The database of another data folder is none."""
    with file.open("rb") as opened:
        start = opened.read(_JOURNAL_MODES.stop)
    is_at_rest = start.startswith(_HEADER) and start[_JOURNAL_MODES] == _AT_REST
    return is_at_rest and is_sound(file) and is_ours(file)


def is_empty(file: Path) -> bool:
    with _reading(file) as database:
        tables = _KEPT_TABLES & _tables(file)
        return not any(database.execute(f"SELECT 1 FROM {one}").fetchone() for one in tables)


def copy(source: Path, draft: Path) -> None:
    """A plain copy would lack what is still in the journal. Writers need not wait for this."""
    with _reading(source) as database:
        database.execute("VACUUM INTO ?", [str(draft)])
    # A damaged copy must not take the place of a good one.
    if not is_backup(draft):
        error = sqlite3.DatabaseError("the database is damaged or empty")
        error.sqlite_errorname = "SQLITE_CORRUPT"
        raise error


@contextmanager
def drafting(target: Path) -> Iterator[Path]:
    """Yields an empty file, which takes the target's place only once it is whole on the disk."""
    draft = target.with_name(f"{target.name}.{os.urandom(4).hex()}.part")
    draft.touch(mode=0o600)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _tables(file: Path) -> set[str]:
    with _reading(file) as database:
        return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


def _reading(file: Path) -> closing[sqlite3.Connection]:
    # Not `as_uri`, which makes a host of a network drive's name. SQLite takes none.
    address = f"file:{quote(str(file.absolute()), safe='')}?mode=ro"
    return closing(sqlite3.connect(address, uri=True, timeout=20))
