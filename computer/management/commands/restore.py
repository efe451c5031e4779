import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error

from blindup.common import formats
from blindup.common.problems import Problem
from computer.restoring import restore


class Command(BaseCommand):
    help = "Replace every game and club with those of a backup. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a backup, or - for standard input")

    def handle(self, *args: Any, file: str, **options: Any) -> str:
        try:
            with sys.stdin.buffer if file == "-" else Path(file).expanduser().open("rb") as backup:
                replaced = restore(backup)
        except Problem as problem:
            raise CommandError(formats.explain(problem)) from problem
        except (OSError, Error) as error:
            cause = getattr(error, "strerror", None) or " ".join(str(error).split())
            raise CommandError(f"Could not restore {file} ({cause}).") from error
        return f"Restored. What it replaced is in {replaced}."
