# SPDX-License-Identifier: GPL-2.0-only
"""Starting programs beside other threads."""

import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from crypto_energy.processes import Processes


@pytest.fixture
def changing_environment():
    stop = threading.Event()

    def change():
        names = [f"CRYPTO_ENERGY_PASSING_{i}" for i in range(300)]
        while not stop.is_set():
            os.environ.update(dict.fromkeys(names, "1"))
            for name in names:
                del os.environ[name]

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-4)
    with ThreadPoolExecutor(1) as thread:
        changing = thread.submit(change)
        yield
        stop.set()
        sys.setswitchinterval(interval)
        changing.result()


def test_a_program_starts_while_another_thread_changes_the_environment(
    monkeypatch, changing_environment
):
    monkeypatch.setenv("CRYPTO_ENERGY_STAYING", "kept")
    printed = {Processes().call(["printenv", "CRYPTO_ENERGY_STAYING"]).output for _ in range(100)}
    assert printed == {"kept\n"}
