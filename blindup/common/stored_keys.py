"""Secrets that live in a file of their own."""

import os
import secrets
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile


def stored_key(path: Path) -> str:
    """The key in this file, made on first use. Processes that start together agree on it."""
    # A power cut can leave the file empty, and an empty key would be anybody's.
    if path.exists() and not path.read_bytes().strip(b"\0 \r\n"):
        path.unlink(missing_ok=True)
    if not path.exists():
        with NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
            draft.write(secrets.token_hex(25))
        try:
            # A link appears whole, and never replaces the key of a quicker process.
            with suppress(FileExistsError):
                os.link(draft.name, path)
        except OSError:  # Memory sticks have no links, and are used by one process.
            Path(draft.name).replace(path)
        Path(draft.name).unlink(missing_ok=True)
    return path.read_text().strip()
