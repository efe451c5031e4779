"""Static files, compressed and from memory, with nothing to collect or build first.

They are answered ahead of Django, which would spend a thread on each of the few dozen files that
every phone in the room asks for at once.
"""

import gzip
import hashlib
import re
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders

# Python's own table, not the machine's: Windows often has .js as text, which no browser will run.
_TYPES = MimeTypes()
_TYPES.add_type("text/javascript", ".js")
# Indentation, and comments that fill their lines: a fifth of what a phone would fetch. No text can
# be taken for either, since ESLint lets none span lines.
_UNREAD = re.compile(rb"^ *(?://.*|/\*(?:[^*]|\*(?!/))*\*/$)?", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _File:
    content_type: bytes
    etag: bytes
    plain: bytes
    compressed: bytes


class StaticFiles:
    """ASGI middleware. Only the files that Django's finders list can be asked for."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._paths: dict[str, Path] = {}
        for finder in finders.get_finders():
            for name, storage in finder.list([".*"]):
                url = f"{settings.STATIC_URL}{Path(name).as_posix()}"
                self._paths.setdefault(url, Path(storage.path(name)))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = self._paths.get(scope["path"])
        if path is None or scope["method"] not in ("GET", "HEAD"):
            await self._application(scope, receive, send)
            return
        status, headers, body = _answer(_load(path, path.stat().st_mtime), dict(scope["headers"]))
        await send({"type": "http.response.start", "status": status, "headers": headers})
        await send(
            {"type": "http.response.body", "body": body if scope["method"] == "GET" else b""}
        )


def lean(source: bytes) -> bytes:
    """A script or a style sheet whose lines keep their numbers, so an error points at its cause."""
    return _UNREAD.sub(lambda match: b"\n" * match[0].count(b"\n"), source)


@lru_cache(maxsize=1_024)
def _load(path: Path, _changed_at: float) -> _File:
    content = path.read_bytes()
    if path.suffix in (".js", ".css"):
        content = lean(content)
    kind = _TYPES.guess_type(path.name)[0] or "application/octet-stream"
    return _File(
        content_type=(f"{kind}; charset=utf-8" if kind.startswith("text/") else kind).encode(),
        # From the content, so that every process of a site gives the same tag.
        etag=f'W/"{hashlib.blake2b(content, digest_size=8).hexdigest()}"'.encode(),
        plain=content,
        compressed=gzip.compress(content, mtime=0),
    )


def _answer(file: _File, asked: dict[bytes, bytes]) -> tuple[int, list[tuple[bytes, bytes]], bytes]:
    # Browsers ask each time, so the modules of two releases never meet in one page.
    headers = [(b"cache-control", b"no-cache"), (b"etag", file.etag), (b"vary", b"Accept-Encoding")]
    if file.etag in asked.get(b"if-none-match", b""):
        return HTTPStatus.NOT_MODIFIED.value, headers, b""
    body = file.plain
    if b"gzip" in asked.get(b"accept-encoding", b"") and len(file.compressed) < len(body):
        body = file.compressed
        headers.append((b"content-encoding", b"gzip"))
    headers += [
        (b"content-type", file.content_type),
        (b"content-length", b"%d" % len(body)),
        (b"x-content-type-options", b"nosniff"),
    ]
    return HTTPStatus.OK.value, headers, body
