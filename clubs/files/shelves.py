"""Where a club's copies are kept.

Beside SQLite they are files, which outlive a damaged database. With PostgreSQL they are rows,
which every process can reach.
"""

import errno
import gzip
import os
import re
import time
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from django.db import connection, transaction

from blindup.hosting import disk
from clubs.models import ShelvedFile
from clubs.models.club import CODE_LENGTH

_TIME = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z)(?:-(\d+)((?:-[a-z_]+)*))?")
_NOTE, _DRAFT = "club.note", "draft"
_LARGE_BYTES = 100_000
_LONGEST_WRITE_SECONDS = 3_600


@dataclass(frozen=True, slots=True, order=True)
class Copy:
    # A machine's date may be wrong, so this gives the order. Those of release 1.1.0 have 0.
    number: int
    at: datetime
    # The parts of the file that differ from the copy before.
    changed: tuple[str, ...] = ()

    @property
    def id(self) -> int:
        return self.number or round(self.at.timestamp() * 1_000_000)

    @property
    def name(self) -> str:
        more = [str(self.number), *self.changed] if self.number else []
        return "-".join([self.at.strftime(_TIME), *more])


def _in_order(names: Iterable[str]) -> list[Copy]:
    return sorted(
        Copy(
            int(found[2] or 0),
            datetime.strptime(found[1], _TIME).replace(tzinfo=UTC),
            tuple((found[3] or "").split("-")[1:]),
        )
        for found in map(_NAME.fullmatch, names)
        if found
    )


class Folder:
    def __init__(self, code: str) -> None:
        self.code, self.path = code, Path(settings.DATA_DIR, "clubs", code)

    def copies(self) -> list[Copy]:
        """Oldest first."""
        return _in_order({path.name.partition(".json")[0] for path in self.path.glob("*.json*")})

    def read(self, copy: Copy) -> bytes:
        """Empty if it has gone, or the disk will not give it."""
        with suppress(OSError, EOFError, zlib.error):
            name = f"{copy.name}.json"
            return self._read(name) or gzip.decompress(self._read(f"{name}.gz"))
        return b""

    def add(self, copy: Copy, content: bytes) -> None:
        """The newest can be loaded by hand as it is. Large earlier ones are compressed."""
        if disk.is_nearly_full(settings.DATA_DIR, after=len(content)):
            raise OSError(errno.ENOSPC, "What is left of the disk is for games")
        earlier = list(self.path.glob("*.json"))
        self._write(f"{copy.name}.json", content)
        for path in earlier:
            if path.stat().st_size > _LARGE_BYTES:
                self._write(f"{path.name}.gz", gzip.compress(path.read_bytes(), compresslevel=6))
                path.unlink()

    def remove(self, copies: list[Copy]) -> None:
        """Also the draft that a kill has left behind, which holds names too."""
        for copy in copies:
            for path in self.path.glob(f"{copy.name}.json*"):
                path.unlink(missing_ok=True)
        for draft in self.path.glob(f"{_DRAFT}*"):
            with suppress(FileNotFoundError):
                if draft.stat().st_mtime < time.time() - _LONGEST_WRITE_SECONDS:
                    draft.unlink()

    def note(self) -> bytes:
        return self._read(_NOTE)

    def set_note(self, content: bytes) -> None:
        self._write(_NOTE, content)

    def _read(self, name: str) -> bytes:
        try:
            return (self.path / name).read_bytes()
        except OSError:
            return b""

    def _write(self, name: str, content: bytes) -> None:
        """Under its real name, a file is always whole."""
        self.path.mkdir(parents=True, exist_ok=True)
        draft = self.path / f"{_DRAFT}-{uuid4().hex}"
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self.path / name)
        finally:
            draft.unlink(missing_ok=True)


class Table:
    def __init__(self, code: str) -> None:
        self.code, self._rows = code, ShelvedFile.objects.filter(club_code=code)

    def copies(self) -> list[Copy]:
        return _in_order(self._rows.values_list("name", flat=True))

    def read(self, copy: Copy) -> bytes:
        return self._read(copy.number)

    def add(self, copy: Copy, content: bytes) -> None:
        """Raises `IntegrityError` if another process has taken the number."""
        with transaction.atomic():
            self._rows.create(
                club_code=self.code, number=copy.number, name=copy.name, content=content
            )

    def remove(self, copies: list[Copy]) -> None:
        self._rows.filter(number__in=[copy.number for copy in copies]).delete()

    def note(self) -> bytes:
        return self._read(0)

    def set_note(self, content: bytes) -> None:
        self._rows.update_or_create({"content": content}, club_code=self.code, number=0, name=_NOTE)

    def _read(self, number: int) -> bytes:
        row = self._rows.filter(number=number).first()
        return bytes(row.content) if row else b""


Shelf = Folder | Table


def shelf_of(code: str) -> Shelf:
    return Folder(code) if connection.vendor == "sqlite" else Table(code)


def all_shelves() -> list[Shelf]:
    """Those of clubs that have gone, too."""
    codes = {path.name for path in Path(settings.DATA_DIR, "clubs").glob("*/")}
    codes |= set(ShelvedFile.objects.values_list("club_code", flat=True))
    return [shelf_of(code) for code in sorted(codes) if len(code) == CODE_LENGTH]
