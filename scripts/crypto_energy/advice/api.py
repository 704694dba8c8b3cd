# SPDX-License-Identifier: GPL-2.0-only
"""The advisor from Python."""

import os
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .. import runs
from ..errors import InputError
from ..report.outputs import REPORT, RESULTS
from ..sweeps.engine import Execution
from ..sweeps.study import DEFAULT_TIMEOUT_S, read_timeout
from . import advisor, document, question, text
from .bench import Runner


@dataclass(frozen=True)
class Advice:
    """Printed, it is the text of the command."""

    json: dict[str, Any]
    """What --json prints."""

    @property
    def choice(self) -> dict[str, Any]:
        """The advised design, with its figures."""
        return dict(self.json["choice"])

    def __str__(self) -> str:
        return text.to_text(self.json)


def advise(
    *,
    out: str | os.PathLike[str] | None = None,
    jobs: int | None = None,
    timeout_s: float = DEFAULT_TIMEOUT_S,
    **arguments: Any,
) -> Advice:
    """Find the best compressor, cipher and message size, and whatever else is left open.

        advise(payload="log.csv", link="lr-wpan", sender="nrf52840", deadline="2s")

    The arguments are the options of the command, with underscores for dashes, and any of the
    scenario's. With `out`, that folder keeps the runs and gets the report. Raises UnmetError if no
    choice meets the constraints, and InputError for a bad argument.
    """
    return find_advice(arguments, None if out is None else Path(out), Execution(jobs), timeout_s)


def find_advice(
    arguments: Mapping[str, Any], out: Path | None, execution: Execution, timeout_s: float
) -> Advice:
    if out is not None:
        for name in (document.FILE_NAME, RESULTS, REPORT):
            require_no_input(out / name, arguments)
    with tempfile.TemporaryDirectory() as scratch, runs.checking() as check:
        runner = Runner(out or Path(scratch), execution, read_timeout(timeout_s))
        answer = advisor.answer(question.pose(arguments, runner, check), runner)
    advice = document.of_answer(answer)
    if out is not None:
        from . import outputs  # It loads matplotlib.

        outputs.write(answer, advice, out)
    return Advice(advice)


def require_no_input(output: Path, arguments: Mapping[str, Any]) -> None:
    for name in ("payload", "sender", "receiver", "accessPoint", "battery", "dictionary", "plugin"):
        given = str(arguments.get(name, ""))
        if os.path.exists(given) and output.resolve().is_relative_to(Path(given).resolve()):
            raise InputError(f"{output} would be written over or into --{name}={given}")
