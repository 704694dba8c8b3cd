# SPDX-License-Identifier: GPL-2.0-only
"""scripts/sanitize: runs the TestSuites and examples under ASan, UBSan and LeakSanitizer."""

import argparse
import os

from . import module_tests, sanitizers, workspace
from .workspace import ROOT, WORK

_PROJECT = ROOT / "scripts" / "sanitized"
_BUILD = WORK / "sanitized"
_PROGRAMS = _BUILD / "bin"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/sanitize", description=__doc__)
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="run only those whose name holds one of these"
    )
    words = parser.parse_args(arguments).words or [""]
    os.environ.setdefault("UBSAN_OPTIONS", "print_stacktrace=1")
    os.environ.setdefault("LSAN_OPTIONS", f'suppressions="{_PROJECT / "leaks.supp"}"')
    with workspace.locked("sanitize.lock"):
        sanitizers.build(_PROJECT, _BUILD)
        jobs = {**module_tests.suites(_PROGRAMS), **module_tests.examples(_PROGRAMS)}
        if unknown := [word for word in words if not any(word in name for name in jobs)]:
            parser.error(f"no TestSuite or example has {unknown[0]!r} in its name")
        chosen = {name: job for name, job in jobs.items() if any(word in name for word in words)}
        return module_tests.run_all("sanitizers", chosen)
