"""From the files of one upload to what they hold, whatever their names say."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from io import BytesIO

from blindup.cells.encodings import decode
from blindup.cells.separated import separated_table
from blindup.cells.tables import Table, unknown_format
from blindup.cells.web_pages import is_web_page, page_tables
from blindup.cells.workbooks import is_workbook, workbook_tables
from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _
from clubs.importing.readers.found import Finding, FoundNight, Guess, Note, label
from clubs.importing.readers.headings import heading_score
from clubs.importing.readers.nights import read_sheet
from clubs.importing.readers.saves import is_save, read_save
from clubs.importing.readers.sheet import Labels, Sheet

# Fifteen years of weekly saves.
MOST_FILES = 800
MOST_MEGABYTES = 100
# In the grids of one preview, where each sheet counts as at least `_A_GRID`.
MOST_CELLS_SHOWN, _A_GRID = 60_000, 2_000

# A name and its bytes.
File = tuple[str, bytes]

# These stop at the size that a member declares. The others unpack first.
_SAFE_PACKINGS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
_LITTER = re.compile(r"(?:^|/)(?:__MACOSX/|\.[^./]|~\$|thumbs\.db$|desktop\.ini$)|/$", re.I)


def is_zipped(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_upload(
    files: Sequence[File],
    zone: str,
    most_results: int,
    encoding: str = "",
    labels: Mapping[str, Labels] | None = None,
) -> Iterator[Finding]:
    """A file that cannot be used gives a note. An upload that is too large raises `Problem`."""
    unpacker = _Unpacker()
    results, room = 0, MOST_CELLS_SHOWN
    for file in [one for name, content in files for one in unpacker.unpack(name, content)]:
        for one in [file] if isinstance(file, Note) else _read(*file, zone, encoding):
            chosen = (labels or {}).get(one.name, {}) if isinstance(one, Sheet) else {}
            for finding in read_sheet(one, chosen, room) if isinstance(one, Sheet) else [one]:
                room -= max(finding.size, _A_GRID) if isinstance(finding, Sheet) else 0
                results += len(finding.people) if isinstance(finding, FoundNight) else 0
                if results > most_results:
                    text = _("A club has at most %(most)s results.")
                    raise Problem("club_full", text, most=most_results)
                yield finding


def read_again(sheets: Sequence[Sheet], labels: Mapping[str, Labels]) -> Iterator[Finding]:
    for sheet in sheets:
        yield from read_sheet(sheet, labels[sheet.name], 2 * MOST_CELLS_SHOWN)


def _read(file: str, content: bytes, zone: str, chosen_encoding: str) -> Iterator[Finding]:
    try:
        if is_workbook(content):
            yield from _sheets(file, workbook_tables(content))
            return
        text, encoding = decode(content, chosen_encoding)
        if encoding:
            yield Guess(encoding)
        if is_save(text) or file.lower().endswith(".tdt"):
            yield from list(read_save(file, text, zone))
        elif is_web_page(text):
            rows = [row for table in page_tables(text) for row in table.rows]
            yield from _sheets(file, [Table(rows)])
        else:
            yield from _sheets(file, [separated_table(text, heading_score)])
    except Problem as problem:
        yield Note(file, problem, is_left_out=True)


def _sheets(file: str, tables: Iterable[Table]) -> Iterator[Sheet]:
    if not (filled := [table for table in tables if table.rows]):
        raise Problem("empty", _("This file is empty."))
    for table in filled:
        yield Sheet.of(f"{file} ({label(table.name)})" if filled[1:] else file, file, table)


class _Unpacker:
    """Counts files and bytes before it unpacks them, and gives each file a name of its own."""

    def __init__(self) -> None:
        self.names = Counter[str]()
        self.size = 0

    def unpack(self, name: str, content: bytes, *, is_inner: bool = False) -> list[File | Note]:
        if not is_zipped(content):
            self._count(0 if is_inner else len(content))
            return [(self._name(name), content)]
        try:
            with zipfile.ZipFile(BytesIO(content)) as archive:
                return self._members(name, content, archive, is_inner)
        except _TooLarge:
            raise
        except Exception:  # A damaged archive can fail anywhere in zipfile or its codecs.
            problem = Problem("damaged", _("This file is damaged, or locked with a password."))
            return [Note(self._name(name), problem, is_left_out=True)]

    def _members(
        self, name: str, content: bytes, archive: zipfile.ZipFile, is_inner: bool
    ) -> list[File | Note]:
        members = [one for one in archive.infolist() if not _LITTER.search(one.filename)]
        self._count(sum(member.file_size for member in archive.infolist()))
        if any(one.compress_type not in _SAFE_PACKINGS for one in members):
            problem = Problem("packing", _("This zip is packed in an unusual way. Unzip it first."))
        elif is_workbook(content):
            return [(self._name(name), content)]
        elif is_inner or not members or "[Content_Types].xml" in archive.namelist():
            problem = unknown_format()
        else:
            return [
                file
                for member in members
                for file in self.unpack(
                    member.filename, archive.open(member).read(member.file_size), is_inner=True
                )
            ]
        return [Note(self._name(name), problem, is_left_out=True)]

    def _count(self, size: int) -> None:
        self.size += size
        if self.size > MOST_MEGABYTES * 2**20:
            text = _("An upload may be at most %(most)s MB once unpacked.")
            raise _TooLarge("too_large", text, most=MOST_MEGABYTES)

    def _name(self, path: str) -> str:
        name = label(re.split(r"[/\\]", path)[-1][-60:]) or "?"
        self.names[name] += 1
        if self.names.total() > MOST_FILES:
            text = _("An upload may have at most %(most)s files.")
            raise _TooLarge("too_many", text, most=MOST_FILES)
        return name if self.names[name] == 1 else f"{name} #{self.names[name]}"


class _TooLarge(Problem):
    """Refuses the whole upload, and not one file of it."""
