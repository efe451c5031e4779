"""Scripts, styles and the scripts' words, at addresses that hold a digest of them all.

An address never gives other content, so browsers keep the files for good. They are answered from
memory and ahead of Django, which would spend a thread on each file of each phone in the room.
"""

import gzip
import hashlib
from dataclasses import dataclass
from functools import lru_cache
from http import HTTPStatus
from mimetypes import MimeTypes
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders, storage
from django.http import HttpRequest
from django.utils import translation
from django.views.i18n import JavaScriptCatalog
from pygments.lexer import inherit
from pygments.lexers.css import CssLexer
from pygments.lexers.javascript import JavascriptLexer
from pygments.token import Comment, Punctuation

ROOT = "/assets/"
# A proxy asks for this to see whether a process is up, so its address stays the same.
_PROBE = "/static/icon.svg"
# Only a page of another release asks for a script that is not here, and a fresh page is its cure.
# A game screen may put that off: see static/js/game/fallback.js.
_RELOAD = b"""if (dispatchEvent(new Event("outdated", { cancelable: true })))
  setTimeout(function () { location.reload(); }, 1000);"""
# Python's own table, not the machine's: Windows often has .js as text, which no browser will run.
_TYPES = MimeTypes()
_TYPES.add_type("text/javascript", ".js")
# Not every kind: Pygments counts "!important" as one.
_COMMENTS = {Comment, Comment.Single, Comment.Multiline}


class ScriptLexer(JavascriptLexer):
    """Pygments takes a regular expression after an arrow for a division."""

    tokens = {"root": [("=>", Punctuation, "slashstartsregex"), inherit]}


@dataclass(frozen=True, slots=True, eq=False)
class Release:
    prefix: str
    files: dict[str, bytes]


def release() -> Release:
    """Read once, so that an upgrade under a running process changes nothing that it serves."""
    edits = tuple(path.stat().st_mtime_ns for path in _paths().values()) if settings.DEBUG else ()
    return _read(edits)


class Storage(storage.StaticFilesStorage):
    """Gives `{% static %}` its addresses."""

    def url(self, name: str | None) -> str:
        return f"{release().prefix}{name}"


class StaticFiles:
    """ASGI middleware."""

    def __init__(self, application: Any) -> None:
        self._application = application
        release()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path, method = scope["path"], scope["method"]
        if not path.startswith((ROOT, settings.STATIC_URL)) or method not in ("GET", "HEAD"):
            await self._application(scope, receive, send)
            return
        status, caching, body = _answer(path)
        kind = _TYPES.guess_type(path)[0] or "text/plain"
        headers = {
            "cache-control": caching,
            "content-type": f"{kind}; charset=utf-8",
            "vary": "Accept-Encoding",
            "x-content-type-options": "nosniff",
        }
        if b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b""):
            body, headers["content-encoding"] = _compressed(body), "gzip"
        headers["content-length"] = str(len(body))
        encoded = [(name.encode(), value.encode()) for name, value in headers.items()]
        await send({"type": "http.response.start", "status": status.value, "headers": encoded})
        await send({"type": "http.response.body", "body": body if method == "GET" else b""})


def _answer(path: str) -> tuple[HTTPStatus, str, bytes]:
    """The status, how long it may be kept, and the body."""
    current = release()
    if (name := path.removeprefix(current.prefix)) in current.files:
        return (
            HTTPStatus.OK,
            "max-age=31536000, immutable",
            _without_comments(name, current.files[name]),
        )
    if path == _PROBE:
        return HTTPStatus.OK, "no-store", current.files["icon.svg"]
    if path.endswith(".js") and not path.startswith(current.prefix):
        return HTTPStatus.OK, "no-store", _RELOAD
    return HTTPStatus.NOT_FOUND, "no-store", b""


@lru_cache(maxsize=1_024)
def _without_comments(name: str, content: bytes) -> bytes:
    """They are a fifth of what a phone would fetch. Lines keep their numbers, for errors' sake."""
    lexer = {"css": CssLexer, "js": ScriptLexer}.get(name.partition("/")[0])
    if lexer is None:
        return content
    return "".join(
        "\n" * text.count("\n") if kind in _COMMENTS else text
        for kind, text in lexer(stripnl=False).get_tokens(content.decode())
    ).encode()


@lru_cache(maxsize=1_024)
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)


@lru_cache(maxsize=1)
def _read(_edits: tuple[int, ...]) -> Release:
    files = {name: path.read_bytes() for name, path in _paths().items()}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words = JavaScriptCatalog(packages=["clock"]).get(HttpRequest())
        files[f"words/{language}.js"] = words.content
    digest = hashlib.blake2b(repr(sorted(files.items())).encode(), digest_size=6).hexdigest()
    return Release(f"{ROOT}{digest}/", files)


def _paths() -> dict[str, Path]:
    return {
        Path(name).as_posix(): Path(folder.path(name))
        for finder in finders.get_finders()
        for name, folder in finder.list([".*"])
    }
