"""A database that 1.1.0 wrote: a club with two nights, and a third that is paused."""

import sqlite3
from contextlib import closing
from pathlib import Path

RELEASED_CLUB, RELEASED_KEY = "UEBJFXCJJ67V", "C72M-V55K-2ZCE-QJEA-ACJR-WKPS"
RELEASED_GAME, WRITTEN_AT = "U5RCHP", 1_798_750_800


def write_released(file):
    dump = Path(__file__).with_name("fixtures") / "club-and-games-1.1.0.sql"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(dump.read_text("utf-8"))
