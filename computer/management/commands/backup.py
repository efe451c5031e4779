import sqlite3
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error

from computer import backups, database_files


class Command(BaseCommand):
    help = "Copy every game and club to one file. The server may be running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: Any, file: str, **options: Any) -> str:
        target = Path(file).expanduser().resolve()
        try:
            _back_up(target)
        except (OSError, sqlite3.Error, Error) as error:
            cause = getattr(error, "strerror", None) or " ".join(str(error).split())
            raise CommandError(f"Could not write the backup {target} ({cause}).") from error
        return f"Backed up to {target}."


def _back_up(target: Path) -> None:
    source = database_files.live_file()
    if source and not source.exists():
        raise CommandError(f"There are no games in {source.parent}. Name their --data-dir.")
    if target.is_dir():
        raise CommandError(f"{target} is a folder. Name a file in it.")
    is_replacing = target.exists()
    if is_replacing and (target == source or not database_files.is_backup(target)):
        raise CommandError(f"{target} is not an earlier backup. Name another file.")
    with database_files.drafting(target) as draft:
        backups.write(draft)
        if is_replacing and database_files.is_empty(draft) and not database_files.is_empty(target):
            raise CommandError(
                f"There are no games or clubs here, and {target} holds some. "
                "Name their --data-dir, or another file."
            )
