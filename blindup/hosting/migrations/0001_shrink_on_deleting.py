"""Left alone, an SQLite file keeps the size that it once had."""

from contextlib import suppress
from typing import Any

from django.db import OperationalError, migrations


def shrink_on_deleting(_apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "sqlite":
        schema_editor.execute("PRAGMA auto_vacuum = FULL")
        # This writes the file anew. A disk with no room for that must not stop the start.
        with suppress(OperationalError):
            schema_editor.execute("VACUUM")


class Migration(migrations.Migration):
    atomic = False
    operations = [migrations.RunPython(shrink_on_deleting, migrations.RunPython.noop)]
