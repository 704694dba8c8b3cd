# SPDX-License-Identifier: GPL-2.0-only
"""Work that a copy of the process does meanwhile, each case in a Python of its own."""

import os
import subprocess
import sys

import pytest

from crypto_energy.processes import count_cores
from launcher.workspace import ROOT

PRELUDE = """
import os, signal, threading, time, warnings
from crypto_energy.forking import meanwhile
parent = os.getpid()
def where(): return "here" if os.getpid() == parent else "copy"
"""


def printed(program):
    environment = {**os.environ, "PYTHONPATH": str(ROOT / "scripts")}
    command = [sys.executable, "-c", PRELUDE + program]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


@pytest.mark.skipif(count_cores() < 2, reason="one core makes no copy")
@pytest.mark.parametrize(
    ("before", "task", "expected"),
    [
        ("", "where() * 100_000", "copy"),
        ("signal.signal(signal.SIGCHLD, signal.SIG_IGN)", "where()", "copy"),
        ("threading.Thread(target=time.sleep, args=[99], daemon=True).start()", "where()", "here"),
        ("", "where() if where() == 'here' else os.kill(os.getpid(), 9)", "here"),
        ("", "warnings.warn('look') or where()", "here"),
    ],
)
def test_the_value_comes_from_a_copy_if_all_goes_well(before, task, expected):
    result = printed(f"{before}\nwith meanwhile(lambda: {task}) as wait: print(wait()[-4:])")
    assert result.stdout == f"{expected}\n", result.stderr


def test_an_error_is_raised_once_and_in_the_caller():
    result = printed("with meanwhile(lambda: int(where())) as wait: wait()")
    assert result.stderr.count("Traceback") == 1
    assert result.stderr.endswith("'here'\n")


def test_a_copy_that_nobody_waits_for_is_ended():
    result = printed("with meanwhile(lambda: time.sleep(999)): pass\nos.wait()")
    assert "No child processes" in result.stderr
