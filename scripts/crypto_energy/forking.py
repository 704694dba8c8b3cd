# SPDX-License-Identifier: GPL-2.0-only
"""Python work on a second core, with all that this process has loaded."""

import os
import pickle
import signal
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from .processes import count_cores

T = TypeVar("T")


@contextmanager
def meanwhile(task: Callable[[], T]) -> Iterator[Callable[[], T]]:
    """Start `task` in a copy of this process, and yield a function that waits for its value.

    Where there is no copy, or the task fails or warns in it, that function runs the task here.
    """
    reading, writing = os.pipe()
    with open(reading, "rb") as answer:
        with open(writing, "wb") as channel:
            child = _fork()
            if child == 0:
                try:
                    answer.close()
                    warnings.simplefilter("error")
                    pickle.dump(task(), channel)
                    channel.flush()
                finally:
                    os._exit(0)

        def wait() -> T:
            with suppress(EOFError, pickle.UnpicklingError):
                value: T = pickle.load(answer)
                return value
            return task()

        try:
            yield wait
        finally:
            if child:
                with suppress(ChildProcessError, ProcessLookupError):  # if SIGCHLD is ignored
                    os.kill(child, signal.SIGKILL)
                    os.waitpid(child, 0)


def _fork() -> int | None:
    """Only a process with one thread is copied, as another might hold a lock for ever."""
    with suppress(OSError):
        if count_cores() > 1 and len(list(Path("/proc/self/task").iterdir())) == 1:
            return os.fork()
    return None
