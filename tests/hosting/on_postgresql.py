"""`python -m tests.hosting.on_postgresql` runs the tests that use a database on a PostgreSQL."""

import os
import subprocess
import sys

from benchmarks.harness.services import PostgreSQL


def pytest_collection_modifyitems(items):
    items[:] = [
        item for item in items if uses_a_database(item) and not hasattr(item.module, "SQLITE_ONLY")
    ]


def uses_a_database(item):
    fixtures = set(getattr(item, "fixturenames", ()))
    return item.get_closest_marker("django_db") or {"db", "transactional_db"} & fixtures


if __name__ == "__main__":
    with PostgreSQL() as postgresql:
        os.environ["DATABASE_URL"] = postgresql.new_database()
        # There is no need to drop a database whose whole server is about to go.
        flags = ["-p", __spec__.name, "--reuse-db", *sys.argv[1:]]
        status = subprocess.call([sys.executable, "-m", "pytest", *flags])
    sys.exit(status)
