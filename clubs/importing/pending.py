"""What an upload holds, between reading it and storing it.

The preview's own page carries it, signed, so the server keeps nothing until it is confirmed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from django.core import signing
from pydantic import TypeAdapter

from blindup.cells.workbooks import is_workbook
from blindup.common import formats
from blindup.hosting.child_process import LARGE_BYTES, run_apart
from clubs.importing.readers.found import Finding, FoundNight, Guess, Sums
from clubs.importing.readers.sheet import Labels, Sheet
from clubs.importing.readers.uploads import File, is_zipped, read_again, read_upload
from clubs.limits import MOST_RESULTS
from clubs.models import Club

# It shares a request's megabyte of fields with the answers.
LONGEST_PACKED = 900_000
# A history may be all dates, and each takes a millisecond to read.
MOST_BYTES_READ_HERE = LARGE_BYTES // 10

# The name of a file, and what is said of it.
Said = tuple[str, str]


@dataclass
class Pending:
    nights: list[FoundNight] = field(default_factory=list)
    sums: list[Sums] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    """Those that are small enough to be labelled in a grid."""
    skipped: list[Said] = field(default_factory=list)
    remarks: list[Said] = field(default_factory=list)
    zone: str = ""
    encoding: str = ""
    """That of the first file that is not Unicode."""

    def add(self, findings: Iterable[Finding]) -> None:
        for one in findings:
            if isinstance(one, FoundNight):
                self.nights.append(one)
            elif isinstance(one, Sums):
                self.sums.append(one)
            elif isinstance(one, Sheet):
                self.sheets.append(one)
            elif isinstance(one, Guess):
                self.encoding = self.encoding or one.encoding
            else:
                notes = self.skipped if one.is_left_out else self.remarks
                notes.append((one.file, formats.explain(one.problem)))

    def labelled(self, labels: Mapping[str, Labels]) -> "Pending":
        """With these sheets read again."""
        if not (sheets := [sheet for sheet in self.sheets if sheet.name in labels]):
            return self
        again = replace(
            self,
            nights=[one for one in self.nights if one.file not in labels],
            sums=[one for one in self.sums if one.file not in labels],
            sheets=[one for one in self.sheets if one.name not in labels],
            skipped=[one for one in self.skipped if one[0] not in labels],
            remarks=[one for one in self.remarks if one[0] not in labels],
        )
        size = sum(len(cell) + 1 for sheet in sheets for one in sheet.lines for cell in one.cells)
        is_large = size > MOST_BYTES_READ_HERE
        again.add(run_apart(read_again, sheets, labels) if is_large else read_again(sheets, labels))
        return again


def read(
    files: Sequence[File], zone: str, encoding: str = "", labels: Mapping[str, Labels] | None = None
) -> Pending:
    contents = [content for _name, content in files]
    is_packed = any(is_zipped(content) or is_workbook(content) for content in contents)
    is_large = is_packed or sum(map(len, contents)) > MOST_BYTES_READ_HERE
    arguments = (files, zone, MOST_RESULTS, encoding, labels)
    pending = Pending(zone=zone)
    pending.add(run_apart(read_upload, *arguments) if is_large else read_upload(*arguments))
    return pending


class _Serializer:
    def dumps(self, pending: Any) -> bytes:
        return TypeAdapter(Pending).dump_json(pending, exclude_defaults=True)

    def loads(self, data: bytes) -> Pending:
        return TypeAdapter(Pending).validate_json(data)


def pack(pending: Pending, club: Club) -> str:
    return signing.dumps(pending, salt=_salt(club), serializer=_Serializer, compress=True)


def unpack(packed: str, club: Club) -> Pending:
    """Raises `signing.BadSignature` unless this server packed it for this club."""
    pending: Pending = signing.loads(packed, salt=_salt(club), serializer=_Serializer)
    return pending


def _salt(club: Club) -> str:
    return f"clubs.import.{club.code}"
