"""From the bytes of a text file to its text."""

import re
from typing import NamedTuple

import chardet

from blindup.cells.tables import unknown_format

# What spreadsheets save where they do not save Unicode, each with some of the letters it is for.
ENCODINGS = {
    "cp1252": "é ñ ö ø (Windows-1252)",
    "cp1250": "č ł ő ş (Windows-1250)",
    "cp1251": "б д ж я (Windows-1251)",
    "cp1253": "α β γ δ (Windows-1253)",
    "cp1254": "ç ğ ı ş (Windows-1254)",
    "cp1255": "א ב ג (Windows-1255)",
    "cp1256": "ا ب ت (Windows-1256)",
    "cp1257": "ā ė ķ ų (Windows-1257)",
    "cp874": "ก ข ค (Windows-874)",
    "cp932": "日本語 (Shift JIS)",
    "cp949": "한국어 (Windows-949)",
    "gb18030": "简体中文 (GB 18030)",
    "big5hkscs": "繁體中文 (Big5)",
    "mac-roman": "é ñ ö ø (Mac)",
    "cp850": "é ñ ö ø (DOS)",
    "cp866": "б д ж я (DOS)",
    "iso8859-2": "č ł ő ş (ISO 8859-2)",
    "koi8-r": "б д ж я (KOI8-R)",
}
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# A few accents say little, so a close race goes to the commoner encoding.
_HEAD_STARTS: dict[str | None, float] = {
    "cp1252": 0.0075,
    "cp866": -0.02,
    "iso8859-2": -0.02,
    "koi8-r": -0.02,
}

_SAMPLE_BYTES = 200_000

_TERMINAL_COLOURS = re.compile(r"\x1b\[[\d;]{0,20}m")
_OTHER_FORMATS = ("%PDF", "PK\x03\x04", "{\\rtf")
_CONTROLS = re.compile(r"[\0-\x08\x0e-\x19]")


class Decoded(NamedTuple):
    text: str
    # One of `ENCODINGS`, if the file is not Unicode, and so may have been misread.
    encoding: str


def decode(content: bytes, encoding: str = "") -> Decoded:
    """`encoding` takes the place of the guess. Unicode needs neither.

    >>> decode("Łukasz".encode("cp1250"), "cp1250")
    Decoded(text='Łukasz', encoding='cp1250')
    """
    guess = _guess(content)
    encoding = "" if guess in _UNICODE else encoding or guess
    text = _TERMINAL_COLOURS.sub("", content.decode(encoding or guess, "replace"))
    start = text[:50_000]
    if start.startswith(_OTHER_FORMATS) or len(_CONTROLS.findall(start)) * 50 > len(start):
        raise unknown_format()
    return Decoded(text.removeprefix("\ufeff"), encoding)


def _guess(content: bytes) -> str:
    guesses = chardet.detect_all(
        content if 0 in content[:_SAMPLE_BYTES] else _words_beyond_ascii(content),
        ignore_threshold=True,
        compat_names=False,
        include_encodings=[*_UNICODE, *ENCODINGS],
    )
    best = max(guesses, key=lambda one: one["confidence"] + _HEAD_STARTS.get(one["encoding"], 0))
    if not best["encoding"]:
        raise unknown_format()
    return best["encoding"]


def _words_beyond_ascii(content: bytes) -> bytes:
    """Among all the figures and English of a file, a few names would not be heard."""
    first = re.search(rb"[\x80-\xff]", content)
    start = max(first.start() - 20, 0) if first else len(content)
    sample = content[start : start + _SAMPLE_BYTES]
    words = re.findall(rb"[A-Za-z\x80-\xff]{2,}", sample)
    return b" ".join(dict.fromkeys(word for word in words if not word.isascii())) or sample
