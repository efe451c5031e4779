"""The `blindup` command, run as its own process and always on loopback."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

from tests.support.server import NO_REAL_WAKE_LOCK, ROOT, free_port


@contextmanager
def blindup(data_dir, *arguments, stdin=None, **environment):
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("BLINDUP_", "DJANGO_", "DATABASE_URL", "REDIS_URL"))
    }
    command = [sys.executable, "-m", "blindup", "--host", "127.0.0.1", "--port", str(free_port())]
    with subprocess.Popen(
        [*command, "--data-dir", data_dir, *map(str, arguments)],
        cwd=ROOT,
        env={**inherited, **NO_REAL_WAKE_LOCK, **environment},
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell's background job ignores Ctrl-C, and hands that on.
        preexec_fn=None
        if os.name == "nt"
        else partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def output_of(data_dir, *arguments, **options):
    with blindup(data_dir, *arguments, **options) as process:
        output, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (0, "")
    return output
