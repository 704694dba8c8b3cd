# SPDX-License-Identifier: GPL-2.0-only
"""Which combination goes where in a figure with an x, a y, series and facets."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from ..errors import InputError, unknown_name
from ..sweeps.figure_spec import FigureSpec
from ..sweeps.table import Mean, to_column
from .findings import Entry, Findings, split_unit

MAX_SERIES = 12
MAX_PANELS = 12
MAX_ROWS = 24

Kind = Literal["lines", "points", "bars"]


@dataclass(frozen=True)
class Axis:
    name: str
    unit: str = ""
    scale: str | None = None
    """By default the values decide."""


@dataclass(frozen=True)
class Mark:
    entry: Entry
    panel: str
    series: str
    row: str
    """The values of the options on x."""
    x: Mean | None
    """Bars have none."""
    y: Mean | None
    """None if the runs gave no value; a line has a gap there."""


@dataclass(frozen=True)
class Chart:
    kind: Kind
    x: Axis
    y: Axis
    series_heading: str
    marks: Sequence[Mark]
    cut: int
    """How many combinations lie beyond the limits."""


def arrange(spec: FigureSpec, findings: Findings) -> Chart:
    """Give each combination a mark. Raises InputError if the results do not allow the figure."""
    y = _find_column("y", spec.y, findings)
    x_names, x_column = spec.x, None
    if len(spec.x) == 1 and spec.x[0] not in findings.values:
        x_names, x_column = (), _find_column("x", spec.x[0], findings, list(findings.values))
    unnamed = list_free(findings, (*x_names, *spec.series, *spec.facets))
    series = spec.series
    if not spec.x:
        x_names = unnamed
    elif not (x_column and series):  # Points need not be told apart, as lines and bars must.
        series += unnamed

    kind: Kind
    xs: Mapping[Entry, Mean | None]
    x_name, x_unit = ", ".join(x_names), ""
    if x_column:
        kind, xs = "points", {entry: entry.mean(x_column) for entry in findings.entries}
        x_name, x_unit = _describe(x_column)
    elif len(x_names) == 1 and (numeric := findings.numbers(x_names[0])):
        kind, xs = "lines", {entry: Mean(n, None) for entry, n in numeric.values.items()}
        x_unit = numeric.unit
    elif spec.x_scale:
        raise InputError("x_scale needs an x whose values are all numbers")
    else:
        kind, xs = "bars", {}

    marks = [
        Mark(
            entry,
            ", ".join(f"{name} = {_join(entry, [name])}" for name in spec.facets),
            _join(entry, series),
            _join(entry, x_names),
            xs.get(entry),
            entry.mean(y) if kind == "bars" or xs.get(entry) else None,
        )
        for entry in findings.entries
    ]
    kept = _keep_first(_keep_first(marks, "panel", MAX_PANELS), "series", MAX_SERIES)
    if kind == "bars":
        kept = _keep_first(kept, "row", MAX_ROWS)
    _require_values(spec, kept)
    y_name, y_unit = _describe(y)
    return Chart(
        kind,
        Axis(spec.x_label or x_name, x_unit, spec.x_scale),
        Axis(spec.y_label or y_name, y_unit, spec.y_scale),
        ", ".join(series),
        kept,
        len(marks) - len(kept),
    )


def list_free(findings: Findings, given: Sequence[str]) -> tuple[str, ...]:
    """The further options that tell combinations apart, without those that follow from others."""

    def count(names: Sequence[str]) -> int:
        return len({tuple(map(entry.option, names)) for entry in findings.entries})

    free: list[str] = []
    for name in findings.varied:
        if count([*given, *free, name]) > count([*given, *free]):
            free.append(name)
    return tuple(free)


def _find_column(key: str, name: str, findings: Findings, options: Sequence[str] = ()) -> str:
    """A node's key without a role is that of the role which the report is about."""
    columns = findings.columns()
    spellings = (name, to_column(findings.role, name))
    for column in spellings:
        if column in columns:
            return column
    if not findings.all_columns().isdisjoint(spellings):
        raise InputError(f"{key} is {name}, for which no combination has a number in every run")
    short = [column.removeprefix(f"{findings.role}_") for column in columns]
    kind = "option or result" if options else "result"
    raise InputError(f"as {key}: {unknown_name(kind, name, [*options, *columns, *short])}")


def _describe(column: str) -> tuple[str, str]:
    name, unit = split_unit(column)
    return (name[0].upper() + name[1:] if unit else name), unit


def _join(entry: Entry, names: Sequence[str]) -> str:
    return ", ".join(entry.option(name) for name in names)


def _keep_first(marks: Sequence[Mark], part: str, most: int) -> list[Mark]:
    kept = set(list(dict.fromkeys(getattr(mark, part) for mark in marks))[:most])
    return [mark for mark in marks if getattr(mark, part) in kept]


def _require_values(spec: FigureSpec, marks: Sequence[Mark]) -> None:
    if not (drawn := [mark for mark in marks if mark.y]):
        raise InputError("none of its combinations has a value to draw")
    for key, scale in (("x", spec.x_scale), ("y", spec.y_scale)):
        if scale == "log" and (least := min(getattr(mark, key).value for mark in drawn)) <= 0:
            raise InputError(f"{key}_scale is log, which cannot show the value {least:g}")
