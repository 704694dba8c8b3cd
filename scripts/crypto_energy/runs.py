# SPDX-License-Identifier: GPL-2.0-only
"""The scenario from Python: one simulation, its catalogue and its check of options."""

import contextlib
import functools
import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from . import programs
from .errors import InputError, RunError
from .processes import Ended, Processes, converse
from .result import Result

Scalar = str | int | float | bool
Value = Scalar | os.PathLike[str]
"""What an option may be given as."""

NO_SIMULATION = ("json", "list", "check", "help")
"""Options that would take the result away from standard output."""

_BAD_INPUT_STATUSES = (1, 2)
_CHECK = "--check=-"


@dataclass(frozen=True)
class Checked:
    """What the scenario says of a set of options, without simulating."""

    error: str | None
    options: Mapping[str, str]
    """All of them, spelt as in a result."""
    inputs: tuple[Path, ...]
    """The files and folders that the run would read."""
    blamed: str | None = None
    """The option that the error is about, if it is about one."""
    link: Mapping[str, Any] = field(default_factory=dict)
    """The link's downlink delay, and its own security."""


Check = Callable[[Sequence[Mapping[str, Value]]], list[Checked]]


def run(*, timeout_s: float | None = None, **options: Value) -> Result:
    """Simulate one transfer: run(link="lr-wpan", compress="zlib", size="10kB", RngRun=2).

    The options are those of crypto-energy-transfer. A transfer that fails has a result too, with
    its `outcome`. Raises InputError for a bad option, and RunError for a crash or when the
    simulation takes more than `timeout_s` seconds of the host's time.
    """
    for name in options:
        if name.lower() in NO_SIMULATION:
            raise InputError(f"run() returns a result, so it does not take {name!r}")
    return Result.from_json(_ask([*to_arguments(options), "--json=-"], timeout_s=timeout_s))


def catalogue(**options: Value) -> dict[str, Any]:
    """The scenario's options, links, algorithms and profiles, as --list --json=- prints them.

    The option `plugin` adds to them.
    """
    return dict(_ask([*to_arguments(options), "--list", "--json=-"]))


def activities() -> tuple[str, ...]:
    """What a ledger's rows can be booked to, in its order."""
    return _activities_of(programs.scenario())


@functools.cache
def _activities_of(_program: Path) -> tuple[str, ...]:
    return tuple(catalogue()["activities"])


def check(option_sets: Sequence[Mapping[str, Value]], folder: Path | None = None) -> list[Checked]:
    """Try each set of options. Relative paths start in `folder`."""
    # Plug-ins stay loaded, so the sets of each folder have a process of their own.
    groups: dict[str, list[int]] = {}
    for place, options in enumerate(option_sets):
        plugin = [str(value) for name, value in options.items() if name.lower() == "plugin"]
        groups.setdefault("".join(plugin), []).append(place)

    def ask(request: bytes) -> Ended:
        return Processes().call([programs.scenario(), _CHECK], cwd=folder, stdin=request)

    answers: dict[int, Checked] = {}
    for places in groups.values():
        answers.update(zip(places, _check([option_sets[p] for p in places], ask), strict=True))
    return [answers[place] for place in range(len(option_sets))]


@contextlib.contextmanager
def checking() -> Iterator[Check]:
    """Give check() for many calls with the same plug-ins, which one process then answers."""
    with converse([programs.scenario(), _CHECK], last_line=b"]\n") as ask:
        yield functools.partial(_check, ask=ask)


def _check(
    option_sets: Sequence[Mapping[str, Value]], ask: Callable[[bytes], Ended]
) -> list[Checked]:
    request = json.dumps([to_arguments(options) for options in option_sets], ensure_ascii=False)
    return [
        Checked(
            a.get("error"),
            a.get("options", {}),
            tuple(map(Path, a.get("inputs", ()))),
            a.get("option"),
            a.get("link", {}),
        )
        for a in _read_json(ask(request.encode(errors="surrogateescape")))
    ]


def to_scalar(name: str, value: object) -> Scalar:
    """Turn a path or one of NumPy's numbers into a plain value, and refuse what is no value."""
    if isinstance(value, os.PathLike):
        value = os.fspath(value)
    elif getattr(value, "ndim", None) == 0 and hasattr(value, "item"):
        value = value.item()
    if not isinstance(value, Scalar):
        raise InputError(f"{name} must be a text, a number, true or false, not {value!r}")
    return value


def to_text(value: Scalar) -> str:
    """Write an option's value as the command line takes it."""
    return str(value).lower() if isinstance(value, bool) else str(value)


def to_arguments(options: Mapping[str, Value]) -> list[str]:
    return [f"--{name}={to_text(to_scalar(name, value))}" for name, value in options.items()]


def _ask(arguments: Sequence[str], timeout_s: float | None = None) -> Any:
    return _read_json(Processes().call([programs.scenario(), *arguments], timeout_s=timeout_s))


def _read_json(ended: Ended) -> Any:
    """Return what the scenario has printed."""
    if ended.status in _BAD_INPUT_STATUSES and ended.complaint:
        raise InputError(ended.complaint.removeprefix(f"{programs.SCENARIO}: "))
    if ended.failure:
        raise RunError(f"{programs.SCENARIO}: {ended.failure}")
    try:
        return json.loads(ended.output)
    except ValueError:
        raise RunError(f"{programs.SCENARIO} printed no JSON but {ended.output[:200]!r}") from None
