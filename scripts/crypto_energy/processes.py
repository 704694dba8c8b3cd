# SPDX-License-Identifier: GPL-2.0-only
"""Programs in processes of their own, with no shell."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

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
        pipe = subprocess.PIPE
        try:
            child = subprocess.Popen(
                command, cwd=cwd, env=copy_environment(), stdin=pipe, stdout=pipe, stderr=pipe
            )
        except (OSError, ValueError) as error:
            raise RunError(f"{command[0]} cannot be started: {error}") from None
        with child:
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
        complaint = errors.decode(errors="replace").strip()[-_COMPLAINT_CHARACTERS:]
        elapsed_s = time.monotonic() - started
        return Ended(child.returncode, output.decode(errors="replace"), complaint, elapsed_s)

    def stop(self) -> None:
        """Kill those that run, and any that start later."""
        with self._lock:
            self._stopped = True
            for child in self._running:
                child.kill()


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
