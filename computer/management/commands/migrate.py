"""Django's `migrate`, for processes that may start together, and a database that may be damaged."""

import sqlite3
from contextlib import closing, nullcontext
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.core.management.commands import migrate
from django.db import connection

from computer import database_files, recovery

_LOCK_NUMBER = int.from_bytes(b"blindup")
_PATIENCE_SECONDS = 600


class Command(migrate.Command):
    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        text = "Replace a damaged database with its latest copy. No server may be using it."
        parser.add_argument("--recover", action="store_true", help=text)

    def get_check_kwargs(self, options: dict[str, Any]) -> Any:
        """Checks that name a database would open it before it has been looked at."""
        return {}

    def handle(self, *args: Any, **options: Any) -> None:
        database = database_files.live_file()
        with (
            connection.wrap_database_errors,
            closing(_take_lock()),
            recovery.around_migrating(database, options["recover"]) if database else nullcontext(),
        ):
            super().handle(*args, **options)


def _take_lock() -> Any:
    """It is held by a connection of its own, so it ends with a process that dies."""
    holder: Any
    if connection.vendor == "postgresql":
        import psycopg

        holder = psycopg.connect(**connection.get_connection_params(), autocommit=True)
        holder.execute("SELECT pg_advisory_lock(%s)", [_LOCK_NUMBER])
    else:
        # An empty database is a file lock that works on every system.
        holder = sqlite3.connect(settings.DATA_DIR / "migration-lock", timeout=_PATIENCE_SECONDS)
        holder.execute("BEGIN EXCLUSIVE")
    return holder
