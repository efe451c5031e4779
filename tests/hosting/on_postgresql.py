"""`python -m tests.hosting.on_postgresql` repeats the tests of storage and locking on PostgreSQL.

Making their database runs every migration there.
"""

import os
import subprocess
import sys

from benchmarks.harness.services import PostgreSQL

# Whatever writes its own SQL, locks rows, or copies what is stored.
PATHS = [
    "tests/clock/access",
    "tests/clock/storage",
    "tests/clubs/files",
    "tests/clubs/games/test_large_sums.py",
    "tests/clubs/games/test_receivers.py",
    "tests/clubs/test_keys.py",
    "tests/clubs/test_work_first.py",
    "tests/computer/test_backups.py",
]


def pytest_collection_modifyitems(items):
    items[:] = [item for item in items if uses_a_database(item) and not would_skip(item)]


def would_skip(item):
    return any(mark.args[0] for mark in item.iter_markers("skipif"))


def uses_a_database(item):
    fixtures = set(getattr(item, "fixturenames", ()))
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & fixtures


if __name__ == "__main__":
    with PostgreSQL() as postgresql:
        os.environ["DATABASE_URL"] = postgresql.new_database()
        # There is no need to drop a database whose whole server is about to go.
        flags = ["-p", __spec__.name, "--reuse-db", *sys.argv[1:]]
        status = subprocess.call([sys.executable, "-m", "pytest", *PATHS, *flags])
    sys.exit(status)
