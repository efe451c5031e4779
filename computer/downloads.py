"""The files that the owner takes away, by page or by script."""

import shutil
from tempfile import TemporaryFile

from django.http import FileResponse, HttpResponse
from django.utils import timezone

from blindup.common.answers import download
from computer import backups, copies, past_games


def of_everything() -> FileResponse:
    # A file with no name leaves when it is closed, however the download ends.
    content = TemporaryFile()  # noqa: SIM115
    with copies.scratch_file() as file:
        backups.write(file)
        with file.open("rb") as written:
            shutil.copyfileobj(written, content)
    content.seek(0)
    name = f"blindup-{timezone.localdate()}.backup"
    return FileResponse(content, as_attachment=True, filename=name)


def of_past_game(code: str) -> HttpResponse:
    return download(bytes(past_games.find(code).file), f"blindup-{code}.json", "application/json")
