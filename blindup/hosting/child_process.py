"""Reading a file in a process of its own, which is ended if it grows too large or takes too long.

In a thread, it would hold the interpreter's lock against the clocks, could not be stopped, and
would leave the server larger for good.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BytesIO
from threading import Thread, local
from typing import IO, Any, TypeVar

import psutil

from blindup.common.problems import Problem
from blindup.common.problems import gettext_noop as _

MOST_SECONDS = 300
# The reader's own memory, with the server's copies of what it is sent and sends back.
MOST_MEMORY = 350 * 2**20
# The server makes objects of the answer, which take several times as much.
LONGEST_ANSWER = 48 * 2**20
# Less than this, unless it is compressed, is read sooner than a process starts.
LARGE_BYTES = 100_000

_LOOK_EVERY_SECONDS = 0.005

Item = TypeVar("Item")


class _Spent(local):
    """The totals of this thread's children, so that a request can be charged for its own."""

    seconds = 0.0
    answered_bytes = 0


spent = _Spent()


def run_apart(read: Callable[..., Iterable[Item]], *arguments: object) -> list[Item]:
    """What `read(*arguments)` yields, or its `Problem`. It must not need Django's apps."""
    environment = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join(map(os.fspath, sys.path)),
        # NumPy, which some readers import, would set memory aside for each core.
        "OPENBLAS_NUM_THREADS": "1",
    }
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with subprocess.Popen(command, bufsize=0, stdin=pipe, stdout=pipe, env=environment) as child:
        answer = _Exchange(child).answer_to((read, arguments))
    if child.returncode or len(answer) > LONGEST_ANSWER:
        text = _("This is more than the server can read at once. Nothing was stored.")
        raise Problem("too_much", text)
    spent.answered_bytes += len(answer)
    # One pickle for each item, because the interpreter's lock is held while each is loaded.
    items, pickles = [], BytesIO(answer)
    while pickles.tell() < len(answer):
        items.append(pickle.load(pickles))
        if isinstance(items[-1], Problem):
            raise items[-1]
    return items


def call_apart(read: Callable[..., Item], *arguments: object) -> Item:
    """As `run_apart`, for a function that returns one thing."""
    found: list[Item] = run_apart(_one, read, *arguments)
    return found[0]


def _one(read: Callable[..., Item], *arguments: object) -> Iterator[Item]:
    yield read(*arguments)


class _Exchange:
    """The server's side. It watches from outside, since only Linux lets a process cap itself."""

    def __init__(self, child: "subprocess.Popen[bytes]") -> None:
        assert child.stdin
        assert child.stdout
        self._child, self._input, self._output = child, child.stdin, child.stdout
        self._sent, self._answer, self._seconds = 0, BytesIO(), 0.0

    def answer_to(self, task: object) -> bytes:
        # On Windows, what a virtual environment starts is only the launcher of the reader.
        if not (pid := self._output.readline().strip()):
            return b""
        watcher = Thread(target=self._watch, args=[int(pid)], daemon=True)
        watcher.start()
        with suppress(OSError), self._input:  # It has been ended.
            pickle.dump(task, self)
        while self._answer.tell() <= LONGEST_ANSWER and (chunk := self._output.read(2**16)):
            self._answer.write(chunk)
        watcher.join()
        spent.seconds += self._seconds
        return self._answer.getvalue()

    def write(self, data: bytes) -> None:
        self._sent += len(data)
        rest = memoryview(data)
        while rest:
            rest = rest[self._input.write(rest) :]

    def _watch(self, pid: int) -> None:
        deadline = time.monotonic() + MOST_SECONDS
        with suppress(psutil.Error):  # It has just finished.
            reader = psutil.Process(pid)
            while self._child.poll() is None:
                self._seconds = sum(reader.cpu_times()[:2])
                answered = self._answer.tell()
                memory = reader.memory_info().rss + self._sent + answered
                if memory > MOST_MEMORY or answered > LONGEST_ANSWER or time.monotonic() > deadline:
                    reader.kill()
                time.sleep(_LOOK_EVERY_SECONDS)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        if not isinstance(value, Problem):
            return NotImplemented
        return partial(Problem, value.code, value.text, **value.values), ()


def _cap_memory() -> None:
    """Stops one vast allocation, which could be filled before the server's next look."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # The server has a lower limit, which holds here too.
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY * 8 // 7,) * 2)


def _serve(task: IO[bytes], answer: IO[bytes]) -> None:
    answer.write(b"%d\n" % os.getpid())
    answer.flush()
    read, arguments = pickle.load(task)
    try:
        for item in read(*arguments):
            _Pickler(answer).dump(item)
    except Problem as problem:
        _Pickler(answer).dump(problem)
    answer.flush()


if __name__ == "__main__":
    _cap_memory()
    # Whatever a library prints must stay out of the answer.
    pipes, sys.stdout = (sys.stdin.buffer, sys.stdout.buffer), sys.stderr
    # It leaves without tidying up, which for a large file takes as long as reading a small one.
    with suppress(MemoryError, KeyboardInterrupt, BrokenPipeError, EOFError):
        _serve(*pipes)
        os._exit(0)
    os._exit(1)
