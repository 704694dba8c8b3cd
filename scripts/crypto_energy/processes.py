# SPDX-License-Identifier: GPL-2.0-only
"""Programs in processes of their own, with no shell."""

import contextlib
import os
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from .errors import RunError

_FROM_OUTSIDE = (signal.SIGHUP, signal.SIGINT, signal.SIGKILL, signal.SIGTERM)
_COMPLAINT_CHARACTERS = 2000


@dataclass(frozen=True)
class Ended:
    """How a process ended, and what it printed."""

    status: int
    """Negative for a signal."""
    output: str
    complaint: str
    """The end of its standard error."""
    host_time_s: float
    overran_s: float | None = None
    """The time limit, if that ended it."""

    @property
    def was_killed(self) -> bool:
        """Whether a user or the system ended it, which says nothing about the simulation."""
        return self.overran_s is None and -self.status in _FROM_OUTSIDE

    @property
    def failure(self) -> str | None:
        if self.overran_s is not None:
            return f"no result within the time limit of {self.overran_s:g} s"
        if self.status == 0:
            return None
        how = f"exit status {self.status}"
        if self.status < 0:
            how = f"ended by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"{how}: {self.complaint}" if self.complaint else how


class Processes:
    """Runs processes from any number of threads, and can end them all."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: set[subprocess.Popen[bytes]] = set()
        self._stopped = False

    def call(
        self,
        command: Sequence[str | Path],
        *,
        cwd: Path | None = None,
        timeout_s: float | None = None,
        stdin: bytes = b"",
    ) -> Ended:
        """Wait for `command`. Raises RunError if it cannot be started."""
        started = time.monotonic()
        with _start(command, cwd, subprocess.PIPE) as child:
            with self._lock:
                self._running.add(child)
                if self._stopped:
                    child.kill()
            try:
                output, errors = child.communicate(stdin, timeout_s)
            except subprocess.TimeoutExpired:
                return Ended(-signal.SIGKILL, "", "", time.monotonic() - started, timeout_s)
            finally:
                child.kill()
                with self._lock:
                    self._running.remove(child)
        return _describe_end(child.returncode, output, errors, started)

    def stop(self) -> None:
        """Kill those that run, and any that start later."""
        with self._lock:
            self._stopped = True
            for child in self._running:
                child.kill()


@contextlib.contextmanager
def converse(command: Sequence[str | Path], last_line: bytes) -> Iterator[Callable[[bytes], Ended]]:
    """Keep `command` running, and give a function that has it answer one request.

    An answer ends with `last_line`, and has the status 0 unless the process has failed.
    """
    with tempfile.TemporaryFile() as errors, _start(command, None, errors) as child:

        def ask(request: bytes) -> Ended:
            assert child.stdin
            assert child.stdout
            started, lines = time.monotonic(), []
            with contextlib.suppress(BrokenPipeError):  # Its end is reported below.
                child.stdin.write(request)
                child.stdin.flush()
            for line in child.stdout:
                lines.append(line)
                if line == last_line:
                    return _describe_end(0, b"".join(lines), b"", started)
            status = child.wait()
            errors.seek(0)
            return _describe_end(status, b"".join(lines), errors.read(), started)

        try:
            yield ask
        finally:
            child.kill()
            child.communicate()  # Unlike closing, this puts up with a request that was not read.


def _start(
    command: Sequence[str | Path], cwd: Path | None, errors: int | IO[bytes]
) -> subprocess.Popen[bytes]:
    pipe = subprocess.PIPE
    try:
        return subprocess.Popen(
            command, cwd=cwd, env=copy_environment(), stdin=pipe, stdout=pipe, stderr=errors
        )
    except (OSError, ValueError) as error:
        raise RunError(f"{command[0]} cannot be started: {error}") from None


def _describe_end(status: int, output: bytes, errors: bytes, started: float) -> Ended:
    complaint = errors.decode(errors="replace").strip()[-_COMPLAINT_CHARACTERS:]
    return Ended(status, output.decode(errors="replace"), complaint, time.monotonic() - started)


def copy_environment() -> dict[str, str]:
    """A child's variables, safe from a thread that changes ours, as importing NumPy does.

    A child that inherits them instead may read freed memory, and fail with "Bad address".
    """
    return {name: value for name in os.environ if (value := os.environ.get(name)) is not None}


def count_cores() -> int:
    """The cores that this process may use, which under SLURM are not all of the machine's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
