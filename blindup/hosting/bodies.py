"""How large a request's body may be, and where a large one waits."""

import re
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler
from django.http import HttpRequest

from blindup.hosting.child_process import LARGE_BYTES
from blindup.hosting.view_limits import limits_at

MEGABYTE = 1024 * 1024

# Keys that our server adds to the ASGI scope: a body that it already has in a temporary file, and
# why it has dropped one that was not too large.
SPOOLED, DROPPED = "blindup.spooled", "blindup.dropped"
TOO_MANY, NO_ROOM = "too many", "no room"

# A form wraps its file in boundaries and other fields, which are not the file's fault.
_WRAPPING = MEGABYTE
# A browser names the file of an empty field too.
_FILE = re.compile(rb'filename(?!=""\r\n)', re.I)


def length_of(request: HttpRequest) -> int:
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return int(length) if length.isdecimal() else 0


def body_limit(request: HttpRequest) -> int:
    usual: int = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    limits = limits_at(request.path_info)
    if not limits.body_mb or (limits.only_for and not limits.only_for(request)):
        return usual
    return limits.body_mb * MEGABYTE


def longest_body(request: HttpRequest) -> int:
    return body_limit(request) + (_WRAPPING if _is_multipart(request) else 0)


def is_upload(request: HttpRequest, body: IO[bytes]) -> bool:
    """Whether it brings a file, or much text for a view that takes files."""
    if limits_at(request.path_info).body_mb and length_of(request) > LARGE_BYTES:
        return True
    if not _is_multipart(request):
        return False
    start = body.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + _WRAPPING)
    body.seek(0)
    return bool(_FILE.search(start))


def _is_multipart(request: HttpRequest) -> bool:
    return (request.content_type or "").startswith("multipart/")


class NamelessFiles(FileUploadHandler):
    """Django's temporary files have names, and so would outlive a server that is killed.

    Uploads may hold contact details.
    """

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.file = TemporaryFile()  # noqa: SIM115  Django closes it with the request.

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self.file.write(raw_data)

    def file_complete(self, file_size: int) -> "UploadedFile[bytes]":
        self.file.seek(0)
        return UploadedFile(self.file, self.file_name, self.content_type, file_size, self.charset)
