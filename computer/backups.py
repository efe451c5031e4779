"""Everything as one file. A backup is a SQLite database, whichever database it was made from."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model
from django.db.utils import ConnectionHandler

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from computer import database_files

# `blindup restore` takes any size.
LARGEST_UPLOAD_MB = 1_000

_BACKUP_ALIAS = "backup"
# A row may be a picture or a game's file.
_ROWS_AT_ONCE = 200


def write(draft: Path) -> None:
    """Into an empty file, as of one instant. The server may be running."""
    if source := database_files.live_file():
        database_files.copy(source, draft)
        return
    _migrate(draft)
    with _opened(draft, _BACKUP_ALIAS), transaction.atomic(), transaction.atomic(_BACKUP_ALIAS):
        with connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        _copy_rows(DEFAULT_DB_ALIAS, _BACKUP_ALIAS)


def upgrade(file: Path) -> None:
    """To this release's tables and formats. Raises `Problem`."""
    if not database_files.is_backup(file):
        text = _("That file is not a whole backup of Blind Up. Nothing was changed.")
        raise Problem("not_a_backup", text)
    _migrate(file)


def replace_rows(file: Path) -> None:
    """With those of an upgraded backup. Call it in a transaction."""
    tables = [model._meta.db_table for model in _models()]
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), tables))
    with _opened(file, _BACKUP_ALIAS):
        _copy_rows(_BACKUP_ALIAS, DEFAULT_DB_ALIAS)
    if connection.vendor == "postgresql":
        _advance_sequences(tables)


def _migrate(file: Path) -> None:
    # As the default, since that is the one which the upgrades of stored games use.
    with _opened(file, DEFAULT_DB_ALIAS) as database:
        known = MigrationLoader(database)
        if known.applied_migrations.keys() - known.disk_migrations.keys():
            text = _("That backup was made by a newer Blind Up. Update this one first.")
            raise Problem("newer", text)
        call_command(migrate.Command(), verbosity=0)


@contextmanager
def _opened(file: Path, alias: str) -> Iterator[BaseDatabaseWrapper]:
    """Django's connections are per thread, so other requests keep the real one."""
    options = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    database = ConnectionHandler({DEFAULT_DB_ALIAS: options})[DEFAULT_DB_ALIAS]
    database.alias, real = alias, connections[DEFAULT_DB_ALIAS]
    connections[alias] = database
    try:
        with closing(database):
            yield database
    finally:
        del connections[alias]
        connections[DEFAULT_DB_ALIAS] = real


def _models() -> list[type[Model]]:
    every = apps.get_models(include_auto_created=True)
    return [model for model in every if not getattr(model, "outlives_restore", False)]


def _copy_rows(source: str, target: str) -> None:
    """In any order, since both databases check references as the transaction ends."""
    for model in _models():
        stored: Any = model._base_manager
        rows = stored.using(source).iterator(_ROWS_AT_ONCE)
        while batch := list(islice(rows, _ROWS_AT_ONCE)):
            stored.using(target).bulk_create(batch)


def _advance_sequences(tables: list[str]) -> None:
    """Past the ids in use, and never back: an id on an open page must not come to mean another."""
    with connection.cursor() as cursor:
        for table in tables:
            for one in connection.introspection.get_sequences(cursor, table):
                highest = f"(SELECT max({one['column']}) FROM {table})"
                sql = f"SELECT setval(%(name)s, greatest(nextval(%(name)s), {highest}))"
                cursor.execute(sql, {"name": one["name"]})
