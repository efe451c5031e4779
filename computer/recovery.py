"""What a start does about a SQLite database that is damaged, emptied or about to be upgraded."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone
from pydantic import BaseModel, ValidationError

from clock.models import Game
from clock.storage.encoding import FORMAT_VERSION
from clubs.files.copies import KEPT_FOR
from computer import copies, database_files, restoring


class Recovery(BaseModel):
    at: datetime
    # Of the copy that came back. None if there was none.
    copy_at: datetime | None
    # None if the database had gone altogether.
    set_aside: Path | None
    # Their copies are still in their folders.
    clubs_left_out: list[str] = []

    @property
    def is_fresh(self) -> bool:
        return timezone.now() - self.at < timedelta(hours=1)


def latest() -> Recovery | None:
    """For as long as the copies are kept."""
    try:
        found = Recovery.model_validate_json(_file("recovery.json").read_bytes())
    except (FileNotFoundError, ValidationError):
        return None
    return found if timezone.now() - found.at < KEPT_FOR else None


@contextmanager
def around_migrating(database: Path, may_recover: bool) -> Iterator[None]:
    """The marks are files, so that a start which is cut short is finished by the next."""
    damaged, restored = _file("recovering"), _file("restoring")
    connection.close()
    if _is_lost(database):
        if not may_recover:
            text = "The database is damaged or empty. Start Blind Up afresh, to restore its copy."
            raise CommandError(text)
        begun = latest() if damaged.exists() else None
        damaged.touch()
        _put_back_a_copy(database, begun.set_aside if begun else None)
    elif database.exists() and database_files.is_backup(database):
        restored.touch()
    if database.exists() and database_files.is_ours(database) and _needs_an_upgrade():
        copies.make("upgrade")
    yield
    if damaged.exists() or restored.exists():
        left_out = restoring.bring_up_to_date(newer_club_copies=damaged.exists())
        if left_out and (found := latest()):
            _record(found.model_copy(update={"clubs_left_out": left_out}))
        damaged.unlink(missing_ok=True)
        restored.unlink(missing_ok=True)


def _is_lost(database: Path) -> bool:
    if database.exists():
        # By its size first: opening an empty one would delete its journal.
        if not database.stat().st_size or not database_files.is_sound(database):
            return True
        if database_files.is_ours(database):
            return False
    return bool(copies.newest_first()) or any(_file("clubs").glob("*/*.json"))


def _put_back_a_copy(database: Path, already_aside: Path | None) -> None:
    copy = next((one for one in copies.newest_first() if database_files.is_backup(one.file)), None)
    set_aside = copies.new_path("damaged.sqlite3")
    found = Recovery(
        at=timezone.now(),
        copy_at=copy.at if copy else None,
        set_aside=set_aside if database.exists() else already_aside,
    )
    _record(found)
    # A journal that stayed would be played into the copy.
    for ending in ("-wal", "-shm", "-journal", ""):
        if (part := Path(f"{database}{ending}")).exists():
            part.replace(f"{set_aside}{ending}")
    if copy:
        with database_files.drafting(database) as draft:
            shutil.copyfile(copy.file, draft)


def _record(recovery: Recovery) -> None:
    with database_files.drafting(_file("recovery.json")) as draft:
        draft.write_text(recovery.model_dump_json(), "utf-8")


def _needs_an_upgrade() -> bool:
    executor = MigrationExecutor(connection)
    steps = executor.migration_plan(executor.loader.graph.leaf_nodes())
    return bool(steps) or Game.objects.filter(format_version__lt=FORMAT_VERSION).exists()


def _file(name: str) -> Path:
    return Path(settings.DATA_DIR, name)
